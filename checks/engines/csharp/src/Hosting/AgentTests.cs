#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Droveway.Hosting;

namespace Droveway.Checks
{
    internal static class AgentTests
    {
        public static void ItWalksFromAnOrderGivenBeforeThereIsAMapAndAcrossARebake()
        {
            var scene = new Scene();
            AgentDriver agent = scene.AddAgent(new(-5, 1, 0), baseOffset: 1);
            Expect.True(!agent.SetDestination(new(5, 0, 0)) && agent.IsPending);
            scene.Run(1);
            World first = scene.OpenYard();
            scene.Run(2);
            Expect.True(agent.HasPath && agent.Velocity.Length() > 3);
            scene.Stage.Close(first);
            scene.OpenYard();
            scene.Run(8);
            Expect.Near(agent.Owner.Position, new(5, 1, 0));
            Expect.True(!agent.HasPath && agent.RemainingDistance == 0);
        }

        public static void TheUsualTestForArrivalHoldsOnlyAtTheEnd()
        {
            var scene = new Scene();
            scene.OpenYard();
            AgentDriver agent = scene.AddAgent(new(-5, 0, 0));
            bool HasArrived() => !agent.IsPending && agent.RemainingDistance <= 0.01f;
            Expect.True(HasArrived());
            foreach (Vector3 goal in new Vector3[] { new(5, 0, 0), new(5, 0, 5) })
            {
                agent.SetDestination(goal);
                Expect.True(agent.IsPending && !HasArrived());
                scene.Run(8, () => Expect.True(!HasArrived() || Vector3.Distance(agent.Owner.Position, goal) < 0.1f));
                Expect.True(HasArrived());
            }
        }

        public static void PosesAreShownBetweenSteps()
        {
            var scene = new Scene();
            scene.OpenYard();
            AgentDriver agent = scene.AddAgent(new(-10, 0, 10));
            agent.SetDestination(new(10, 0, 10));
            scene.Run(2);
            Vector3 before = agent.Owner.Position;
            scene.Stage.Step(Scene.Dt);
            foreach (float share in new[] { 0, 0.25f, 1 })
            {
                scene.Stage.Show(share);
                Expect.Near(agent.Owner.Position, before + new Vector3(3.5f * Scene.Dt * share, 0, 0), 1e-3f);
            }
            Expect.Near(Vector3.Transform(Vector3.UnitZ, agent.Owner.Rotation), Vector3.UnitX);
        }

        public static void OnGridsASpriteKeepsItsDepthAndAModelStandsOnTheGround()
        {
            foreach ((Frame frame, Vector3 start, Vector3 goal, Vector3 end, Vector3 front) in new[] {
                (Frame.Upright(0), new Vector3(1, 1, -3), new Vector3(1, 6, 9), new Vector3(1, 6.5f, -3), Vector3.UnitX),
                (Frame.Ground(2), new Vector3(1, 0, 1), new Vector3(1, 9, -6), new Vector3(1, 2.5f, -6), Vector3.UnitZ),
            })
            {
                var scene = new Scene();
                scene.OpenGrid(frame);
                AgentDriver agent = scene.AddAgent(start, baseOffset: 0.5f);
                agent.SetDestination(goal);
                scene.Run(4);
                Expect.Near(agent.Owner.Position, end);
                Expect.Near(Vector3.Transform(front, agent.Owner.Rotation), frame.IsUpright ? Vector3.UnitY : -Vector3.UnitZ);
            }
        }

        public static void ItFollowsWhenTheGameMovesOrTurnsItsObject()
        {
            var scene = new Scene();
            scene.OpenYard();
            AgentDriver agent = scene.AddAgent(new(-3, 0, 0));
            scene.Run(2, () => agent.Owner.Position += new Vector3(0.05f, 0, 0));
            scene.Run(0.02f);
            Expect.Near(agent.Owner.Position, new(-1, 0, 0), 0.4f);
            agent.Move(new(9, 0, 2));
            Expect.Near(agent.NextPosition, new(-1, 0, 2), 0.4f);

            (agent.Owner.Position, agent.Owner.Rotation) =
                (new(10, 2, -8), Quaternion.CreateFromAxisAngle(Vector3.UnitY, MathF.PI / 2));
            scene.Run(0.1f);
            Expect.Near(agent.NextPosition, new(10, 2, -8), 0.2f);
            Expect.Near(agent.Info!.Value.Facing, Vector3.UnitX);
            agent.Owner.Position = new(99, 0, 0);
            scene.Run(0.1f);
            Expect.Equal((agent.State, agent.Owner.Position.X), (AgentState.OffSurface, 99f));
            agent.Owner.Position = new(5, 0, 5);
            scene.Run(0.1f);
            Expect.Equal(agent.State, AgentState.Idle);
        }

        public static void AWarpEndsTheOrderAndMayChangeMaps()
        {
            var scene = new Scene();
            World near = scene.OpenGrid(Frame.Upright(0)), far = scene.OpenGrid(Frame.Upright(0), left: 100);
            AgentDriver agent = scene.AddAgent(default);
            agent.SetDestination(new(5, 5, 0));
            Expect.True(!agent.Warp(new(50, 0, 0)) && agent.World == near && agent.IsPending);
            Expect.True(agent.Warp(new(105, 0, 0)) && agent.World == far && near.Crowd.ReadPoses().IsEmpty);
            scene.Run(1);
            Expect.Equal((agent.State, agent.Owner.Position), (AgentState.Idle, new Vector3(105, 0, 0)));
            agent.SetHome(near.Home);
            scene.Run(0.1f);
            Expect.Equal(agent.State, AgentState.OffSurface);
        }

        public static void RootMotionMovesItWhileItLeavesItsObjectAlone()
        {
            var scene = new Scene();
            scene.OpenYard();
            AgentDriver agent = scene.AddAgent(new(-5, 0, 0));
            agent.UpdatePosition = false;
            agent.SetDestination(new(5, 0, 0));
            scene.Run(1, () => agent.SetNextPosition(agent.Owner.Position));
            Expect.Near(agent.NextPosition, new(-5, 0, 0));
            scene.Run(14, () => agent.SetNextPosition(agent.Owner.Position += agent.DesiredVelocity * (Scene.Dt / 2)));
            Expect.Near(agent.Owner.Position, new(5, 0, 0), 0.2f);
        }

        public static void AStoppedAgentKeepsItsOrderAndADisabledOneDoesNot()
        {
            var scene = new Scene();
            scene.OpenYard();
            AgentDriver agent = scene.AddAgent(new(5, 0, 0));
            agent.IsStopped = true;
            agent.SetDestination(new(5, 0, 10));
            scene.Run(1);
            Expect.Near(agent.Owner.Position, new(5, 0, 0));
            agent.IsStopped = false;
            scene.Run(1);
            Expect.Equal(agent.State, AgentState.Moving);
            scene.Stage.Remove(agent);
            scene.Stage.Remove(agent);
            scene.Add(agent);
            scene.Run(1);
            Expect.Equal(agent.State, AgentState.Idle);
        }

        public static void AHandlerMayThrowOrRemoveAnything()
        {
            var scene = new Scene();
            World world = scene.OpenYard();
            AgentDriver[] agents = Enumerable.Range(0, 3).Select(it => scene.AddAgent(new(3 + (3 * it), 0, 0))).ToArray();
            int heard = 0;
            agents[0].Happened += _ => throw new InvalidOperationException("a script's fault");
            agents[1].Happened += _ =>
            {
                scene.Stage.Close(world);
                Array.ForEach(agents, scene.Stage.Remove);
                heard++;
            };
            agents[2].Happened += _ => heard += 10;
            Array.ForEach(agents, it => it.SetDestination(it.Owner.Position + new Vector3(0, 0, 2)));
            scene.Run(3);
            Expect.Equal((heard, ((Thing)agents[0].Owner).Faults.Single().Message), (1, "a script's fault"));
        }

        public static void ABadSettingIsRefusedOrLoggedOnceAndStopsNobodyElse()
        {
            var scene = new Scene();
            scene.OpenYard();
            var thing = new Thing(new(5, 0, 5));
            scene.Add(new AgentDriver(thing, new() { Radius = 3 }));
            AgentDriver good = scene.AddAgent(new(5, 0, 0));
            Expect.Refused(Status.InvalidValue, "speed", () => good.Change(ref good.Settings.Speed, -1));
            good.SetAreaCost(2, 9);
            good.SetDestination(new(8, 0, 0));
            scene.Run(3);
            Expect.Equal((good.State, good.Settings.Speed, good.AreaCost(1), good.AreaCost(2), good.AreaCost(3)),
                (AgentState.Arrived, 3.5f, 1f, 9f, 1f));
            Expect.True(thing.Faults.Single().Message.Contains("radius"));
        }

        public static void AGuardGoesBackToThePointThatItWasMakingFor()
        {
            var scene = new Scene();
            scene.OpenYard();
            AgentDriver guard = scene.AddAgent(new(-10, 0, 10)), thief = scene.AddAgent(new(-10, 0, -12));
            var visited = new List<int>();
            guard.Happened += it => visited.AddRange(it.Kind == EventKind.PatrolPoint ? new[] { it.Index } : Array.Empty<int>());
            guard.Duty.SetPatrol(new Patrol(new(-6, 0, 10), new(12, 0, 10), new(12, 0, 0)) { Mode = PatrolMode.Loop });
            guard.Duty.Lookout = () => new Quarry(thief.Owner.Position, thief, 5, 9);
            scene.Run(2);
            thief.Warp(guard.Feet + new Vector3(0, 0, -7));
            scene.Run(0.1f);
            Expect.True(!guard.Duty.IsChasing);
            thief.Warp(guard.Feet + new Vector3(-1, 0, -4));
            scene.Run(3);
            Expect.Near(guard.Feet, thief.Feet, 1.2f);
            thief.Warp(guard.Feet + new Vector3(0, 0, -7));
            scene.Run(0.1f);
            Expect.True(guard.Duty.IsChasing);
            thief.Warp(new(10, 0, -13));
            scene.Run(10);
            Expect.Equal(string.Concat(visited.Take(3)), "012");
            guard.Duty.SetPatrol(null);
            scene.Run(1);
            Expect.Equal(guard.State, AgentState.Idle);
        }

        public static void AScriptsOrderOutlastsWhateverItsPatrolOrChaseWasAboutToDo()
        {
            var (home, beat) = (new Vector3(-10, 0, 5), new Patrol(new(-6, 0, 10), new(12, 0, 10)));
            foreach (Action<Scene, AgentDriver, Action> sequence in new Action<Scene, AgentDriver, Action>[] {
                (_, guard, order) => { order(); guard.Duty.SetPatrol(null); },
                (_, guard, order) => { guard.Duty.SetPatrol(beat); order(); },
                (_, guard, order) => { guard.Warp(new(-12, 0, 0)); order(); },
                (scene, guard, order) => { order(); scene.Stage.Close(guard.World!); scene.OpenYard(); },
                (scene, guard, order) => {
                    guard.Duty.Lookout = () => new Quarry(new(-3, 0, 3), null, 99, 0);
                    scene.Run(0.5f);
                    guard.Duty.Lookout = null;
                    order();
                },
            })
            {
                var scene = new Scene();
                scene.OpenYard();
                AgentDriver guard = scene.AddAgent(new(-10, 0, 10));
                guard.Duty.SetPatrol(beat);
                scene.Run(0.5f);
                sequence(scene, guard, () => guard.SetDestination(home));
                scene.Run(5);
                Expect.Near(guard.Feet, home);
            }
        }

        public static void ItLandsOnTheStoreyThatWasMeantWhetherByItsFeetOrItsOrigin()
        {
            using Level level = Game.Yard();
            LevelObject deck = LevelObject.Cuboid(new(6, 0.2f, 6));
            deck.Position = new(8, 2.9f, 8);
            level.Add(deck);
            var (house, stack) = (new Scene(), new Scene());
            house.Stage.Open(new World(level, NavMesh.Bake(level), Frame.Mesh));
            stack.OpenGrid(Frame.Ground(0));
            stack.OpenGrid(Frame.Ground(3));
            foreach (Scene scene in new[] { house, stack })
            {
                foreach ((float given, float floor) in new[] { (3f, 3f), (4, 3), (1, 0), (0, 0) })
                {
                    AgentDriver spawned = scene.AddAgent(new(8, given, 8), 1), warped = scene.AddAgent(new(-9, 1, 0), 1);
                    Expect.True(warped.Warp(new(8, given, 8)));
                    Expect.Near(spawned.Feet, new(8, floor, 8));
                    Expect.Near(warped.Owner.Position, new(8, floor + 1, 8));
                }
            }
        }

        public static void ItsNextPositionStaysOnItsSideOfAWallAndOnTheMap()
        {
            var scene = new Scene();
            scene.OpenYard();
            AgentDriver agent = scene.AddAgent(new(-3, 0, 0));
            agent.SetNextPosition(new(3, 9, 0));
            Expect.Near(agent.NextPosition, new(-1, 0, 0), 0.4f);
            agent.SetNextPosition(new(-99, 0, 0));
            Expect.Near(agent.NextPosition, new(-14.5f, 0, 0), 0.4f);
        }

        public static void AChaseGoesOnWhenTheTargetsAgentIsDisabled()
        {
            var scene = new Scene();
            scene.OpenYard();
            AgentDriver guard = scene.AddAgent(new(-10, 0, 10)), thief = scene.AddAgent(new(0, 0, 10));
            guard.Duty.Lookout = () => new Quarry(thief.Owner.Position, thief, float.PositiveInfinity, 0);
            scene.Run(1);
            scene.Stage.Remove(thief);
            scene.Run(4);
            Expect.Near(guard.Feet, new(0, 0, 10), 0.6f);
        }

        public static void AFrameOfAWholeSceneMakesNoGarbage()
        {
            var scene = new Scene();
            scene.OpenYard();
            var (cart, corners) = (new Thing(new(-10, 0, -10)), new List<Vector3>());
            AgentDriver guard = scene.AddAgent(new(-10, 0, 10)), thief = scene.AddAgent(new(5, 0, 10));
            guard.Duty.Lookout = () => new Quarry(thief.Owner.Position, thief, 99, 0);
            thief.Duty.SetPatrol(new Patrol(new(5, 0, 10), new(8, 0, 10)));
            scene.Add(new ObstacleDriver(cart, () =>
                (Solid.Cuboid(Placement.Of(cart), default, Vector3.One), new Carving(true, true, 0.1f, 0.5f))));
            scene.Add(new LinkDriver(cart, () => new Passage(new(5.5f, 0, -8), new(8, 2, -8), 0, -1, 0, true)));
            FlockDriver birds = scene.Add(new FlockDriver(cart, it =>
            {
                (it.Wanted, it.SpawnVolume) = (20, Volume.Sphere(default, 5));
                it.Surroundings.Add(cart, Solid.Sphere(Placement.Of(cart), default, 1));
                it.Surroundings.Add(Beacon.Target(cart.Position));
            }));
            Expect.NoGarbage(() =>
            {
                cart.Position += new Vector3(0, 0, 0.03f);
                scene.Run(Scene.Dt);
                guard.ReadPath(corners, it => it);
                Expect.True(guard.RemainingDistance + guard.Destination.Length() + birds.Pose(3).Position.Length() > 0
                    && !guard.IsPending);
            });
        }
    }
}
