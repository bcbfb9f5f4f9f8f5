#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text;

namespace Droveway.Checks
{
    internal static class GridTests
    {
        public static void APathGoesRoundAWall()
        {
            using NavGrid grid = NavGrid.FromCells(default, 3, 2, 1, new[] { false, true, false, false, false, false });
            using var finder = new Pathfinder();
            PathInfo path = finder.Find(grid, new(0.5f, 0.5f, 0), new(2.5f, 0.5f, 0));
            Expect.Equal((path.Status, path.Length), (PathStatus.Complete, 4f));
            Expect.Equal(string.Concat(finder.ReadCells().ToArray()), "(0, 0)(0, 1)(1, 1)(2, 1)(2, 0)");
            Expect.Equal(finder.ReadPoints()[1], new Vector3(0.5f, 1.5f, 0));
            Expect.Equal(finder.Find(grid, default, new(1.5f, 0.5f, 0)).Reason, Reason.GoalBlocked);
            grid.SetMoves(Moves.EightCuttingCorners);
            grid.Prepare();
            Expect.Near(finder.Find(grid, default, new(2.5f, 0.5f, 0)).Length, 2 * MathF.Sqrt(2));
            finder.FindNearest(grid, default, new Vector2[] { new(2.5f, 0.5f), new(0.5f, 1.5f) }, out int nearest);
            Expect.Equal(nearest, 1);
        }

        public static void EditsShowAtOnceAndCanBeTakenBack()
        {
            using NavGrid grid = NavGrid.Covering(new(-2, 0), new(8, 4), 1);
            using NavGrid before = grid.Clone();
            Expect.Equal((grid.Columns, grid.Rows, grid.CellAt(new(-9, 0)), grid.CentreOf(new(1, 2))),
                (8, 4, null, new Vector2(-0.5f, 2.5f)));
            Shape wall = Shape.Capsule(new(1.5f, 0), new(1.5f, 4), 0.1f);
            wall.Layer = 3;
            var added = new ObstacleId[3];
            grid.Apply(new[] { GridEdit.SetArea(new(0, 0), 4), GridEdit.AddObstacle(wall),
                GridEdit.FillArea(Shape.Rectangle(new(5.5f, 3.5f), new(1, 1)), 2) }, added);
            using var finder = new Pathfinder();
            bool IsOpen() => finder.Connected(grid, new(0, 1, 0), new(4, 1, 0));
            Expect.Equal((grid.Area(new(0, 0)), grid.Area(new(7, 3)), IsOpen()), (4, 2, false));
            grid.Apply(GridEdit.SetBlockingLayers(~8));
            Expect.True(IsOpen());
            grid.Apply(GridEdit.SetObstacle(added[1], Shape.Polygon(new(0, 0), new(1, 0), new(1, 1))));
            grid.Apply(GridEdit.SetBlocked(new(6, 1), true));
            Expect.True(grid.IsBlocked(new(2, 0)) && grid.IsBlocked(new(6, 1)));
            using NavGrid read = NavGrid.FromBytes(grid.ToBytes());
            Expect.Equal(read.StateHash(), grid.StateHash());
            grid.CopyFrom(before);
            Expect.Equal(grid.StateHash(), before.StateHash());
        }

        public static void AFlowFieldPointsToItsGoal()
        {
            using NavGrid grid = NavGrid.Covering(default, new(5, 1), 1);
            using var finder = new Pathfinder();
            using var field = new FlowField();
            finder.FlowField(grid, new Vector2[] { new(2.5f, 0.5f) }, field);
            var directions = new Vector2[2];
            field.Directions(new Vector2[] { new(0.5f, 0.5f), new(4.5f, 0.5f) }, directions);
            Expect.Equal((directions[0], directions[1], field.Direction(new(2.5f, 0.5f)), field.Cost(new(0, 0))),
                (Vector2.UnitX, -Vector2.UnitX, Vector2.Zero, 2f));
            Expect.Refused(Status.InvalidValue, "of their own", () => field.Directions(directions, directions));
            finder.WithinBudget(grid, default, 2, field);
            Expect.Equal(field.ReadCells().Length, 3);
        }

        public static void ALevelFileGivesWallsTerrainAndPoints()
        {
            var settings = new GridSettings { CellSize = 2, Block = { "X" }, Costs = { ("~", 5) } };
            using GridLevel text = GridLevel.Parse(Encoding.UTF8.GetBytes(".X\n~.\n"), "map.txt", settings);
            using NavGrid grid = text.ToGrid();
            Expect.Equal((grid.IsBlocked(new(1, 0)), grid.Area(new(0, 1)), text.AreaCosts()[1], grid.CellSize), (true, 1, 5f, 2f));

            string path = Path.Combine(Path.GetTempPath(), $"지도 {Guid.NewGuid()}.tmx");
            File.WriteAllText(path, @"<map version='1.10' orientation='orthogonal' width='4' height='4' tilewidth='16' tileheight='16'>
                <objectgroup id='2' name='walls'><object id='2' x='0' y='0' width='16' height='16'/></objectgroup>
                <objectgroup id='1' name='places'><object id='1' name='문' x='24' y='40'><point/></object></objectgroup></map>");
            try
            {
                using GridLevel tiled = GridLevel.Load(path, new GridSettings { Block = { "walls" } });
                Expect.Equal((tiled.PointNames().Single(), tiled.Point("문")), ("문", new Vector2(1.5f, 2.5f)));
            }
            finally
            {
                File.Delete(path);
            }
        }

        public static void ADrawingHoldsWhatWasDrawn()
        {
            using NavGrid grid = NavGrid.FromCells(default, 2, 1, 1, new[] { false, true });
            using var drawing = new Drawing();
            using var finder = new Pathfinder();
            grid.Draw(drawing);
            finder.Find(grid, default, default);
            finder.Draw(grid, drawing);
            Primitive[] all = drawing.ReadPrimitives().ToArray();
            Expect.True(all.Count(it => it.Tag == Tag.BlockedCell && it.Corners == 3 && it.A.X >= 1 && it.Colour != 0) == 2
                && all.Any(it => it.Tag == Tag.Goal));
            drawing.Clear();
            Expect.True(drawing.ReadPrimitives().IsEmpty);
        }
    }
}
