#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using Droveway.Hosting;

namespace Droveway.Checks
{
    internal static class FixtureTests
    {
        private static readonly Carving AtRest = new(true, true, 0.1f, 0.5f);

        public static void AnObstacleCarvesAtRestAndIsAvoidedOnTheMove()
        {
            var scene = new Scene();
            var crate = new Thing(new(5, 1, 5)) { Scale = new(2, 2, 2) };
            ObstacleDriver driver = scene.Add(new ObstacleDriver(crate, () =>
                (Solid.Cuboid(Placement.Of(crate), default, Vector3.One), AtRest)));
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
            crate.Position += new Vector3(0, 9, 0);
            scene.Run(1);
            Expect.Equal(IsCarved(), (false, false));
            crate.Position -= new Vector3(0, 9, 0);
            scene.Run(1);
            scene.Stage.Remove(driver);
            scene.Stage.Settle();
            Expect.Equal((mesh.StateHash(), IsCarved()), (bare, (false, false)));
        }

        public static void AnObstacleOfAnyTiltCutsWhatIsUnderIt()
        {
            Quaternion tilt = Quaternion.CreateFromAxisAngle(Vector3.UnitZ, 1.4f);
            Quaternion turn = Quaternion.CreateFromAxisAngle(Vector3.UnitY, MathF.PI / 4);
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
                scene.Add(new ObstacleDriver(new Thing(), () => (solid, AtRest)));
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

        public static void CompletingALinkWithoutMovingCrossesIt()
        {
            var scene = new Scene();
            scene.OpenYard();
            scene.Add(new LinkDriver(new Thing(), () => new Passage(new(5.5f, 0, -8), new(8, 2, -8), 0, -1, 0, true)));
            AgentDriver agent = scene.Add(new AgentDriver(new Thing(new(3, 0, -8)), new() { AutoLinks = false }));
            agent.SetDestination(new(11, 2, -8));
            scene.Run(5, agent.CompleteLink);
            Expect.Near(agent.Owner.Position, new(11, 2, -8), 0.2f);
        }

        public static void ABadObstacleIsLoggedAndTheOthersAreCarved()
        {
            var scene = new Scene();
            var grid = (NavGrid)scene.OpenGrid(Frame.Upright(0)).Map;
            Thing[] crates = { new(new(1, 1, 0)), new(new(float.NaN, 0, 0)), new(new(5, 5, 0)) { Scale = new(1, 0, 1) } };
            foreach (Thing crate in crates)
            {
                scene.Add(new ObstacleDriver(crate, () => (Solid.Cuboid(Placement.Of(crate), default, Vector3.One), AtRest)));
            }
            scene.Run(0.1f);
            Expect.True(grid.IsBlocked(grid.CellAt(new(1, 1))!.Value) && grid.IsBlocked(grid.CellAt(new(5, 5))!.Value));
            Expect.Equal((crates[0].Faults.Count, crates[1].Faults.Count, crates[2].Faults.Count), (0, 1, 0));
        }

        public static void AgentsWalkOnAtSpeedThroughANewBakeWhichKeepsItsObstacles()
        {
            var scene = new Scene();
            World yard = scene.OpenYard();
            var crate = new Thing(new(0, 1, 11));
            scene.Add(new ObstacleDriver(crate, () => (Solid.Cuboid(Placement.Of(crate), default, Vector3.One), AtRest)));
            AgentDriver agent = scene.AddAgent(new(-12, 0, 0));
            agent.SetDestination(new(12, 0, 0));
            scene.Run(1);
            using var open = new Level();
            open.Add(LevelObject.Cuboid(new(30, 0.01f, 30)));
            NavMesh baked = NavMesh.Bake(open);
            Expect.True(yard.IsLike(baked, Frame.Mesh));
            scene.Stage.Refill(yard, baked);
            scene.Run(4, () => Expect.True(agent.Velocity.Length() > 3 && Math.Abs(agent.Feet.Z) < 3));
            Expect.True(!((NavMesh)yard.Map).Ray(new(-5, 0, 11), new(5, 0, 11))!.Value.IsClear);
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
