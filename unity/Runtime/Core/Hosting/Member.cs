#nullable enable
using System;

namespace Droveway.Hosting
{
    /// <summary>Drives one component while that is enabled.</summary>
    internal abstract class Member
    {
        private string? lastFault;

        protected Member(IOwner owner) => Owner = owner;

        public IOwner Owner { get; }
        public Stage? Stage { get; set; }

        /// <summary>Its place in the stage's list.</summary>
        public int Index { get; set; }

        public virtual void Enter() { }

        /// <summary>Comes before the crowds' step.</summary>
        public abstract void Step(float seconds);

        /// <summary>Puts objects a share of the way from the last step but one to the last.</summary>
        public virtual void Show(float share) { }

        /// <summary>Takes what it has out of a world, which either it or the stage is leaving.</summary>
        public virtual void Leave(World world) { }

        public virtual void Exit() { }

        /// <summary>A fault that lasts is logged once, not in every step.</summary>
        public void Fail(Exception fault)
        {
            if (fault.Message != lastFault)
            {
                lastFault = fault.Message;
                Owner.Report(fault);
            }
        }
    }
}
