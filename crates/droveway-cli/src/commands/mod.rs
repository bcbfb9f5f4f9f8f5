//! One module a command. Each has its `Args`, and an `execute` that does the work.

pub mod bake;
pub mod completions;
pub mod inspect;
pub mod path;
pub mod run;
pub mod scenes;
pub mod schema;
