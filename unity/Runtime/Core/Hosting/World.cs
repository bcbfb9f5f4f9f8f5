#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>A map in the scene, and the crowd on it. It owns both.</summary>
    internal sealed class World : IDisposable
    {
        public World(object home, Map map, Frame frame, CrowdSettings? settings = null)
        {
            (Home, Map, Frame) = (home, map, frame);
            (Crowd, Carvings) = (new Crowd(map, settings), new Carvings(this));
        }

        /// <summary>The component that it belongs to, by which an agent may ask for it.</summary>
        public object Home { get; }
        public Map Map { get; }
        public Frame Frame { get; }
        public Crowd Crowd { get; }
        public Carvings Carvings { get; }
        public Dictionary<AgentId, AgentDriver> Agents { get; } = new();
        public Dictionary<LinkId, LinkDriver> Links { get; } = new();

        /// <summary>The point of the map that feet at a place would stand on, and how far that is.</summary>
        public (Vector3 Point, float Distance)? Locate(Vector3 feet, PathOptions options)
        {
            if (Map is NavMesh mesh)
            {
                return mesh.Nearest(feet, options) is Vector3 floor ? (floor, Vector3.Distance(floor, feet)) : null;
            }
            Vector3 point = Frame.ToMap(feet);
            float distance = Frame.IsUpright ? 0 : Math.Abs(Frame.ToWorld(point).Y - feet.Y);
            return ((NavGrid)Map).CellAt(Frame.Flat(feet)).HasValue ? (point, distance) : null;
        }

        /// <summary>Whether the crowd could walk on without noticing more than an edit.</summary>
        public bool IsLike(Map other, Frame frame) => Frame.Equals(frame) && Map.CellSize == other.CellSize && (Map, other) switch
        {
            (NavMesh ours, NavMesh theirs) => ours.BodyCount == theirs.BodyCount,
            _ => Map.Bounds.Equals(other.Bounds),
        };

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
