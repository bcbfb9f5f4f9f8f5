#nullable enable
using System.Numerics;

namespace Droveway.Hosting
{
    internal sealed partial class AgentDriver
    {
        private Vector3? destination, drive;
        private bool isStopped;

        public bool IsStopped
        {
            get => isStopped;
            set
            {
                isStopped = value;
                if (value)
                {
                    World?.Crowd.Pause(Id);
                }
                else
                {
                    World?.Crowd.Resume(Id);
                }
            }
        }

        /// <summary>False if it has to wait for a map.</summary>
        public bool SetDestination(Vector3 target)
        {
            if (World == null && Stage != null)
            {
                Join();
            }
            World?.Crowd.GoTo(Id, World.Frame.ToMap(target));
            TakeOver(target, null);
            return World != null;
        }

        public void Drive(Vector3 velocity)
        {
            World?.Crowd.Drive(Id, World.Frame.ToMap(velocity));
            TakeOver(null, velocity);
        }

        public void ResetPath()
        {
            World?.Crowd.Stop(Id);
            TakeOver(null, null);
        }

        private void TakeOver(Vector3? target, Vector3? velocity)
        {
            (destination, drive) = (target, velocity);
            Duty.Yield();
        }

        private void KeepOrder()
        {
            destination = State is AgentState.Arrived or AgentState.Idle ? null : destination;
            Duty.Suspend();
        }

        private void RepeatOrder()
        {
            if (isStopped)
            {
                World!.Crowd.Pause(Id);
            }
            if (destination.HasValue)
            {
                World!.Crowd.GoTo(Id, World.Frame.ToMap(destination.Value));
            }
            else if (drive.HasValue)
            {
                World!.Crowd.Drive(Id, World.Frame.ToMap(drive.Value));
            }
        }

        private void ForgetOrder()
        {
            DropOrder();
            Duty.Renew();
        }

        /// <summary>A chase or a patrol has taken over.</summary>
        public void DropOrder() => (destination, drive) = (null, null);
    }
}
