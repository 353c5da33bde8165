//! Square images of bits, and the panels that show a Bernoulli mixture of them.

use std::sync::Arc;

use crate::data::Bits;
use crate::data::handwriting::SIDE;
use crate::figure::frame::Panel;
use crate::figure::history::History;
use crate::figure::scene::{Grip, Use};
use crate::figure::theme::Ink;
use crate::figure::view::View;
use crate::figure::view::tiles::{Strip, Tile, Tiles, thin};
use crate::figure::{number, text};
use crate::{Error, Mixture, Result};

pub const PIXELS: usize = SIDE * SIDE;
/// A label, and then the pixels at eight to the byte.
pub const RECORD: usize = 1 + PIXELS / 8;

const MEMBERS: usize = 6;
const MOST_FILM_FRAMES: usize = 40;

pub struct Images {
    pub bits: Arc<Bits>,
    /// The digit in each image, if known.
    pub labels: Vec<usize>,
}

impl Images {
    pub fn unpack(records: &[u8]) -> Result<Self> {
        let (mut bits, mut labels) = (Bits::new(PIXELS), vec![]);
        for record in records.chunks_exact(RECORD) {
            labels.push(usize::from(record[0]));
            bits.push(&record[1..]);
        }
        match labels.iter().max() {
            Some(..10) => Ok(Self { bits: Arc::new(bits), labels }),
            _ => Err(Error::BadRows(text::NO_DIGITS.into())),
        }
    }

    pub fn count(&self) -> usize {
        self.bits.row_count()
    }

    pub fn row(&self, row: usize) -> Vec<f64> {
        let mut pixels = vec![0.0; self.bits.column_count()];
        self.bits.ones(row).for_each(|pixel| pixels[pixel] = 1.0);
        pixels
    }

    /// An image in its cluster's colour, which can be tapped to pick it.
    pub fn member(&self, row: usize, cluster: usize, picked: Option<usize>) -> Tile {
        let grip = Grip::new(Use::Button, "row", row, text::image(row));
        Tile {
            ink: Ink::Component(cluster),
            selected: picked == Some(row),
            grip,
            ..Tile::new(&self.row(row))
        }
    }

    /// Each master beside the first images that it is most responsible for.
    pub fn members(&self, mixture: &Mixture, clusters: &[usize], picked: Option<usize>) -> Panel {
        let strip = |k: usize| {
            let rows = (0..clusters.len()).filter(|&row| clusters[row] == k).take(MEMBERS);
            let mut tiles = vec![master(mixture, k)];
            tiles.extend(rows.map(|row| self.member(row, k, picked)));
            tiles.resize(1 + MEMBERS, Tile::default());
            Strip { tiles, component: Some(k), ..Strip::default() }
        };
        let sides = if mixture.k() > 4 { [28.0, 56.0] } else { [56.0, 76.0] };
        Panel::new(
            "members",
            text::MEMBERS,
            View::Tiles(Tiles::new((0..mixture.k()).map(strip).collect(), sides)),
        )
    }
}

/// A component's chances of ink. The textbook's start is too faint to see, and is stretched to its own range.
pub fn master(mixture: &Mixture, k: usize) -> Tile {
    let chances = &mixture.means()[k];
    let (least, most) =
        chances.iter().fold((1.0f64, 0.0f64), |(least, most), &chance| (least.min(chance), most.max(chance)));
    match mixture.iterations() == 0 && most < 0.01 && least < most {
        true => {
            Tile::new(&chances.iter().map(|chance| (chance - least) / (most - least)).collect::<Vec<_>>())
        }
        false => Tile::new(chances),
    }
}

pub fn masters(mixture: &Mixture, words: [&str; 2]) -> Panel {
    let strip = |(k, &weight): (usize, &f64)| {
        let tiles = vec![master(mixture, k).caption(number::fixed(weight, 2))];
        Strip { tiles, component: Some(k), weight: Some(weight) }
    };
    let sides = [if mixture.k() > 10 { 58.0 } else { 72.0 }, 196.0];
    Panel::new(
        "masters",
        words,
        View::Tiles(Tiles::new(mixture.weights().iter().enumerate().map(strip).collect(), sides)),
    )
}

/// Every master at every iteration so far, with empty slots for those to come.
pub fn filmstrip(history: &History, step: usize) -> Panel {
    let (iterations, now) = (thin(history.mixtures.len(), MOST_FILM_FRAMES), history.clamp(step) / 2);
    let strip = |k: usize| {
        let tile = |&iteration: &usize| {
            let grip = Grip::new(Use::Button, "step", 2 * iteration, text::go_to_iteration(iteration))
                .filter(|_| k == 0);
            Tile {
                grip,
                ..if iteration <= now { master(&history.mixtures[iteration], k) } else { Tile::default() }
            }
        };
        Strip { tiles: iterations.iter().map(tile).collect(), component: Some(k), ..Strip::default() }
    };
    let k = history.at(0).k();
    let tiles = Tiles::new((0..k).map(strip).collect(), [26.0, if k > 5 { 30.0 } else { 42.0 }]);
    let headings = iterations.iter().map(usize::to_string).collect();
    Panel::new("filmstrip", text::FILMSTRIP, View::Tiles(Tiles { headings, ..tiles }))
}
