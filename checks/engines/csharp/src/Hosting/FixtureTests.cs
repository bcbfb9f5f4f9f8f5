#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using Droveway.Hosting;

namespace Droveway.Checks
{
    internal static class FixtureTests
    {
        public static void AnObstacleCarvesAtRestAndIsAvoidedOnTheMove()
        {
            var scene = new Scene();
            var crate = new Thing(new(5, 1, 5)) { Scale = new(2, 2, 2) };
            ObstacleDriver driver = scene.Add(new ObstacleDriver(crate, () =>
                (Solid.Cuboid(Placement.Of(crate), default, Vector3.One), new Carving(true, true, 0.1f, 0.5f))));
            World yard = scene.OpenYard();
            var (mesh, grid) = ((NavMesh)yard.Map, (NavGrid)scene.OpenGrid(Frame.Ground(0)).Map);
            ulong bare = mesh.StateHash();
            (bool, bool) IsCarved() => (!mesh.Ray(new(2, 0, crate.Position.Z), new(9, 0, crate.Position.Z))!.Value.IsClear,
                grid.IsBlocked(grid.CellAt(new(5, crate.Position.Z))!.Value));
            scene.Stage.Settle();
            Expect.Equal(IsCarved(), (true, true));

            AgentDriver bystander = scene.AddAgent(new(5.3f, 0, 8));
            scene.Run(3, () => crate.Position += new Vector3(0, 0, 0.02f));
            Expect.Equal(IsCarved(), (false, false));
            Expect.Near(driver.Velocity, Vector3.UnitZ);
            Expect.True(Vector3.Distance(bystander.Feet, new(5, 0, 8)) > 1.5f);
            scene.Run(0.6f);
            Expect.Equal(IsCarved(), (true, true));
            scene.Stage.Remove(driver);
            Expect.Equal((mesh.StateHash(), IsCarved()), (bare, (false, false)));
        }

        public static void AnObstacleOfAnyTiltCutsWhatIsUnderIt()
        {
            Quaternion tilt = Quaternion.CreateFromAxisAngle(Vector3.UnitZ, 1.4f), turn =
                Quaternion.CreateFromAxisAngle(Vector3.UnitY, MathF.PI / 4);
            var place = new Vector3(8, 0.5f, 8);
            foreach ((Solid solid, Vector3 under, Vector3 beside) in new[] {
                (Solid.Cuboid(new(place, turn, Vector3.One), default, new(1, 1, 8)), new Vector3(10, 0, 10), new Vector3(10, 0, 6)),
                (Solid.Cuboid(new(place, tilt, Vector3.One), default, new(1, 8, 1)), new Vector3(11, 0, 8), new Vector3(8, 0, 11)),
                (Solid.Capsule(new(place, tilt, new(1, 4, 1)), default, 0.5f, 2, 1), new Vector3(11, 0, 8), new Vector3(8, 0, 11)),
                (Solid.Capsule(new(place, turn, new(4, 1, 1)), default, 0.5f, 2, 1), new Vector3(8, 0, 9.5f), new Vector3(8, 0, 11)),
            })
            {
                var scene = new Scene();
                var mesh = (NavMesh)scene.OpenYard().Map;
                scene.Add(new ObstacleDriver(new Thing(), () => (solid, new Carving(true, true, 0.1f, 0.5f))));
                scene.Stage.Settle();
                Expect.Near(mesh.Nearest(beside)!.Value, beside);
                Expect.True(Vector3.Distance(mesh.Nearest(under)!.Value, under) > 0.5f, $"no floor at {under}");
            }
        }

        public static void AScriptAnimatesTheCrossingOfALink()
        {
            var scene = new Scene();
            scene.OpenYard();
            LinkDriver ladder = scene.Add(
                new LinkDriver(new Thing(), () => new Passage(new(5.5f, 0, -8), new(8, 2, -8), 2, -1, 0, false)));
            AgentDriver agent = scene.Add(new AgentDriver(new Thing(new(3, 0, -8)), new() { AutoLinks = false }));
            var corners = new List<Vector3>();
            Expect.Equal(agent.FindPath(new(11, 2, -8), corners, it => it), PathStatus.Complete);
            agent.SetDestination(new(11, 2, -8));
            scene.Run(3);
            Expect.True(agent.State == AgentState.Crossing && agent.Link == ladder);
            Vector3 leap = (agent.Info!.Value.LinkTo - agent.Owner.Position) / 50;
            scene.Run(1, () => agent.Owner.Position += leap);
            agent.CompleteLink();
            scene.Run(3);
            Expect.Near(agent.Owner.Position, new(11, 2, -8), 0.2f);
            Expect.Equal(agent.FindPath(new(3, 0, -8), corners, it => it), PathStatus.Partial);
        }

        public static void ALinkFollowsItsObjectAndGoesWithIt()
        {
            var scene = new Scene();
            var (mesh, foot) = ((NavMesh)scene.OpenYard().Map, new Thing(new(5.5f, 0, -8)));
            LinkDriver ladder = scene.Add(new LinkDriver(foot, () => new Passage(foot.Position, new(8, 2, -8), 0, -1, 0, true)));
            foot.Position = new(-9, 0, 9);
            scene.Run(0.1f);
            foot.Position = new(-5, 0, 0);
            scene.Run(0.1f);
            scene.Stage.Finder.Find(mesh, new(-9, 0, 9), new(11, 2, -8));
            Expect.Near(scene.Stage.Finder.ReadPoints()[scene.Stage.Finder.ReadLinks()[0].Point], foot.Position);
            scene.Stage.Remove(ladder);
            Expect.True(!scene.Stage.Finder.Connected(mesh, new(-9, 0, 9), new(11, 2, -8)));
        }
    }
}
