//! Every mistake is named with its line, before the run.

use crate::run::{GRID, MESH, start};

/// In each case the mistake lies in the last line.
#[track_caller]
fn check(level: &str, cases: &[(&str, &str)]) {
    for (keys, expected) in cases {
        let text = format!("{level}\n{keys}");
        let error = start(&text).expect_err(keys);
        let told = format!("{error}; {}", error.help().unwrap_or_default());
        let is_placed = told.starts_with(&format!("test.toml:{}: ", text.lines().count()));
        assert!(is_placed && told.contains(expected), "{keys}\n{told}");
    }
}

#[test]
fn in_an_agent() {
    check(
        &format!("{MESH}\n[[agents]]\nname = 'a'"),
        &[
            ("at = [1, 2]", "[1.0, 2.0] is not three numbers"),
            ("at = [0, 40, 0]", "from the mesh"),
            ("at = 'grund'", "no marker or object is named \"grund\"; did you mean `ground`?"),
            ("speed = 1\nradius = 0.9", "the agent's radius is 0.9"),
            ("stopping_distance = -1", "the stopping distance is -1"),
            ("body = 'ogre'", "no body is named \"ogre\""),
            ("priority = 256", "`priority` is 256, but must be from 0 to 255"),
            ("layer = 32", "`layer` is 32"),
            ("area_mask = [0,\n32]", "an area is from 0 to 31"),
            ("area_costs = { mud = 2 }", "`mud` is no area"),
            ("area_costs = { 1 = 0 }", "cost"),
            ("movement = 'foward'", "did you mean `forward`?"),
            ("facing = [0, 1, 0]", "`facing` must be a direction"),
            ("drive = 'ground'", "\"ground\" is not three numbers"),
            ("chase = 'a'", "cannot chase itself"),
            ("chase = 'b'", "no agent is named \"b\""),
            ("chase = 'ground'\ngo_to = [0, 0, 0]", "give `chase` or `go_to`, not both"),
            ("patrol = []", "at least one point"),
            ("patrol = [[0, 0, 0],\n[1, 1]]", "is not three numbers"),
            ("patrol = ['ground']\npatrol_wait = -1", "`patrol_wait` is -1"),
            ("patrol = ['ground']\npatrol_start = 1", "`patrol_start` is 1"),
            ("patrol_mode = 'loop'", "`patrol_mode` needs a `patrol`"),
        ],
    );
}

#[test]
fn in_a_group() {
    check(
        &format!("{MESH}\n[[agents]]\nname = 'g'"),
        &[
            ("count = 3", "a group needs an area"),
            ("count = -1", "`count` is -1"),
            ("count = 1000001", "over the limit of 1,000,000 agents"),
            ("count = 50\nspawn = { circle = 2 }", "of the 50 agents fit in this area"),
            ("count = 2\nspawn = { circle = 2, at = [0, 3, 0] }", "there is no free floor"),
            ("count = 2\nspawn = { box = [3e38, 3e38, 3e38] }", "there is no free floor"),
            ("count = 40\nspawn = { ring = 2 }", "place 1 of the 40 on the ring"),
            ("spawn = { circle = 2, ring = 2 }", "exactly one of"),
            ("spawn = { circle = nan }", "`circle` is NaN"),
            ("spawn = { box = [1, -1, 1] }", "can be negative"),
            ("count = 9\nspawn.circle = 5\ngo_to_area = { circle = 0.1 }", "only 1 of the 9"),
            ("count = 2\nspawn.circle = 5\n[[agents]]\nname = 'g-1'", "already named \"g-1\""),
            ("count = 2\nspawn.circle = 5\n[[agents]]\nchase = 'g'", "\"g\" is a group"),
            ("count = 2\nspawn.circle = 5\n[[events]]\nteleport = [0, 0, 0]", "a whole group"),
        ],
    );
}

#[test]
fn in_an_event() {
    check(
        "navmesh.area_volumes = [{ name = 'mud' }]\n[[agents]]\nname = 'a'\n[[events]]",
        &[
            ("speed = -1", "the speed is -1"),
            ("teleport = [0, 40, 0]", "from the mesh"),
            ("add_obstacle.box = [14, 4, 14]\n[[events]]\nteleport = [0, 0, 0]", "from the mesh"),
            ("pause = true\nresume = true", "give `pause` or `resume`, not both"),
            ("remove_agent = 'a'\n[[events]]\nstop = true\nagent = 'a'", "has been removed"),
            ("add_obstacle = { circle = 1 }", "unknown key `circle`"),
            ("add_obstacle = { box = [1, 0, 1] }", "0.0"),
            ("move_obstacle = { name = 'b', rotation = 1 }", "no obstacle is named \"b\""),
            ("move_obstacle = { rotation = 1 }", "give the obstacle's `name`"),
            ("add_obstacle.name = 'b'\nmove_obstacle = { name = 'b' }", "needs `at` or `rotation`"),
            ("remove_area_volume = 'mud'", "is baked into the mesh"),
            ("enable_link = 'b'", "no link is named \"b\""),
            ("block = [0, 0, 0]", "`block` needs a [grid]"),
            ("add_moving_obstacle = { radius = 0 }", "the obstacle's radius is 0"),
            ("remove_moving_obstacle = 'b'", "no moving obstacle is named \"b\""),
        ],
    );
}

#[test]
fn on_a_grid() {
    check(
        GRID,
        &[
            ("planning_budget = -1", "`planning_budget` is -1"),
            ("[[agents]]\nat = [1, 0, 1]", "is not two numbers"),
            ("[[agents]]\ngo_to = 'gate'", "\"gate\" is not two numbers"),
            ("[[agents]]\nbody = 'ogre'", "`body` needs a [navmesh]"),
            ("[[events]]\ndisable_link = 'a'", "`disable_link` needs a [navmesh]"),
            ("[[events]]\nadd_area_volume = {}", "`add_area_volume` needs a [navmesh]"),
        ],
    );
}
