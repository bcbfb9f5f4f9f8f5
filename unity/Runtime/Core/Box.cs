#nullable enable
using System.Numerics;

namespace Droveway
{
    /// <summary>A box along the axes.</summary>
    public readonly struct Box
    {
        /// <summary>Its least corner.</summary>
        public readonly Vector3 Low;

        /// <summary>Its greatest corner.</summary>
        public readonly Vector3 High;

        /// <summary>The box between two corners.</summary>
        public Box(Vector3 low, Vector3 high) => (Low, High) = (low, high);
    }
}
