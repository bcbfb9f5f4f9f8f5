#nullable enable
using System;
using System.Numerics;

namespace Droveway
{
    /// <summary>The objects of a 3D level, which a mesh is baked from. Y is up.</summary>
    public sealed unsafe class Level : IDisposable
    {
        internal readonly LevelHandle Handle;

        /// <summary>Makes one with no objects.</summary>
        public Level()
        {
            IntPtr made;
            Native.dw_level_create(&made).Check();
            Handle = new LevelHandle(made);
        }

        private Level(IntPtr made) => Handle = new LevelHandle(made);

        /// <summary>Reads an OBJ or glTF model, or an image as a height map, by its extension.</summary>
        public static Level Load(string path, LevelSettings? settings = null)
        {
            using Scratch scratch = Scratch.Open();
            DwLevelSettings raw = (settings ?? new LevelSettings()).Raw();
            IntPtr made;
            Native.dw_level_load(scratch.Text(path), &raw, &made).Check();
            return new Level(made);
        }

        /// <summary>The same from memory, for a model that refers to no other file. Only the extension of the name counts.</summary>
        public static Level Parse(ReadOnlySpan<byte> bytes, string name, LevelSettings? settings = null)
        {
            using Scratch scratch = Scratch.Open();
            DwLevelSettings raw = (settings ?? new LevelSettings()).Raw();
            IntPtr made;
            fixed (byte* first = bytes)
            {
                Native.dw_level_parse(first, (nuint)bytes.Length, scratch.Text(name), &raw, &made).Check();
            }
            return new Level(made);
        }

        /// <summary>Adds a copy of an object.</summary>
        public ObjectId Add(LevelObject part)
        {
            using Scratch scratch = Scratch.Open();
            DwObject raw = part.Raw(scratch);
            ulong id;
            Native.dw_level_add(Handle, &raw, &id).Check();
            return (ObjectId)id;
        }

        /// <summary>Removes an object, and all under it.</summary>
        public void Remove(ObjectId id) => Native.dw_level_remove(Handle, (ulong)id).Check();

        /// <summary>Puts an object, and all under it, on a layer.</summary>
        public void SetLayer(ObjectId id, int layer) =>
            Native.dw_level_set_layer(Handle, (ulong)id, layer.Natural("the layer")).Check();

        /// <summary>Gives an area to an object and all under it. Null makes them unwalkable.</summary>
        public void SetArea(ObjectId id, int? area) =>
            Native.dw_level_set_area(Handle, (ulong)id, (int?)area?.Natural("the area") ?? -1).Check();

        /// <summary>The first object that has a name.</summary>
        public ObjectId Find(string name)
        {
            using Scratch scratch = Scratch.Open();
            ulong id;
            Native.dw_level_find(Handle, scratch.Text(name), &id).Check();
            return (ObjectId)id;
        }

        /// <summary>The middle of the bottom of an object's bounds, or its origin if it has no triangles.</summary>
        public Vector3 Position(ObjectId id)
        {
            Vector3 position;
            Native.dw_level_position(Handle, (ulong)id, &position).Check();
            return position;
        }

        /// <summary>Frees it. Meshes that were baked from it stay.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
