#nullable enable

namespace Droveway
{
    /// <summary>Which tile of a mesh is meant. It starts at X and Z times the tile width.</summary>
    public readonly struct TilePosition
    {
        /// <summary>Its place along X.</summary>
        public readonly int X;

        /// <summary>Its place along Z.</summary>
        public readonly int Z;

        /// <summary>The tile at a place.</summary>
        public TilePosition(int x, int z) => (X, Z) = (x, z);
    }
}
