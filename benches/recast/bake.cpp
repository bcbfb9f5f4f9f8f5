// Recast's stages, in the order and with the defaults of its demo.

#include <algorithm>
#include <cmath>

#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include "driver.h"

namespace {

// What a 32-bit polygon reference has left for the tile and the polygon.
constexpr unsigned REFERENCE_BITS = 22;

rcConfig configure(const Input& input) {
    rcConfig config{};
    config.cs = input.cell_size;
    config.ch = input.cell_height;
    config.walkableSlopeAngle = input.slope;
    config.walkableHeight = int(std::ceil(input.height / config.ch));
    config.walkableClimb = int(std::floor(input.climb / config.ch));
    config.walkableRadius = int(std::ceil(input.radius / config.cs));
    config.maxEdgeLen = int(12 / config.cs);
    config.maxSimplificationError = 1.3f;
    config.minRegionArea = 8 * 8;
    config.mergeRegionArea = 20 * 20;
    config.maxVertsPerPoly = 6;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = config.ch;
    config.tileSize = input.tile_size;
    config.borderSize = input.tile_size ? config.walkableRadius + 3 : 0;
    rcCalcBounds(input.vertices, input.vertex_count, config.bmin, config.bmax);
    for (int axis = 0; axis < 3; ++axis)
        config.bmin[axis] -= input.shift[axis] * (axis == 1 ? config.ch : config.cs);
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    return config;
}

// Visits the tiles within `margin` of a box.
template <class Visit>
void tiles_near(const Mesh& mesh, const float* low, const float* high, float margin, Visit visit) {
    const rcConfig& config = mesh.config;
    if (!config.tileSize) return visit(0, 0);
    const float per_unit = 1 / (float(config.tileSize) * config.cs);
    auto tile = [&](float at, int axis, int count) {
        return std::clamp(int((at - config.bmin[axis]) * per_unit), 0, count - 1);
    };
    const int last_x = tile(high[0] + margin, 0, mesh.columns);
    const int last_z = tile(high[2] + margin, 2, mesh.rows);
    for (int z = tile(low[2] - margin, 2, mesh.rows); z <= last_z; ++z)
        for (int x = tile(low[0] - margin, 0, mesh.columns); x <= last_x; ++x) visit(x, z);
}

// One pass does the job of the demo's tree of chunks, and gives each tile fewer triangles.
void fill_bins(rcContext& context, Mesh& mesh) {
    const Input& input = mesh.input;
    std::vector<unsigned char> areas(input.triangle_count, RC_NULL_AREA);
    rcMarkWalkableTriangles(&context, input.slope, input.vertices, input.vertex_count,
                            input.triangles, input.triangle_count, areas.data());
    mesh.bins.resize(mesh.columns * mesh.rows);
    if (!input.tile_size) {
        mesh.bins[0].triangles.assign(input.triangles, input.triangles + 3 * input.triangle_count);
        mesh.bins[0].areas = std::move(areas);
        return;
    }
    const float border = float(mesh.config.borderSize) * mesh.config.cs;
    for (int i = 0; i < input.triangle_count; ++i) {
        const int* corners = input.triangles + 3 * i;
        float low[3], high[3];
        rcVcopy(low, input.vertices + 3 * corners[0]);
        rcVcopy(high, low);
        for (int corner : {corners[1], corners[2]}) {
            rcVmin(low, input.vertices + 3 * corner);
            rcVmax(high, input.vertices + 3 * corner);
        }
        tiles_near(mesh, low, high, border, [&](int x, int z) {
            Bin& bin = mesh.bins[z * mesh.columns + x];
            bin.triangles.insert(bin.triangles.end(), corners, corners + 3);
            bin.areas.push_back(areas[i]);
        });
    }
}

rcConfig configure_tile(rcConfig config, int x, int z) {
    if (!config.tileSize) return config;
    config.width = config.height = config.tileSize + 2 * config.borderSize;
    for (auto [axis, tile] : {std::pair{0, x}, std::pair{2, z}}) {
        config.bmin[axis] += float(tile * config.tileSize - config.borderSize) * config.cs;
        config.bmax[axis] = config.bmin[axis] + float(config.width) * config.cs;
    }
    return config;
}

bool find_floors(rcContext& context, const rcConfig& config, const Input& input, const Bin& bin,
                 rcCompactHeightfield& floors) {
    rcHeightfield solid;
    if (!rcCreateHeightfield(&context, solid, config.width, config.height, config.bmin, config.bmax,
                             config.cs, config.ch) ||
        !rcRasterizeTriangles(&context, input.vertices, input.vertex_count, bin.triangles.data(),
                              bin.areas.data(), int(bin.areas.size()), solid, config.walkableClimb))
        return false;
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, solid);
    rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, solid);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, solid);
    return rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, solid,
                                     floors);
}

void paint(rcContext& context, const Mark& mark, float bottom, int area,
           rcCompactHeightfield& floors) {
    const float base[3] = {mark.centre[0], bottom, mark.centre[2]};
    const auto id = static_cast<unsigned char>(area);
    if (mark.radius > 0)
        rcMarkCylinderArea(&context, base, mark.radius, mark.top - bottom, id, floors);
    else
        rcMarkConvexPolyArea(&context, mark.corners[0], 4, bottom, mark.top, id, floors);
}

// Obstacles come before the erosion, which grows them by the body's radius. They also take the
// floors from which a body's head would reach them.
bool erode(rcContext& context, const Mesh& mesh, rcCompactHeightfield& floors) {
    for (const Mark& mark : mesh.marks)
        if (mark.area < 0)
            paint(context, mark, mark.bottom - mesh.input.height, RC_NULL_AREA, floors);
    if (!rcErodeWalkableArea(&context, mesh.config.walkableRadius, floors)) return false;
    for (const Mark& mark : mesh.marks)
        if (mark.area > 0) paint(context, mark, mark.bottom, mark.area, floors);
    return true;
}

bool add_tile(Mesh& mesh, int x, int z, rcPolyMesh& polygons, const rcPolyMeshDetail& detail) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams tile{};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyAreas = polygons.areas;
    tile.polyFlags = polygons.flags;
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.detailMeshes = detail.meshes;
    tile.detailVerts = detail.verts;
    tile.detailVertsCount = detail.nverts;
    tile.detailTris = detail.tris;
    tile.detailTriCount = detail.ntris;
    tile.walkableHeight = mesh.input.height;
    tile.walkableRadius = mesh.input.radius;
    tile.walkableClimb = mesh.input.climb;
    tile.tileX = x;
    tile.tileY = z;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    tile.cs = mesh.config.cs;
    tile.ch = mesh.config.ch;
    tile.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    if (polygons.npolys > mesh.detour->getParams()->maxPolys ||
        !dtCreateNavMeshData(&tile, &data, &size))
        return false;
    if (dtStatusSucceed(mesh.detour->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)))
        return true;
    dtFree(data);
    return false;
}

bool bake_tile(rcContext& context, Mesh& mesh, int x, int z) {
    const Bin& bin = mesh.bins[z * mesh.columns + x];
    if (bin.areas.empty()) return true;
    const rcConfig config = configure_tile(mesh.config, x, z);
    rcCompactHeightfield floors;
    rcContourSet contours;
    if (!find_floors(context, config, mesh.input, bin, floors) || !erode(context, mesh, floors) ||
        !rcBuildDistanceField(&context, floors) ||
        !rcBuildRegions(&context, floors, config.borderSize, config.minRegionArea,
                        config.mergeRegionArea) ||
        !rcBuildContours(&context, floors, config.maxSimplificationError, config.maxEdgeLen,
                         contours))
        return false;
    if (contours.nconts == 0) return true;

    rcPolyMesh polygons;
    Owned<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
    return rcBuildPolyMesh(&context, contours, config.maxVertsPerPoly, polygons) &&
           rcBuildPolyMeshDetail(&context, polygons, floors, config.detailSampleDist,
                                 config.detailSampleMaxError, *detail) &&
           (polygons.npolys == 0 || add_tile(mesh, x, z, polygons, *detail));
}

bool lay_out(Mesh& mesh) {
    const rcConfig& config = mesh.config;
    const int side = config.tileSize ? config.tileSize : std::max(config.width, config.height);
    mesh.columns = (config.width + side - 1) / side;
    mesh.rows = (config.height + side - 1) / side;
    const unsigned tile_bits = dtIlog2(dtNextPow2(mesh.columns * mesh.rows));
    // A solo heightfield counts its spans in 24 bits, and overflows without a word.
    if (tile_bits >= REFERENCE_BITS || side >= 1 << 12) return false;

    dtNavMeshParams layout{};
    rcVcopy(layout.orig, config.bmin);
    layout.tileWidth = layout.tileHeight = float(side) * config.cs;
    layout.maxTiles = 1 << tile_bits;
    layout.maxPolys = 1 << (REFERENCE_BITS - tile_bits);
    return dtStatusSucceed(mesh.detour->init(&layout));
}

} // namespace

Mesh* recast_bake(const Input* input, const Mark* marks, size_t mark_count) {
    rcContext context(false);
    auto mesh = std::make_unique<Mesh>();
    mesh->input = *input;
    mesh->config = configure(*input);
    mesh->marks.assign(marks, marks + mark_count);
    if (!lay_out(*mesh)) return nullptr;
    fill_bins(context, *mesh);
    for (int z = 0; z < mesh->rows; ++z)
        for (int x = 0; x < mesh->columns; ++x)
            if (!bake_tile(context, *mesh, x, z)) return nullptr;
    return mesh.release();
}

void recast_free(Mesh* mesh) { delete mesh; }

bool recast_rebake(Mesh* mesh, const Mark* obstacle, bool present) {
    float low[3], high[3];
    rcCalcBounds(obstacle->corners[0], 4, low, high);
    rcContext context(false);
    bool baked = true;
    if (present) mesh->marks.push_back(*obstacle);
    tiles_near(*mesh, low, high, mesh->input.radius, [&](int x, int z) {
        mesh->detour->removeTile(mesh->detour->getTileRefAt(x, z, 0), nullptr, nullptr);
        baked &= bake_tile(context, *mesh, x, z);
    });
    if (present) mesh->marks.pop_back();
    return baked;
}
