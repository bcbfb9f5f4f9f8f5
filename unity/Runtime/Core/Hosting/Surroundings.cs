#nullable enable
using System.Collections.Generic;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>The obstacles and beacons of a flock. They are listed anew for each step, and only what differs is changed.</summary>
    internal sealed class Surroundings
    {
        private readonly List<Entry> wanted = new();
        private readonly List<(Entry Entry, ColliderId Id)> obstacles = new();
        private readonly List<Beacon> wantedBeacons = new();
        private readonly List<BeaconId> beacons = new();

        public void Clear()
        {
            wanted.Clear();
            wantedBeacons.Clear();
        }

        /// <summary>The key tells a solid that has moved from another that looks like it.</summary>
        public void Add(object key, Solid solid) => wanted.Add(new Entry(key, solid));

        public void Add(Landscape terrain) => wanted.Add(new Entry(terrain, default));

        public void Add(Beacon beacon) => wantedBeacons.Add(beacon);

        public void Apply(Flock flock, float seconds)
        {
            for (int index = obstacles.Count - 1; index >= wanted.Count; index--)
            {
                flock.RemoveObstacle(obstacles[index].Id);
                obstacles.RemoveAt(index);
            }
            for (int index = 0; index < wanted.Count; index++)
            {
                if (index == obstacles.Count)
                {
                    obstacles.Add((wanted[index], flock.AddObstacle(wanted[index].ToCollider())));
                }
                else
                {
                    (Entry last, ColliderId id) = obstacles[index];
                    obstacles[index] = (Follow(flock, id, last, wanted[index], seconds), id);
                }
            }
            ApplyBeacons(flock);
        }

        private static Entry Follow(Flock flock, ColliderId id, Entry last, Entry now, float seconds)
        {
            bool isSame = last.Key == now.Key && last.Solid.HasFormOf(now.Solid);
            if (isSame && last.Solid.Centre != now.Solid.Centre && seconds > 0)
            {
                flock.MoveObstacle(id, now.Solid.Centre, seconds);
                now.IsMoving = true;
            }
            else if (!isSame || last.IsMoving || last.Solid.Centre != now.Solid.Centre)
            {
                flock.SetObstacle(id, now.ToCollider());
            }
            return now;
        }

        private void ApplyBeacons(Flock flock)
        {
            for (int index = beacons.Count - 1; index >= wantedBeacons.Count; index--)
            {
                flock.RemoveBeacon(beacons[index]);
                beacons.RemoveAt(index);
            }
            for (int index = 0; index < wantedBeacons.Count; index++)
            {
                if (index == beacons.Count)
                {
                    beacons.Add(flock.AddBeacon(wantedBeacons[index]));
                }
                else
                {
                    flock.SetBeacon(beacons[index], wantedBeacons[index]);
                }
            }
        }

        private struct Entry
        {
            public readonly object Key;
            public readonly Solid Solid;
            public bool IsMoving;

            public Entry(object key, Solid solid) => (Key, Solid, IsMoving) = (key, solid, false);

            public readonly FlockCollider ToCollider() => Key is Landscape terrain ? terrain.ToCollider() : Solid.ToCollider();
        }
    }
}
