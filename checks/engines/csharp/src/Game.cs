#nullable enable
using System;
using System.Numerics;

namespace Droveway.Checks
{
    /// <summary>The game of the Rust crate around this folder, call for call.</summary>
    internal static class Game
    {
        public const float Dt = 1f / 64;
        private const int Steps = 640;
        private const int PatrolSteps = 256;

        public static void Play()
        {
            using var threads = new Threads(2);
            ChaseOnAMesh(threads);
            WalkOnAGrid();
            FleeAHawk(threads);
        }

        /// <summary>A floor, a wall across its middle, and a roof 2 high around (10, -8).</summary>
        public static Level Yard()
        {
            var level = new Level();
            void AddBox(Vector3 size, Vector3 position)
            {
                LevelObject box = LevelObject.Cuboid(size);
                box.Position = position;
                level.Add(box);
            }
            AddBox(new(30, 1, 30), new(0, -0.5f, 0));
            AddBox(new(1, 3, 12), new(0, 1.5f, 0));
            AddBox(new(6, 2, 6), new(10, 1, -8));
            return level;
        }

        private static void ChaseOnAMesh(Threads threads)
        {
            using Level level = Yard();
            using NavMesh mesh = NavMesh.Bake(level, threads: threads);
            mesh.AddObstacle(Volume.Cuboid(new(-6, 1, -4), new(2, 2, 2)));
            mesh.AddLink(new Link(new(5.5f, 0, -8), new(8, 2, -8)));

            using var crowd = new Crowd(mesh);
            AgentId player = crowd.Add(new(-10, 0, -2));
            AgentId guard = crowd.Add(new(4, 0, 10), new AgentSettings { Speed = 5 });
            crowd.GoTo(player, new(11, 2, -9));
            crowd.Patrol(guard, new Patrol(new(-4, 0, 10), new(10, 0, 8)) { Mode = PatrolMode.Loop });
            for (int step = 0; step < Steps; step++)
            {
                if (step == PatrolSteps)
                {
                    crowd.Chase(guard, player);
                }
                crowd.Step(Dt, threads);
            }
            Console.WriteLine($"mesh {mesh.StateHash():x16}\nmesh-crowd {crowd.StateHash():x16}");
        }

        private static void WalkOnAGrid()
        {
            using NavGrid grid = NavGrid.Covering(new(0, 0), new(20, 12), 0.5f);
            grid.AddObstacle(Shape.Circle(new(8, 6), 2));
            using var crowd = new Crowd(grid);
            crowd.GoTo(crowd.Add(new(1, 5, 0), new AgentSettings { Speed = 1.5f }), new(18, 8, 0));
            for (int step = 0; step < Steps; step++)
            {
                crowd.Step(Dt);
            }
            Console.WriteLine($"grid {grid.StateHash():x16}\ngrid-crowd {crowd.StateHash():x16}");
        }

        private static void FleeAHawk(Threads threads)
        {
            using var flock = new Flock(
                new FlockSettings { Bounds = FlockBounds.Sphere, BoundsCentre = new(0, 20, 0), BoundsRadius = 15 });
            flock.Spawn(100, Volume.Sphere(new(0, 20, 0), 8));
            flock.AddObstacle(FlockCollider.Sphere(new(5, 20, 0), 2));
            flock.AddBeacon(Beacon.Predator(new(-5, 22, 0)));
            for (int step = 0; step < Steps; step++)
            {
                flock.Step(Dt, threads);
            }
            Console.WriteLine($"flock {flock.StateHash():x16}");
        }
    }
}
