#nullable enable
using System.Numerics;

namespace Droveway
{
    public sealed unsafe partial class Flock
    {
        /// <summary>Adds an obstacle.</summary>
        public ColliderId AddObstacle(FlockCollider collider)
        {
            using Scratch scratch = Scratch.Open();
            ulong id;
            Native.dw_flock_add_obstacle(handle, collider.Raw(scratch), &id).Check();
            return (ColliderId)id;
        }

        /// <summary>Gives an obstacle a new place, velocity or shape at once.</summary>
        public void SetObstacle(ColliderId id, FlockCollider collider)
        {
            using Scratch scratch = Scratch.Open();
            Native.dw_flock_set_obstacle(handle, (ulong)id, collider.Raw(scratch)).Check();
        }

        /// <summary>Gives an obstacle the velocity that takes it to a position in so many seconds, pushing boids on its way.</summary>
        public void MoveObstacle(ColliderId id, Vector3 position, float seconds) =>
            Native.dw_flock_move_obstacle(handle, (ulong)id, position, seconds).Check();

        /// <summary>Removes an obstacle.</summary>
        public void RemoveObstacle(ColliderId id) => Native.dw_flock_remove_obstacle(handle, (ulong)id).Check();

        /// <summary>Adds a target or a predator.</summary>
        public BeaconId AddBeacon(Beacon beacon)
        {
            DwBeacon raw = beacon.Raw();
            ulong id;
            Native.dw_flock_add_beacon(handle, &raw, &id).Check();
            return (BeaconId)id;
        }

        /// <summary>Moves or changes a beacon.</summary>
        public void SetBeacon(BeaconId id, Beacon beacon)
        {
            DwBeacon raw = beacon.Raw();
            Native.dw_flock_set_beacon(handle, (ulong)id, &raw).Check();
        }

        /// <summary>Removes a beacon.</summary>
        public void RemoveBeacon(BeaconId id) => Native.dw_flock_remove_beacon(handle, (ulong)id).Check();
    }
}
