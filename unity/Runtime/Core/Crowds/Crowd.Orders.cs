#nullable enable
using System.Numerics;

namespace Droveway
{
    public sealed unsafe partial class Crowd
    {
        /// <summary>Orders an agent to a point. Giving it the present order again costs nothing.</summary>
        public void GoTo(AgentId agent, Vector3 goal) => Native.dw_agent_go_to(handle, (ulong)agent, goal).Check();

        /// <summary>Orders an agent to follow another, up to its stopping distance or until the two touch.</summary>
        public void Chase(AgentId agent, AgentId target) => Native.dw_agent_chase(handle, (ulong)agent, (ulong)target).Check();

        /// <summary>The same for something that is no agent. Give the order again whenever that moves.</summary>
        public void Chase(AgentId agent, Vector3 target) => Native.dw_agent_chase_point(handle, (ulong)agent, target).Check();

        /// <summary>Orders an agent from point to point, for ever.</summary>
        public void Patrol(AgentId agent, Patrol patrol)
        {
            using Scratch scratch = Scratch.Open();
            DwPatrol raw = patrol.Raw(scratch);
            Native.dw_agent_patrol(handle, (ulong)agent, &raw).Check();
        }

        /// <summary>Orders an agent to move at a velocity, as a player's stick asks. It slides along walls.</summary>
        public void Drive(AgentId agent, Vector3 velocity) => Native.dw_agent_drive(handle, (ulong)agent, velocity).Check();

        /// <summary>Orders an agent to brake, and stand idle.</summary>
        public void Stop(AgentId agent) => Native.dw_agent_stop(handle, (ulong)agent).Check();
    }
}
