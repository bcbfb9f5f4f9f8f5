//! Slow, obvious checks of a mesh. They share no code with the library, and serve the tests on real
//! levels too.

pub mod flat;
pub mod oracle;
pub mod plan;
pub mod source;
