#nullable enable
using System.Numerics;
using System.Runtime.InteropServices;

namespace Droveway
{
    /// <summary>What is needed to draw an agent.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct AgentPose
    {
        private readonly DwPose raw;

        /// <summary>Whose it is.</summary>
        public AgentId Agent => (AgentId)raw.agent;

        /// <summary>Where its feet are.</summary>
        public Vector3 Position => raw.position;

        /// <summary>Seen from above, without pushes from others.</summary>
        public Vector3 Velocity => raw.velocity;

        /// <summary>A level unit vector.</summary>
        public Vector3 Facing => raw.facing;

        /// <summary>What it is doing.</summary>
        public AgentState State => raw.state;
    }
}
