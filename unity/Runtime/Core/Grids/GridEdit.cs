#nullable enable

namespace Droveway
{
    /// <summary>One change to a grid.</summary>
    public readonly struct GridEdit
    {
        private readonly DwGridEditKind kind;
        private readonly ObstacleId id;
        private readonly Cell cell;
        private readonly uint value;
        private readonly Shape? shape;

        private GridEdit(DwGridEditKind kind, ObstacleId id = default, Cell cell = default, uint value = 0, Shape? shape = null) =>
            (this.kind, this.id, this.cell, this.value, this.shape) = (kind, id, cell, value, shape);

        /// <summary>Blocks a cell, or takes that back.</summary>
        public static GridEdit SetBlocked(Cell cell, bool blocked) =>
            new(DwGridEditKind.SetBlocked, cell: cell, value: blocked.Byte());

        /// <summary>Blocks the cells under a shape, and gives an id.</summary>
        public static GridEdit AddObstacle(Shape shape) => new(DwGridEditKind.AddObstacle, shape: shape);

        /// <summary>Gives an obstacle a new shape.</summary>
        public static GridEdit SetObstacle(ObstacleId id, Shape shape) => new(DwGridEditKind.SetObstacle, id, shape: shape);

        /// <summary>Removes an obstacle.</summary>
        public static GridEdit RemoveObstacle(ObstacleId id) => new(DwGridEditKind.RemoveObstacle, id);

        /// <summary>Lets only the obstacles block whose layers have their bits in a mask.</summary>
        public static GridEdit SetBlockingLayers(int mask) => new(DwGridEditKind.SetBlockingLayers, value: unchecked((uint)mask));

        /// <summary>Gives a cell an area.</summary>
        public static GridEdit SetArea(Cell cell, int area) =>
            new(DwGridEditKind.SetArea, cell: cell, value: area.Natural("the area"));

        /// <summary>Gives the cells under a shape an area.</summary>
        public static GridEdit FillArea(Shape shape, int area) =>
            new(DwGridEditKind.FillArea, value: area.Natural("the area"), shape: shape);

        internal unsafe DwGridEdit Raw(Scratch scratch) => new()
        {
            struct_size = (uint)sizeof(DwGridEdit),
            kind = (uint)kind,
            id = (ulong)id,
            cell = cell,
            value = value,
            shape = shape.HasValue ? shape.Value.Raw(scratch) : null,
        };
    }
}
