#nullable enable
using System;
using System.Numerics;

namespace Droveway
{
    public sealed unsafe partial class Flock
    {
        private readonly Results<BoidId> ids = new();
        private readonly Results<Vector3> positions = new();
        private readonly Results<Vector3> velocities = new();
        private readonly Results<Quaternion> rotations = new();

        /// <summary>
        /// Adds boids evenly through a volume, with random headings. <c>added</c>, unless it is empty, has a place for each id.
        /// </summary>
        public void Spawn(int count, Volume volume, Span<BoidId> added = default)
        {
            Conversions.CheckRoom(added.Length, count);
            using Scratch scratch = Scratch.Open();
            DwVolume raw = volume.Raw(scratch);
            fixed (BoidId* first = added)
            {
                Native.dw_flock_spawn(handle, count.Natural("the number of boids"), &raw, (ulong*)first).Check();
            }
        }

        /// <summary>Adds one boid. With a velocity of zero it gets a random heading.</summary>
        public BoidId Add(Vector3 position, Vector3 velocity = default)
        {
            ulong id;
            Native.dw_flock_add(handle, position, velocity, &id).Check();
            return (BoidId)id;
        }

        /// <summary>Removes a boid.</summary>
        public void Remove(BoidId boid) => Native.dw_flock_remove(handle, (ulong)boid).Check();

        /// <summary>Gives a boid a new position and velocity.</summary>
        public void Teleport(BoidId boid, Vector3 position, Vector3 velocity) =>
            Native.dw_boid_teleport(handle, (ulong)boid, position, velocity).Check();

        /// <summary>Reads one boid.</summary>
        public Boid Read(BoidId boid)
        {
            var info = new DwBoidInfo { struct_size = (uint)sizeof(DwBoidInfo) };
            Native.dw_boid_info(handle, (ulong)boid, &info).Check();
            return new Boid(info);
        }

        /// <summary>
        /// The ids of all boids, in an order that only additions and removals change. This span, like the three below, holds
        /// until the call that gave it is made again.
        /// </summary>
        public ReadOnlySpan<BoidId> ReadIds() =>
            ids.Read(handle, (it, items, room, count) => Native.dw_flock_ids(it, (ulong*)items, room, count));

        /// <summary>Their positions, in that order.</summary>
        public ReadOnlySpan<Vector3> ReadPositions() =>
            positions.Read(handle, (it, items, room, count) => Native.dw_flock_positions(it, items, room, count));

        /// <summary>Their velocities, in that order.</summary>
        public ReadOnlySpan<Vector3> ReadVelocities() =>
            velocities.Read(handle, (it, items, room, count) => Native.dw_flock_velocities(it, items, room, count));

        /// <summary>Their rotations, in that order.</summary>
        public ReadOnlySpan<Quaternion> ReadRotations() =>
            rotations.Read(handle, (it, items, room, count) => Native.dw_flock_rotations(it, items, room, count));
    }
}
