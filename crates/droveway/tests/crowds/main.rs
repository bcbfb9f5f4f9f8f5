//! Agents and crowds. Nearly every test runs on a grid and on a mesh.

/// Makes a test for each surface of every function that is generic over one.
macro_rules! on_both {
    ($($name:ident,)*) => {
        mod grid {
            $(#[test] fn $name() { super::$name::<droveway::Grid>() })*
        }
        mod mesh {
            $(#[test] fn $name() { super::$name::<droveway::NavMesh>() })*
        }
    };
}

mod avoidance;
mod bad_input;
mod changes;
mod jams;
mod links;
mod orders;
mod overlap;
mod rewind;
mod steering;
mod yard;
