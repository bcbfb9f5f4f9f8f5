#nullable enable
using System.Numerics;

namespace Droveway
{
    /// <summary>An upright cylinder that agents avoid and are pushed by. It goes on at its velocity, and routes ignore it.</summary>
    public struct MovingObstacle
    {
        /// <summary>One at rest, 2 high.</summary>
        public MovingObstacle(Vector3 position, float radius) : this() => (Position, Radius, Height) = (position, radius, 2);

        /// <summary>The centre of its base.</summary>
        public Vector3 Position { readonly get; set; }

        /// <summary>Each step moves it by this.</summary>
        public Vector3 Velocity { readonly get; set; }

        /// <summary>Half its width.</summary>
        public float Radius { readonly get; set; }

        /// <summary>Agents above its top take no notice of it.</summary>
        public float Height { readonly get; set; }

        /// <summary>From 0 to 31.</summary>
        public int Layer { readonly get; set; }

        internal readonly unsafe DwMovingObstacle Raw() => new()
        {
            struct_size = (uint)sizeof(DwMovingObstacle),
            position = Position,
            velocity = Velocity,
            radius = Radius,
            height = Height,
            layer = Layer.Natural("the layer"),
        };
    }
}
