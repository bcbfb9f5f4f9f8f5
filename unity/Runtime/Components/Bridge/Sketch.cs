#nullable enable
using System;
using Droveway.Hosting;
using UnityEngine;

namespace Droveway
{
    /// <summary>Draws the library's pictures as gizmos.</summary>
    internal static class Sketch
    {
        public static readonly Color Line = new(0.2f, 0.7f, 1);
        public static readonly Color Alarm = new(1, 0.4f, 0.3f);

        private static readonly Wireframe Passing = new();

        public static void Draw(Frame frame, Action<Drawing> draw)
        {
            Passing.Fill(frame, draw);
            Draw(Passing);
        }

        public static void Draw(Wireframe wireframe)
        {
            foreach ((var from, var to, uint colour) in wireframe.Lines)
            {
                Gizmos.color = new Color32((byte)(colour >> 24), (byte)(colour >> 16), (byte)(colour >> 8), (byte)colour);
                Gizmos.DrawLine(from.ToUnity(), to.ToUnity());
            }
        }

        public static void Draw(Triangles mesh)
        {
            for (int index = 0; index < mesh.Indices.Length; index += 3)
            {
                // The first two sides of a quad's first triangle, and the last two of its second, leave out its diagonal.
                int first = index + (index / 3 % 2);
                Vector3 middle = mesh.Vertices[mesh.Indices[first + 1]].ToUnity();
                Gizmos.DrawLine(mesh.Vertices[mesh.Indices[first]].ToUnity(), middle);
                Gizmos.DrawLine(middle, mesh.Vertices[mesh.Indices[index + ((first - index + 2) % 3)]].ToUnity());
            }
        }
    }
}
