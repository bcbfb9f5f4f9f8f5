//! Saved files. Those in `version-1/` are never changed: every later release must open them.

mod container;
mod facts;
mod files;
mod limits;
