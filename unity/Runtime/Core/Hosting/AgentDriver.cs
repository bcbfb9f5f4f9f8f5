#nullable enable
using System;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>Ties an object to an agent. It waits until a map lies under it, and keeps its orders meanwhile.</summary>
    internal sealed partial class AgentDriver : Member
    {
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
            World?.Crowd.SetAgentSettings(Id, settings);
            Settings = settings;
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

        public override void Enter() => Join();

        public override void Step(float seconds)
        {
            if (World == null && !Join())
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
            if (happened.Kind == EventKind.Refused)
            {
                destination = Goal;
            }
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
            if (World != world)
            {
                return;
            }
            try
            {
                KeepOrder();
                world.Crowd.Remove(Id);
            }
            finally
            {
                world.Agents.Remove(Id);
                (World, Id) = (null, AgentId.None);
            }
        }

        public override void Exit() => ForgetOrder();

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
    }
}
