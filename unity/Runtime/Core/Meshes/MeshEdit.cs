#nullable enable

namespace Droveway
{
    /// <summary>One change to a mesh.</summary>
    public struct MeshEdit
    {
        private DwMeshEdit raw;
        private Volume? volume;
        private Link? link;
        private byte[]? bytes;

        private MeshEdit(DwMeshEditKind kind, ulong id = 0, uint value = 0) : this() =>
            raw = new DwMeshEdit { kind = (uint)kind, id = id, value = value };

        /// <summary>Cuts a volume, grown by each body's radius, out of the floors, and gives an <c>ObstacleId</c>.</summary>
        public static MeshEdit AddObstacle(Volume volume) => new(DwMeshEditKind.AddObstacle) { volume = volume };

        /// <summary>Gives an obstacle a new volume.</summary>
        public static MeshEdit SetObstacle(ObstacleId id, Volume volume) =>
            new(DwMeshEditKind.SetObstacle, (ulong)id) { volume = volume };

        /// <summary>Removes an obstacle.</summary>
        public static MeshEdit RemoveObstacle(ObstacleId id) => new(DwMeshEditKind.RemoveObstacle, (ulong)id);

        /// <summary>Gives the floors in a volume an area, and gives a <c>AreaVolumeId</c>.</summary>
        public static MeshEdit AddAreaVolume(Volume volume, int area) =>
            new(DwMeshEditKind.AddAreaVolume, value: area.Natural("the area")) { volume = volume };

        /// <summary>Gives an area volume a new shape.</summary>
        public static MeshEdit SetAreaVolume(AreaVolumeId id, Volume volume) => new(DwMeshEditKind.SetAreaVolume, (ulong)id) { volume = volume };

        /// <summary>Removes an area volume.</summary>
        public static MeshEdit RemoveAreaVolume(AreaVolumeId id) => new(DwMeshEditKind.RemoveAreaVolume, (ulong)id);

        /// <summary>Adds a link, and gives a <c>LinkId</c>.</summary>
        public static MeshEdit AddLink(Link link) => new(DwMeshEditKind.AddLink) { link = link };

        /// <summary>Switches a link on or off.</summary>
        public static MeshEdit SetLinkEnabled(LinkId id, bool enabled) =>
            new(DwMeshEditKind.SetLinkEnabled, (ulong)id, enabled.Byte());

        /// <summary>Removes a link.</summary>
        public static MeshEdit RemoveLink(LinkId id) => new(DwMeshEditKind.RemoveLink, (ulong)id);

        /// <summary>Puts in a saved tile.</summary>
        public static MeshEdit LoadTile(byte[] bytes) => new(DwMeshEditKind.LoadTile) { bytes = bytes };

        /// <summary>Takes out a tile.</summary>
        public static MeshEdit UnloadTile(TilePosition tile) => new(DwMeshEditKind.UnloadTile) { raw = { tile = tile } };

        internal readonly unsafe DwMeshEdit Raw(Scratch scratch)
        {
            DwMeshEdit it = raw;
            it.struct_size = (uint)sizeof(DwMeshEdit);
            it.volume = volume.HasValue ? scratch.One(volume.Value.Raw(scratch)) : null;
            it.link = link.HasValue ? scratch.One(link.Value.Raw()) : null;
            it.bytes = scratch.Many<byte>(bytes);
            it.byte_count = (nuint)(bytes?.Length ?? 0);
            return it;
        }
    }
}
