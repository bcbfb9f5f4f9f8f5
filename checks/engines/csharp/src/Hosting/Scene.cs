#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using Droveway.Hosting;

namespace Droveway.Checks
{
    /// <summary>Stands in for an engine's object.</summary>
    internal sealed class Thing : IOwner
    {
        public Thing(Vector3 position = default) => Position = position;

        public Vector3 Position { get; set; }
        public Quaternion Rotation { get; set; } = Quaternion.Identity;
        public Vector3 Scale { get; set; } = Vector3.One;
        public List<Exception> Faults { get; } = new();

        public void Report(Exception fault) => Faults.Add(fault);
    }

    /// <summary>A stage, driven as an engine would.</summary>
    internal sealed class Scene
    {
        public const float Dt = 0.02f;

        public Stage Stage { get; } = new();

        public World OpenYard()
        {
            using Level level = Game.Yard();
            return Open(NavMesh.Bake(level), Frame.Mesh);
        }

        public World OpenGrid(Frame frame, float left = -10) => Open(NavGrid.Covering(new(left, -10), new(20, 20), 0.5f), frame);

        public T Add<T>(T member) where T : Member
        {
            Stage.Add(member);
            return member;
        }

        public AgentDriver AddAgent(Vector3 position, float baseOffset = 0) =>
            Add(new AgentDriver(new Thing(position), new()) { BaseOffset = baseOffset });

        public void Run(float seconds, Action? eachFrame = null)
        {
            for (int step = 0; step < MathF.Round(seconds / Dt); step++)
            {
                Stage.Step(Dt);
                Stage.Show(1);
                eachFrame?.Invoke();
            }
        }

        private World Open(Map map, Frame frame)
        {
            var world = new World(new object(), map, frame);
            Stage.Open(world);
            return world;
        }
    }
}
