#nullable enable
using System;
using System.Numerics;

namespace Droveway
{
    /// <summary>A flat shape, which covers every cell whose inside it overlaps.</summary>
    public struct Shape
    {
        private DwShape raw;
        private Vector2 end;
        private Vector2[]? points;

        /// <summary>From 0 to 31.</summary>
        public int Layer { readonly get; set; }

        /// <summary>How far it may poke from a cell that it blocks into the next without blocking that. Under half a cell.</summary>
        public float Tolerance { readonly get; set; }

        /// <summary>By its full extents, turned from +X toward +Y.</summary>
        public static Shape Rectangle(Vector2 centre, Vector2 size, float degrees = 0) =>
            new() { raw = { kind = (uint)DwShapeKind.Rectangle, centre = centre, size = size, degrees = degrees } };

        /// <summary>A disc.</summary>
        public static Shape Circle(Vector2 centre, float radius) =>
            new() { raw = { kind = (uint)DwShapeKind.Circle, centre = centre, radius = radius } };

        /// <summary>All within a radius of a line.</summary>
        public static Shape Capsule(Vector2 start, Vector2 end, float radius) =>
            new() { raw = { kind = (uint)DwShapeKind.Capsule, centre = start, radius = radius }, end = end };

        /// <summary>Concave or convex, wound either way.</summary>
        public static Shape Polygon(params Vector2[] corners) =>
            new() { raw = { kind = (uint)DwShapeKind.Polygon }, points = corners };

        /// <summary>The convex hull of some points.</summary>
        public static Shape Hull(params Vector2[] points) => new() { raw = { kind = (uint)DwShapeKind.Hull }, points = points };

        internal readonly unsafe DwShape* Raw(Scratch scratch)
        {
            DwShape* it = scratch.One(raw);
            ReadOnlySpan<Vector2> all = raw.kind == (uint)DwShapeKind.Capsule ? stackalloc[] { raw.centre, end } : points;
            it->struct_size = (uint)sizeof(DwShape);
            it->points = scratch.Many(all);
            it->point_count = (nuint)all.Length;
            it->layer = Layer.Natural("the layer");
            it->tolerance = Tolerance;
            return it;
        }
    }
}
