#nullable enable
using System;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>Ties an object to an agent. It waits until a map lies under it, and keeps its orders meanwhile.</summary>
    internal sealed partial class AgentDriver : Member
    {
        /// <summary>A move by the game that is longer than this is a jump to a place, and a shorter one is a nudge.</summary>
        private const float LongestNudge = 1;

        private Vector3 lastPosition, position, lastFacing, facing;
        // What the object had when it was last looked at. A difference is the game's doing.
        private Vector3 seenPosition;
        private Quaternion seenRotation;
        private Vector3? shownPosition, shownFacing;
        private float baseOffset;

        public AgentDriver(IOwner owner, AgentSettings settings) : base(owner)
        {
            Settings = settings;
            Duty = new Duty(this);
        }

        public event Action<AgentEvent>? Happened;

        public AgentSettings Settings { get; private set; }
        public Duty Duty { get; }

        /// <summary>The home of the only world that it may join, if it is not to take the first that has room.</summary>
        public object? Home { get; private set; }
        public bool UpdatePosition { get; set; } = true;
        public bool UpdateRotation { get; set; } = true;
        public World? World { get; private set; }
        public AgentId Id { get; private set; }

        public float BaseOffset
        {
            get => baseOffset;
            set => (baseOffset, shownPosition) = (value, null);
        }

        private float Lift => baseOffset * Owner.Scale.Y;

        public void Configure(AgentSettings settings)
        {
            Settings = settings;
            World?.Crowd.SetSettings(Id, settings);
        }

        /// <summary>Changes one setting, or else throws and keeps the old value.</summary>
        public void Change<T>(ref T setting, T value)
        {
            T old = setting;
            setting = value;
            try
            {
                Configure(Settings);
            }
            catch (DrovewayException)
            {
                setting = old;
                throw;
            }
        }

        public void SetHome(object? home)
        {
            Home = home;
            if (home != null && World != null && World.Home != home)
            {
                Leave(World);
            }
        }

        public override void Enter() => Join(Owner.Position);

        public override void Step(float seconds)
        {
            if (World == null && !Join(Owner.Position))
            {
                return;
            }
            TakeMoves();
            if (World != null)
            {
                Duty.Step();
            }
        }

        public void Advance(in AgentPose pose)
        {
            (lastPosition, position) = (position, pose.Position);
            (lastFacing, facing) = (facing, pose.Facing);
        }

        public override void Show(float share)
        {
            TakeMoves();
            if (World == null)
            {
                return;
            }
            // An object at rest is not written to.
            Vector3 point = lastPosition == position ? position : Vector3.Lerp(lastPosition, position, share);
            if (UpdatePosition && point != shownPosition)
            {
                Owner.Position = World.Frame.Stand(point, Lift, seenPosition.Z);
                seenPosition = Owner.Position;
            }
            Vector3 front = Vector3.Lerp(lastFacing, facing, share);
            front = lastFacing == facing || front.LengthSquared() < 0.01f ? facing : front;
            if (UpdateRotation && front != shownFacing)
            {
                Owner.Rotation = World.Frame.Rotation(front);
                seenRotation = Owner.Rotation;
            }
            (shownPosition, shownFacing) = (UpdatePosition ? point : null, UpdateRotation ? front : null);
        }

        public void Announce(AgentEvent happened)
        {
            try
            {
                if (Stage != null)
                {
                    Happened?.Invoke(happened);
                }
            }
            catch (Exception fault)
            {
                Owner.Report(fault);
            }
        }

        public override void Leave(World world)
        {
            if (World == world)
            {
                KeepOrder();
                world.Agents.Remove(Id);
                world.Crowd.Remove(Id);
                (World, Id) = (null, AgentId.None);
            }
        }

        public override void Exit() => ForgetOrder();

        /// <summary>Puts it somewhere at once, on whichever map is there, and ends its order. If none is, nothing changes.</summary>
        public bool Warp(Vector3 target)
        {
            if (World != null && World.Crowd.TryTeleport(Id, World.Frame.Feet(target, Lift)) == Status.Ok)
            {
                Jumped();
            }
            else if (Stage == null || !Join(target))
            {
                return false;
            }
            ResetPath();
            ForgetOrder();
            Owner.Position = seenPosition = World!.Frame.Stand(position, Lift, target.Z);
            return true;
        }

        /// <summary>Slides it along the walls.</summary>
        public void Move(Vector3 offset)
        {
            TakeMoves();
            if (World == null)
            {
                return;
            }
            // The library takes a long move through a wall for a jump, so this one is made in pieces.
            Vector3 whole = World.Frame.ToMap(offset);
            int pieces = (int)Math.Clamp(MathF.Ceiling(whole.Length() / World.Crowd.Read(Id).Radius), 1, 1024);
            for (int piece = 0; piece < Math.Max(pieces, 1); piece++)
            {
                Nudge(position + (whole / pieces)).Check();
            }
        }

        /// <summary>Writes back where physics or an animation has taken it.</summary>
        public void SetNextPosition(Vector3 target)
        {
            if (World != null)
            {
                Nudge(World.Frame.Feet(target, Lift)).Check();
            }
        }

        public void CompleteLink()
        {
            TakeMoves();
            if (Info?.State == AgentState.Crossing)
            {
                World!.Crowd.CompleteLink(Id);
                Jumped();
            }
        }

        private bool Join(Vector3 at)
        {
            Stage!.Settle();
            for (int index = 0; index < Stage.Worlds.Count; index++)
            {
                World world = Stage.Worlds[index];
                if (world == World || (Home != null && Home != world.Home))
                {
                    continue;
                }
                Status status = world.Crowd.TryAdd(world.Frame.Feet(at, Lift), Settings, out AgentId id);
                if (status != Status.OffSurface)
                {
                    status.Check();
                    Arrive(world, id);
                    return true;
                }
            }
            return false;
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
            // The object is shown a little behind the agent, and a nudge must not set that back.
            bool isNudge = moved.Length() <= LongestNudge;
            if (Nudge(isNudge ? position + moved : World.Frame.Feet(now, Lift)) != Status.Ok)
            {
                Leave(World);
            }
            else if (!isNudge)
            {
                Jumped();
            }
        }

        private Status Nudge(Vector3 point)
        {
            Status status = World!.Crowd.TrySetPosition(Id, point);
            if (status == Status.Ok)
            {
                Vector3 reached = World.Crowd.Read(Id).Position;
                (lastPosition, position) = (lastPosition + (reached - position), reached);
            }
            return status;
        }

        private void Turn(Quaternion rotation)
        {
            seenRotation = rotation;
            Vector3 front = World!.Frame.Facing(rotation);
            if (front.LengthSquared() > 1e-6f)
            {
                World.Crowd.SetFacing(Id, front);
            }
            lastFacing = facing = World.Crowd.Read(Id).Facing;
            shownFacing = facing;
        }

        private void Jumped()
        {
            lastPosition = position = World!.Crowd.Read(Id).Position;
            shownPosition = null;
        }
    }
}
