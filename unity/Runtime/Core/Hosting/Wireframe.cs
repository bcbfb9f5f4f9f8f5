#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>A drawing as coloured lines in world space, which is all that gizmos need.</summary>
    internal sealed class Wireframe
    {
        private const int Segments = 24;
        private const float MarkerRadius = 0.15f;

        public List<(Vector3 From, Vector3 To, uint Colour)> Lines { get; } = new();

        public void Fill(Frame frame, Action<Drawing> draw)
        {
            using var drawing = new Drawing();
            draw(drawing);
            Lines.Clear();
            foreach (Primitive it in drawing.ReadPrimitives())
            {
                // Colours of fills are faint, and lines need more.
                (Vector3 a, Vector3 b, Vector3 c, uint colour) =
                    (frame.ToWorld(it.A), frame.ToWorld(it.B), frame.ToWorld(it.C), it.Colour | 0x80);
                if (it.Corners == 1)
                {
                    AddBall(a, it.Radius > 0 ? it.Radius : MarkerRadius, colour);
                }
                else if (it.Corners == 2)
                {
                    Lines.Add((a, b, colour));
                }
                else if (it.Tag is not (Tag.Floor or Tag.Walkable) || it.Area != 0)
                {
                    Lines.Add((a, b, colour));
                    Lines.Add((b, c, colour));
                    Lines.Add((c, a, colour));
                }
            }
        }

        private void AddBall(Vector3 centre, float radius, uint colour)
        {
            for (int segment = 0; segment < Segments; segment++)
            {
                (Vector2 from, Vector2 to) = (OnCircle(segment) * radius, OnCircle(segment + 1) * radius);
                Lines.Add((centre + new Vector3(from, 0), centre + new Vector3(to, 0), colour));
                Lines.Add((centre + new Vector3(from.X, 0, from.Y), centre + new Vector3(to.X, 0, to.Y), colour));
            }
        }

        private static Vector2 OnCircle(int segment) =>
            new(MathF.Cos(segment * 2 * MathF.PI / Segments), MathF.Sin(segment * 2 * MathF.PI / Segments));
    }
}
