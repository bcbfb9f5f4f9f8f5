//! What is refused changes nothing, and no sequence of calls breaks a crowd.

use droveway::ErrorKind::{InvalidValue, OffSurface, StaleId};
use droveway::{
    AgentId, AgentSettings, Link, Movement, MovingObstacle, NavMesh, Order, Patrol, Unreachable,
};
use fastrand::Rng;

use crate::yard::*;

on_both! {
    what_is_refused_changes_nothing,
    random_calls_with_wild_numbers_leave_every_agent_sound,
}

fn what_is_refused_changes_nothing<S: Ground>() {
    let (mut yard, plain) = (Yard::<S>::new(20.0, &[]), AgentSettings::default);
    let (gone, id) = (yard.add([3.5, 3.5]), yard.walker([0.5, 0.5], [8.5, 0.5], &plain()));
    let (here, nan, far) = (S::point([1.5; 2]), S::point([f32::NAN, 0.0]), S::point([99.0, 0.0]));
    let cart = yard.crowd.add_obstacle(&MovingObstacle::new(here, 1.0)).unwrap();
    yard.crowd.remove(gone).unwrap();
    yard.run(0.5);
    let Yard { ground, crowd, .. } = &mut yard;
    let (before, round) = (crowd.state_hash(), || Patrol::new([here]));
    crowd.step(ground, 0.0, &mut Vec::new()).unwrap();
    for (result, kind, words) in [
        (crowd.step(ground, -DT, &mut Vec::new()), InvalidValue, "time step"),
        (crowd.step(ground, f32::NAN, &mut Vec::new()), InvalidValue, "time step"),
        (crowd.add(ground, far, &plain()).map(drop), OffSurface, "99"),
        (crowd.add(ground, nan, &plain()).map(drop), InvalidValue, "NaN"),
        (crowd.add(ground, here, &plain().with_speed(-1.0)).map(drop), InvalidValue, "speed"),
        (crowd.set_agent_settings(ground, id, &plain().with_body(1)), InvalidValue, "body"),
        (crowd.set_agent_settings(ground, id, &plain().with_radius(0.0)), InvalidValue, "radius"),
        (crowd.set_agent_settings(ground, id, &plain().with_layer(32)), InvalidValue, "layer"),
        (
            crowd.set_agent_settings(ground, id, &plain().with_stopping_distance(-1.0)),
            InvalidValue,
            "stopping",
        ),
        (
            crowd.set_agent_settings(ground, id, &plain().with_area_cost(2, 0.0)),
            InvalidValue,
            "area 2",
        ),
        (crowd.order(id, Order::patrol(&Patrol::new([here; 0]))), InvalidValue, "patrol points"),
        (crowd.order(id, Order::patrol(&Patrol::new([here, nan]))), InvalidValue, "patrol point"),
        (crowd.order(id, Order::patrol(&round().with_wait(-1.0))), InvalidValue, "wait"),
        (crowd.order(id, Order::patrol(&round().starting_at(1))), InvalidValue, "first"),
        (crowd.order(id, Order::chase(id)), InvalidValue, "another agent"),
        (crowd.order(id, Order::chase(gone)), StaleId, "removed"),
        (crowd.order(id, Order::chase_point(nan)), InvalidValue, "target"),
        (crowd.order(id, Order::drive(nan)), InvalidValue, "velocity"),
        (crowd.teleport(ground, id, far), OffSurface, "99"),
        (crowd.set_position(ground, id, far), OffSurface, "99"),
        (crowd.set_position(ground, id, nan), InvalidValue, "NaN"),
        (crowd.face(id, Some(nan)), InvalidValue, "NaN"),
        (crowd.set_facing(id, S::point([0.0; 2])), InvalidValue, "direction"),
        (crowd.complete_link(ground, id), InvalidValue, "not on a link"),
        (crowd.pause(gone), StaleId, "removed"),
        (crowd.leave_surface(gone), StaleId, "removed"),
        (crowd.set_obstacle(cart, &MovingObstacle::new(here, -1.0)), InvalidValue, "radius"),
        (crowd.add_obstacle(&MovingObstacle::new(nan, 1.0)).map(drop), InvalidValue, "position"),
    ] {
        let error = result.unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
    }
    assert_eq!(crowd.state_hash(), before);
}

#[test]
fn an_agent_that_is_wider_than_its_body_is_refused() {
    let Yard { ground, mut crowd, .. } = Yard::<NavMesh>::new(20.0, &[]);
    let error = crowd.add(&ground, [0.0; 3], &AgentSettings::default().with_radius(0.6));
    assert!(error.unwrap_err().to_string().contains("sink into walls"));
}

fn wild_settings(random: &mut Rng) -> AgentSettings {
    let mut any =
        |usual: f32| random.choice([usual, usual, usual, 0.0, 1e-30, 1e9, f32::INFINITY]).unwrap();
    let settings = AgentSettings::default()
        .with_speed(any(3.5))
        .with_acceleration(any(8.0))
        .with_turn_speed(any(120.0));
    settings
        .with_stopping_distance(any(0.0))
        .with_radius(any(0.5))
        .with_movement(random.choice([Movement::Free, Movement::Forward]).unwrap())
        .with_unreachable(
            random.choice([Unreachable::Nearest, Unreachable::Ignore, Unreachable::Stop]).unwrap(),
        )
        .with_auto_braking(random.bool())
        .with_auto_links(random.bool())
        .with_end_at_centre(random.bool())
        .with_watched_areas(1)
}

fn play_wildly<S: Ground>(ground: &S, seed: u64) {
    let (random, Yard { mut ground, mut crowd, .. }) =
        (&mut Rng::with_seed(seed), Yard::on(ground.clone()));
    let (mut ids, mut blocks): (Vec<AgentId>, Vec<_>) = Default::default();
    for _ in 0..1500 {
        let reach = random.choice([12.0, 12.0, 12.0, 12.0, 3.0, 1e30]).unwrap();
        let [a, b] =
            [(); 2].map(|()| [(); 2].map(|()| (reach * (2.0 * random.f32() - 1.0)).round()));
        let [here, there] = [a, b].map(S::point);
        let Some((&id, &other)) =
            random.choice(&ids).zip(random.choice(&ids)).filter(|_| ids.len() > 7)
        else {
            ids.extend(crowd.add(&ground, here, &wild_settings(random)));
            continue;
        };
        _ = match random.u8(..40) {
            0..4 => crowd.order(id, Order::go_to(here)),
            4 => crowd.order(id, Order::chase(other)),
            5 => crowd.order(id, Order::chase_point(here)),
            6 => {
                crowd.order(id, Order::patrol(&Patrol::new([here, there]).with_wait(random.f32())))
            }
            7 => crowd.order(id, random.choice([Order::drive(here), Order::stop()]).unwrap()),
            8 => crowd.set_agent_settings(&ground, id, &wild_settings(random)),
            9 => crowd.pause(id).and(crowd.resume(other)),
            10 => crowd.teleport(&ground, id, here),
            11 => crowd.set_position(&ground, id, here),
            12 => crowd.leave_surface(id).and(crowd.rejoin_surface(&ground, other)),
            13 => {
                crowd.complete_link(&ground, id).or(crowd.face(id, random.bool().then_some(here)))
            }
            14 => crowd.remove(ids.swap_remove(random.usize(..ids.len()))),
            15 if reach < 99.0 => {
                blocks.push(ground.block([a, a.map(|it| it + 3.0)]));
                Ok(())
            }
            16 | 17 => {
                blocks.pop().into_iter().for_each(|it| ground.unblock(it));
                Ok(())
            }
            18 if crowd.obstacles().count() < 3 => {
                crowd.add_obstacle(&MovingObstacle::new(here, 1.0).with_velocity(there)).map(drop)
            }
            _ => crowd.step(
                &ground,
                random.choice([DT, DT, DT, DT, 0.05, 0.3, 1e-40]).unwrap(),
                &mut Vec::new(),
            ),
        };
        for (_, agent) in crowd.agents() {
            let vectors =
                [agent.position(), agent.velocity(), agent.desired_velocity(), agent.facing()]
                    .map(S::flat);
            assert!(
                vectors.as_flattened().iter().all(|it| it.is_finite()),
                "seed {seed}: {vectors:?}, {:?}",
                agent.settings()
            );
            assert_near(apart(vectors[3], [0.0; 2]), 1.0, 1e-3);
            assert!(
                !agent.remaining_distance().is_some_and(|it| it.is_nan() || it < 0.0),
                "seed {seed}: {agent:?}"
            );
        }
    }
}

fn random_calls_with_wild_numbers_leave_every_agent_sound<S: Ground>() {
    let ground = S::yard(24.0, &[[[-1.0, -12.0], [0.0, 4.0]], [[4.0, 4.0], [7.0, 7.0]]]);
    (0..60).for_each(|seed| play_wildly(&ground, seed));
}

#[test]
fn random_calls_among_links_leave_every_agent_sound() {
    let mut mesh = NavMesh::yard(24.0, &[[[-1.0, -12.0], [0.0, 12.0]]]);
    for [from, to] in
        [[[-2.0, 0.0], [2.0, 0.0]], [[2.0, 0.0], [9.0, 9.0]], [[-9.0, 5.0], [-9.0, 5.0]]]
    {
        mesh.add_link(&Link::new(NavMesh::point(from), NavMesh::point(to)).with_cost(0.5)).unwrap();
    }
    (0..60).for_each(|seed| play_wildly(&mesh, seed));
}
