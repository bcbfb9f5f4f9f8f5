#nullable enable
using System.Numerics;

namespace Droveway.Hosting
{
    internal sealed partial class AgentDriver
    {
        private Vector3? destination;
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
                Join(Owner.Position);
            }
            World?.Crowd.GoTo(Id, World.Frame.ToMap(target));
            destination = target;
            return World != null;
        }

        public void Drive(Vector3 velocity)
        {
            World?.Crowd.Drive(Id, World.Frame.ToMap(velocity));
            destination = null;
        }

        public void ResetPath()
        {
            World?.Crowd.Stop(Id);
            destination = null;
        }

        private void KeepOrder()
        {
            AgentInfo info = World!.Crowd.Read(Id);
            // The goal in force is not the last one given if that was refused.
            if (destination.HasValue && info.State != AgentState.Planning)
            {
                bool isOver = info.State is AgentState.Arrived or AgentState.Idle;
                destination = isOver ? null : info.Goal.HasValue ? World.Frame.ToWorld(info.Goal.Value) : destination;
            }
            Duty.Suspend(info);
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
        }

        private void ForgetOrder()
        {
            destination = null;
            Duty.Renew();
        }

        /// <summary>A chase or a patrol has taken over.</summary>
        public void DropDestination() => destination = null;
    }
}
