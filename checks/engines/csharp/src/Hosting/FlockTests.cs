#nullable enable
using System;
using System.Linq;
using System.Numerics;
using Droveway.Hosting;

namespace Droveway.Checks
{
    internal static class FlockTests
    {
        public static void ItsCountChangesWhileItFliesAndPosesLieBetweenSteps()
        {
            var (scene, wanted) = (new Scene(), 10);
            FlockDriver birds = scene.Add(
                new FlockDriver(new Thing(), it => (it.Wanted, it.SpawnVolume) = (wanted, Volume.Sphere(new(50, 0, 0), 5))));
            foreach (int count in new[] { 10, 30, 5, 0, 8 })
            {
                wanted = count;
                scene.Stage.Step(Scene.Dt);
                scene.Stage.Show(0.5f);
                Expect.Equal(birds.Count, count);
                for (int index = 0; index < count; index++)
                {
                    Expect.Near(birds.Pose(index).Position,
                        birds.Flock!.ReadPositions()[index] - (birds.Flock.ReadVelocities()[index] * (Scene.Dt / 2)), 0.01f);
                }
            }
            scene.Stage.Remove(birds);
            Expect.Equal((birds.Flock, birds.Count), (null, 0));
        }

        public static void ABoidThatWrapsIsNotShownCrossingTheSky()
        {
            var scene = new Scene();
            FlockDriver birds = scene.Add(new FlockDriver(new Thing(), it =>
                it.Settings = new() { Bounds = FlockBounds.Wrapping, BoundsSize = new(20, 20, 20) }));
            birds.Flock!.Add(new(9.99f, 0, 0), new(4, 0, 0));
            scene.Stage.Step(Scene.Dt);
            scene.Stage.Show(0.5f);
            Expect.Near(birds.Pose(0).Position, new(-10, 0, 0));
        }

        public static void AColliderFollowsItsObjectStopsWithItAndGoes()
        {
            var (scene, ball, isListed) = (new Scene(), new Thing(), true);
            FlockDriver birds = scene.Add(new FlockDriver(ball, it =>
            {
                if (isListed)
                {
                    it.Surroundings.Add(ball, Solid.Cuboid(Placement.Of(ball), default, new(2, 2, 2)));
                    it.Surroundings.Add(Beacon.Predator(ball.Position));
                }
            }));
            var wires = new Wireframe();
            scene.Run(1, () => ball.Position += new Vector3(0.1f, 0, 0));
            scene.Run(1);
            Expect.Near(Drawn(birds).Where(it => it.Tag == Tag.Collider).Max(it => it.A.X), 6);
            Expect.Near(Drawn(birds).Single(it => it.Tag == Tag.Predator).A, new(5, 0, 0));
            wires.Fill(Frame.Mesh, it => birds.Flock!.Draw(it));
            Expect.Near(wires.Lines.Max(it => it.To.X), 13);
            isListed = false;
            scene.Run(0.1f);
            Expect.Equal(Drawn(birds).Length, 0);
        }

        public static void ItFliesOnPastAFaultAndASpriteLeadsWithItsRight()
        {
            var (scene, owner, isBroken) = (new Scene(), new Thing(), false);
            FlockDriver birds = scene.Add(new FlockDriver(owner, it =>
            {
                it.Settings = isBroken ? throw new InvalidOperationException() : new() { Plane = FlockPlane.Xy, Wander = 0 };
                it.Surroundings.Add(owner, Solid.Cuboid(Placement.Of(owner), new(0, -9, 0), new(9, 0, 9)));
            }));
            birds.Flock!.Add(default, new(0, 4, 0));
            isBroken = true;
            scene.Run(1);
            Expect.Near(birds.Pose(0).Position, new(0, 4, 0));
            Expect.Near(Vector3.Transform(Vector3.UnitX, birds.Pose(0).Rotation), Vector3.UnitY);
            Expect.True(owner.Faults.Single() is InvalidOperationException);
        }

        private static Primitive[] Drawn(FlockDriver birds)
        {
            using var drawing = new Drawing();
            birds.Flock!.Draw(drawing);
            return drawing.ReadPrimitives().ToArray();
        }
    }
}
