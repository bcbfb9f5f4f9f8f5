//! Flocks, through the public interface.

mod bad_input;
mod boids;
mod bounds;
mod contacts;
mod drawing;
mod good_flock;
mod obstacles;
mod oracle;
mod quality;
mod rewind;
mod rules;
mod same_bits;
mod sky;
