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
        private bool isDue;

        public Duty(AgentDriver agent) => this.agent = agent;

        /// <summary>Asked in every step.</summary>
        public Func<Quarry?>? Lookout { get; set; }
        public bool IsChasing { get; private set; }

        /// <summary>Its points are in world space.</summary>
        public void SetPatrol(Patrol? value)
        {
            if (value == null && agent.Info?.PatrolPoint != null)
            {
                agent.ResetPath();
            }
            (patrol, nextPoint, isDue) = (value, null, true);
        }

        /// <summary>The agent is about to leave its crowd.</summary>
        public void Suspend(AgentInfo info)
        {
            nextPoint = isDue ? nextPoint : info.PatrolPoint ?? nextPoint;
            isDue |= info.PatrolPoint.HasValue;
        }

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
                (IsChasing, isDue) = (false, true);
                agent.ResetPath();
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
            if (!IsChasing)
            {
                Suspend(world.Crowd.Read(agent.Id));
                IsChasing = true;
            }
            agent.DropDestination();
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
            onMap.First = nextPoint ?? patrol.First;
            world.Crowd.Patrol(agent.Id, onMap);
            agent.DropDestination();
        }
    }
}
