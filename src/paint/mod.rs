//! From a Scene to pixels or to SVG.

#[cfg(target_arch = "wasm32")]
pub mod canvas;
pub mod chart;
#[cfg(feature = "studio")]
pub mod film;
#[cfg(feature = "studio")]
pub mod svg;
