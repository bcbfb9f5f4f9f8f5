//! Going back to a copy, and on from there.

use droveway::{AgentId, AgentSettings, Crowd, Order, Patrol};

use crate::yard::*;

on_both! {
    the_same_orders_and_edits_give_the_same_hashes_again,
    after_a_rewind_another_edit_gives_what_only_that_edit_would_have,
    an_id_from_the_future_that_was_undone_is_given_again,
}

/// They differ in where they are alone, so that a count of edits could not tell them apart.
const DOORS: [Wall; 2] = [[[0.0, -12.0], [1.0, 3.0]], [[0.0, -3.0], [1.0, 12.0]]];

/// Thirty agents who are about to cross the yard, chase and patrol.
fn underway<S: Ground>() -> (Yard<S>, Vec<AgentId>) {
    let mut yard = Yard::<S>::new(30.0, &[[[-7.0, -2.0], [-5.0, 2.0]]]);
    let mut ids = Vec::new();
    for number in 0..30_u8 {
        let [x, y] = [1.5 * f32::from(number / 15) - 13.0, 1.5 * f32::from(number % 15) - 10.0];
        ids.push(yard.add_with([x, y], &AgentSettings::default()));
        let order = match number % 6 {
            4 => Order::chase(ids[0]),
            5 => Order::patrol(&Patrol::new([[x, y], [-x, y], [4.0, 9.0]].map(S::point))),
            _ => Order::go_to(S::point([-x, -y])),
        };
        yard.crowd.order(ids[usize::from(number)], order).unwrap();
    }
    yard.lenient = true;
    yard.run(1.0);
    (yard, ids)
}

/// Shuts a door, gives an order and opens the door again. Returns the hash after each step.
fn play<S: Ground>(yard: &mut Yard<S>, ids: &[AgentId], door: Wall) -> Vec<u64> {
    let (door, mut hashes) = (yard.ground.block(door), Vec::new());
    for step in 0..400 {
        match step {
            50 => yard.send(ids[0], [9.0, 9.0]),
            300 => yard.ground.unblock(door),
            _ => {}
        }
        yard.step();
        hashes.push(yard.crowd.state_hash());
    }
    hashes
}

fn rewind<S: Ground>(yard: &mut Yard<S>, (ground, crowd): &(S, Crowd<S>)) {
    yard.ground.clone_from(ground);
    yard.crowd.clone_from(crowd);
}

fn the_same_orders_and_edits_give_the_same_hashes_again<S: Ground>() {
    let (mut yard, ids) = underway::<S>();
    let copy = (yard.ground.clone(), yard.crowd.clone());
    let first = play(&mut yard, &ids, DOORS[0]);
    rewind(&mut yard, &copy);
    assert_eq!(play(&mut yard, &ids, DOORS[0]), first);
    assert!(first.is_sorted_by(|before, after| before != after));
}

fn after_a_rewind_another_edit_gives_what_only_that_edit_would_have<S: Ground>() {
    let ((mut yard, ids), (mut fresh, _)) = (underway::<S>(), underway::<S>());
    let copy = (yard.ground.clone(), yard.crowd.clone());
    let undone = play(&mut yard, &ids, DOORS[0]);
    rewind(&mut yard, &copy);
    let [again, only] = [&mut yard, &mut fresh].map(|it| play(it, &ids, DOORS[1]));
    assert_eq!(again, only);
    assert_ne!(again.last(), undone.last());
}

fn an_id_from_the_future_that_was_undone_is_given_again<S: Ground>() {
    let (mut yard, ids) = underway::<S>();
    let copy = (yard.ground.clone(), yard.crowd.clone());
    yard.crowd.remove(ids[3]).unwrap();
    let newcomer = yard.add([9.0, 9.0]);
    rewind(&mut yard, &copy);
    assert!(yard.crowd.agent(newcomer).is_err());
    yard.crowd.remove(ids[3]).unwrap();
    assert_eq!(yard.add([9.0, 9.0]), newcomer);
}
