#nullable enable
using System.Numerics;

namespace Droveway
{
    /// <summary>A point that boids fly toward, or flee from.</summary>
    public struct Beacon
    {
        /// <summary>Whether it repels.</summary>
        public bool IsPredator { readonly get; set; }

        /// <summary>Where it is.</summary>
        public Vector3 Position { readonly get; set; }

        /// <summary>Each step moves it by this.</summary>
        public Vector3 Velocity { readonly get; set; }

        /// <summary>Its force at the point itself.</summary>
        public float Strength { readonly get; set; }

        /// <summary>Where that has faded to nothing.</summary>
        public float Range { readonly get; set; }

        /// <summary>One that attracts, with a strength of 3 at any distance.</summary>
        public static Beacon Target(Vector3 position) => new() { Position = position, Strength = 3, Range = float.PositiveInfinity };

        /// <summary>One that repels, with a strength of 40 and a range of 8.</summary>
        public static Beacon Predator(Vector3 position) => new() { IsPredator = true, Position = position, Strength = 40, Range = 8 };

        internal readonly unsafe DwBeacon Raw() => new()
        {
            struct_size = (uint)sizeof(DwBeacon),
            is_predator = IsPredator.Byte(),
            position = Position,
            velocity = Velocity,
            strength = Strength,
            range = Range,
        };
    }
}
