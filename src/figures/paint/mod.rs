//! From a Scene to pixels or to SVG.

#[cfg(target_arch = "wasm32")]
pub mod canvas;
mod chart;
pub mod svg;
