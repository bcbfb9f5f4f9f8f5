#nullable enable
using System;

namespace Droveway
{
    /// <summary>The size and the abilities of one kind of character: Unity's agent type.</summary>
    [Serializable]
    public sealed class Body
    {
        /// <summary>What <c>NavMesh.FindBody</c> finds it by.</summary>
        public string Name = "default";

        /// <summary>How far the mesh stays from walls and drops.</summary>
        public float Radius = 0.5f;

        /// <summary>Floors under a lower ceiling are not walkable.</summary>
        public float Height = 2;

        /// <summary>The highest step.</summary>
        public float Climb = 0.75f;

        /// <summary>The steepest floor, in degrees.</summary>
        public float Slope = 45;

        /// <summary>The highest drop that gets one-way links down from its edge.</summary>
        public float JumpDown;

        internal Body Clone() => (Body)MemberwiseClone();

        internal unsafe DwBody Raw(Scratch scratch) => new()
        {
            struct_size = (uint)sizeof(DwBody),
            radius = Radius,
            height = Height,
            climb = Climb,
            slope = Slope,
            jump_down = JumpDown,
            name = scratch.Text(Name),
        };
    }
}
