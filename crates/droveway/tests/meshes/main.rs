//! Navigation meshes through the public API. The modules share one binary, so that they link once.

mod agents;
mod bad_input;
mod baking;
mod checks;
mod drawing;
mod edits;
mod levels;
mod links;
mod nearby;
mod paths;
mod piles;
mod pitfalls;
mod progress;
mod properties;
mod saved;
#[path = "../library/seeded.rs"]
mod seeded;
#[cfg(feature = "threads")]
mod threads;
mod tiles;
