#nullable enable
using System;
using System.Collections.Generic;

namespace Droveway.Hosting
{
    /// <summary>
    /// All the maps, agents, obstacles, links and flocks of a running game. They may come and go in any order, even in the
    /// handler of an event, and a fault of one does not stop the others. Only the main thread may use it.
    /// </summary>
    internal sealed class Stage
    {
        private readonly List<World> worlds = new();
        private readonly List<Member> fixtures = new();
        private readonly List<Member> movers = new();
        private readonly List<(AgentDriver, AgentEvent)> events = new();
        private Threads? threads;
        private Pathfinder? finder;
        private bool isSettled = true;

        public IReadOnlyList<World> Worlds => worlds;
        public Threads Threads => threads ??= new Threads();
        public Pathfinder Finder => finder ??= new Pathfinder();

        public void Open(World world)
        {
            worlds.Add(world);
            isSettled = false;
        }

        /// <summary>Its agents keep their orders, and wait for another.</summary>
        public void Close(World world)
        {
            if (worlds.Remove(world))
            {
                fixtures.ForEach(it => Leave(it, world));
                movers.ForEach(it => Leave(it, world));
                world.Dispose();
                ReleaseIfEmpty();
            }
        }

        /// <summary>Gives a world the content of a new map that is like its own, and disposes that. Its agents walk on.</summary>
        public void Refill(World world, Map map)
        {
            using (map)
            {
                fixtures.ForEach(it => Leave(it, world));
                world.Carvings.Forget();
                world.Map.CopyFrom(map);
                isSettled = false;
            }
        }

        public void Add(Member member)
        {
            if (member.Stage != null)
            {
                return;
            }
            List<Member> list = ListOf(member);
            (member.Stage, member.Index) = (this, list.Count);
            list.Add(member);
            isSettled &= list != fixtures;
            try
            {
                member.Enter();
            }
            catch (Exception fault)
            {
                member.Fail(fault);
            }
        }

        public void Remove(Member member)
        {
            if (member.Stage != this)
            {
                return;
            }
            foreach (World world in worlds)
            {
                Leave(member, world);
            }
            member.Exit();
            List<Member> list = ListOf(member);
            isSettled &= list != fixtures;
            Member last = list[list.Count - 1];
            (list[member.Index], last.Index, member.Stage) = (last, member.Index, null);
            list.RemoveAt(list.Count - 1);
            ReleaseIfEmpty();
        }

        /// <summary>Puts new obstacles and links into the maps, so that a query before the next step sees them.</summary>
        public void Settle()
        {
            if (!isSettled)
            {
                StepFixtures(0);
            }
        }

        public void Step(float seconds)
        {
            StepFixtures(seconds);
            Step(movers, seconds);
            events.Clear();
            foreach (World world in worlds)
            {
                world.Step(seconds, Threads, events);
            }
            // The game's code runs last, since it may remove anything.
            foreach ((AgentDriver agent, AgentEvent happened) in events)
            {
                agent.Announce(happened);
            }
        }

        public void Show(float share)
        {
            share = Math.Clamp(share, 0, 1);
            for (int index = 0; index < movers.Count; index++)
            {
                Member member = movers[index];
                try
                {
                    member.Show(share);
                }
                catch (Exception fault)
                {
                    member.Fail(fault);
                }
            }
        }

        private static void Leave(Member member, World world)
        {
            try
            {
                member.Leave(world);
            }
            catch (DrovewayException fault)
            {
                member.Fail(fault);
            }
        }

        private void StepFixtures(float seconds)
        {
            isSettled = true;
            Step(fixtures, seconds);
            foreach (World world in worlds)
            {
                world.Carvings.Flush();
            }
        }

        private static void Step(List<Member> members, float seconds)
        {
            for (int index = 0; index < members.Count; index++)
            {
                Member member = members[index];
                try
                {
                    member.Step(seconds);
                }
                catch (Exception fault)
                {
                    member.Fail(fault);
                }
            }
        }

        private List<Member> ListOf(Member member) => member is ObstacleDriver or LinkDriver ? fixtures : movers;

        // Unity disables every component before it reloads the scripts, so no thread outlives them.
        private void ReleaseIfEmpty()
        {
            if (worlds.Count + fixtures.Count + movers.Count == 0)
            {
                threads?.Dispose();
                finder?.Dispose();
                (threads, finder) = (null, null);
            }
        }
    }
}
