//! Square images of bits, and the panels that show a Bernoulli mixture of them.

use std::sync::Arc;

use mixscope::data::Bits;

use super::handwriting::SIDE;
use crate::prelude::*;
use crate::view::tiles::{Strip, thin};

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
            _ => Err(Error::BadRows(mixscope::text!(digits::not_whole))),
        }
    }

    pub fn count(&self) -> usize {
        self.bits.row_count()
    }

    /// The row that the reader has picked, if it exists.
    pub fn picked(&self, row: Option<usize>) -> Option<usize> {
        row.filter(|&row| row < self.count())
    }

    pub fn row(&self, row: usize) -> Vec<f64> {
        let mut pixels = vec![0.0; self.bits.column_count()];
        self.bits.ones(row).for_each(|pixel| pixels[pixel] = 1.0);
        pixels
    }

    /// An image in its cluster's colour, which can be tapped to pick it.
    pub fn member(&self, row: usize, cluster: usize, picked: Option<usize>) -> Tile {
        let grip = Grip::new(Use::Button, ROW, row, say!(digits::image, number = number::count(row + 1)));
        Tile {
            ink: Ink::Component(cluster),
            selected: picked == Some(row),
            grip,
            ..Tile::new(&self.row(row))
        }
    }

    /// Each master beside the first images that it is most responsible for.
    pub fn members(&self, mixture: Sketch, clusters: &[usize], picked: Option<usize>) -> Panel {
        let strip = |k: usize| {
            let rows = (0..clusters.len()).filter(|&row| clusters[row] == k).take(MEMBERS);
            let mut tiles = vec![master(mixture, k)];
            tiles.extend(rows.map(|row| self.member(row, k, picked)));
            tiles.resize(1 + MEMBERS, Tile::default());
            Strip { tiles, component: Some(k), ..Strip::default() }
        };
        let sides = if mixture.weights.len() > 4 { [28.0, 56.0] } else { [56.0, 76.0] };
        let tiles = Tiles::new((0..mixture.weights.len()).map(strip).collect(), sides);
        Panel::new("members", say!(digits::members), tiles).note(say!(digits::members_note))
    }
}

/// A component's chances of ink. The textbook's start is too faint to see, and is stretched to its own range.
pub fn master(mixture: Sketch, k: usize) -> Tile {
    let chances = &mixture.means[k];
    let (least, most) =
        chances.iter().fold((1.0f64, 0.0f64), |(least, most), &chance| (least.min(chance), most.max(chance)));
    match mixture.iterations == 0 && most < 0.01 && least < most {
        true => {
            Tile::new(&chances.iter().map(|chance| (chance - least) / (most - least)).collect::<Vec<_>>())
        }
        false => Tile::new(chances),
    }
}

pub fn masters(mixture: Sketch, is_from_book: bool) -> Panel {
    let strip = |(k, &weight): (usize, &f64)| {
        let tiles = vec![master(mixture, k).caption(number::fixed(weight, 2))];
        Strip { tiles, component: Some(k), weight: Some(weight) }
    };
    let sides = [if mixture.weights.len() > 10 { 58.0 } else { 72.0 }, 196.0];
    let tiles = Tiles::new(mixture.weights.iter().enumerate().map(strip).collect(), sides);
    let note = if is_from_book { say!(digits::book_note) } else { say!(digits::masters_note) };
    Panel::new("masters", say!(digits::masters), tiles).note(note)
}

/// Every master at every iteration so far, with empty slots for those to come.
pub fn filmstrip(&Course { ref all, now }: &Course) -> Panel {
    let iterations = thin(all.len(), MOST_FILM_FRAMES);
    let strip = |k: usize| {
        let tile = |&iteration: &usize| {
            let grip = Grip::new(Use::Button, Display::step, 2 * iteration, say!(digits::go_to, iteration))
                .filter(|_| k == 0);
            Tile { grip, ..if iteration <= now { master(all[iteration], k) } else { Tile::default() } }
        };
        Strip { tiles: iterations.iter().map(tile).collect(), component: Some(k), ..Strip::default() }
    };
    let k = all[0].weights.len();
    let tiles = Tiles::new((0..k).map(strip).collect(), [26.0, if k > 5 { 30.0 } else { 42.0 }]);
    let headings = iterations.iter().map(usize::to_string).collect();
    Panel::new("filmstrip", say!(digits::filmstrip), Tiles { headings, ..tiles })
}

/// The width below which the panels of K masters do not stand side by side. Many components need all of it.
pub fn least_width(k: usize) -> f64 {
    if k > 10 { f64::INFINITY } else { 290.0 }
}
