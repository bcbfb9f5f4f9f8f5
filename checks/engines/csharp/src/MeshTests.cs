#nullable enable
using System;
using System.Linq;
using System.Numerics;
using System.Text;

namespace Droveway.Checks
{
    internal static class MeshTests
    {
        private static readonly Vector3 West = new(-5, 0, 0), East = new(5, 0, 0), Roof = new(11, 2, -9);

        public static void QueriesSeeTheWall()
        {
            using Level level = Game.Yard();
            using NavMesh mesh = NavMesh.Bake(level);
            using var finder = new Pathfinder();
            Expect.True(finder.Find(mesh, West, East).Length > 16);
            MeshHit hit = mesh.Ray(West, East)!.Value;
            Expect.Near(hit.Point, new(-1, 0, 0), 0.5f);
            Expect.Equal((hit.IsClear, hit.Normal.X), (false, -1f));
            Expect.Near(finder.NearestWall(mesh, West)!.Value.Distance, 4, 0.5f);
            Expect.Near(mesh.Nearest(new(5, 1, 5))!.Value, new(5, 0, 5));
            Expect.Equal(mesh.Nearest(new(90, 0, 0)), null);
            Expect.Near(finder.RandomPoint(mesh, West, 2, 7)!.Value, West, 2.1f);
            Expect.Near(mesh.Bounds.High, new(14.5f, 3, 14.5f), 1.2f);
        }

        public static void ALinkAVolumeAndAnObstacleOpenAndCloseTheWay()
        {
            using Level level = Game.Yard();
            using NavMesh mesh = NavMesh.Bake(level);
            using var finder = new Pathfinder();
            LinkId ladder = mesh.AddLink(new Link(new(5.5f, 0, -8), new(8, 2, -8)) { OneWay = true, Cost = 100 });
            Expect.True(finder.Find(mesh, East, Roof).Cost > 100 && finder.ReadLinks()[0].Link == ladder
                && !finder.Connected(mesh, Roof, East));
            mesh.Apply(MeshEdit.SetLinkEnabled(ladder, false));
            Expect.Equal(finder.Find(mesh, East, Roof, new PathOptions { Partial = true }).Status, PathStatus.Partial);

            var added = new ulong[2];
            Volume strip = Volume.Prism(new Vector2[] { new(-1, -20), new(1, -20), new(1, 20), new(-1, 20) }, -1, 1);
            mesh.Apply(new[] { MeshEdit.AddAreaVolume(strip, 3), MeshEdit.AddObstacle(strip) }, added);
            Expect.True(!finder.Connected(mesh, West, East));
            mesh.Apply(MeshEdit.RemoveObstacle((ObstacleId)added[1]));
            var dry = new PathOptions { AreaMask = ~8 };
            Expect.True(finder.Connected(mesh, West, East) && !finder.Connected(mesh, West, East, dry));
            mesh.Apply(MeshEdit.SetAreaVolume((AreaVolumeId)added[0], Volume.Cylinder(new(-10, 0, 10), 1, 2)));
            Expect.True(finder.Connected(mesh, West, East, dry));
        }

        public static void TilesStreamIntoTheSameMesh()
        {
            using Level level = Game.Yard();
            using NavMesh whole = NavMesh.Bake(level);
            using NavMesh streamed = NavMesh.Empty();
            streamed.Apply(whole.Tiles().Select(it => MeshEdit.LoadTile(whole.TileToBytes(it))).ToArray());
            Expect.Equal(streamed.StateHash(), whole.StateHash());
            streamed.Apply(MeshEdit.UnloadTile(new(-1, -1)));
            Expect.Equal(streamed.Tiles().Length, 3);
        }

        public static void AModelBakesForTwoBodiesAndAgainAfterAChange()
        {
            byte[] model = Encoding.UTF8.GetBytes("o floor\nv 0 0 0\nv 0 0 5\nv 5 0 5\nv 5 0 0\nf 1 2 3 4\n");
            using Level level = Level.Parse(model, "floor.obj", new LevelSettings { Scale = 2 });
            Expect.Near(level.Position(level.Find("floor")), new(5, 0, 5));
            var settings = new BakeSettings { Bodies = { new Body { Name = "giant", Radius = 6 } } };
            using NavMesh mesh = NavMesh.Bake(level, settings);
            Expect.Equal((mesh.BodyCount, mesh.FindBody("giant")), (2, 1));
            Expect.True(mesh.Warnings(level, settings).Single().Contains("giant"));

            LevelObject pillar = LevelObject.Cylinder(1, 20);
            pillar.Position = new(5, 0, 5);
            level.Add(pillar);
            mesh.Rebake(level, settings, new Box(new(4, -10, 4), new(6, 10, 6)));
            Expect.True(!mesh.Ray(new(2, 0, 5), new(8, 0, 5))!.Value.IsClear);
            level.SetArea(level.Find("floor"), null);
            Expect.Refused(Status.NothingWalkable, "walkable", () => NavMesh.Bake(level));
        }

        public static void ACancelledBakeSaysSo()
        {
            using Level level = Game.Yard();
            using var progress = new BakeProgress();
            NavMesh.Bake(level, progress: progress).Dispose();
            Expect.Equal(progress.Fraction, 1);
            progress.Cancel();
            Expect.Refused(Status.Cancelled, "cancel", () => NavMesh.Bake(level, progress: progress));
        }
    }
}
