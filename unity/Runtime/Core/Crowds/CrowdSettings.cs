#nullable enable
using System;

namespace Droveway
{
    /// <summary>The settings of a whole crowd.</summary>
    [Serializable]
    public sealed class CrowdSettings
    {
        /// <summary>The key of its random choices.</summary>
        public ulong Seed;

        /// <summary>How much a step may search for routes, counted in nodes.</summary>
        public int PlanningBudget = 100_000;

        internal unsafe DwCrowdSettings Raw() => new()
        {
            struct_size = (uint)sizeof(DwCrowdSettings),
            seed = Seed,
            planning_budget = PlanningBudget.Natural("the planning budget"),
        };
    }
}
