#nullable enable
using System;

namespace Droveway
{
    /// <summary>How a path is searched for.</summary>
    [Serializable]
    public sealed class PathOptions
    {
        private static readonly PathOptions Defaults = new();

        /// <summary>When the goal cannot be reached, lead as near to it as can be.</summary>
        public bool Partial;

        /// <summary>On a grid, run between the exact points at any angle, instead of from centre to centre.</summary>
        public bool AnyAngle;

        /// <summary>On a mesh, add points between the turns, so that the path keeps to the ground.</summary>
        public bool FollowGround;

        /// <summary>On a grid, the body's radius.</summary>
        public float Radius;

        /// <summary>On a mesh, the index of the body.</summary>
        public int Body;

        /// <summary>How far a point may be from a mesh and still snap to it. 0 is twice the body's height.</summary>
        public float Reach;

        /// <summary>The areas that may be used: bit n stands for area n.</summary>
        public int AreaMask = -1;

        /// <summary>What a unit of length costs in each area. Those that the list does not reach cost 1.</summary>
        public float[] AreaCosts = Array.Empty<float>();

        internal static unsafe DwPathOptions Raw(PathOptions? options)
        {
            PathOptions it = options ?? Defaults;
            var raw = new DwPathOptions
            {
                struct_size = (uint)sizeof(DwPathOptions),
                partial = it.Partial.Byte(),
                any_angle = it.AnyAngle.Byte(),
                follow_ground = it.FollowGround.Byte(),
                radius = it.Radius,
                body = it.Body.Natural("the body"),
                reach = it.Reach,
                area_mask = unchecked((uint)it.AreaMask),
            };
            Conversions.WriteCosts(it.AreaCosts, raw.area_costs);
            return raw;
        }
    }
}
