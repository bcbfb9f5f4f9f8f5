#nullable enable
using System.Numerics;

namespace Droveway
{
    /// <summary>A part of a level. Solids are centred on its origin.</summary>
    public sealed class LevelObject
    {
        private DwObject raw;
        private Vector3[]? vertices;
        private int[]? indices;
        private float[]? heights;

        /// <summary>What errors call it, and what <c>Level.Find</c> finds it by.</summary>
        public string? Name;

        /// <summary>The object whose transform applies after its own.</summary>
        public ObjectId Parent;

        /// <summary>Where its origin lies.</summary>
        public Vector3 Position;

        /// <summary>How it is turned, from +Z toward +X.</summary>
        public float Degrees;

        /// <summary>An affine matrix, in place of those two.</summary>
        public Matrix4x4? Transform;

        /// <summary>From 0 to 31.</summary>
        public int Layer;

        /// <summary>That of its floors, from 0 to 31.</summary>
        public int Area;

        /// <summary>It is in the way, but is never a floor.</summary>
        public bool Unwalkable;

        private LevelObject(DwObjectKind kind) => raw.kind = (uint)kind;

        /// <summary>A parent for others, or a marker.</summary>
        public static LevelObject Empty() => new(DwObjectKind.Empty);

        /// <summary>
        /// Three indices for each triangle. It faces along (b - a) x (c - a), as in Unity, and is a floor only if that is up.
        /// </summary>
        public static LevelObject Triangles(Vector3[] vertices, int[] indices) =>
            new(DwObjectKind.Triangles) { vertices = vertices, indices = indices };

        /// <summary>Terrain: rows along X, one after another along Z.</summary>
        public static LevelObject HeightField(int columns, int rows, float spacing, float[] heights) =>
            new(DwObjectKind.HeightField) { raw = { samples = new Cell(columns, rows), spacing = spacing }, heights = heights };

        /// <summary>By its full extents.</summary>
        public static LevelObject Cuboid(Vector3 size) => new(DwObjectKind.Cuboid) { raw = { size = size } };

        /// <summary>An upright one.</summary>
        public static LevelObject Cylinder(float radius, float height) =>
            new(DwObjectKind.Cylinder) { raw = { radius = radius, height = height } };

        /// <summary>A wedge that rises toward +Z.</summary>
        public static LevelObject Ramp(Vector3 size) => new(DwObjectKind.Ramp) { raw = { size = size } };

        /// <summary>Steps that rise toward +Z.</summary>
        public static LevelObject Stairs(Vector3 size, int steps) =>
            new(DwObjectKind.Stairs) { raw = { size = size, steps = steps.Natural("the number of steps") } };

        internal unsafe DwObject Raw(Scratch scratch)
        {
            DwObject it = raw;
            it.struct_size = (uint)sizeof(DwObject);
            (it.parent, it.position, it.degrees) = ((ulong)Parent, Position, Degrees);
            (it.layer, it.area, it.unwalkable) = (Layer.Natural("the layer"), Area.Natural("the area"), Unwalkable.Byte());
            it.name = scratch.Text(Name);
            it.transform = Transform.HasValue ? (float*)scratch.One(Transform.Value) : null;
            it.vertices = scratch.Many<Vector3>(vertices);
            it.vertex_count = (nuint)(vertices?.Length ?? 0);
            it.indices = (uint*)scratch.Many<int>(indices);
            it.index_count = (nuint)(indices?.Length ?? 0);
            it.heights = scratch.Many<float>(heights);
            it.height_count = (nuint)(heights?.Length ?? 0);
            return it;
        }
    }
}
