//! Agents on links, and on several storeys.

use droveway::AgentState::{Arrived, Crossing, Moving};
use droveway::{
    AgentId, AgentSettings, BakeSettings, Body, EventKind, Level, Link, LinkId, NavMesh, Object,
    Order, Volume,
};

use crate::yard::*;

const TOP: [f32; 3] = [10.0, 3.0, 0.0];

/// Ground, and a deck over x from 2 to 14.
fn deck(body: Body) -> NavMesh {
    let mut level = Level::new();
    level.add(Object::cuboid([40.0, 1.0, 40.0]).at([0.0, -0.5, 0.0])).unwrap();
    level.add(Object::cuboid([12.0, 0.2, 12.0]).at([8.0, 2.9, 0.0])).unwrap();
    NavMesh::bake(&level, &BakeSettings::default().with_body(body)).unwrap()
}

/// An agent that has just set foot on a ladder up to the deck.
fn on_the_ladder(settings: &AgentSettings) -> (Yard<NavMesh>, AgentId, LinkId) {
    let mut yard = Yard::on(deck(Body::default()));
    let ladder = yard.ground.add_link(&Link::new([1.0, 0.0, 0.0], [3.0, 3.0, 0.0])).unwrap();
    let id = yard.add_with([-5.0, 3.0], settings);
    yard.crowd.order(id, Order::go_to(TOP)).unwrap();
    yard.until(5.0, |it| it.state(id) == Crossing);
    let on = yard.agent(id).link().unwrap();
    assert_eq!((on.link, on.from, on.to), (Some(ladder), [1.0, 0.0, 0.0], [3.0, 3.0, 0.0]));
    yard.lenient = true;
    (yard, id, ladder)
}

/// Its events, by their first letters: entered, left and arrived.
fn story(yard: &Yard<NavMesh>, id: AgentId, through: Option<LinkId>) -> String {
    let letter = |kind| match kind {
        EventKind::LinkEntered { link, .. } if link == through => 'e',
        EventKind::LinkLeft { link, .. } if link == through => 'l',
        EventKind::Arrived => 'a',
        _ => '?',
    };
    yard.events_of(id).into_iter().map(letter).collect()
}

#[test]
fn it_crosses_a_link_by_itself_at_its_speed() {
    let (mut yard, id, ladder) = on_the_ladder(&AgentSettings::default());
    assert_near(yard.until(3.0, |it| it.state(id) == Moving), 13.0_f32.sqrt() / 3.5, 0.03);
    yard.finish(5.0);
    assert_eq!((yard.agent(id).position(), story(&yard, id, Some(ladder)).as_str()), (TOP, "ela"));
}

#[test]
fn agents_take_turns_at_a_link_from_one_side_or_both() {
    for (sides, rate) in
        [(&[1.0][..], 60.0), (&[1.0, -1.0], 30.0), (&[1.0, -1.0], 60.0), (&[1.0, -1.0], 144.0)]
    {
        let mut yard = Yard::<NavMesh>::new(40.0, &[[[-1.0, -20.0], [1.0, 20.0]]]);
        yard.ground.add_link(&Link::new([-2.0, 0.0, 0.0], [2.0, 0.0, 0.0])).unwrap();
        (yard.lenient, yard.dt) = (true, 1.0 / rate);
        for (side, number) in sides.iter().flat_map(|&side| (0..12_u8).map(move |it| (side, it))) {
            let [x, z] = [8.0 + 2.0 * f32::from(number / 6), 2.0 * f32::from(number % 6) - 5.0];
            yard.walker([-side * x, z], [side * (x + 5.0), z], &AgentSettings::default());
        }
        println!("{:.1} s, overlap {:.2}", yard.finish(45.0), yard.overlap);
        assert!(yard.crowd.agents().all(|(id, _)| yard.state(id) == Arrived));
        assert!(yard.overlap <= 0.25, "{}", yard.overlap);
    }
}

#[test]
fn after_a_new_order_or_an_edit_on_a_link_it_finishes_that_and_plans_again() {
    for reordered in [true, false] {
        let (mut yard, id, ladder) = on_the_ladder(&AgentSettings::default());
        yard.run(0.3);
        if reordered {
            yard.send(id, [-5.0, 0.0]);
        } else {
            yard.ground.remove_link(ladder).unwrap();
            yard.ground.add_obstacle(&Volume::cylinder([3.0, 4.0, 0.0], 0.5, 2.0)).unwrap();
        }
        yard.until(2.0, |it| it.events_of(id).len() > 1);
        assert_eq!(yard.agent(id).position(), [3.0, 3.0, 0.0]);
        yard.finish(9.0);
        let (end, events) = if reordered { ([-5.0, 0.0, 0.0], "elela") } else { (TOP, "ela") };
        assert_eq!(
            (yard.agent(id).position(), story(&yard, id, Some(ladder)).as_str()),
            (end, events)
        );
    }
}

#[test]
fn a_link_that_the_game_completes_on_the_near_side_is_taken_again() {
    let (mut yard, id, ladder) = on_the_ladder(&AgentSettings::default().with_auto_links(false));
    for end in [[-2.0, 0.0, 0.0], [3.0, 3.0, 0.0]] {
        yard.run(2.0);
        assert_eq!(
            (yard.state(id), yard.agent(id).position(), yard.speed(id)),
            (Crossing, [1.0, 0.0, 0.0], 0.0)
        );
        yard.crowd.set_position(&yard.ground, id, [2.0, 9.0, 0.0]).unwrap();
        assert!(yard.crowd.complete_link(&yard.ground, id).is_err() && yard.state(id) == Crossing);
        yard.crowd.set_position(&yard.ground, id, end).unwrap();
        yard.crowd.complete_link(&yard.ground, id).unwrap();
    }
    yard.finish(5.0);
    assert_eq!(
        (yard.agent(id).position(), story(&yard, id, Some(ladder)).as_str()),
        (TOP, "elela")
    );
}

#[test]
fn a_crowd_takes_generated_jumps() {
    let mut yard = Yard::on(deck(Body::default().with_jump_down(4.0)));
    yard.lenient = true;
    let ids = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11_u8].map(|number| {
        let [x, z] = [number % 3, number / 3].map(|it| 1.5 * f32::from(it));
        let id = yard
            .crowd
            .add(&yard.ground, [8.0 + x, 3.0, z - 2.0], &AgentSettings::default())
            .unwrap();
        yard.send(id, [x - 12.0, z]);
        id
    });
    yard.finish(20.0);
    assert_eq!(ids.map(|id| story(&yard, id, None).replace('?', "")), ["ela"; 12]);
}

#[test]
fn it_takes_no_notice_of_those_on_another_floor_and_is_not_pressed_off_its_own() {
    let mut yard = Yard::on(deck(Body::default()));
    let above = yard.crowd.add(&yard.ground, [8.0, 3.0, 0.0], &AgentSettings::default()).unwrap();
    let below = yard.walker([0.0, 0.0], [16.0, 0.0], &AgentSettings::default());
    yard.until(6.0, |it| {
        assert_eq!((it.at(below)[1], it.at(above)), (0.0, [8.0, 0.0]));
        it.state(below) == Arrived
    });
    for number in 0..24_u8 {
        let at = [9.2 + 1.1 * f32::from(number / 6), 3.0, 1.1 * f32::from(number % 6) - 2.75];
        let id =
            yard.crowd.add(&yard.ground, at, &AgentSettings::default().with_priority(0)).unwrap();
        yard.crowd.order(id, Order::drive([-3.5, 0.0, -0.2 * at[2]])).unwrap();
    }
    yard.run(8.0);
    assert!(yard.crowd.agents().all(|(id, it)| id == below || it.position()[1] == 3.0));
}

#[test]
fn it_does_not_stop_at_the_foot_of_a_ladder_that_is_within_its_stopping_distance() {
    let (mut yard, id, _) = on_the_ladder(&AgentSettings::default().with_stopping_distance(12.0));
    yard.finish(5.0);
    assert_eq!(yard.agent(id).position()[1], 3.0);
}
