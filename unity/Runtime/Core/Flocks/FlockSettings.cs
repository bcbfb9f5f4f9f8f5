#nullable enable
using System;
using System.Numerics;

namespace Droveway
{
    /// <summary>How the boids of a flock fly, in metres and seconds. By default they are starlings.</summary>
    [Serializable]
    public sealed class FlockSettings
    {
        /// <summary>How separation, alignment and cohesion are worked out.</summary>
        public FlockRule Rule;

        /// <summary>The weight of keeping apart.</summary>
        public float Separation = 8;

        /// <summary>The weight of flying the same way as the neighbours.</summary>
        public float Alignment = 2;

        /// <summary>The weight of flying toward them.</summary>
        public float Cohesion = 1;

        /// <summary>The weight of a random force that changes smoothly.</summary>
        public float Wander = 1;

        /// <summary>Multiplies every length, speed and force here, but not the bounds.</summary>
        public float Scale = 1;

        /// <summary>A boid's neighbours lie within this distance.</summary>
        public float Radius = 3;

        /// <summary>They also lie in a cone of this full angle about its heading, in degrees.</summary>
        public float ViewAngle = 270;

        /// <summary>For birds, how near a neighbour is when it starts to push.</summary>
        public float SeparationRadius = 1.5f;

        /// <summary>The speed at which boids spawn. Birds tend toward it, and classic boids keep it.</summary>
        public float Speed = 4;

        /// <summary>For birds, the weight of tending toward that speed.</summary>
        public float Cruise = 1;

        /// <summary>For birds, the least speed.</summary>
        public float MinSpeed = 2.5f;

        /// <summary>For birds, the greatest speed.</summary>
        public float MaxSpeed = 5;

        /// <summary>The greatest acceleration of a bird, or the greatest force of each classic rule.</summary>
        public float ForceLimit = 10;

        /// <summary>For classic boids, the share of the angle to their target heading that they turn in a second.</summary>
        public float TurnSpeed = 6;

        /// <summary>The steepest climb or dive, in degrees. 90 is no limit.</summary>
        public float PitchLimit = 90;

        /// <summary>How far boids lean into turns: at 1, as far as real birds.</summary>
        public float Banking = 1;

        /// <summary>The space that it keeps to.</summary>
        public FlockBounds Bounds;

        /// <summary>The middle of that.</summary>
        [NonSerialized] public Vector3 BoundsCentre;

        /// <summary>The full extents of a box.</summary>
        [NonSerialized] public Vector3 BoundsSize;

        /// <summary>The radius of a sphere.</summary>
        [NonSerialized] public float BoundsRadius;

        /// <summary>The weight of turning away from the bounds.</summary>
        public float Wall = 1.5f;

        /// <summary>How far from the bounds that starts.</summary>
        public float WallMargin = 6;

        /// <summary>The force with which a boid turns from an obstacle that it is about to hit.</summary>
        public float Avoidance = 30;

        /// <summary>How many seconds ahead it looks for one.</summary>
        public float LookAhead = 1.25f;

        /// <summary>How far from one it means to pass.</summary>
        public float Clearance = 1;

        /// <summary>The plane that a flat flock flies in.</summary>
        public FlockPlane Plane;

        /// <summary>Where a flat flock's plane crosses the third axis.</summary>
        [NonSerialized] public float PlaneOffset;

        /// <summary>The key of its random choices.</summary>
        public ulong Seed;

        /// <summary>Those of the usual tutorial rule.</summary>
        public static FlockSettings Classic() => new()
        {
            Rule = FlockRule.Classic,
            ViewAngle = 360,
            Separation = 1,
            Alignment = 1,
            Wander = 0,
            Speed = 5,
            ForceLimit = 0.5f,
            Wall = 0,
        };

        internal unsafe DwFlockSettings Raw() => new()
        {
            struct_size = (uint)sizeof(DwFlockSettings),
            rule = (uint)Rule,
            separation = Separation,
            alignment = Alignment,
            cohesion = Cohesion,
            wander = Wander,
            scale = Scale,
            radius = Radius,
            view_angle = ViewAngle,
            separation_radius = SeparationRadius,
            speed = Speed,
            cruise = Cruise,
            min_speed = MinSpeed,
            max_speed = MaxSpeed,
            force_limit = ForceLimit,
            turn_speed = TurnSpeed,
            pitch_limit = PitchLimit,
            banking = Banking,
            bounds = (uint)Bounds,
            bounds_centre = BoundsCentre,
            bounds_size = BoundsSize,
            bounds_radius = BoundsRadius,
            wall = Wall,
            wall_margin = WallMargin,
            avoidance = Avoidance,
            look_ahead = LookAhead,
            clearance = Clearance,
            plane = (uint)Plane,
            plane_offset = PlaneOffset,
            seed = Seed,
        };

        internal static FlockSettings Of(DwFlockSettings raw) => new()
        {
            Rule = (FlockRule)raw.rule,
            Separation = raw.separation,
            Alignment = raw.alignment,
            Cohesion = raw.cohesion,
            Wander = raw.wander,
            Scale = raw.scale,
            Radius = raw.radius,
            ViewAngle = raw.view_angle,
            SeparationRadius = raw.separation_radius,
            Speed = raw.speed,
            Cruise = raw.cruise,
            MinSpeed = raw.min_speed,
            MaxSpeed = raw.max_speed,
            ForceLimit = raw.force_limit,
            TurnSpeed = raw.turn_speed,
            PitchLimit = raw.pitch_limit,
            Banking = raw.banking,
            Bounds = (FlockBounds)raw.bounds,
            BoundsCentre = raw.bounds_centre,
            BoundsSize = raw.bounds_size,
            BoundsRadius = raw.bounds_radius,
            Wall = raw.wall,
            WallMargin = raw.wall_margin,
            Avoidance = raw.avoidance,
            LookAhead = raw.look_ahead,
            Clearance = raw.clearance,
            Plane = (FlockPlane)raw.plane,
            PlaneOffset = raw.plane_offset,
            Seed = raw.seed,
        };
    }
}
