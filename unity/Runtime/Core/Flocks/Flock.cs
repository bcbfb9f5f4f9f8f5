#nullable enable
using System;
using System.Numerics;

namespace Droveway
{
    /// <summary>Boids that keep apart, fly the same way and hold together.</summary>
    public sealed unsafe partial class Flock : IDisposable
    {
        private readonly FlockHandle handle;

        /// <summary>Makes one with no boids.</summary>
        public Flock(FlockSettings? settings = null)
        {
            DwFlockSettings raw = (settings ?? new FlockSettings()).Raw();
            IntPtr made;
            Native.dw_flock_create(&raw, &made).Check();
            handle = new FlockHandle(made);
        }

        private Flock(IntPtr made) => handle = new FlockHandle(made);

        /// <summary>Reads a saved flock.</summary>
        public static Flock FromBytes(ReadOnlySpan<byte> bytes)
        {
            IntPtr made;
            fixed (byte* first = bytes)
            {
                Native.dw_flock_from_bytes(first, (nuint)bytes.Length, &made).Check();
            }
            return new Flock(made);
        }

        /// <summary>A copy of its settings.</summary>
        public FlockSettings Settings()
        {
            var raw = new DwFlockSettings { struct_size = (uint)sizeof(DwFlockSettings) };
            Native.dw_flock_settings(handle, &raw).Check();
            return FlockSettings.Of(raw);
        }

        /// <summary>Changes any of its settings.</summary>
        public void SetSettings(FlockSettings settings)
        {
            DwFlockSettings raw = settings.Raw();
            Native.dw_flock_set_settings(handle, &raw).Check();
        }

        /// <summary>Advances every boid by so many seconds.</summary>
        public void Step(float seconds, Threads? threads = null) => Native.dw_flock_step(handle, seconds, Threads.Of(threads)).Check();

        /// <summary>Draws its bounds, obstacles and beacons, and its boids if they are wanted.</summary>
        public void Draw(Drawing drawing, bool withBoids = true) =>
            Native.dw_flock_draw(handle, withBoids.Byte(), drawing.Handle).Check();

        /// <summary>Draws what one boid perceives, and the forces that come of it.</summary>
        public void DrawPerception(BoidId boid, Drawing drawing) =>
            Native.dw_flock_draw_perception(handle, (ulong)boid, drawing.Handle).Check();

        /// <summary>A hash of all that can change a result, for checking that two copies of a game agree.</summary>
        public ulong StateHash()
        {
            ulong hash;
            Native.dw_flock_state_hash(handle, &hash).Check();
            return hash;
        }

        /// <summary>The content of a <c>.droveway</c> file.</summary>
        public byte[] ToBytes() => Results.Array<FlockHandle, byte>(handle, Native.dw_flock_to_bytes);

        /// <summary>Makes a copy.</summary>
        public Flock Clone()
        {
            IntPtr made;
            Native.dw_flock_clone(handle, &made).Check();
            return new Flock(made);
        }

        /// <summary>Makes it equal to another, in its own memory: a rewind.</summary>
        public void CopyFrom(Flock source) => Native.dw_flock_clone_from(handle, source.handle).Check();

        /// <summary>Frees it.</summary>
        public void Dispose() => handle.Dispose();
    }
}
