#nullable enable
using System.Numerics;

namespace Droveway
{
    /// <summary>One boid at one moment.</summary>
    public readonly struct Boid
    {
        private readonly DwBoidInfo raw;

        internal Boid(DwBoidInfo raw) => this.raw = raw;

        /// <summary>Where it is.</summary>
        public Vector3 Position => raw.position;

        /// <summary>In metres a second.</summary>
        public Vector3 Velocity => raw.velocity;

        /// <summary>It turns +Z to the boid's heading, and +Y out of its back.</summary>
        public Quaternion Rotation => raw.rotation;
    }
}
