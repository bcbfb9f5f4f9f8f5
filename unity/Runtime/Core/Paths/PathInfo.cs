#nullable enable
using System.Runtime.InteropServices;

namespace Droveway
{
    /// <summary>What a search found. Its pathfinder holds the points.</summary>
    public readonly struct PathInfo
    {
        private readonly DwPathInfo raw;

        internal PathInfo(DwPathInfo raw) => this.raw = raw;

        /// <summary>Whether the path reaches its goal.</summary>
        public PathStatus Status => raw.status;

        /// <summary>Why it does not.</summary>
        public Reason Reason => raw.reason;

        /// <summary>Seen from above. It is infinite if there is no path.</summary>
        public float Length => raw.length;

        /// <summary>The length times the costs of its areas, with those of its links.</summary>
        public float Cost => raw.cost;
    }

    /// <summary>A leg of a path that is not walked.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PathLink
    {
        private readonly DwPathLink raw;

        /// <summary><c>None</c> for a generated jump.</summary>
        public LinkId Link => (LinkId)raw.link;

        /// <summary>The index of the point at which it starts.</summary>
        public int Point => (int)raw.point;
    }
}
