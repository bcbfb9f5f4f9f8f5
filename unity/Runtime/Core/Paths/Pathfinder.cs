#nullable enable
using System;
using System.Numerics;

namespace Droveway
{
    /// <summary>
    /// The memory that searches need, and the last path found. Keep one for each thread; it serves any map. Points on a grid
    /// have a Z of 0. A span holds until the call that gave it is made again.
    /// </summary>
    public sealed unsafe class Pathfinder : IDisposable
    {
        internal readonly PathfinderHandle Handle;
        private readonly Results<Vector3> points = new();
        private readonly Results<Cell> cells = new();
        private readonly Results<PathLink> links = new();

        /// <summary>Makes one.</summary>
        public Pathfinder()
        {
            IntPtr made;
            Native.dw_pathfinder_create(&made).Check();
            Handle = new PathfinderHandle(made);
        }

        /// <summary>Finds a cheapest path. That there is none is a status, not an exception.</summary>
        public PathInfo Find(Map map, Vector3 start, Vector3 goal, PathOptions? options = null)
        {
            DwPathOptions raw = PathOptions.Raw(options);
            var info = new DwPathInfo { struct_size = (uint)sizeof(DwPathInfo) };
            Native.dw_pathfinder_find(Handle, map.Handle, start, goal, &raw, &info).Check();
            return new PathInfo(info);
        }

        /// <summary>The same, to whichever goal is the cheapest to reach. <c>nearest</c> gets its index, or -1.</summary>
        public PathInfo FindNearest(
            NavGrid grid, Vector2 start, ReadOnlySpan<Vector2> goals, out int nearest, PathOptions? options = null)
        {
            DwPathOptions raw = PathOptions.Raw(options);
            var info = new DwPathInfo { struct_size = (uint)sizeof(DwPathInfo) };
            long index;
            fixed (Vector2* first = goals)
            {
                Native.dw_grid_find_nearest(Handle, grid.Handle, start, first, (nuint)goals.Length, &raw, &info, &index).Check();
            }
            nearest = (int)index;
            return new PathInfo(info);
        }

        /// <summary>The last path's start, every turn, and its end.</summary>
        public ReadOnlySpan<Vector3> ReadPoints() =>
            points.Read(Handle, (it, items, room, count) => Native.dw_pathfinder_points(it, items, room, count));

        /// <summary>Every cell that the last path runs through. One on a mesh has none.</summary>
        public ReadOnlySpan<Cell> ReadCells() =>
            cells.Read(Handle, (it, items, room, count) => Native.dw_pathfinder_cells(it, items, room, count));

        /// <summary>The links that the last path takes. One on a grid has none.</summary>
        public ReadOnlySpan<PathLink> ReadLinks() =>
            links.Read(Handle, (it, items, room, count) => Native.dw_pathfinder_links(it, (DwPathLink*)items, room, count));

        /// <summary>Draws the last path, over the map that it was found on.</summary>
        public void Draw(Map map, Drawing drawing) => Native.dw_pathfinder_draw(Handle, map.Handle, drawing.Handle).Check();

        /// <summary>Whether a complete path leads from one point to another.</summary>
        public bool Connected(Map map, Vector3 start, Vector3 goal, PathOptions? options = null)
        {
            DwPathOptions raw = PathOptions.Raw(options);
            byte connected;
            Native.dw_pathfinder_connected(Handle, map.Handle, start, goal, &raw, &connected).Check();
            return connected != 0;
        }

        /// <summary>The nearest point at which the floor ends, or null if the point is off the mesh.</summary>
        public MeshHit? NearestWall(NavMesh mesh, Vector3 point, PathOptions? options = null)
        {
            DwPathOptions raw = PathOptions.Raw(options);
            DwHit hit = MeshHit.Blank;
            Native.dw_mesh_nearest_wall(Handle, mesh.Handle, point, &raw, &hit).Check();
            return MeshHit.Of(hit);
        }

        /// <summary>
        /// A point that can be reached from the centre and is within the radius, or null. Equal seeds give equal points.
        /// </summary>
        public Vector3? RandomPoint(NavMesh mesh, Vector3 centre, float radius, ulong seed, PathOptions? options = null)
        {
            DwPathOptions raw = PathOptions.Raw(options);
            DwHit hit = MeshHit.Blank;
            Native.dw_mesh_random_point(Handle, mesh.Handle, centre, radius, seed, &raw, &hit).Check();
            return MeshHit.Of(hit)?.Point;
        }

        /// <summary>
        /// Fills a field with the ways to the nearest of some goals. It does no search if the field holds them already.
        /// </summary>
        public void FlowField(NavGrid grid, ReadOnlySpan<Vector2> goals, FlowField field, PathOptions? options = null)
        {
            DwPathOptions raw = PathOptions.Raw(options);
            fixed (Vector2* first = goals)
            {
                Native.dw_grid_flow_field(Handle, grid.Handle, first, (nuint)goals.Length, &raw, field.Handle).Check();
            }
        }

        /// <summary>Fills a field with the cells that can be reached for no more than a budget.</summary>
        public void WithinBudget(NavGrid grid, Vector2 start, float budget, FlowField field, PathOptions? options = null)
        {
            DwPathOptions raw = PathOptions.Raw(options);
            Native.dw_grid_within_budget(Handle, grid.Handle, start, budget, &raw, field.Handle).Check();
        }

        /// <summary>Frees it.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
