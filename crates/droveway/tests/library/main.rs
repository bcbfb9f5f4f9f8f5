//! The library through its public API. The modules share one binary, so that they link once.

mod agents;
mod any_angle;
mod api;
mod areas;
mod armies;
mod cells;
mod drawing;
mod edits;
mod map;
mod oracle;
mod paths;
mod properties;
mod seeded;
mod shapes;
mod terrain;
