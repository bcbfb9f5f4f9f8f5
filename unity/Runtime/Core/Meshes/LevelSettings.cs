#nullable enable

namespace Droveway
{
    /// <summary>How a model's coordinates become the world's.</summary>
    public sealed class LevelSettings
    {
        /// <summary>World units for each unit of a model, or each pixel of a height map.</summary>
        public float Scale = 1;

        /// <summary>How far white lies above black in a height map, before the scale.</summary>
        public float HeightRange = 10;

        /// <summary>In the model Z points up, so (x, y, z) becomes (x, z, -y).</summary>
        public bool ZUp;

        internal unsafe DwLevelSettings Raw() =>
            new() { struct_size = (uint)sizeof(DwLevelSettings), scale = Scale, height_range = HeightRange, z_up = ZUp.Byte() };
    }
}
