#nullable enable
using System;
using System.Diagnostics;
using System.Numerics;

namespace Droveway.Checks
{
    /// <summary>The benchmark of the Rust crate around this folder, call for call.</summary>
    internal static class Benchmark
    {
        private const int Side = 100;
        private const int WarmUpSteps = 120;

        public static void Run(int steps)
        {
            using NavGrid grid = NavGrid.Covering(new(0, 0), new(400, 400), 1);
            foreach (float y in new[] { 50f, 150f, 250f })
            {
                grid.AddObstacle(Shape.Circle(new(320, y), 8));
            }
            using var crowd = new Crowd(grid);
            for (int index = 0; index < Side * Side; index++)
            {
                var start = new Vector3((3 * (index % Side)) + 2, (3 * (index / Side)) + 2, 0);
                crowd.GoTo(crowd.Add(start), start + new Vector3(90, index % 7 * 10, 0));
            }
            for (int step = 0; step < WarmUpSteps; step++)
            {
                crowd.Step(Game.Dt);
            }

            int read = 0;
            var clock = Stopwatch.StartNew();
            for (int step = 0; step < steps; step++)
            {
                crowd.Step(Game.Dt);
                read += crowd.ReadPoses().Length;
            }
            double milliseconds = clock.Elapsed.TotalMilliseconds / Math.Max(steps, 1);
            Expect.Equal(read, steps * Side * Side);
            Console.WriteLine($"{milliseconds:F4} {crowd.StateHash():x16}");
        }
    }
}
