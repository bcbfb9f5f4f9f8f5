#nullable enable
using System;
using System.Numerics;

namespace Droveway
{
    /// <summary>Square cells in the plane, each open or blocked.</summary>
    public sealed unsafe class NavGrid : Map
    {
        internal NavGrid(MapHandle handle) : base(handle) { }

        /// <summary>Its cells along X.</summary>
        public int Columns => (int)Info.columns;

        /// <summary>Its cells along Y.</summary>
        public int Rows => (int)Info.rows;

        /// <summary>An open grid over the rectangle whose least corner is the origin.</summary>
        public static NavGrid Covering(Vector2 origin, Vector2 size, float cellSize)
        {
            IntPtr made;
            Native.dw_grid_covering(origin, size, cellSize, &made).Check();
            return new NavGrid(new MapHandle(made));
        }

        /// <summary>A grid that is blocked where a list, read row by row, is true.</summary>
        public static NavGrid FromCells(Vector2 origin, int columns, int rows, float cellSize, ReadOnlySpan<bool> blocked)
        {
            IntPtr made;
            fixed (bool* first = blocked)
            {
                Native.dw_grid_from_cells(
                    origin, new Cell(columns, rows), cellSize, (byte*)first, (nuint)blocked.Length, &made).Check();
            }
            return new NavGrid(new MapHandle(made));
        }

        /// <summary>Reads a saved grid.</summary>
        public static NavGrid FromBytes(ReadOnlySpan<byte> bytes, Threads? threads = null) =>
            new(Read(bytes, DwMapKind.Grid, threads));

        /// <summary>Makes a copy.</summary>
        public NavGrid Clone() => new(Copy());

        /// <summary>Sets the steps that paths and agents may take.</summary>
        public void SetMoves(Moves moves, StepCosts costs = StepCosts.Length) =>
            Native.dw_grid_set_moves(Handle, (uint)moves, (uint)costs).Check();

        /// <summary>The cell that holds a point, if one does.</summary>
        public Cell? CellAt(Vector2 point)
        {
            Cell cell;
            byte found;
            Native.dw_grid_cell_at(Handle, point, &cell, &found).Check();
            return found != 0 ? cell : null;
        }

        /// <summary>The middle of a cell.</summary>
        public Vector2 CentreOf(Cell cell) => Read(cell).centre;

        /// <summary>Whether a cell is blocked, by itself or by an obstacle.</summary>
        public bool IsBlocked(Cell cell) => Read(cell).blocked != 0;

        /// <summary>A cell's area.</summary>
        public int Area(Cell cell) => (int)Read(cell).area;

        /// <summary>Blocks the cells under a shape.</summary>
        public ObstacleId AddObstacle(Shape shape) => ApplyOne(GridEdit.AddObstacle(shape));

        /// <summary>Makes one edit.</summary>
        public void Apply(GridEdit edit) => ApplyOne(edit);

        /// <summary>
        /// Makes all the edits in order, or none. <c>added</c>, unless it is empty, has a place for the id that each gives.
        /// </summary>
        public void Apply(ReadOnlySpan<GridEdit> edits, Span<ObstacleId> added = default, Threads? threads = null)
        {
            Conversions.CheckRoom(added.Length, edits.Length);
            using Scratch scratch = Scratch.Open();
            DwGridEdit* raw = scratch.Room<DwGridEdit>(edits.Length);
            for (int index = 0; index < edits.Length; index++)
            {
                raw[index] = edits[index].Raw(scratch);
            }
            fixed (ObstacleId* ids = added)
            {
                Native.dw_grid_apply(Handle, raw, (nuint)edits.Length, Threads.Of(threads), (ulong*)ids).Check();
            }
        }

        private ObstacleId ApplyOne(GridEdit edit)
        {
            using Scratch scratch = Scratch.Open();
            ulong id;
            Native.dw_grid_apply(Handle, scratch.One(edit.Raw(scratch)), 1, ThreadsHandle.None, &id).Check();
            return (ObstacleId)id;
        }

        private DwCellInfo Read(Cell cell)
        {
            var info = new DwCellInfo { struct_size = (uint)sizeof(DwCellInfo) };
            Native.dw_grid_cell_info(Handle, cell, &info).Check();
            return info;
        }
    }
}
