#nullable enable
using System.Numerics;

namespace Droveway
{
    /// <summary>Points for an agent to visit.</summary>
    public sealed class Patrol
    {
        /// <summary>Where they lie.</summary>
        public Vector3[] Points;

        /// <summary>The order in which they are visited.</summary>
        public PatrolMode Mode;

        /// <summary>The seconds that it stands at each.</summary>
        public float Wait;

        /// <summary>How near a point counts as visited.</summary>
        public float ArrivalDistance = 1.5f;

        /// <summary>The index of the point that it goes to first.</summary>
        public int? Start;

        /// <summary>One that visits these at random.</summary>
        public Patrol(params Vector3[] points) => Points = points;

        internal Patrol Clone() => (Patrol)MemberwiseClone();

        internal unsafe DwPatrol Raw(Scratch scratch) => new()
        {
            struct_size = (uint)sizeof(DwPatrol),
            mode = (uint)Mode,
            points = scratch.Many<Vector3>(Points),
            point_count = (nuint)Points.Length,
            wait = Wait,
            arrival_distance = ArrivalDistance,
            start = (Start ?? 0).Natural("the first point"),
            has_start = Start.HasValue.Byte(),
        };
    }
}
