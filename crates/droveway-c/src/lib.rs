//! Droveway's C interface. `docs/c.md` is its manual, and `cargo xtask bindings` writes the header and C#'s
//! declarations from this source.
//!
//! # Safety
//!
//! Every function has the same contract. A pointer is null, or good for what its type and its count say. A
//! handle is one that this library gave, and is not destroyed before the call has returned. All else is checked.

#![allow(
    unsafe_code,
    unsafe_op_in_unsafe_fn,
    reason = "every function here follows the caller's pointers, and only through `boundary`"
)]
#![warn(clippy::disallowed_methods)]

#[macro_use]
mod boundary;

mod crowd;
mod drawing;
mod flock;
mod grid;
mod map;
mod mesh;
mod path;
mod threads;
mod values;
