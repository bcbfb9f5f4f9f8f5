#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>Gathers what blocks a grid.</summary>
    internal sealed class Walls
    {
        /// <summary>The share of a cell by which a collider that was drawn by eye may poke into the next.</summary>
        public const float Tolerance = 0.1f;

        /// <summary>Half the width of a line, in cells. One with none would block neither cell beside it.</summary>
        private const float Hair = 0.005f;

        private readonly List<(Shape Shape, string Name)> shapes = new();
        private readonly float cellSize;

        public Walls(float cellSize) => this.cellSize = cellSize;

        /// <summary>What the next shapes are called in an error.</summary>
        public string Source { get; set; } = "";

        /// <summary>A convex polygon, a circle or a capsule of 2D physics: all within a radius of the hull of some points.</summary>
        public void AddConvex(Vector2[] points, float radius)
        {
            if (points.Length > 2)
            {
                Add(Shape.Hull(points));
            }
            if (points.Length == 1)
            {
                Add(Shape.Circle(points[0], radius));
            }
            else if (points.Length == 2 || radius > 0)
            {
                AddChain(points, radius);
                if (points.Length > 2)
                {
                    Add(Shape.Capsule(points[points.Length - 1], points[0], radius));
                }
            }
        }

        public void AddChain(Vector2[] points, float radius) => AddLines(points, radius, radius > 0 ? 0 : 2 * Hair);

        /// <summary>The closed outlines of one solid, with its holes. Only its rim is blocked, which shuts off the rest.</summary>
        public void AddOutlines(List<Vector2[]> loops, float radius)
        {
            foreach (Vector2[] loop in loops.FindAll(it => it.Length > 1))
            {
                Vector2 probe = ((loop[0] + loop[1]) / 2) + (LeftOf(loop[0], loop[1]) * Hair * cellSize);
                float inward = IsInside(probe, loops) ? Tolerance : -Tolerance;
                AddLines(loop, radius, radius > 0 ? 0 : inward);
                AddLines(new[] { loop[loop.Length - 1], loop[0] }, radius, radius > 0 ? 0 : inward);
            }
        }

        /// <summary>
        /// Each run of tiles in a row becomes one shape. <c>cornerOf</c> gives the least corner of a cell of the tile map.
        /// </summary>
        public void AddTiles(int columns, int rows, Func<int, int, bool> hasTile, Func<int, int, Vector2> cornerOf)
        {
            for (int row = 0; row < rows; row++)
            {
                for (int end = 0; end < columns; end++)
                {
                    int start = end;
                    while (end < columns && hasTile(end, row))
                    {
                        end++;
                    }
                    if (end > start)
                    {
                        Add(Shape.Hull(cornerOf(start, row), cornerOf(end, row), cornerOf(end, row + 1), cornerOf(start, row + 1)));
                    }
                }
            }
        }

        /// <summary>Blocks the ground under what lies between two heights, so that neither a floor nor a lintel is a wall.</summary>
        public void AddShadow(Triangles mesh, bool isConvex, float bottom, float top)
        {
            var points = new List<Vector2>();
            for (int first = 0; first + 2 < mesh.Indices.Length; first += 3)
            {
                for (int side = 0; side < 3; side++)
                {
                    Clip(mesh.Vertices[mesh.Indices[first + side]], mesh.Vertices[mesh.Indices[first + ((side + 1) % 3)]], bottom,
                        top, points);
                }
                if (!isConvex || first + 5 >= mesh.Indices.Length)
                {
                    AddHull(points, Normal(mesh, first));
                    points.Clear();
                }
            }
        }

        public NavGrid ToGrid(Vector2 centre, Vector2 size, Moves moves)
        {
            NavGrid grid = NavGrid.Covering(centre - (size / 2), size, cellSize);
            try
            {
                grid.SetMoves(moves);
                Block(grid, shapes.ConvertAll(it => Edit(it.Shape)).ToArray());
                return grid;
            }
            catch (DrovewayException)
            {
                grid.Dispose();
                throw;
            }
        }

        private GridEdit Edit(Shape shape)
        {
            shape.Tolerance = Tolerance * cellSize;
            return GridEdit.AddObstacle(shape);
        }

        private static void Clip(Vector3 from, Vector3 to, float bottom, float top, List<Vector2> points)
        {
            (Vector3 low, Vector3 high) = from.Y <= to.Y ? (from, to) : (to, from);
            if (high.Y <= bottom || low.Y >= top)
            {
                return;
            }
            Frame ground = Frame.Ground(0);
            points.Add(ground.Flat(low.Y < bottom ? Vector3.Lerp(low, high, (bottom - low.Y) / (high.Y - low.Y)) : low));
            points.Add(ground.Flat(high.Y > top ? Vector3.Lerp(low, high, (top - low.Y) / (high.Y - low.Y)) : high));
        }

        // The shadow of an upright face is a line.
        private void AddHull(List<Vector2> points, Vector2 outward)
        {
            if (points.Count == 0)
            {
                return;
            }
            Vector2 start = Farthest(points, points[0]), end = Farthest(points, start), along = end - start;
            bool isLine = points.TrueForAll(it =>
                Math.Abs(((it.X - start.X) * along.Y) - ((it.Y - start.Y) * along.X)) <= 1e-3f * along.Length());
            if (isLine)
            {
                AddLines(new[] { start, end }, 0, Vector2.Dot(LeftOf(start, end), outward) > 0 ? -Tolerance : Tolerance);
            }
            else
            {
                Add(Shape.Hull(points.ToArray()));
            }
        }

        /// <summary>They are moved so many cells to their left, since one along the edge between two would block both.</summary>
        private void AddLines(Vector2[] points, float radius, float shift)
        {
            for (int index = 1; index < points.Length; index++)
            {
                (Vector2 from, Vector2 to) = (points[index - 1], points[index]);
                Vector2 aside = LeftOf(from, to) * shift * cellSize;
                if (from != to || radius > 0)
                {
                    Add(Shape.Capsule(from + aside, to + aside, Math.Max(radius, Hair * cellSize)));
                }
            }
        }

        private static Vector2 LeftOf(Vector2 from, Vector2 to) =>
            from == to ? default : Vector2.Normalize(new Vector2(from.Y - to.Y, to.X - from.X));

        private static Vector2 Normal(Triangles mesh, int first)
        {
            Vector3 Corner(int index) => mesh.Vertices[mesh.Indices[first + index]];
            return Frame.Ground(0).Flat(Vector3.Cross(Corner(1) - Corner(0), Corner(2) - Corner(0)));
        }

        // A ray from a point inside crosses the outlines an odd number of times.
        private static bool IsInside(Vector2 point, List<Vector2[]> loops)
        {
            bool isInside = false;
            foreach (Vector2[] loop in loops)
            {
                for (int index = 0; index < loop.Length; index++)
                {
                    (Vector2 from, Vector2 to) = (loop[index] - point, loop[(index + 1) % loop.Length] - point);
                    isInside ^= (from.Y > 0) != (to.Y > 0) && from.X + ((to.X - from.X) * from.Y / (from.Y - to.Y)) > 0;
                }
            }
            return isInside;
        }

        private static Vector2 Farthest(List<Vector2> points, Vector2 from)
        {
            Vector2 farthest = from;
            foreach (Vector2 point in points)
            {
                farthest = Vector2.DistanceSquared(point, from) > Vector2.DistanceSquared(farthest, from) ? point : farthest;
            }
            return farthest;
        }

        private void Block(NavGrid grid, GridEdit[] edits)
        {
            try
            {
                grid.Apply(edits);
            }
            catch (DrovewayException)
            {
                // The batch does not say which shape it refused.
                for (int index = 0; index < edits.Length; index++)
                {
                    try
                    {
                        grid.Apply(edits[index]);
                    }
                    catch (DrovewayException fault)
                    {
                        throw new DrovewayException(fault.Status, $"\"{shapes[index].Name}\": {fault.Message}");
                    }
                }
            }
        }

        private void Add(Shape shape) => shapes.Add((shape, Source));
    }
}
