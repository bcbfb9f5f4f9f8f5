// Detour's queries, and what the reports read from its mesh.

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "driver.h"

namespace {

// 0 unless a polygon is within reach. Detour itself asks that only of the polygon's bounds.
dtPolyRef snap(const Mesh& mesh, const float* point, const float* reach, float* snapped) {
    dtPolyRef polygon = 0;
    mesh.query->findNearestPoly(point, reach, &mesh.filter, &polygon, snapped);
    for (int axis = 0; polygon && axis < 3; ++axis)
        if (std::abs(snapped[axis] - point[axis]) > reach[axis]) return 0;
    return polygon;
}

using Islands = std::unordered_map<dtPolyRef, unsigned>;

void flood(const dtNavMesh& mesh, dtPolyRef seed, unsigned island, Islands& islands) {
    for (std::vector<dtPolyRef> open{seed}; !open.empty();) {
        const dtPolyRef at = open.back();
        open.pop_back();
        if (!islands.emplace(at, island).second) continue;
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        mesh.getTileAndPolyByRefUnsafe(at, &tile, &polygon);
        for (unsigned link = polygon->firstLink; link != DT_NULL_LINK;) {
            open.push_back(tile->links[link].ref);
            link = tile->links[link].next;
        }
    }
}

Triangle detail_triangle(const dtMeshTile& tile, int index, int nth, unsigned island) {
    const dtPoly& polygon = tile.polys[index];
    const dtPolyDetail& detail = tile.detailMeshes[index];
    Triangle triangle{{}, island};
    for (int corner = 0; corner < 3; ++corner) {
        const int vertex = tile.detailTris[4 * (detail.triBase + nth) + corner];
        rcVcopy(triangle.corners[corner],
                vertex < polygon.vertCount
                    ? tile.verts + 3 * polygon.verts[vertex]
                    : tile.detailVerts + 3 * (detail.vertBase + vertex - polygon.vertCount));
    }
    return triangle;
}

} // namespace

bool detour_open(Mesh* mesh, const float* area_costs, size_t area_count) {
    for (size_t area = 1; area < area_count; ++area)
        mesh->filter.setAreaCost(int(area), area_costs[area]);
    int polygons = 0;
    mesh->each_tile([&](const dtMeshTile& tile) { polygons += tile.header->polyCount; });
    // Ample and no more: every query clears a table that grows with the pool. A polygon gets a
    // node for each side of its tile by which it is entered.
    const int nodes = std::clamp(polygons * (mesh->input.tile_size ? 3 : 1), 256, 65535);
    mesh->corridor.resize(nodes);
    return dtStatusSucceed(mesh->query->init(mesh->detour.get(), nodes));
}

int detour_find(Mesh* mesh, const float* from, const float* to, const float* reach, float* corners,
                int room) {
    float start[3], goal[3];
    const dtPolyRef first = snap(*mesh, from, reach, start), last = snap(*mesh, to, reach, goal);
    if (!first || !last) return 0;
    dtPolyRef* corridor = mesh->corridor.data();
    int length = 0, count = 0;
    dtStatus status = mesh->query->findPath(first, last, start, goal, &mesh->filter, corridor,
                                            &length, int(mesh->corridor.size()));
    if (length > 0 && corridor[length - 1] == last)
        status |= mesh->query->findStraightPath(start, goal, corridor, length, corners, nullptr,
                                                nullptr, &count, room);
    return status & (DT_FAILURE | DT_OUT_OF_NODES | DT_BUFFER_TOO_SMALL) ? -1 : count;
}

bool detour_near_wall(const Mesh* mesh, const float* point, const float* reach, float distance) {
    float start[3], wall[3] = {}, normal[3], found = 0;
    if (const dtPolyRef polygon = snap(*mesh, point, reach, start))
        mesh->query->findDistanceToWall(polygon, start, 2 * distance, &mesh->filter, &found, wall,
                                        normal);
    return found < distance;
}

size_t detour_bytes(const Mesh* mesh) {
    size_t bytes = 0;
    mesh->each_tile([&](const dtMeshTile& tile) { bytes += tile.dataSize; });
    return bytes;
}

size_t detour_triangles(const Mesh* mesh, Triangle* triangles, size_t room) {
    Islands islands;
    unsigned island_count = 0;
    size_t count = 0;
    mesh->each_tile([&](const dtMeshTile& tile) {
        for (int index = 0; index < tile.header->polyCount; ++index) {
            const dtPolyRef polygon = mesh->detour->getPolyRefBase(&tile) | index;
            if (!islands.count(polygon)) flood(*mesh->detour, polygon, island_count++, islands);
            for (int nth = 0; nth < tile.detailMeshes[index].triCount; ++nth, ++count)
                if (count < room)
                    triangles[count] = detail_triangle(tile, index, nth, islands[polygon]);
        }
    });
    return count;
}
