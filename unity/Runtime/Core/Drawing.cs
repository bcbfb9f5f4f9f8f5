#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Droveway
{
    /// <summary>A list of points, lines and triangles, to which every <c>Draw</c> appends.</summary>
    public sealed unsafe class Drawing : IDisposable
    {
        internal readonly DrawingHandle Handle;
        private readonly Results<Primitive> primitives = new();

        /// <summary>Makes an empty one.</summary>
        public Drawing()
        {
            IntPtr made;
            Native.dw_drawing_create(&made).Check();
            Handle = new DrawingHandle(made);
        }

        /// <summary>Its triangles, then its lines, and then its points. The span holds until the next call.</summary>
        public ReadOnlySpan<Primitive> ReadPrimitives() =>
            primitives.Read(Handle, (it, items, room, count) => Native.dw_drawing_primitives(it, (DwPrimitive*)items, room, count));

        /// <summary>Empties it, and keeps its memory.</summary>
        public void Clear() => Native.dw_drawing_clear(Handle).Check();

        /// <summary>Frees it.</summary>
        public void Dispose() => Handle.Dispose();
    }

    /// <summary>A point, a line or a triangle.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Primitive
    {
        private readonly DwPrimitive raw;

        /// <summary>What it stands for.</summary>
        public Tag Tag => raw.tag;

        /// <summary>1, 2 or 3.</summary>
        public int Corners => (int)raw.corners;

        /// <summary>The first corner.</summary>
        public Vector3 A => raw.a;

        /// <summary>The second corner.</summary>
        public Vector3 B => raw.b;

        /// <summary>The third corner.</summary>
        public Vector3 C => raw.c;

        /// <summary>Of a point. It is 0 for a marker that has no size.</summary>
        public float Radius => raw.radius;

        /// <summary>Of a cell, a polygon or a volume.</summary>
        public int Area => (int)raw.area;

        /// <summary>One that suits it over a game, as 0xRRGGBBAA in sRGB.</summary>
        public uint Colour => raw.colour;
    }
}
