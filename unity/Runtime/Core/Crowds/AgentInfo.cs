#nullable enable
using System.Numerics;

namespace Droveway
{
    /// <summary>All that can be read of an agent at one moment.</summary>
    public readonly struct AgentInfo
    {
        private readonly DwAgentInfo raw;

        internal AgentInfo(DwAgentInfo raw) => this.raw = raw;

        /// <summary>What it is doing.</summary>
        public AgentState State => raw.state;

        /// <summary>Where its feet are.</summary>
        public Vector3 Position => raw.position;

        /// <summary>Seen from above, without pushes from others.</summary>
        public Vector3 Velocity => raw.velocity;

        /// <summary>The velocity that it would have if it could take any at once. Root motion steers by this.</summary>
        public Vector3 DesiredVelocity => raw.desired_velocity;

        /// <summary>A level unit vector.</summary>
        public Vector3 Facing => raw.facing;

        /// <summary>The point that it is going to or has arrived at.</summary>
        public Vector3? Goal => raw.has_goal != 0 ? raw.goal : null;

        /// <summary>How near others may come.</summary>
        public float Radius => raw.radius;

        /// <summary>Along its path. It is infinite with no path, and from a new goal until the step that plans for it.</summary>
        public float RemainingDistance => raw.remaining_distance;

        /// <summary>Whether its path reaches its goal. It is unreachable too while it has none.</summary>
        public PathStatus PathStatus => raw.path_status;

        /// <summary>The index of the patrol point that it is going to or waiting at.</summary>
        public int? PatrolPoint => raw.patrol_point >= 0 ? raw.patrol_point : null;

        /// <summary>While it is crossing, the link, or <c>None</c> for a generated jump.</summary>
        public LinkId Link => (LinkId)raw.link;

        /// <summary>Where that crossing starts.</summary>
        public Vector3 LinkFrom => raw.link_from;

        /// <summary>Where it ends.</summary>
        public Vector3 LinkTo => raw.link_to;

        /// <summary>Whether a sprite should face toward -X.</summary>
        public bool FacesLeft => raw.faces_left != 0;

        /// <summary>Whether a sprite should play its run animation.</summary>
        public bool IsRunning => raw.is_running != 0;
    }
}
