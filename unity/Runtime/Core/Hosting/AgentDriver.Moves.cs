#nullable enable
using System;
using System.Numerics;

namespace Droveway.Hosting
{
    internal sealed partial class AgentDriver
    {
        /// <summary>A move by the game that is longer than this is a jump to a place, and a shorter one is a nudge.</summary>
        private const float LongestNudge = 1;

        public Vector3 NextPosition
        {
            get
            {
                TakeMoves();
                return World?.Frame.Stand(position, Lift, seenPosition.Z) ?? Owner.Position;
            }
        }

        /// <summary>Puts it somewhere at once, on whichever map is there, and ends its order. If none is, nothing changes.</summary>
        public bool Warp(Vector3 target)
        {
            if (Stage == null || !Land(target, target - (Vector3.UnitY * Lift)))
            {
                return false;
            }
            ResetPath();
            ForgetOrder();
            Owner.Position = World!.Frame.Stand(position, Lift, target.Z);
            seenPosition = Owner.Position;
            return true;
        }

        public void Move(Vector3 offset)
        {
            TakeMoves();
            if (World != null)
            {
                Slide(World.Frame.ToMap(offset));
            }
        }

        /// <summary>Writes back where physics or an animation has taken it.</summary>
        public void SetNextPosition(Vector3 target)
        {
            TakeMoves();
            if (World != null)
            {
                Slide(World.Frame.Feet(target, Lift) - position);
            }
        }

        public void CompleteLink()
        {
            TakeMoves();
            if (Info is not { State: AgentState.Crossing } info)
            {
                return;
            }
            if (Vector3.Distance(info.Position, info.LinkFrom) < info.Radius)
            {
                World!.Crowd.SetPosition(Id, info.LinkTo);
            }
            World!.Crowd.CompleteLink(Id);
            Jumped();
        }

        private bool Join() => Land(Owner.Position - (Vector3.UnitY * Lift), Owner.Position);

        /// <summary>
        /// Scripts give a point of the floor as often as the place of an object that stands on it. So both readings are tried on
        /// every map, and the one that needs the shortest snap wins.
        /// </summary>
        private bool Land(Vector3 feet, Vector3 otherFeet)
        {
            (World? best, Vector3 point, float nearest) = (null, default, float.PositiveInfinity);
            PathOptions body = Options();
            for (int index = 0; index < 2 * Stage!.Worlds.Count; index++)
            {
                World world = Stage.Worlds[index / 2];
                var place = Home == null || Home == world.Home ? world.Locate(index % 2 == 0 ? feet : otherFeet, body) : null;
                if (place is (Vector3 found, float distance) && distance < nearest)
                {
                    (best, point, nearest) = (world, found, distance);
                }
            }
            if (best == null)
            {
                return false;
            }
            if (best == World)
            {
                best.Crowd.Teleport(Id, point);
                Jumped();
            }
            else
            {
                Arrive(best, best.Crowd.Add(point, Settings));
            }
            return true;
        }

        private void Arrive(World world, AgentId id)
        {
            if (World != null)
            {
                Leave(World);
            }
            (World, Id, seenPosition) = (world, id, Owner.Position);
            world.Agents.Add(id, this);
            Turn(Owner.Rotation);
            Jumped();
            RepeatOrder();
        }

        private void TakeMoves()
        {
            if (World == null)
            {
                return;
            }
            Quaternion rotation = Owner.Rotation;
            if (rotation != seenRotation)
            {
                Turn(rotation);
            }
            Vector3 now = Owner.Position;
            if (now == seenPosition)
            {
                return;
            }
            Vector3 moved = World.Frame.ToMap(now - seenPosition);
            (seenPosition, shownPosition) = (now, null);
            if (!UpdatePosition || moved == Vector3.Zero)
            {
                return;
            }
            // The object is shown a little behind the agent, so a nudge counts from where the agent is.
            if (moved.Length() <= LongestNudge || State == AgentState.Crossing)
            {
                Slide(moved);
            }
            else if (!Join())
            {
                Leave(World);
            }
        }

        // The library takes a long move through a wall for a jump, so this one is made in pieces.
        private void Slide(Vector3 offset)
        {
            Crowd crowd = World!.Crowd;
            float radius = crowd.Read(Id).Radius;
            int pieces = Math.Max((int)Math.Min(MathF.Ceiling(offset.Length() / radius), 1024), 1);
            for (int piece = 0; piece < pieces; piece++)
            {
                crowd.SetPosition(Id, position + (offset / pieces));
                Vector3 reached = crowd.Read(Id).Position;
                (lastPosition, position) = (lastPosition + (reached - position), reached);
            }
        }

        private void Jumped()
        {
            lastPosition = position = World!.Crowd.Read(Id).Position;
            shownPosition = null;
        }
    }
}
