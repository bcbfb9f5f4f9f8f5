#nullable enable
using UnityEngine;
using Numerics = System.Numerics;

namespace Droveway
{
    /// <summary>Unity's types and those of the plain layer. Coordinates pass unchanged.</summary>
    public static class Vectors
    {
        /// <summary>The same point, as the plain layer takes it.</summary>
        public static Numerics.Vector3 ToPlain(this Vector3 it) => new(it.x, it.y, it.z);

        /// <summary>The same point, as the plain layer takes it.</summary>
        public static Numerics.Vector2 ToPlain(this Vector2 it) => new(it.x, it.y);

        /// <summary>The same rotation, as the plain layer takes it.</summary>
        public static Numerics.Quaternion ToPlain(this Quaternion it) => new(it.x, it.y, it.z, it.w);

        /// <summary>The same transform. Unity's matrices act on columns, and .NET's on rows.</summary>
        public static Numerics.Matrix4x4 ToPlain(this Matrix4x4 it) =>
            new(it.m00, it.m10, it.m20, it.m30, it.m01, it.m11, it.m21, it.m31, it.m02, it.m12, it.m22, it.m32, it.m03, it.m13,
                it.m23, it.m33);

        /// <summary>The same point, as Unity takes it.</summary>
        public static Vector3 ToUnity(this Numerics.Vector3 it) => new(it.X, it.Y, it.Z);

        /// <summary>The same point, as Unity takes it.</summary>
        public static Vector2 ToUnity(this Numerics.Vector2 it) => new(it.X, it.Y);

        /// <summary>The same rotation, as Unity takes it.</summary>
        public static Quaternion ToUnity(this Numerics.Quaternion it) => new(it.X, it.Y, it.Z, it.W);
    }
}
