#nullable enable
using System;
using System.Collections.Generic;

namespace Droveway.Hosting
{
    /// <summary>A map in the scene, and the crowd on it. It owns both.</summary>
    internal sealed class World : IDisposable
    {
        public World(object home, Map map, Frame frame, CrowdSettings? settings = null)
        {
            (Home, Map, Frame) = (home, map, frame);
            Crowd = new Crowd(map, settings);
        }

        /// <summary>The component that it belongs to, by which an agent may ask for it.</summary>
        public object Home { get; }
        public Map Map { get; }
        public Frame Frame { get; }
        public Crowd Crowd { get; }
        public Dictionary<AgentId, AgentDriver> Agents { get; } = new();
        public Dictionary<LinkId, LinkDriver> Links { get; } = new();

        public void Step(float seconds, Threads threads, List<(AgentDriver, AgentEvent)> events)
        {
            // A script may have added agents of its own to the crowd.
            foreach (AgentEvent happened in Crowd.Step(seconds, threads))
            {
                if (Agents.TryGetValue(happened.Agent, out AgentDriver? agent))
                {
                    events.Add((agent, happened));
                }
            }
            foreach (ref readonly AgentPose pose in Crowd.ReadPoses())
            {
                if (Agents.TryGetValue(pose.Agent, out AgentDriver? agent))
                {
                    agent.Advance(pose);
                }
            }
        }

        public void Dispose()
        {
            Crowd.Dispose();
            Map.Dispose();
        }
    }
}
