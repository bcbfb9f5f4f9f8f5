//! Birds look like birds at any frame rate, and stay within their bounds.

use crate::quality;
use crate::sky::*;

fn check(rate: u16) {
    for seed in 1..=5 {
        quality::check(rate, seed, |flock, seconds, dt| {
            run(flock, seconds, dt, |flock| {
                assert!(positions(flock).iter().all(|it| it.length() <= 25.0))
            });
        });
    }
}

#[test]
fn birds_make_a_good_flock_at_30_hz() {
    check(30);
}

#[test]
fn birds_make_a_good_flock_at_60_hz() {
    check(60);
}

#[test]
fn birds_make_a_good_flock_at_144_hz() {
    check(144);
}
