#nullable enable
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Droveway
{
    /// <summary>
    /// How a 2D level becomes a grid. A name is a character of a text map, a field of a table, a colour of an image, or a
    /// layer, class or entity of Tiled or LDtk.
    /// </summary>
    public sealed class GridSettings
    {
        /// <summary>Make Y run up, from the level's bottom left corner.</summary>
        public bool YUp;

        /// <summary>Where its top left corner lies, or that one.</summary>
        public Vector2 Origin;

        /// <summary>0 is a tile of Tiled or LDtk, or else 1.</summary>
        public float CellSize;

        /// <summary>The pixels of Tiled or LDtk in a world unit. With 0 a unit is a tile.</summary>
        public float PixelsPerUnit;

        /// <summary>Which level of an LDtk project. Null is the first.</summary>
        public string? Level;

        /// <summary>The names of what blocks.</summary>
        public List<string> Block = new();

        /// <summary>The names of what is open whatever lies under it.</summary>
        public List<string> Open = new();

        /// <summary>The names of terrain, with what a unit of length costs in each. The first becomes area 1.</summary>
        public List<(string Name, float Cost)> Costs = new();

        /// <summary>The property or field that holds a cost.</summary>
        public string? CostProperty;

        internal unsafe DwGridSettings Raw(Scratch scratch) => new()
        {
            struct_size = (uint)sizeof(DwGridSettings),
            y_up = YUp.Byte(),
            origin = Origin,
            cell_size = CellSize,
            pixels_per_unit = PixelsPerUnit,
            level = scratch.Text(Level),
            block = scratch.Texts(Block),
            block_count = (nuint)Block.Count,
            open = scratch.Texts(Open),
            open_count = (nuint)Open.Count,
            cost_names = scratch.Texts(Costs.ConvertAll(it => it.Name)),
            costs = scratch.Many<float>(Costs.Select(it => it.Cost).ToArray()),
            cost_count = (nuint)Costs.Count,
            cost_property = scratch.Text(CostProperty),
        };
    }
}
