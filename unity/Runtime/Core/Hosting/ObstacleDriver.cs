#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>When an obstacle is cut into the maps, by the rules of Unity's NavMeshObstacle.</summary>
    internal readonly struct Carving
    {
        public readonly bool IsOn;
        public readonly bool OnlyAtRest;
        public readonly float MoveThreshold;
        public readonly float SecondsToRest;

        public Carving(bool isOn, bool onlyAtRest, float moveThreshold, float secondsToRest) =>
            (IsOn, OnlyAtRest, MoveThreshold, SecondsToRest) = (isOn, onlyAtRest, moveThreshold, secondsToRest);
    }

    /// <summary>Keeps an obstacle in every world: cut into its map, or else as a cylinder that its crowd avoids.</summary>
    internal sealed class ObstacleDriver : Member
    {
        private readonly Func<(Solid, Carving)> describe;
        private readonly Dictionary<World, MovingObstacleId> avoided = new();
        private Solid? anchor;
        private Vector3 lastCentre;
        private float secondsAtRest;

        public ObstacleDriver(IOwner owner, Func<(Solid, Carving)> describe) : base(owner) => this.describe = describe;

        public Vector3 Velocity { get; private set; }

        public override void Step(float seconds)
        {
            (Solid solid, Carving carving) = describe();
            bool hasMoved = Watch(solid, carving, seconds);
            bool carves = carving.IsOn && (!carving.OnlyAtRest || secondsAtRest >= carving.SecondsToRest);
            for (int index = 0; index < Stage!.Worlds.Count; index++)
            {
                World world = Stage.Worlds[index];
                if (!world.Frame.Touches(solid))
                {
                    Leave(world);
                }
                else if (!carves)
                {
                    world.Carvings.Set(this, null);
                    Avoid(world, solid);
                }
                else if (hasMoved || !world.Carvings.Has(this))
                {
                    world.Carvings.Set(this, solid);
                    Unavoid(world);
                }
            }
        }

        public override void Leave(World world)
        {
            world.Carvings.Set(this, null);
            Unavoid(world);
        }

        public override void Exit() => anchor = null;

        private bool Watch(Solid solid, Carving carving, float seconds)
        {
            if (anchor == null)
            {
                (anchor, lastCentre, Velocity, secondsAtRest) = (solid, solid.Centre, default, float.PositiveInfinity);
            }
            if (seconds > 0)
            {
                (Velocity, lastCentre) = ((solid.Centre - lastCentre) / seconds, solid.Centre);
            }
            bool hasMoved = solid.FarthestFrom(anchor.Value) > carving.MoveThreshold;
            (anchor, secondsAtRest) = hasMoved ? (solid, 0) : (anchor, secondsAtRest + seconds);
            return hasMoved;
        }

        private void Avoid(World world, Solid solid)
        {
            Frame frame = world.Frame;
            Vector3 reach = solid.Reach;
            Vector3 foot = frame.IsUpright ? solid.Centre : solid.Centre - (Vector3.UnitY * reach.Y);
            var cylinder = new MovingObstacle(frame.ToMap(foot), solid.FlatRadius(frame))
            {
                Height = 2 * reach.Y,
                Velocity = frame.ToMap(Velocity),
            };
            if (avoided.TryGetValue(world, out MovingObstacleId id))
            {
                world.Crowd.SetObstacle(id, cylinder);
            }
            else
            {
                avoided[world] = world.Crowd.AddObstacle(cylinder);
            }
        }

        private void Unavoid(World world)
        {
            if (avoided.Remove(world, out MovingObstacleId id))
            {
                world.Crowd.RemoveObstacle(id);
            }
        }
    }
}
