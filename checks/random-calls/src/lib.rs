//! Random sequences of public calls, chosen by any bytes.
//!
//! Seeded tests, the soak, the fuzzers and the comparison of platforms all play these.

mod crowd;
mod dice;
mod flock;
mod grid;
mod level;
mod map;
mod mesh;
pub mod saved;

use droveway::Error;

pub use crowd::Town;
pub use dice::{Dice, seeded};
pub use flock::Sky;
pub use grid::Cells;
pub use map::Map;
pub use mesh::Floors;

/// What the calls are made to. Its `clone_from` is a rewind.
pub trait Subject: Clone {
    /// A random one, unless the library refuses it or it would take long to make.
    fn begin(dice: &mut Dice) -> Option<Self>;

    /// Makes one call, and returns what that answered. It panics if the state is then unsound.
    fn call(&mut self, dice: &mut Dice) -> Result<String, Error>;

    /// The library's hash of its state.
    fn hash(&self) -> u64;

    /// Replaces it with what is read back from its saved bytes.
    fn reload(&mut self);
}

/// Plays until the dice run out, and returns the last hash.
///
/// A twin gets the same calls, but between them it is saved and loaded, copied, or given other calls and
/// rewound. It must answer alike and hash alike, and a call that is refused must change nothing.
pub fn play<T: Subject>(mut dice: Dice) -> Option<u64> {
    let mut first = T::begin(&mut dice)?;
    let (mut twin, mut snapshot, mut hash) = (first.clone(), first.clone(), first.hash());
    while !dice.is_spent() {
        match dice.below(16) {
            13 => twin = twin.clone(),
            14 => twin.reload(),
            15 => {
                snapshot.clone_from(&twin);
                (0..dice.below(8)).for_each(|_| _ = twin.call(&mut dice));
                twin.clone_from(&snapshot);
            }
            _ => {}
        }
        assert_eq!(twin.hash(), hash, "the twin came back changed");
        let echo = twin.call(&mut dice.clone()).map_err(|error| error.to_string());
        let answer = first.call(&mut dice).map_err(|error| error.to_string());
        assert_eq!(answer, echo, "the twin answers otherwise");
        let before = std::mem::replace(&mut hash, first.hash());
        assert!(answer.is_ok() || hash == before, "a refused call changed something: {answer:?}");
        assert_eq!(twin.hash(), hash, "the twin went its own way after {answer:?}");
    }
    Some(hash)
}

/// An answer as text. None may hold a NaN.
fn told(answer: impl std::fmt::Debug) -> Result<String, Error> {
    let text = format!("{answer:?}");
    assert!(!text.contains("NaN"), "{text}");
    Ok(text)
}

/// Loads what was saved, which must give the same bytes again.
fn read_back<T>(value: &T, write: fn(&T) -> Vec<u8>, read: fn(&[u8]) -> Result<T, Error>) -> T {
    let bytes = write(value);
    let copy = read(&bytes).expect("what was saved can be read");
    assert!(write(&copy) == bytes, "it is saved otherwise the second time");
    copy
}

/// The ids of one kind of thing: those in use, and the one that was removed last.
#[derive(Clone, Debug)]
struct Ids<T> {
    live: Vec<T>,
    stale: Option<T>,
}

impl<T: Copy + PartialEq> Ids<T> {
    fn new() -> Self {
        Self { live: Vec::new(), stale: None }
    }

    fn pick(&self, dice: &mut Dice) -> Option<T> {
        if dice.is_wild() {
            self.stale
        } else {
            self.live.get(dice.below(self.live.len())).copied()
        }
    }

    fn retire(&mut self, id: T) {
        self.live.retain(|&it| it != id);
        self.stale = Some(id);
    }
}
