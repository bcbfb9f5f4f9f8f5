#nullable enable
using System;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>Steps a flock, keeps its number of boids, and gives their poses between steps.</summary>
    internal sealed class FlockDriver : Member
    {
        private readonly Action<FlockDriver> describe;
        private Vector3[] lastPositions = Array.Empty<Vector3>(), positions = Array.Empty<Vector3>();
        private Quaternion[] lastRotations = Array.Empty<Quaternion>(), rotations = Array.Empty<Quaternion>();
        private Flock? flock;
        private int spawned;
        private bool isReordered;
        private float share;

        /// <summary><c>describe</c> is called before each step, to set what follows and to list the surroundings.</summary>
        public FlockDriver(IOwner owner, Action<FlockDriver> describe) : base(owner) => this.describe = describe;

        public FlockSettings Settings { get; set; } = new();

        /// <summary>Boids that a script adds or removes itself do not count.</summary>
        public int Wanted { get; set; }
        public Volume SpawnVolume { get; set; }
        public Surroundings Surroundings { get; private set; } = new();
        public Flock? Flock => flock;
        public int Count { get; private set; }

        public override void Enter() => Step(0);

        public override void Step(float seconds)
        {
            try
            {
                Update(seconds);
            }
            catch (Exception fault) when (flock != null)
            {
                // It flies on as it was.
                Fail(fault);
            }
            if (isReordered || flock!.ReadIds().Length != Count)
            {
                isReordered = false;
                Read(flock!);
            }
            flock!.Step(seconds, Stage!.Threads);
            (lastPositions, positions, lastRotations, rotations) = (positions, lastPositions, rotations, lastRotations);
            Read(flock);
        }

        public override void Show(float share) => this.share = share;

        public override void Exit()
        {
            flock?.Dispose();
            (flock, spawned, Count, Surroundings) = (null, 0, 0, new Surroundings());
        }

        public (Vector3 Position, Quaternion Rotation) Pose(int index)
        {
            Vector3 moved = Vector3.Abs(positions[index] - lastPositions[index]) * 2, size = Settings.BoundsSize;
            bool hasWrapped = Settings.Bounds == FlockBounds.Wrapping && (moved.X > size.X || moved.Y > size.Y || moved.Z > size.Z);
            Quaternion rotation = Quaternion.Lerp(lastRotations[index], rotations[index], share);
            if (Settings.Plane == FlockPlane.Xy)
            {
                rotation = Frame.Upright(0).Rotation(Vector3.Transform(Vector3.UnitZ, rotation));
            }
            return (hasWrapped ? positions[index] : Vector3.Lerp(lastPositions[index], positions[index], share), rotation);
        }

        private void Update(float seconds)
        {
            Surroundings.Clear();
            describe(this);
            flock ??= new Flock(Settings);
            flock.SetSettings(Settings);
            isReordered = Populate(flock);
            Surroundings.Apply(flock, seconds);
        }

        private bool Populate(Flock flock)
        {
            int more = Math.Max(Wanted, 0) - spawned;
            if (more > 0)
            {
                flock.Spawn(more, SpawnVolume);
            }
            else if (more < 0)
            {
                ReadOnlySpan<BoidId> ids = flock.ReadIds();
                foreach (BoidId boid in ids.Slice(Math.Max(ids.Length + more, 0)))
                {
                    flock.Remove(boid);
                }
            }
            spawned += more;
            return more != 0;
        }

        private void Read(Flock flock)
        {
            ReadOnlySpan<Vector3> now = flock.ReadPositions();
            Count = now.Length;
            if (positions.Length < Count)
            {
                (positions, rotations) = (new Vector3[Count], new Quaternion[Count]);
            }
            now.CopyTo(positions);
            flock.ReadRotations().CopyTo(rotations);
        }
    }
}
