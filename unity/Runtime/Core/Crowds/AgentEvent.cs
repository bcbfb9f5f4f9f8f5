#nullable enable
using System.Runtime.InteropServices;

namespace Droveway
{
    /// <summary>Something that happened to an agent.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct AgentEvent
    {
        private readonly DwEvent raw;

        /// <summary>To whom.</summary>
        public AgentId Agent => (AgentId)raw.agent;

        /// <summary>What. Later releases may add kinds.</summary>
        public EventKind Kind => raw.kind;

        /// <summary>The link that was entered or left, or <c>None</c> for a generated jump.</summary>
        public LinkId Link => (LinkId)raw.link;

        /// <summary>The index of the patrol point or the area.</summary>
        public int Index => (int)raw.index;
    }
}
