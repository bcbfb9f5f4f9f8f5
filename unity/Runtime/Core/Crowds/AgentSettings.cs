#nullable enable
using System;

namespace Droveway
{
    /// <summary>How one agent moves.</summary>
    [Serializable]
    public sealed class AgentSettings
    {
        private static readonly AgentSettings Defaults = new();

        /// <summary>In metres a second.</summary>
        public float Speed = 3.5f;

        /// <summary>In metres a second squared. It may be infinite.</summary>
        public float Acceleration = 8;

        /// <summary>In degrees a second. It may be infinite.</summary>
        public float TurnSpeed = 120;

        /// <summary>How far from its goal it stops, along the path.</summary>
        public float StoppingDistance;

        /// <summary>Whether it slows so as to stop at its goal.</summary>
        public bool AutoBraking = true;

        /// <summary>How its velocity is tied to its facing.</summary>
        public Movement Movement;

        /// <summary>What it does with a goal that it cannot reach.</summary>
        public Unreachable Unreachable;

        /// <summary>On a mesh, the index of the body whose floors it walks on.</summary>
        public int Body;

        /// <summary>How near others may come. 0 is its body's, which it must not exceed, or on a grid half a cell.</summary>
        public float Radius;

        /// <summary>It takes no notice of those whose feet are higher above its own. 0 is its body's.</summary>
        public float Height;

        /// <summary>The lower number, from 0 to 255, has right of way.</summary>
        public int Priority = 50;

        /// <summary>From 0 to 31.</summary>
        public int Layer;

        /// <summary>The layers whose agents and moving obstacles it avoids: bit n stands for layer n.</summary>
        public int AvoidedLayers = -1;

        /// <summary>Whether it takes a longer way round a thick crowd.</summary>
        public bool AvoidsJams = true;

        /// <summary>Whether it crosses links by itself. If not, it waits at each for <c>Crowd.CompleteLink</c>.</summary>
        public bool AutoLinks = true;

        /// <summary>On a grid, end at the centre of the goal's cell.</summary>
        public bool EndAtCentre;

        /// <summary>On a grid, walk at any angle.</summary>
        public bool AnyAngle;

        /// <summary>The areas that it may enter.</summary>
        public int AreaMask = -1;

        /// <summary>The areas that it reports entering and leaving.</summary>
        public int WatchedAreas;

        /// <summary>What a unit of length costs it in each area. Those that the list does not reach cost 1.</summary>
        public float[] AreaCosts = Array.Empty<float>();

        /// <summary>Those of a click-to-move character: it starts and turns at once, and ignores a click on a wall.</summary>
        public static AgentSettings ClickToMove() => new()
        {
            Speed = 3,
            Acceleration = float.PositiveInfinity,
            TurnSpeed = float.PositiveInfinity,
            Unreachable = Unreachable.Ignore,
        };

        internal AgentSettings Clone()
        {
            var copy = (AgentSettings)MemberwiseClone();
            copy.AreaCosts = AreaCosts.AsSpan().ToArray();
            return copy;
        }

        internal static unsafe DwAgentSettings Raw(AgentSettings? settings)
        {
            AgentSettings it = settings ?? Defaults;
            var raw = new DwAgentSettings
            {
                struct_size = (uint)sizeof(DwAgentSettings),
                speed = it.Speed,
                acceleration = it.Acceleration,
                turn_speed = it.TurnSpeed,
                stopping_distance = it.StoppingDistance,
                radius = it.Radius,
                height = it.Height,
                body = it.Body.Natural("the body"),
                movement = (uint)it.Movement,
                unreachable = (uint)it.Unreachable,
                priority = it.Priority.Natural("the priority"),
                layer = it.Layer.Natural("the layer"),
                avoided_layers = unchecked((uint)it.AvoidedLayers),
                area_mask = unchecked((uint)it.AreaMask),
                watched_areas = unchecked((uint)it.WatchedAreas),
                auto_braking = it.AutoBraking.Byte(),
                auto_links = it.AutoLinks.Byte(),
                avoids_jams = it.AvoidsJams.Byte(),
                end_at_centre = it.EndAtCentre.Byte(),
                any_angle = it.AnyAngle.Byte(),
            };
            Conversions.WriteCosts(it.AreaCosts, raw.area_costs);
            return raw;
        }

        internal static unsafe AgentSettings Of(DwAgentSettings raw) => new()
        {
            Speed = raw.speed,
            Acceleration = raw.acceleration,
            TurnSpeed = raw.turn_speed,
            StoppingDistance = raw.stopping_distance,
            Radius = raw.radius,
            Height = raw.height,
            Body = (int)raw.body,
            Movement = (Movement)raw.movement,
            Unreachable = (Unreachable)raw.unreachable,
            Priority = (int)raw.priority,
            Layer = (int)raw.layer,
            AvoidedLayers = unchecked((int)raw.avoided_layers),
            AreaMask = unchecked((int)raw.area_mask),
            WatchedAreas = unchecked((int)raw.watched_areas),
            AutoBraking = raw.auto_braking != 0,
            AutoLinks = raw.auto_links != 0,
            AvoidsJams = raw.avoids_jams != 0,
            EndAtCentre = raw.end_at_centre != 0,
            AnyAngle = raw.any_angle != 0,
            AreaCosts = new ReadOnlySpan<float>(raw.area_costs, Conversions.Areas).ToArray(),
        };
    }
}
