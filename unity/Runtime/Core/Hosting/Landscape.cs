#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>A terrain as Unity keeps one: heights from 0 to 1 and cells that may be holes, both indexed by Z and then X.</summary>
    internal sealed class Landscape
    {
        private readonly Vector3 corner, step;
        private readonly float[,] heights;
        private readonly bool[,]? isGround;

        public Landscape(Vector3 corner, Vector3 size, float[,] heights, bool[,]? isGround)
        {
            (this.corner, this.heights, this.isGround) = (corner, heights, isGround);
            step = size / new Vector3(Columns - 1, 1, Rows - 1);
        }

        private int Columns => heights.GetLength(1);
        private int Rows => heights.GetLength(0);

        public LevelObject ToObject()
        {
            if (HasHoles())
            {
                return ToMesh().ToObject();
            }
            var flat = new float[heights.Length];
            Buffer.BlockCopy(heights, 0, flat, 0, flat.Length * sizeof(float));
            LevelObject field = LevelObject.HeightField(Columns, Rows, 1, flat);
            field.Transform = Matrix4x4.CreateScale(step) * Matrix4x4.CreateTranslation(corner);
            return field;
        }

        /// <summary>A flock's height field has square cells, so the finer axis is sampled at the spacing of the coarser.</summary>
        public FlockCollider ToCollider()
        {
            float spacing = Math.Max(step.X, step.Z);
            int columns = (int)MathF.Ceiling(((Columns - 1) * step.X / spacing) - 1e-3f) + 1;
            int rows = (int)MathF.Ceiling(((Rows - 1) * step.Z / spacing) - 1e-3f) + 1;
            var flat = new float[columns * rows];
            for (int index = 0; index < flat.Length; index++)
            {
                int x = Math.Min((int)MathF.Round(index % columns * spacing / step.X), Columns - 1);
                int z = Math.Min((int)MathF.Round(index / columns * spacing / step.Z), Rows - 1);
                flat[index] = heights[z, x] * step.Y;
            }
            return FlockCollider.HeightField(corner, columns, rows, spacing, flat);
        }

        private bool HasHoles()
        {
            foreach (bool cell in isGround ?? new bool[0, 0])
            {
                if (!cell)
                {
                    return true;
                }
            }
            return false;
        }

        private Triangles ToMesh()
        {
            var vertices = new Vector3[heights.Length];
            var quads = new List<int>();
            for (int index = 0; index < vertices.Length; index++)
            {
                (int x, int z) = (index % Columns, index / Columns);
                vertices[index] = corner + (step * new Vector3(x, heights[z, x], z));
                if (x < Columns - 1 && z < Rows - 1 && isGround![z, x])
                {
                    quads.Add(index);
                    quads.Add(index + Columns);
                    quads.Add(index + Columns + 1);
                    quads.Add(index + 1);
                }
            }
            return Triangles.OfQuads(vertices, quads);
        }
    }
}
