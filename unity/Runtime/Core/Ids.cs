#nullable enable

namespace Droveway
{
    /// <summary>Names an agent of a crowd. Like every id, it outlasts a save, and never names another once that is removed.</summary>
    public enum AgentId : ulong
    {
        /// <summary>No agent.</summary>
        None,
    }

    /// <summary>Names an obstacle of a map.</summary>
    public enum ObstacleId : ulong
    {
        /// <summary>No obstacle.</summary>
        None,
    }

    /// <summary>Names a moving obstacle of a crowd.</summary>
    public enum MovingObstacleId : ulong
    {
        /// <summary>No obstacle.</summary>
        None,
    }

    /// <summary>Names an obstacle of a flock.</summary>
    public enum ColliderId : ulong
    {
        /// <summary>No obstacle.</summary>
        None,
    }

    /// <summary>Names an area volume of a mesh.</summary>
    public enum AreaVolumeId : ulong
    {
        /// <summary>No volume.</summary>
        None,
    }

    /// <summary>Names a link of a mesh.</summary>
    public enum LinkId : ulong
    {
        /// <summary>No link, or a generated jump.</summary>
        None,
    }

    /// <summary>Names an object of a level.</summary>
    public enum ObjectId : ulong
    {
        /// <summary>No object.</summary>
        None,
    }

    /// <summary>Names a boid of a flock.</summary>
    public enum BoidId : ulong
    {
        /// <summary>No boid.</summary>
        None,
    }

    /// <summary>Names a target or a predator of a flock.</summary>
    public enum BeaconId : ulong
    {
        /// <summary>No beacon.</summary>
        None,
    }
}
