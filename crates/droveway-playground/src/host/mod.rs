//! All that differs between the desktop and a browser.

#[cfg(not(target_arch = "wasm32"))]
mod aloft;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
use self::desktop as this;
pub use self::this::run;
pub(crate) use self::this::{Aloft, Drops, Task, pause, save, set_title};
#[cfg(target_arch = "wasm32")]
use self::web as this;

/// A page has no files, no threads and no compute shaders.
pub(crate) const IS_DESKTOP: bool = cfg!(not(target_arch = "wasm32"));

/// Of some files that were dropped together, the one to open: a scene, or else a level rather than an image that
/// it may name.
fn foremost(paths: impl Iterator<Item = std::path::PathBuf>) -> Option<std::path::PathBuf> {
    use droveway_import::GridFormat;
    use droveway_import::internal::Content;
    paths.min_by_key(|path| match (Content::of(path), GridFormat::of(path)) {
        _ if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) => 0,
        (_, Some(GridFormat::Image)) => 2,
        (Some(_), _) => 1,
        (None, _) => 3,
    })
}
