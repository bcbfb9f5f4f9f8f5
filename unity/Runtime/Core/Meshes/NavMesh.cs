#nullable enable
using System;
using System.Numerics;

namespace Droveway
{
    /// <summary>The floors of a 3D level, as polygons. Y is up.</summary>
    public sealed unsafe class NavMesh : Map
    {
        private NavMesh(MapHandle handle) : base(handle) { }

        /// <summary>The side of its tiles.</summary>
        public float TileWidth => Info.tile_width;

        /// <summary>How many bodies it was baked for.</summary>
        public int BodyCount => (int)Info.bodies;

        /// <summary>Bakes a level. Any thread may do that.</summary>
        public static NavMesh Bake(
            Level level, BakeSettings? settings = null, Threads? threads = null, BakeProgress? progress = null)
        {
            using Scratch scratch = Scratch.Open();
            IntPtr made;
            BakeProgressHandle watcher = progress?.Handle ?? BakeProgressHandle.None;
            Native.dw_mesh_bake(level.Handle, BakeSettings.Raw(settings, scratch), watcher, Threads.Of(threads), &made).Check();
            return new NavMesh(new MapHandle(made));
        }

        /// <summary>A mesh with no tiles, into which those baked with these settings can be loaded.</summary>
        public static NavMesh Empty(BakeSettings? settings = null)
        {
            using Scratch scratch = Scratch.Open();
            IntPtr made;
            Native.dw_mesh_empty(BakeSettings.Raw(settings, scratch), &made).Check();
            return new NavMesh(new MapHandle(made));
        }

        /// <summary>Reads a saved mesh.</summary>
        public static NavMesh FromBytes(ReadOnlySpan<byte> bytes, Threads? threads = null) =>
            new(Read(bytes, DwMapKind.Mesh, threads));

        /// <summary>Makes a copy, which shares its tiles.</summary>
        public NavMesh Clone() => new(Copy());

        /// <summary>Bakes again the tiles that a change of the level within a box can affect.</summary>
        public void Rebake(Level level, BakeSettings? settings, Box changed, Threads? threads = null)
        {
            using Scratch scratch = Scratch.Open();
            Native.dw_mesh_rebake(Handle, level.Handle, BakeSettings.Raw(settings, scratch), changed, Threads.Of(threads)).Check();
        }

        /// <summary>What looks wrong with its bake, as sentences.</summary>
        public string[] Warnings(Level level, BakeSettings? settings = null)
        {
            using Scratch scratch = Scratch.Open();
            DwBakeSettings* raw = BakeSettings.Raw(settings, scratch);
            return Results.Lines(Handle, (it, text, room, count) => Native.dw_mesh_warnings(it, level.Handle, raw, text, room, count));
        }

        /// <summary>The index of the body that has a name.</summary>
        public int FindBody(string name)
        {
            using Scratch scratch = Scratch.Open();
            uint body;
            Native.dw_mesh_find_body(Handle, scratch.Text(name), &body).Check();
            return (int)body;
        }

        /// <summary>Where a point snaps to: the floor beneath it, or else the nearest point. Null if that is out of reach.</summary>
        public Vector3? Nearest(Vector3 point, PathOptions? options = null)
        {
            DwPathOptions raw = PathOptions.Raw(options);
            DwHit hit = MeshHit.Blank;
            Native.dw_mesh_nearest(Handle, point, &raw, &hit).Check();
            return MeshHit.Of(hit)?.Point;
        }

        /// <summary>
        /// Walks straight toward a point until a wall, a drop or a masked area is in the way. Null if it starts off the mesh.
        /// </summary>
        public MeshHit? Ray(Vector3 from, Vector3 to, PathOptions? options = null)
        {
            DwPathOptions raw = PathOptions.Raw(options);
            DwHit hit = MeshHit.Blank;
            Native.dw_mesh_ray(Handle, from, to, &raw, &hit).Check();
            return MeshHit.Of(hit);
        }

        /// <summary>The tiles that are loaded.</summary>
        public TilePosition[] Tiles() => Results.Array<MapHandle, TilePosition>(Handle, Native.dw_mesh_tiles);

        /// <summary>One of them as it was baked, as the content of a <c>.droveway</c> file.</summary>
        public byte[] TileToBytes(TilePosition tile) =>
            Results.Array<MapHandle, byte>(Handle, (it, bytes, room, count) =>
                Native.dw_mesh_tile_to_bytes(it, tile, bytes, room, count));

        /// <summary>Cuts a volume, grown by each body's radius, out of the floors.</summary>
        public ObstacleId AddObstacle(Volume volume) => (ObstacleId)ApplyOne(MeshEdit.AddObstacle(volume));

        /// <summary>Gives the floors in a volume an area.</summary>
        public AreaVolumeId AddAreaVolume(Volume volume, int area) => (AreaVolumeId)ApplyOne(MeshEdit.AddAreaVolume(volume, area));

        /// <summary>Adds a link.</summary>
        public LinkId AddLink(Link link) => (LinkId)ApplyOne(MeshEdit.AddLink(link));

        /// <summary>Makes one edit.</summary>
        public void Apply(MeshEdit edit) => ApplyOne(edit);

        /// <summary>
        /// Makes all the edits in order, or none, and rebuilds each tile once. <c>added</c>, unless it is empty, has a place for the
        /// id that each gives. Cast that to its type.
        /// </summary>
        public void Apply(ReadOnlySpan<MeshEdit> edits, Span<ulong> added = default, Threads? threads = null)
        {
            Conversions.CheckRoom(added.Length, edits.Length);
            using Scratch scratch = Scratch.Open();
            DwMeshEdit* raw = scratch.Room<DwMeshEdit>(edits.Length);
            for (int index = 0; index < edits.Length; index++)
            {
                raw[index] = edits[index].Raw(scratch);
            }
            fixed (ulong* ids = added)
            {
                Native.dw_mesh_apply(Handle, raw, (nuint)edits.Length, Threads.Of(threads), ids).Check();
            }
        }

        private ulong ApplyOne(MeshEdit edit)
        {
            using Scratch scratch = Scratch.Open();
            ulong id;
            Native.dw_mesh_apply(Handle, scratch.One(edit.Raw(scratch)), 1, ThreadsHandle.None, &id).Check();
            return id;
        }
    }
}
