#nullable enable
using System;

namespace Droveway
{
    /// <summary>A <c>NavGrid</c> or a <c>NavMesh</c>. Many threads may search one at once.</summary>
    public abstract unsafe class Map : IDisposable
    {
        internal readonly MapHandle Handle;

        private protected Map(MapHandle handle) => Handle = handle;

        /// <summary>The box around all its cells or polygons.</summary>
        public Box Bounds => Info.bounds;

        /// <summary>The width of a grid's cells, or of the voxels that a mesh was baked with.</summary>
        public float CellSize => Info.cell_size;

        private protected DwMapInfo Info => InfoOf(Handle);

        /// <summary>A hash of all that can change a result, for checking that two copies of a game agree.</summary>
        public ulong StateHash()
        {
            ulong hash;
            Native.dw_map_state_hash(Handle, &hash).Check();
            return hash;
        }

        /// <summary>
        /// Builds tables that speed up searches until the next edit. On a grid they suit queries with these options.
        /// </summary>
        public void Prepare(PathOptions? options = null, Threads? threads = null)
        {
            DwPathOptions raw = PathOptions.Raw(options);
            Native.dw_map_prepare(Handle, &raw, Threads.Of(threads)).Check();
        }

        /// <summary>Draws a grid, or what a mesh has for the body with this index.</summary>
        public void Draw(Drawing drawing, int body = 0) =>
            Native.dw_map_draw(Handle, body.Natural("the body"), drawing.Handle).Check();

        /// <summary>The content of a <c>.droveway</c> file.</summary>
        public byte[] ToBytes() => Results.Array<MapHandle, byte>(Handle, Native.dw_map_to_bytes);

        /// <summary>Makes it equal to another of its kind, in its own memory: a rewind.</summary>
        public void CopyFrom(Map source) => Native.dw_map_clone_from(Handle, source.Handle).Check();

        /// <summary>Frees it.</summary>
        public void Dispose()
        {
            Handle.Dispose();
            GC.SuppressFinalize(this);
        }

        private protected MapHandle Copy()
        {
            IntPtr made;
            Native.dw_map_clone(Handle, &made).Check();
            return new MapHandle(made);
        }

        private protected static MapHandle Read(ReadOnlySpan<byte> bytes, DwMapKind kind, Threads? threads)
        {
            IntPtr made;
            fixed (byte* first = bytes)
            {
                Native.dw_map_from_bytes(first, (nuint)bytes.Length, Threads.Of(threads), &made).Check();
            }
            var handle = new MapHandle(made);
            if (InfoOf(handle).kind == kind)
            {
                return handle;
            }
            handle.Dispose();
            throw new DrovewayException(
                Status.Unreadable, kind == DwMapKind.Grid ? "the bytes hold a mesh, not a grid" : "the bytes hold a grid, not a mesh");
        }

        private static DwMapInfo InfoOf(MapHandle handle)
        {
            var info = new DwMapInfo { struct_size = (uint)sizeof(DwMapInfo) };
            Native.dw_map_info(handle, &info).Check();
            return info;
        }
    }
}
