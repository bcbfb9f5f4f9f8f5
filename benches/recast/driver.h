// Recast and Detour behind a C interface. The Rust that calls it repeats the plain structs.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

// The arrays must outlive the mesh, which bakes tiles again from them.
struct Input {
    const float* vertices;
    const int* triangles;
    int vertex_count, triangle_count;
    float cell_size, cell_height, radius, height, climb, slope;
    int tile_size;  // Cells a side; 0 for a solo mesh.
    float shift[3]; // How far the voxels' origin lies below the level's bounds, in cells.
};

// A prism over four corners or, if the radius is above 0, the upright cylinder within them.
struct Mark {
    float corners[4][3];
    float centre[3];
    float radius, bottom, top;
    int area; // Negative for an obstacle.
};

struct Triangle {
    float corners[3][3];
    unsigned island;
};

template <class T> using Owned = std::unique_ptr<T, void (*)(T*)>;

// The triangles that may reach a tile or its border.
struct Bin {
    std::vector<int> triangles;
    std::vector<unsigned char> areas;
};

struct Mesh {
    Input input;
    rcConfig config; // With the bounds of the whole level.
    int columns, rows;
    std::vector<Bin> bins;
    std::vector<Mark> marks;
    Owned<dtNavMesh> detour{dtAllocNavMesh(), dtFreeNavMesh};

    Owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor;

    template <class Visit> void each_tile(Visit visit) const {
        const dtNavMesh& mesh = *detour;
        for (int i = 0; i < mesh.getMaxTiles(); ++i)
            if (mesh.getTile(i)->header) visit(*mesh.getTile(i));
    }
};

// What all the agents of a crowd have in common.
struct Gait {
    float radius, height, speed, acceleration;
    int quality; // Of the avoidance: one of the demo's four, from 0 for its lowest.
};

struct Sighting {
    float position[3];
    float speed;
    bool has_path; // The whole of it, and not just the start that is followed meanwhile.
};

class dtCrowd;

extern "C" {
// Null if Recast fails, or the level has too many tiles or polygons for Detour's references.
Mesh* recast_bake(const Input* input, const Mark* marks, size_t mark_count);
void recast_free(Mesh* mesh);
// Bakes the tiles that the obstacle touches again, with it or without it.
bool recast_rebake(Mesh* mesh, const Mark* obstacle, bool present);

// Makes room for queries, which must not come before it.
bool detour_open(Mesh* mesh, const float* area_costs, size_t area_count);
// The number of corners written; 0 if there is no whole path, and -1 if a buffer ran out.
int detour_find(Mesh* mesh, const float* from, const float* to, const float* reach, float* corners,
                int room);
bool detour_near_wall(const Mesh* mesh, const float* point, const float* reach, float distance);
size_t detour_bytes(const Mesh* mesh);
// Writes as many detail triangles as there is room for, and returns the number of all.
size_t detour_triangles(const Mesh* mesh, Triangle* triangles, size_t room);

// Agents at rest. Null if they are too many, or one is off the mesh, which must outlive them.
dtCrowd* crowd_new(Mesh* mesh, const Gait* gait, const float* starts, int count);
void crowd_free(dtCrowd* crowd);
// Takes a goal for each agent. False if one is not on the mesh.
bool crowd_order(dtCrowd* crowd, const float* goals, const float* reach);
void crowd_step(dtCrowd* crowd, float dt);
// Writes a sighting for each agent.
void crowd_look(dtCrowd* crowd, Sighting* sightings);
}
