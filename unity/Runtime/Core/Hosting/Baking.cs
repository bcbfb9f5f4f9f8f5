#nullable enable
using System;
using System.Threading.Tasks;

namespace Droveway.Hosting
{
    /// <summary>A bake on threads of its own, so that it does not hold up the crowds. It owns its level.</summary>
    internal sealed class Baking : IDisposable
    {
        private readonly BakeProgress progress = new();
        private readonly Task<(NavMesh, string[])> task;
        private bool isOver;

        public Baking(Level level, BakeSettings settings)
        {
            BakeSettings copy = settings.Clone();
            task = Task.Factory.StartNew(() =>
                Bake(level, copy, progress), default, TaskCreationOptions.LongRunning, TaskScheduler.Default);
        }

        public float Fraction => progress.Fraction;
        public bool IsDone => task.IsCompleted;

        /// <summary>Waits for the mesh, which is then the caller's, or throws what the bake did.</summary>
        public (NavMesh Mesh, string[] Warnings) Take()
        {
            isOver = true;
            return task.GetAwaiter().GetResult();
        }

        /// <summary>Cancels it, and waits until its threads have ended.</summary>
        public void Dispose()
        {
            if (!isOver)
            {
                progress.Cancel();
                try
                {
                    Take().Mesh.Dispose();
                }
                catch (DrovewayException)
                {
                    // Nobody wants its result.
                }
            }
            progress.Dispose();
        }

        private static (NavMesh, string[]) Bake(Level level, BakeSettings settings, BakeProgress progress)
        {
            using (level)
            {
                using var threads = new Threads();
                NavMesh mesh = NavMesh.Bake(level, settings, threads, progress);
                return (mesh, mesh.Warnings(level, settings));
            }
        }
    }
}
