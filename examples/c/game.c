// A short game through the C interface: a chase on a baked level, a walk on a grid, and birds that
// flee a hawk. It prints the hash of each part. docs/c.md says how to build it.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "droveway.h"

enum { STEPS = 640, PATROL_STEPS = 256, BIRDS = 100 };
static const float DT = 1.0f / 64;

static void check(DwStatus status) {
    if (status != DW_STATUS_OK) {
        fprintf(stderr, "error: %s\n", dw_error_message());
        exit(1);
    }
}

static void print_hashes(const char* name, const DwMap* map, const DwCrowd* crowd) {
    uint64_t of_map, of_crowd;
    check(dw_map_state_hash(map, &of_map));
    check(dw_crowd_state_hash(crowd, &of_crowd));
    printf("%s %016" PRIx64 "\n%s-crowd %016" PRIx64 "\n", name, of_map, name, of_crowd);
}

static void add_box(DwLevel* level, DwVec3 size, DwVec3 position) {
    DwObject box = {sizeof box, .kind = DW_OBJECT_KIND_CUBOID, .size = size, .position = position};
    check(dw_level_add(level, &box, NULL));
}

static DwId add_agent(DwCrowd* crowd, const DwMap* map, DwVec3 position, float speed) {
    DwAgentSettings settings = {.struct_size = sizeof settings};
    check(dw_agent_settings_default(&settings));
    settings.speed = speed;
    DwId agent;
    check(dw_crowd_add(crowd, map, position, &settings, &agent));
    return agent;
}

static DwMap* bake_yard(const DwThreads* threads) {
    DwLevel* level;
    check(dw_level_create(&level));
    add_box(level, (DwVec3){30, 1, 30}, (DwVec3){0, -0.5f, 0});
    add_box(level, (DwVec3){1, 3, 12}, (DwVec3){0, 1.5f, 0});
    add_box(level, (DwVec3){6, 2, 6}, (DwVec3){10, 1, -8});
    DwMap* mesh;
    check(dw_mesh_bake(level, NULL, NULL, threads, &mesh));
    dw_level_destroy(level);

    DwVolume cart = {sizeof cart, .kind = DW_VOLUME_KIND_CUBOID, .centre = {-6, 1, -4},
                     .size = {2, 2, 2}};
    DwLink ladder = {sizeof ladder, .from = {5.5f, 0, -8}, .to = {8, 2, -8}};
    DwMeshEdit edits[] = {
        {sizeof edits[0], .kind = DW_MESH_EDIT_KIND_ADD_OBSTACLE, .volume = &cart},
        {sizeof edits[0], .kind = DW_MESH_EDIT_KIND_ADD_LINK, .link = &ladder},
    };
    check(dw_mesh_apply(mesh, edits, 2, threads, NULL));
    return mesh;
}

static void chase_on_a_mesh(const DwThreads* threads) {
    DwMap* mesh = bake_yard(threads);
    DwCrowd* crowd;
    check(dw_crowd_create(mesh, NULL, &crowd));
    DwId player = add_agent(crowd, mesh, (DwVec3){-10, 0, -2}, 3.5f);
    DwId guard = add_agent(crowd, mesh, (DwVec3){4, 0, 10}, 5);
    DwVec3 posts[] = {{-4, 0, 10}, {10, 0, 8}};
    DwPatrol beat = {sizeof beat, .mode = DW_PATROL_MODE_LOOP, .points = posts, .point_count = 2};
    check(dw_agent_go_to(crowd, player, (DwVec3){11, 2, -9}));
    check(dw_agent_patrol(crowd, guard, &beat));

    for (int step = 0; step < STEPS; step++) {
        if (step == PATROL_STEPS) {
            check(dw_agent_chase(crowd, guard, player));
        }
        check(dw_crowd_step(crowd, mesh, DT, threads));

        DwPose poses[2]; // A game would draw these.
        DwEvent events[16];
        size_t count;
        check(dw_crowd_poses(crowd, poses, 2, NULL));
        check(dw_crowd_events(crowd, events, 16, &count));
        for (size_t index = 0; index < count; index++) {
            if (events[index].agent == player && events[index].kind == DW_EVENT_KIND_ARRIVED) {
                fprintf(stderr, "The player is on the roof, %.1f m up.\n", poses[0].position.y);
            }
        }
    }
    print_hashes("mesh", mesh, crowd);
    dw_crowd_destroy(crowd);
    dw_map_destroy(mesh);
}

static void walk_on_a_grid(void) {
    DwMap* grid;
    check(dw_grid_covering((DwVec2){0, 0}, (DwVec2){20, 12}, 0.5f, &grid));
    DwShape rock = {sizeof rock, .kind = DW_SHAPE_KIND_CIRCLE, .centre = {8, 6}, .radius = 2};
    DwGridEdit edit = {sizeof edit, .kind = DW_GRID_EDIT_KIND_ADD_OBSTACLE, .shape = &rock};
    check(dw_grid_apply(grid, &edit, 1, NULL, NULL));

    DwCrowd* crowd;
    check(dw_crowd_create(grid, NULL, &crowd));
    check(
        dw_agent_go_to(crowd, add_agent(crowd, grid, (DwVec3){1, 5, 0}, 1.5f), (DwVec3){18, 8, 0}));
    for (int step = 0; step < STEPS; step++) {
        check(dw_crowd_step(crowd, grid, DT, NULL));
    }
    print_hashes("grid", grid, crowd);
    dw_crowd_destroy(crowd);
    dw_map_destroy(grid);
}

static void flee_a_hawk(const DwThreads* threads) {
    DwFlockSettings settings = {.struct_size = sizeof settings};
    check(dw_flock_settings_default(&settings));
    settings.bounds = DW_FLOCK_BOUNDS_SPHERE;
    settings.bounds_centre = (DwVec3){0, 20, 0};
    settings.bounds_radius = 15;
    DwFlock* flock;
    check(dw_flock_create(&settings, &flock));

    DwVolume start = {sizeof start, .kind = DW_VOLUME_KIND_SPHERE, .centre = {0, 20, 0},
                      .radius = 8};
    DwCollider ball = {sizeof ball, .kind = DW_COLLIDER_KIND_SPHERE, .position = {5, 20, 0},
                       .radius = 2};
    DwBeacon hawk = {sizeof hawk, .is_predator = 1, .position = {-5, 22, 0}, .strength = 40,
                     .range = 8};
    check(dw_flock_spawn(flock, BIRDS, &start, NULL));
    check(dw_flock_add_obstacle(flock, &ball, NULL));
    check(dw_flock_add_beacon(flock, &hawk, NULL));

    for (int step = 0; step < STEPS; step++) {
        check(dw_flock_step(flock, DT, threads));
        DwVec3 positions[BIRDS]; // A game would draw these too.
        DwQuat rotations[BIRDS];
        check(dw_flock_positions(flock, positions, BIRDS, NULL));
        check(dw_flock_rotations(flock, rotations, BIRDS, NULL));
    }
    uint64_t hash;
    check(dw_flock_state_hash(flock, &hash));
    printf("flock %016" PRIx64 "\n", hash);
    dw_flock_destroy(flock);
}

int main(void) {
    DwThreads* threads;
    check(dw_threads_create(2, &threads));
    chase_on_a_mesh(threads);
    walk_on_a_grid();
    flee_a_hawk(threads);
    dw_threads_destroy(threads);
    return 0;
}
