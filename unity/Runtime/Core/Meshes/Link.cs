#nullable enable
using System.Numerics;

namespace Droveway
{
    /// <summary>A way from one point or edge to another that paths may take: a jump, a ladder or a door.</summary>
    public struct Link
    {
        private DwLink raw;

        /// <summary>Joins two points, both ways.</summary>
        public Link(Vector3 from, Vector3 to) : this() => raw = new DwLink { from = from, to = to };

        /// <summary>What a crossing costs, as a distance. Null is its length.</summary>
        public float? Cost { readonly get; set; }

        /// <summary>From 0 to 31.</summary>
        public int Area { readonly get; set; }

        /// <summary>Whether it cannot be crossed backward.</summary>
        public bool OneWay { readonly get; set; }

        /// <summary>Joins two edges, both ways.</summary>
        public static Link BetweenEdges(Vector3 fromStart, Vector3 fromEnd, Vector3 toStart, Vector3 toEnd) =>
            new() { raw = { from = fromStart, from_end = fromEnd, to = toStart, to_end = toEnd, between_edges = 1 } };

        internal readonly unsafe DwLink Raw()
        {
            DwLink it = raw;
            it.struct_size = (uint)sizeof(DwLink);
            (it.cost, it.has_cost) = (Cost ?? 0, Cost.HasValue.Byte());
            it.area = Area.Natural("the area");
            it.one_way = OneWay.Byte();
            return it;
        }
    }
}
