//! Saved files of random states, with other content under checksums that are right.

use droveway::{Crowd, Grid, NavMesh};
use random_calls::saved::{chunks, loosened, open, sample, sealed, tightened};

#[test]
fn altered_content_is_refused_or_is_sound() {
    let (mut opened, mut refused) = (0, 0);
    for seed in 0..32 {
        let (loose, mut random) = (loosened(&sample(seed)), fastrand::Rng::with_seed(seed));
        assert!(open(&tightened(&loose)), "with the seed {seed}");
        for _ in 0..40 {
            let (mut altered, at) = (loose.clone(), random.usize(..loose.len()));
            altered[at] ^= 1 << random.u8(..8);
            let outcome = std::panic::catch_unwind(|| open(&tightened(&altered)));
            let is_open = outcome.unwrap_or_else(|_| panic!("with the seed {seed}, at byte {at}"));
            *(if is_open { &mut opened } else { &mut refused }) += 1;
        }
    }
    assert!(opened > 200 && refused > 200, "{opened} opened, and {refused} were refused");
}

#[test]
fn a_crowd_from_another_revision_keeps_every_fact_and_goes_on() {
    for seed in (0..200).filter(|it| it % 8 >= 4) {
        let [map, crowd] = &sample(seed)[..] else { panic!("it is no crowd") };
        let mut facts = chunks(crowd);
        let (tag, _) = facts.pop().unwrap();
        let foreign = sealed(&[&facts[..], &[(tag, vec![127, 1, 2, 3])]].concat());
        let again = Crowd::<Grid>::from_bytes(&foreign).map(|it| it.to_bytes());
        let again =
            again.or_else(|_| Crowd::<NavMesh>::from_bytes(&foreign).map(|it| it.to_bytes()));
        assert!(chunks(&again.unwrap()).starts_with(&facts), "with the seed {seed}");
        assert!(open(&[map.clone(), foreign]));
    }
}
