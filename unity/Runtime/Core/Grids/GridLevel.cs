#nullable enable
using System;
using System.Numerics;

namespace Droveway
{
    /// <summary>A 2D level that was read from a file: its grid, the costs of its terrain, and its named points.</summary>
    public sealed unsafe class GridLevel : IDisposable
    {
        private readonly GridLevelHandle handle;

        private GridLevel(IntPtr made) => handle = new GridLevelHandle(made);

        /// <summary>
        /// Reads a Tiled, LDtk, Moving AI, text, CSV or image file, by its extension, with the files that it refers to.
        /// </summary>
        public static GridLevel Load(string path, GridSettings? settings = null)
        {
            using Scratch scratch = Scratch.Open();
            DwGridSettings raw = (settings ?? new GridSettings()).Raw(scratch);
            IntPtr made;
            Native.dw_grid_level_load(scratch.Text(path), &raw, &made).Check();
            return new GridLevel(made);
        }

        /// <summary>The same from memory, for a level that refers to no other file. Only the extension of the name counts.</summary>
        public static GridLevel Parse(ReadOnlySpan<byte> bytes, string name, GridSettings? settings = null)
        {
            using Scratch scratch = Scratch.Open();
            DwGridSettings raw = (settings ?? new GridSettings()).Raw(scratch);
            IntPtr made;
            fixed (byte* first = bytes)
            {
                Native.dw_grid_level_parse(first, (nuint)bytes.Length, scratch.Text(name), &raw, &made).Check();
            }
            return new GridLevel(made);
        }

        /// <summary>Makes a grid of its walls and areas.</summary>
        public NavGrid ToGrid()
        {
            IntPtr made;
            Native.dw_grid_level_map(handle, &made).Check();
            return new NavGrid(new MapHandle(made));
        }

        /// <summary>The costs of its terrain, for queries and agents.</summary>
        public float[] AreaCosts() => Results.Array<GridLevelHandle, float>(handle, Native.dw_grid_level_area_costs);

        /// <summary>The names of its objects and entities.</summary>
        public string[] PointNames() => Results.Lines<GridLevelHandle>(handle, Native.dw_grid_level_point_names);

        /// <summary>The place of one of those.</summary>
        public Vector2 Point(string name)
        {
            using Scratch scratch = Scratch.Open();
            Vector2 point;
            Native.dw_grid_level_point(handle, scratch.Text(name), &point).Check();
            return point;
        }

        /// <summary>Frees it. Grids that were made of it stay.</summary>
        public void Dispose() => handle.Dispose();
    }
}
