#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>Triangles in world space.</summary>
    internal readonly struct Triangles
    {
        public readonly Vector3[] Vertices;
        public readonly int[] Indices;

        private Triangles(Vector3[] vertices, int[] indices) => (Vertices, Indices) = (vertices, indices);

        /// <summary>A mirrored model keeps its outside out, as it does when Unity draws it.</summary>
        public static Triangles OfModel(Vector3[] vertices, int[] indices, Matrix4x4 toWorld)
        {
            if (toWorld.GetDeterminant() < 0)
            {
                indices = (int[])indices.Clone();
                Array.Reverse(indices);
            }
            return new Triangles(Array.ConvertAll(vertices, it => Vector3.Transform(it, toWorld)), indices);
        }

        public static Triangles OfQuads(Vector3[] vertices, IReadOnlyList<int> quads)
        {
            var indices = new int[quads.Count / 4 * 6];
            for (int from = 0, to = 0; from < quads.Count; from += 4, to += 6)
            {
                (indices[to], indices[to + 1], indices[to + 2]) = (quads[from], quads[from + 1], quads[from + 2]);
                (indices[to + 3], indices[to + 4], indices[to + 5]) = (quads[from], quads[from + 2], quads[from + 3]);
            }
            return new Triangles(vertices, indices);
        }

        public LevelObject ToObject() => LevelObject.Triangles(Vertices, Indices);
    }
}
