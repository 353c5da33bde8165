//! The views that figures are composed of. A view is plain data that knows how to draw itself.

pub mod bars;
pub mod contours;
pub mod gaussians;
pub mod grid;
pub mod matrices;
pub mod plot;
pub mod points;
pub mod profile;
pub mod tiles;

use serde::{Deserialize, Serialize};

use super::scene::{Rect, Scene};
use super::theme::mix_bytes;

#[derive(Clone, Serialize, Deserialize)]
pub enum View {
    Plot(plot::Plot),
    Tiles(tiles::Tiles),
    Bars(bars::Bars),
    Grid(grid::Grid),
    Profile(profile::Profile),
    Matrices(matrices::Matrices),
    /// For a panel that is only its words.
    Nothing,
}

macro_rules! views_from {
    ($($name:ident: $type:ty),*) => {$(
        impl From<$type> for View {
            fn from(view: $type) -> Self {
                Self::$name(view)
            }
        }
    )*};
}
views_from!(Plot: plot::Plot, Tiles: tiles::Tiles, Bars: bars::Bars, Grid: grid::Grid, Profile: profile::Profile);

impl View {
    pub fn height(&self, width: f64, stretch: f64) -> f64 {
        match self {
            Self::Plot(plot) => plot.height(width, stretch),
            Self::Tiles(tiles) => tiles.height(width, stretch),
            Self::Bars(bars) => bars.height(width),
            Self::Grid(grid) => grid.height(stretch),
            Self::Profile(profile) => profile.height(),
            Self::Matrices(matrices) => matrices.height(width),
            Self::Nothing => 0.0,
        }
    }

    /// Whether it can use more height than it asks for.
    pub fn stretches(&self) -> bool {
        matches!(self, Self::Plot(_))
    }

    pub fn draw(&self, rect: Rect, scene: &mut Scene) {
        match self {
            Self::Plot(plot) => plot.draw(rect, scene),
            Self::Tiles(tiles) => tiles.draw(rect, scene),
            Self::Bars(bars) => bars.draw(rect, scene),
            Self::Grid(grid) => grid.draw(rect, scene),
            Self::Profile(profile) => profile.draw(rect, scene),
            Self::Matrices(matrices) => matrices.draw(rect, scene),
            Self::Nothing => {}
        }
    }

    /// Moves back towards an earlier state: all the way if `t` is 0, and not at all if it is 1.
    pub fn ease_from(&mut self, from: &Self, t: f64) {
        match (self, from) {
            (Self::Plot(plot), Self::Plot(from)) => plot.ease_from(from, t),
            (Self::Tiles(tiles), Self::Tiles(from)) => tiles.ease_from(from, t),
            (Self::Bars(bars), Self::Bars(from)) => bars.ease_from(from, t),
            _ => {}
        }
    }
}

fn ease(values: &mut [f64], from: &[f64], t: f64) {
    values.iter_mut().zip(from).for_each(|(value, from)| *value = from + (*value - from) * t);
}

/// Bytes that are missing on either side count as 0.
fn ease_bytes(values: &mut Vec<u8>, from: &[u8], t: f64) {
    if values.is_empty() {
        values.resize(from.len(), 0);
    }
    let amount = (255.0 * t) as u8;
    values
        .iter_mut()
        .zip(from.iter().chain([0].iter().cycle()))
        .for_each(|(value, &from)| *value = mix_bytes(from, *value, amount));
}

/// Shares or chances, as bytes.
pub fn bytes(shares: &[f64]) -> Vec<u8> {
    shares.iter().map(|share| (255.0 * share + 0.5) as u8).collect()
}
