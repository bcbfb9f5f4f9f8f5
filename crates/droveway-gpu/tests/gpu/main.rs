//! Flocks on a GPU, with the CPU's as their twin. Any adapter will do, Mesa's software one too.

mod agreement;
mod devices;
mod flights;
mod obstacles;
#[path = "../../../droveway/tests/flocks/quality.rs"]
mod quality;
mod sky;
