//! Navigation meshes through the public API. The modules share one binary, so that they link once.

mod checks;
mod levels;
mod piles;
mod pitfalls;
mod properties;
#[path = "../library/seeded.rs"]
mod seeded;
