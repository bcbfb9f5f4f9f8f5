#nullable enable
using System;
using System.Numerics;

namespace Droveway
{
    /// <summary>
    /// Agents that take orders, walk on one map, and avoid each other. Points on a grid have a Z of 0. A span holds until the
    /// call that gave it is made again.
    /// </summary>
    public sealed unsafe partial class Crowd : IDisposable
    {
        private readonly CrowdHandle handle;
        private readonly Results<AgentPose> poses = new();
        private readonly Results<AgentEvent> events = new();

        /// <summary>Makes one with no agents.</summary>
        public Crowd(Map map, CrowdSettings? settings = null)
        {
            DwCrowdSettings raw = (settings ?? new CrowdSettings()).Raw();
            IntPtr made;
            Native.dw_crowd_create(map.Handle, &raw, &made).Check();
            (Map, handle) = (map, new CrowdHandle(made));
        }

        private Crowd(Map map, IntPtr made) => (Map, handle) = (map, new CrowdHandle(made));

        /// <summary>What it walks on. It sees edits of that in its next step, and does not dispose it.</summary>
        public Map Map { get; }

        /// <summary>Reads a saved crowd, given the map that was saved beside it.</summary>
        public static Crowd FromBytes(Map map, ReadOnlySpan<byte> bytes)
        {
            IntPtr made;
            fixed (byte* first = bytes)
            {
                Native.dw_crowd_from_bytes(map.Handle, first, (nuint)bytes.Length, &made).Check();
            }
            return new Crowd(map, made);
        }

        /// <summary>
        /// Advances every agent by so many seconds, and gives what happened. You may give orders while you read that.
        /// </summary>
        public ReadOnlySpan<AgentEvent> Step(float seconds, Threads? threads = null)
        {
            Native.dw_crowd_step(handle, Map.Handle, seconds, Threads.Of(threads)).Check();
            return events.Read(handle, (it, items, room, count) => Native.dw_crowd_events(it, (DwEvent*)items, room, count));
        }

        /// <summary>The poses of all agents, in an order that only additions and removals change.</summary>
        public ReadOnlySpan<AgentPose> ReadPoses() =>
            poses.Read(handle, (it, items, room, count) => Native.dw_crowd_poses(it, (DwPose*)items, room, count));

        /// <summary>Adds a moving obstacle.</summary>
        public MovingObstacleId AddObstacle(MovingObstacle obstacle)
        {
            DwMovingObstacle raw = obstacle.Raw();
            ulong id;
            Native.dw_crowd_add_obstacle(handle, &raw, &id).Check();
            return (MovingObstacleId)id;
        }

        /// <summary>Gives a moving obstacle a new place, velocity or size.</summary>
        public void SetObstacle(MovingObstacleId id, MovingObstacle obstacle)
        {
            DwMovingObstacle raw = obstacle.Raw();
            Native.dw_crowd_set_obstacle(handle, (ulong)id, &raw).Check();
        }

        /// <summary>Removes a moving obstacle.</summary>
        public void RemoveObstacle(MovingObstacleId id) => Native.dw_crowd_remove_obstacle(handle, (ulong)id).Check();

        /// <summary>Draws each agent with its path, and the moving obstacles.</summary>
        public void Draw(Drawing drawing) => Native.dw_crowd_draw(handle, drawing.Handle).Check();

        /// <summary>A hash of all that can change a result, for checking that two copies of a game agree.</summary>
        public ulong StateHash()
        {
            ulong hash;
            Native.dw_crowd_state_hash(handle, &hash).Check();
            return hash;
        }

        /// <summary>The content of a <c>.droveway</c> file. Save the map beside it.</summary>
        public byte[] ToBytes() => Results.Array<CrowdHandle, byte>(handle, Native.dw_crowd_to_bytes);

        /// <summary>Makes a copy, on the same map.</summary>
        public Crowd Clone()
        {
            IntPtr made;
            Native.dw_crowd_clone(handle, &made).Check();
            return new Crowd(Map, made);
        }

        /// <summary>Makes it equal to such a copy, in its own memory: a rewind.</summary>
        public void CopyFrom(Crowd source) => Native.dw_crowd_clone_from(handle, source.handle).Check();

        /// <summary>Frees it.</summary>
        public void Dispose() => handle.Dispose();
    }
}
