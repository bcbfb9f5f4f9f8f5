#nullable enable
using System;
using System.Collections.Generic;

namespace Droveway
{
    /// <summary>What a bake collects from a level, and how finely it works.</summary>
    [Serializable]
    public sealed class BakeSettings
    {
        /// <summary>The mesh has floors for each. Queries and agents name one by its index.</summary>
        public List<Body> Bodies = new() { new Body() };

        /// <summary>The width of a voxel. 0 is a third of the smallest radius.</summary>
        public float CellSize;

        /// <summary>How closely heights are kept. 0 is half the cell size.</summary>
        public float CellHeight;

        /// <summary>The side of a tile, from 16 to 240 cells.</summary>
        public int TileSize = 128;

        /// <summary>Islands with less area are dropped.</summary>
        public float SmallestRegion = 2;

        /// <summary>Keep the floors that lie inside closed solids.</summary>
        public bool KeepInsideSolids;

        /// <summary>Bake only the objects on these layers: bit n stands for layer n.</summary>
        [NonSerialized] public int Layers = -1;

        /// <summary>Bake only what lies in this box.</summary>
        [NonSerialized] public Box? Volume;

        /// <summary>Bake only the objects with these names, and all under them. With none, it takes all.</summary>
        [NonSerialized] public List<string> Nodes = new();

        /// <summary>Volumes that give the floors inside them an area.</summary>
        [NonSerialized] public List<(Volume Volume, int Area)> AreaVolumes = new();

        internal BakeSettings Clone()
        {
            var copy = (BakeSettings)MemberwiseClone();
            (copy.Bodies, copy.Nodes, copy.AreaVolumes) = (Bodies.ConvertAll(it => it.Clone()), new(Nodes), new(AreaVolumes));
            return copy;
        }

        internal static unsafe DwBakeSettings* Raw(BakeSettings? settings, Scratch scratch)
        {
            BakeSettings it = settings ?? new BakeSettings();
            return scratch.One(new DwBakeSettings
            {
                struct_size = (uint)sizeof(DwBakeSettings),
                cell_size = it.CellSize,
                cell_height = it.CellHeight,
                tile_size = it.TileSize.Natural("the tile size"),
                smallest_region = it.SmallestRegion,
                layers = unchecked((uint)it.Layers),
                keep_inside_solids = it.KeepInsideSolids.Byte(),
                volume = it.Volume.HasValue ? scratch.One(it.Volume.Value) : null,
                bodies = scratch.Many<DwBody>(it.Bodies.ConvertAll(body => body.Raw(scratch)).ToArray()),
                body_count = (nuint)it.Bodies.Count,
                nodes = scratch.Texts(it.Nodes),
                node_count = (nuint)it.Nodes.Count,
                area_volumes = scratch.Many<DwVolume>(it.AreaVolumes.ConvertAll(area => area.Volume.Raw(scratch)).ToArray()),
                areas = scratch.Many<uint>(it.AreaVolumes.ConvertAll(area => area.Area.Natural("the area")).ToArray()),
                area_count = (nuint)it.AreaVolumes.Count,
            });
        }
    }
}
