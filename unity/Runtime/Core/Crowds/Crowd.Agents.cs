#nullable enable
using System;
using System.Numerics;

namespace Droveway
{
    public sealed unsafe partial class Crowd
    {
        private readonly Results<Vector3> corners = new();

        /// <summary>Adds an idle agent, which snaps to the map.</summary>
        public AgentId Add(Vector3 position, AgentSettings? settings = null)
        {
            DwAgentSettings raw = AgentSettings.Raw(settings);
            ulong id;
            Native.dw_crowd_add(handle, Map.Handle, position, &raw, &id).Check();
            return (AgentId)id;
        }

        /// <summary>Removes an agent.</summary>
        public void Remove(AgentId agent) => Native.dw_crowd_remove(handle, (ulong)agent).Check();

        /// <summary>Reads one agent.</summary>
        public AgentInfo Read(AgentId agent)
        {
            var info = new DwAgentInfo { struct_size = (uint)sizeof(DwAgentInfo) };
            Native.dw_agent_info(handle, (ulong)agent, &info).Check();
            return new AgentInfo(info);
        }

        /// <summary>The corners ahead of an agent, up to the end of its path.</summary>
        public ReadOnlySpan<Vector3> ReadPath(AgentId agent) =>
            corners.Read((handle, agent), (it, items, room, count) =>
                Native.dw_agent_path(it.handle, (ulong)it.agent, items, room, count));

        /// <summary>A copy of an agent's settings.</summary>
        public AgentSettings ReadAgentSettings(AgentId agent)
        {
            var raw = new DwAgentSettings { struct_size = (uint)sizeof(DwAgentSettings) };
            Native.dw_agent_settings(handle, (ulong)agent, &raw).Check();
            return AgentSettings.Of(raw);
        }

        /// <summary>Changes an agent's settings.</summary>
        public void SetAgentSettings(AgentId agent, AgentSettings settings)
        {
            DwAgentSettings raw = AgentSettings.Raw(settings);
            Native.dw_agent_set_settings(handle, Map.Handle, (ulong)agent, &raw).Check();
        }

        /// <summary>Makes an agent brake and hold its ground, with its order kept.</summary>
        public void Pause(AgentId agent) => Native.dw_agent_pause(handle, (ulong)agent).Check();

        /// <summary>Lets a paused agent go on.</summary>
        public void Resume(AgentId agent) => Native.dw_agent_resume(handle, (ulong)agent).Check();

        /// <summary>Makes an agent turn toward a point, whatever its orders, until this is called with null.</summary>
        public void Face(AgentId agent, Vector3? point)
        {
            Vector3 raw = point ?? default;
            Native.dw_agent_face(handle, (ulong)agent, point.HasValue ? &raw : null).Check();
        }

        /// <summary>Turns an agent at once.</summary>
        public void SetFacing(AgentId agent, Vector3 direction) => Native.dw_agent_set_facing(handle, (ulong)agent, direction).Check();

        /// <summary>Puts an agent at rest somewhere else. It keeps its order, and plans again.</summary>
        public void Teleport(AgentId agent, Vector3 position) =>
            Native.dw_agent_teleport(handle, Map.Handle, (ulong)agent, position).Check();

        /// <summary>Writes back where the game has moved an agent, by physics or root motion. It keeps its route.</summary>
        public void SetPosition(AgentId agent, Vector3 position) =>
            Native.dw_agent_set_position(handle, Map.Handle, (ulong)agent, position).Check();

        /// <summary>Takes an agent off the surface, for a jump or a knock-back. The crowd then neither moves nor avoids it.</summary>
        public void LeaveSurface(AgentId agent) => Native.dw_agent_leave_surface(handle, (ulong)agent).Check();

        /// <summary>Puts an agent back on the surface, where it was last put.</summary>
        public void RejoinSurface(AgentId agent) => Native.dw_agent_rejoin_surface(handle, Map.Handle, (ulong)agent).Check();

        /// <summary>Ends an agent's crossing of a link, where it was last put.</summary>
        public void CompleteLink(AgentId agent) => Native.dw_agent_complete_link(handle, Map.Handle, (ulong)agent).Check();
    }
}
