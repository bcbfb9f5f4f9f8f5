#nullable enable
using System;
using System.Numerics;

namespace Droveway
{
    /// <summary>The cheapest way from each cell of a grid to some goals, or back to a start. A <c>Pathfinder</c> fills it.</summary>
    public sealed unsafe class FlowField : IDisposable
    {
        internal readonly FlowFieldHandle Handle;
        private readonly Results<Cell> cells = new();

        /// <summary>Makes one with no cells.</summary>
        public FlowField()
        {
            IntPtr made;
            Native.dw_flow_field_create(&made).Check();
            Handle = new FlowFieldHandle(made);
        }

        /// <summary>The way to go from a point, as a unit vector. It is 0 in a goal's cell, and beyond the field.</summary>
        public Vector2 Direction(Vector2 point)
        {
            Vector2 direction;
            Native.dw_flow_field_directions(Handle, &point, 1, &direction).Check();
            return direction;
        }

        /// <summary>The same for many points. The two lists must be equally long, and must not overlap.</summary>
        public void Directions(ReadOnlySpan<Vector2> points, Span<Vector2> directions)
        {
            if (directions.Length != points.Length || points.Overlaps(directions))
            {
                throw new DrovewayException(
                    Status.InvalidValue, $"{points.Length} points need a list of their own for as many directions");
            }
            fixed (Vector2* from = points, to = directions)
            {
                Native.dw_flow_field_directions(Handle, from, (nuint)points.Length, to).Check();
            }
        }

        /// <summary>The cost between a cell and the nearest goal, or the start. It is infinite beyond the field.</summary>
        public float Cost(Cell cell)
        {
            float cost;
            Native.dw_flow_field_cost(Handle, cell, &cost).Check();
            return cost;
        }

        /// <summary>The cells that it reaches, row by row. The span holds until the next call.</summary>
        public ReadOnlySpan<Cell> ReadCells() =>
            cells.Read(Handle, (it, items, room, count) => Native.dw_flow_field_cells(it, items, room, count));

        /// <summary>Draws a line from each cell toward the next.</summary>
        public void Draw(Drawing drawing) => Native.dw_flow_field_draw(Handle, drawing.Handle).Check();

        /// <summary>Frees it.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
