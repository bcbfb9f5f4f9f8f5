#nullable enable
using System;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>What a chaser is after, in one step.</summary>
    internal readonly struct Quarry
    {
        public readonly Vector3 Position;
        public readonly AgentDriver? Agent;
        public readonly float NoticeRange;
        public readonly float GiveUpRange;

        public Quarry(Vector3 position, AgentDriver? agent, float noticeRange, float giveUpRange) =>
            (Position, Agent, NoticeRange, GiveUpRange) = (position, agent, noticeRange, giveUpRange);
    }

    /// <summary>
    /// Chases while a quarry is near, and otherwise patrols, from the point at which it left off. An order from a script
    /// replaces the patrol until the next chase ends.
    /// </summary>
    internal sealed class Duty
    {
        private readonly AgentDriver agent;
        private Patrol? patrol;
        private int? nextPoint;
        private bool isDue, isPatrolling;

        public Duty(AgentDriver agent) => this.agent = agent;

        /// <summary>Asked in every step.</summary>
        public Func<Quarry?>? Lookout { get; set; }
        public bool IsChasing { get; private set; }

        /// <summary>Its points are in world space.</summary>
        public void SetPatrol(Patrol? value)
        {
            if (value == null && isPatrolling)
            {
                agent.ResetPath();
            }
            (patrol, nextPoint, isDue) = (value, null, true);
        }

        /// <summary>The patrol is to go on later, toward the same point.</summary>
        public void Suspend()
        {
            if (isPatrolling)
            {
                (nextPoint, isDue, isPatrolling) = (isDue ? nextPoint : agent.Info?.PatrolPoint ?? nextPoint, true, false);
            }
        }

        /// <summary>A script has given an order.</summary>
        public void Yield() => (isDue, isPatrolling, IsChasing) = (false, false, false);

        public void Renew() => isDue = true;

        public void Step()
        {
            World world = agent.World!;
            if (Lookout?.Invoke() is Quarry quarry && IsNear(quarry, world.Frame))
            {
                Chase(quarry, world);
                return;
            }
            if (IsChasing)
            {
                agent.ResetPath();
                isDue = true;
            }
            if (isDue)
            {
                isDue = false;
                Resume(world);
            }
        }

        private bool IsNear(Quarry quarry, Frame frame)
        {
            float range = IsChasing ? Math.Max(quarry.GiveUpRange, quarry.NoticeRange) : quarry.NoticeRange;
            return frame.ToMap((quarry.Agent?.Feet ?? quarry.Position) - agent.Feet).Length() <= range;
        }

        private void Chase(Quarry quarry, World world)
        {
            Suspend();
            IsChasing = true;
            agent.DropOrder();
            if (quarry.Agent?.World == world)
            {
                world.Crowd.Chase(agent.Id, quarry.Agent.Id);
            }
            else
            {
                world.Crowd.Chase(agent.Id, world.Frame.ToMap(quarry.Position));
            }
        }

        private void Resume(World world)
        {
            if (patrol == null || patrol.Points.Length == 0)
            {
                return;
            }
            Patrol onMap = patrol.Clone();
            onMap.Points = Array.ConvertAll(patrol.Points, world.Frame.ToMap);
            onMap.Start = nextPoint ?? patrol.Start;
            world.Crowd.Patrol(agent.Id, onMap);
            agent.DropOrder();
            isPatrolling = true;
        }
    }
}
