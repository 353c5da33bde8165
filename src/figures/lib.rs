//! The `figures` module: from settings and a step to a [`frame::Frame`] of views, and from that to a picture.
//!
//! Each figure is one file of `lesson`, composed from `part` (panels that several figures share) and `view`.

/// A message of the catalogue, as text to draw or to speak.
macro_rules! say {
    ($($message:tt)*) => { crate::language::said(mixscope::text!($($message)*)) };
}

#[macro_use]
pub mod settings;
#[macro_use]
pub mod figure;
pub mod fit;
pub mod frame;
pub mod language;
pub mod lesson;
mod number;
pub mod paint;
pub mod part;
mod prelude;
pub mod scene;
pub mod table;
pub mod theme;
mod view;
#[cfg(target_arch = "wasm32")]
mod wasm;
