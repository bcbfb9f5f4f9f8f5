#nullable enable
using System.Numerics;

namespace Droveway
{
    /// <summary>An obstacle that boids steer round, and never end a step inside.</summary>
    public struct FlockCollider
    {
        private DwCollider raw;
        private float[]? heights;

        /// <summary>About its centre, or about the position of a plane or a height field.</summary>
        public Quaternion Rotation { readonly get => raw.rotation; set => raw.rotation = value; }

        /// <summary>Each step moves it by this.</summary>
        public Vector3 Velocity { readonly get => raw.velocity; set => raw.velocity = value; }

        /// <summary>A ball.</summary>
        public static FlockCollider Sphere(Vector3 centre, float radius) =>
            new() { raw = { kind = (uint)DwColliderKind.Sphere, position = centre, radius = radius } };

        /// <summary>By its full extents.</summary>
        public static FlockCollider Cuboid(Vector3 centre, Vector3 size) =>
            new() { raw = { kind = (uint)DwColliderKind.Cuboid, position = centre, size = size } };

        /// <summary>All within a radius of a line.</summary>
        public static FlockCollider Capsule(Vector3 start, Vector3 end, float radius) =>
            new() { raw = { kind = (uint)DwColliderKind.Capsule, position = start, end = end, radius = radius } };

        /// <summary>All behind a plane.</summary>
        public static FlockCollider Plane(Vector3 point, Vector3 normal) =>
            new() { raw = { kind = (uint)DwColliderKind.Plane, position = point, normal = normal } };

        /// <summary>All below a terrain: rows along X, one after another along Z, from a corner.</summary>
        public static FlockCollider HeightField(Vector3 corner, int columns, int rows, float spacing, float[] heights) => new()
        {
            raw = { kind = (uint)DwColliderKind.HeightField, position = corner, samples = new Cell(columns, rows), spacing = spacing },
            heights = heights,
        };

        internal readonly unsafe DwCollider* Raw(Scratch scratch)
        {
            DwCollider* it = scratch.One(raw);
            it->struct_size = (uint)sizeof(DwCollider);
            it->heights = scratch.Many<float>(heights);
            it->height_count = (nuint)(heights?.Length ?? 0);
            return it;
        }
    }
}
