// A caller's mistakes give a status. Buffers and structs lie on the heap at their exact sizes, so
// that Valgrind sees any byte that is read or written beyond them. The C# tests give null pointers
// to every function.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "droveway.h"

static int failures;

static void expect(int holds, const char* claim, int line) {
    if (!holds) {
        fprintf(stderr, "misuse.c:%d: not true: %s\n  The last error was: %s\n", line, claim,
                dw_error_message());
        failures++;
    }
}

#define EXPECT(claim) expect(claim, #claim, __LINE__)
#define WORKS(call) EXPECT((call) == DW_STATUS_OK)
#define REFUSED(call, status, words)                                                               \
    EXPECT((call) == DW_STATUS_##status && strstr(dw_error_message(), words))

static const DwVec3 HERE = {1, 1, 0};

static void null_pointers(DwMap* grid, DwCrowd* crowd) {
    REFUSED(dw_crowd_step(NULL, grid, 0.1f, NULL), NULL_POINTER, "`crowd`");
    REFUSED(dw_crowd_step(crowd, NULL, 0.1f, NULL), NULL_POINTER, "`map`");
    REFUSED(dw_crowd_create(grid, NULL, NULL), NULL_POINTER, "`crowd`");
    REFUSED(dw_crowd_poses(crowd, NULL, 5, NULL), NULL_POINTER, "`poses`");
    DwGridEdit edit = {sizeof edit, .kind = DW_GRID_EDIT_KIND_ADD_OBSTACLE};
    REFUSED(dw_grid_apply(grid, &edit, 1, NULL, NULL), NULL_POINTER, "shape");
    DwShape shape = {sizeof shape, .kind = DW_SHAPE_KIND_POLYGON, .point_count = 3};
    edit.shape = &shape;
    REFUSED(dw_grid_apply(grid, &edit, 1, NULL, NULL), NULL_POINTER, "points");
    dw_crowd_destroy(NULL);
}

static void stale_ids(DwMap* grid, DwCrowd* crowd) {
    DwId gone, next;
    WORKS(dw_crowd_add(crowd, grid, HERE, NULL, &gone));
    WORKS(dw_crowd_remove(crowd, gone));
    WORKS(dw_crowd_add(crowd, grid, HERE, NULL, &next));
    DwId bad[] = {gone, 0, UINT64_MAX, next + 1000};
    for (size_t index = 0; index < 4; index++) {
        REFUSED(dw_agent_go_to(crowd, bad[index], HERE), STALE_ID, "removed");
        REFUSED(dw_agent_chase(crowd, next, bad[index]), STALE_ID, "removed");
        REFUSED(dw_crowd_remove_obstacle(crowd, bad[index]), STALE_ID, "removed");
    }
    WORKS(dw_crowd_remove(crowd, next));
}

static void short_buffers(DwMap* grid, DwCrowd* crowd) {
    for (int index = 0; index < 3; index++) {
        WORKS(dw_crowd_add(crowd, grid, HERE, NULL, NULL));
    }
    size_t count = 0;
    DwPose* poses = calloc(2, sizeof *poses);
    REFUSED(dw_crowd_poses(crowd, poses, 2, &count), SHORT_BUFFER, "3 are needed");
    EXPECT(count == 3 && poses[0].agent == 0);
    free(poses);

    REFUSED(dw_map_to_bytes(grid, NULL, 0, &count), SHORT_BUFFER, "room for 0");
    uint8_t* bytes = malloc(count);
    REFUSED(dw_map_to_bytes(grid, bytes, count - 1, NULL), SHORT_BUFFER, "needed");
    WORKS(dw_map_to_bytes(grid, bytes, count, NULL));
    DwMap* read = NULL;
    EXPECT(dw_map_from_bytes(bytes, count - 1, NULL, &read) == DW_STATUS_UNREADABLE &&
           read == NULL);
    REFUSED(dw_map_from_bytes(bytes, (size_t)-1, NULL, &read), TOO_LARGE, "entries");
    free(bytes);
}

// As a program that was built when the settings ended after their second field would have them.
typedef struct {
    uint32_t struct_size;
    float speed;
    float acceleration;
} OldSettings;

static void structs_of_other_sizes(DwMap* grid, DwCrowd* crowd) {
    OldSettings* old = malloc(sizeof *old);
    old->struct_size = sizeof *old;
    WORKS(dw_agent_settings_default((DwAgentSettings*)old));
    EXPECT(old->struct_size == sizeof *old && old->speed == 3.5f && old->acceleration == 8);
    old->speed = 7;
    DwId agent;
    WORKS(dw_crowd_add(crowd, grid, HERE, (DwAgentSettings*)old, &agent));
    free(old);

    DwAgentSettings whole = {.struct_size = sizeof whole};
    WORKS(dw_agent_settings(crowd, agent, &whole));
    EXPECT(whole.speed == 7 && whole.turn_speed == 120 && whole.area_costs[31] == 1);
    whole.struct_size = 0;
    REFUSED(dw_crowd_add(crowd, grid, HERE, &whole, NULL), INVALID_VALUE, "sizeof");
    whole.struct_size = sizeof whole + 8;
    REFUSED(dw_crowd_add(crowd, grid, HERE, &whole, NULL), INVALID_VALUE, "older than its header");
}

static void wrong_values(DwMap* grid, DwCrowd* crowd) {
    uint64_t before, after;
    WORKS(dw_map_state_hash(grid, &before));
    DwGridEdit edits[] = {{sizeof edits[0], .kind = DW_GRID_EDIT_KIND_SET_BLOCKED, .value = 1},
                          {sizeof edits[0], .kind = 99}};
    REFUSED(dw_grid_apply(grid, edits, 2, NULL, NULL), INVALID_VALUE, "99");
    WORKS(dw_map_state_hash(grid, &after));
    EXPECT(before == after);

    REFUSED(dw_crowd_step(crowd, grid, NAN, NULL), INVALID_VALUE, "NaN");
    REFUSED(dw_mesh_apply(grid, NULL, 0, NULL, NULL), INVALID_VALUE, "grid");
    DwMap* mesh;
    WORKS(dw_mesh_empty(NULL, &mesh));
    REFUSED(dw_crowd_step(crowd, mesh, 0.1f, NULL), INVALID_VALUE, "mesh");
    REFUSED(dw_map_clone_from(grid, mesh), INVALID_VALUE, "mesh");
    WORKS(dw_map_clone_from(grid, grid));
    dw_map_destroy(mesh);

    DwLevel* level;
    REFUSED(dw_level_load("\xff.obj", NULL, &level), INVALID_VALUE, "UTF-8");
    REFUSED(dw_level_load("nowhere.obj", NULL, &level), IO, "nowhere.obj");
}

int main(void) {
    void (*cases[])(DwMap*, DwCrowd*) = {null_pointers, stale_ids, short_buffers,
                                         structs_of_other_sizes, wrong_values};
    for (size_t index = 0; index < sizeof cases / sizeof cases[0]; index++) {
        DwMap* grid;
        DwCrowd* crowd;
        WORKS(dw_grid_covering((DwVec2){0, 0}, (DwVec2){8, 8}, 1, &grid));
        WORKS(dw_crowd_create(grid, NULL, &crowd));
        cases[index](grid, crowd);
        dw_crowd_destroy(crowd);
        dw_map_destroy(grid);
    }
    return failures != 0;
}
