//! The crowd that walks on grids walks on meshes too.

use droveway::{AgentSettings, AgentState, BakeSettings, Crowd, CrowdSettings, Order, Volume};

use crate::levels::*;

#[test]
fn an_agent_keeps_to_the_floor_up_stairs_and_round_an_obstacle_that_lands_on_its_way() {
    let (mut mesh, goal) = (bake_with(&house(), &BakeSettings::default()), [0.0, 3.0, 10.0]);
    let mut crowd = Crowd::new(&CrowdSettings::default());
    let id = crowd.add(&mesh, [8.0, 0.0, -12.0], &AgentSettings::default()).unwrap();
    crowd.order(id, Order::go_to(goal)).unwrap();
    for step in 0..900 {
        if step == 60 {
            mesh.add_obstacle(&Volume::cylinder([0.0, 4.0, 6.0], 1.0, 2.0)).unwrap();
        }
        crowd.step(&mesh, 1.0 / 60.0, &mut Vec::new()).unwrap();
        let position = crowd.agent(id).unwrap().position();
        assert!(has_floor(&mesh, position), "{position:?} in step {step}");
    }
    assert_eq!(crowd.agent(id).unwrap().state(), AgentState::Arrived);
    assert_at(crowd.agent(id).unwrap().position(), goal, 0.01);
}
