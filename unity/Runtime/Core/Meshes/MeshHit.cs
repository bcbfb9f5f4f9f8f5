#nullable enable
using System.Numerics;

namespace Droveway
{
    /// <summary>A point that a query found on a mesh.</summary>
    public readonly struct MeshHit
    {
        private readonly DwHit raw;

        private MeshHit(DwHit raw) => this.raw = raw;

        /// <summary>Where it is.</summary>
        public Vector3 Point => raw.point;

        /// <summary>At a wall, the level unit vector that points away from it. Otherwise 0.</summary>
        public Vector3 Normal => raw.normal;

        /// <summary>To the nearest wall, seen from above.</summary>
        public float Distance => raw.distance;

        /// <summary>Whether a ray got to its target.</summary>
        public bool IsClear => raw.clear != 0;

        internal static unsafe DwHit Blank => new() { struct_size = (uint)sizeof(DwHit) };

        internal static MeshHit? Of(DwHit raw) => raw.found != 0 ? new MeshHit(raw) : null;
    }
}
