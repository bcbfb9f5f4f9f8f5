#nullable enable
using System;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>How a map lies in the engine's world, whose Y is up.</summary>
    internal readonly struct Frame
    {
        private readonly Kind kind;
        private readonly float offset, headroom;

        private Frame(Kind kind, float offset, float headroom = 0) =>
            (this.kind, this.offset, this.headroom) = (kind, offset, headroom);

        private enum Kind { Mesh, Upright, Ground }

        public static Frame Mesh => default;

        public bool IsUpright => kind == Kind.Upright;

        /// <summary>A grid in X and Y, as in a 2D game.</summary>
        public static Frame Upright(float z) => new(Kind.Upright, z);

        /// <summary>A grid in X and Z.</summary>
        public static Frame Ground(float y, float headroom = 2) => new(Kind.Ground, y, headroom);

        /// <summary>False of what lies over or under a grid on the ground.</summary>
        public bool Touches(Solid solid) =>
            kind != Kind.Ground || (solid.Centre.Y + solid.Reach.Y > offset && solid.Centre.Y - solid.Reach.Y < offset + headroom);

        /// <summary>It serves points and directions alike.</summary>
        public Vector3 ToMap(Vector3 world) => kind == Kind.Mesh ? world : new Vector3(Flat(world), 0);

        public Vector2 Flat(Vector3 world) => new(world.X, IsUpright ? world.Y : world.Z);

        public Vector3 ToWorld(Vector3 point) => Lift(point, offset);

        public Vector3 DirectionToWorld(Vector3 direction) => Lift(direction, 0);

        /// <summary>Where an object stands whose feet are at a point. A sprite keeps its depth.</summary>
        public Vector3 Stand(Vector3 point, float baseOffset, float depth) =>
            IsUpright ? new Vector3(point.X, point.Y + baseOffset, depth) : ToWorld(point) + (Vector3.UnitY * baseOffset);

        public Vector3 Feet(Vector3 position, float baseOffset) => ToMap(position - (Vector3.UnitY * baseOffset));

        /// <summary>A model's front is +Z, and a sprite's is +X.</summary>
        public Vector3 Facing(Quaternion rotation)
        {
            Vector3 front = Vector3.Transform(IsUpright ? Vector3.UnitX : Vector3.UnitZ, rotation);
            return ToMap(IsUpright ? front : new Vector3(front.X, 0, front.Z));
        }

        public Quaternion Rotation(Vector3 facing)
        {
            Vector3 front = DirectionToWorld(facing);
            return IsUpright
                ? Quaternion.CreateFromAxisAngle(Vector3.UnitZ, MathF.Atan2(front.Y, front.X))
                : Quaternion.CreateFromAxisAngle(Vector3.UnitY, MathF.Atan2(front.X, front.Z));
        }

        private Vector3 Lift(Vector3 it, float third) => kind switch
        {
            Kind.Upright => new Vector3(it.X, it.Y, third),
            Kind.Ground => new Vector3(it.X, third, it.Y),
            _ => it,
        };
    }
}
