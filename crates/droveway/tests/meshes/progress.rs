//! Watching and cancelling a bake.

use std::thread;

use droveway::{BakeProgress, Baker, ErrorKind, NavMesh};

use crate::levels::*;

#[test]
fn progress_rises_from_0_to_1() {
    let (level, settings, progress) = (house(), small_tiles(), BakeProgress::new());
    let (baker, mut seen) = (Baker::new(&level, &settings).unwrap(), vec![progress.fraction()]);
    let mesh = thread::scope(|scope| {
        let bake = scope.spawn(|| baker.bake(&progress));
        while !bake.is_finished() {
            seen.push(progress.fraction());
            thread::yield_now();
        }
        bake.join().unwrap().unwrap()
    });
    assert!(seen.is_sorted());
    assert_eq!([seen[0], progress.fraction()], [0.0, 1.0]);
    assert_same(&mesh, &NavMesh::bake(&level, &settings).unwrap());
}

#[test]
fn a_cancelled_handle_stops_every_bake_and_spoils_no_other() {
    let (level, settings, progress) = (house(), small_tiles(), BakeProgress::new());
    let baker = Baker::new(&level, &settings).unwrap();
    progress.cancel();
    for _ in 0..2 {
        assert_eq!(baker.bake(&progress).unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!(progress.fraction(), 0.0);
    }
    assert_same(&baker.bake(&BakeProgress::new()).unwrap(), &bake_with(&level, &settings));
}

#[test]
fn a_bake_is_cancelled_midway_from_another_thread() {
    // Over a billion cells, so that it is far from done when the first tile is.
    let (level, settings) = (level([ground(6000.0)]), droveway::BakeSettings::default());
    let (baker, progress) = (Baker::new(&level, &settings).unwrap(), BakeProgress::new());
    let result = thread::scope(|scope| {
        let bake = scope.spawn(|| baker.bake(&progress));
        while progress.fraction() == 0.0 && !bake.is_finished() {
            thread::yield_now();
        }
        progress.cancel();
        bake.join().unwrap()
    });
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(progress.fraction() > 0.0 && progress.fraction() < 1.0);
}
