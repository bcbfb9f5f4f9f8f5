#nullable enable
using System.Numerics;

namespace Droveway
{
    /// <summary>An upright convex solid.</summary>
    public struct Volume
    {
        private DwVolume raw;
        private Vector2[]? points;

        /// <summary>By its full extents, turned from +Z toward +X.</summary>
        public static Volume Cuboid(Vector3 centre, Vector3 size, float degrees = 0) =>
            new() { raw = { kind = (uint)DwVolumeKind.Cuboid, centre = centre, size = size, degrees = degrees } };

        /// <summary>By its middle and its full height.</summary>
        public static Volume Cylinder(Vector3 centre, float radius, float height) =>
            new() { raw = { kind = (uint)DwVolumeKind.Cylinder, centre = centre, radius = radius, height = height } };

        /// <summary>On a mesh it counts as the cylinder around it.</summary>
        public static Volume Sphere(Vector3 centre, float radius) =>
            new() { raw = { kind = (uint)DwVolumeKind.Sphere, centre = centre, radius = radius } };

        /// <summary>The convex hull of some points in X and Z, between two heights.</summary>
        public static Volume Prism(Vector2[] points, float bottom, float top) =>
            new() { raw = { kind = (uint)DwVolumeKind.Prism, bottom = bottom, top = top }, points = points };

        internal readonly unsafe DwVolume Raw(Scratch scratch)
        {
            DwVolume it = raw;
            it.struct_size = (uint)sizeof(DwVolume);
            it.points = scratch.Many<Vector2>(points);
            it.point_count = (nuint)(points?.Length ?? 0);
            return it;
        }
    }
}
