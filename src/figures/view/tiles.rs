//! Square images, in strips that flow across the panel: masters, members, samples and the filmstrip.

use serde::{Deserialize, Serialize};

use super::{bytes, ease, ease_bytes};
use crate::scene::{Align, Font, Grip, Mark, Pen, Rect, Scale, Scene};
use crate::theme::Ink;

const GAP: f64 = 3.0;
const BADGE: f64 = 26.0;
const CAPTION: f64 = 19.0;
const WEIGHT: f64 = 34.0;
const LEAST_SIDE: f64 = 36.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tile {
    /// How much ink each pixel has. With no pixels, the tile is an empty slot.
    pub pixels: Vec<u8>,
    pub ink: Ink,
    pub caption: String,
    pub selected: bool,
    /// A rectangle to outline, or to cover with a veil: left, top, width and height, in the image's pixels.
    pub outline: Option<[f64; 4]>,
    pub veil: Option<[f64; 4]>,
    pub grip: Option<Grip>,
}

impl Tile {
    pub fn new(chances: &[f64]) -> Self {
        Self { pixels: bytes(chances), ..Self::default() }
    }

    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    fn draw(&self, rect: Rect, scene: &mut Scene) {
        let (rect, side) = (scene.snapped(rect), self.pixels.len().isqrt());
        let (well, ink) = (scene.colour(Ink::Well), scene.colour(self.ink));
        if side == 0 {
            scene.rect(rect, Pen::fill(well));
        } else {
            let pixels = self.pixels.iter().map(|&amount| well.toward(ink, amount)).collect();
            scene.marks.push(Mark::Image { rect, columns: side, pixels });
        }
        let scale = Scale::across(rect, [0.0; 2], [side.max(1) as f64; 2]);
        let part = |[left, top, width, height]: [f64; 4]| {
            let [x, y] = scale.pixel([left, top]);
            Rect::from_origin_size((x, y), (width / scale.unit[0], height / scale.unit[1]))
        };
        if let Some(veil) = self.veil {
            scene.rect(part(veil), Pen::fill(scene.colour(Ink::Neutral).faded(0.25)));
        }
        if let Some(outline) = self.outline {
            scene.rect(part(outline), Pen::stroke(scene.colour(Ink::Component(1)), 2.0));
        }
        if self.selected {
            scene.rect(rect, Pen::stroke(scene.colour(Ink::Text), 2.0));
        }
        scene.target(&self.grip, rect, scale);
    }
}

/// Tiles that stay together in a row.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Strip {
    pub tiles: Vec<Tile>,
    /// The component whose badge goes beside the strip, or under it if it has a weight.
    pub component: Option<usize>,
    /// The length of a bar under the strip.
    pub weight: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tiles {
    /// All of one length.
    pub strips: Vec<Strip>,
    /// The least and the largest side of a tile.
    pub sides: [f64; 2],
    /// One for each tile of a strip. With headings, tiles keep their size and are left out if they do not fit.
    pub headings: Vec<String>,
}

struct Layout {
    across: usize,
    /// Which tiles of each strip are shown.
    shown: Vec<usize>,
    side: f64,
    /// The room for the badge, for the headings, and under each strip.
    left: f64,
    top: f64,
    under: f64,
    pitch: [f64; 2],
}

impl Tiles {
    pub fn new(strips: Vec<Strip>, sides: [f64; 2]) -> Self {
        Self { strips, sides, headings: vec![] }
    }

    /// Tiles that wrap one by one.
    pub fn loose(tiles: Vec<Tile>, sides: [f64; 2]) -> Self {
        Self::new(
            tiles.into_iter().map(|tile| Strip { tiles: vec![tile], ..Strip::default() }).collect(),
            sides,
        )
    }

    fn layout(&self, width: f64, stretch: f64) -> Layout {
        let (first, count) = (&self.strips[0], self.strips.len());
        // A badge and a caption need their room at any size.
        let least = (self.sides[0] * stretch.min(1.0)).max(self.sides[0].min(LEAST_SIDE));
        let largest = (self.sides[1] * stretch).max(least);
        let (length, is_film) = (first.tiles.len(), !self.headings.is_empty());
        let left = if first.component.is_some() && first.weight.is_none() { BADGE } else { 0.0 };
        let has_captions =
            self.strips.iter().any(|strip| strip.tiles.iter().any(|tile| !tile.caption.is_empty()));
        let under = if first.weight.is_some() { WEIGHT } else { CAPTION * f64::from(has_captions) };
        let apart = if length > 1 { 20.0 } else { (largest / 12.0).clamp(GAP, 12.0) };
        let room = |across: usize| (width + apart) / across as f64 - apart - left + GAP;
        let (across, side, shown) = if is_film {
            let across = count.div_ceil(10).min((width / 280.0) as usize).max(1);
            let side = (room(across) / 14.0).clamp(least, largest).floor();
            (across, side, thin(length, (room(across) / (side + GAP)) as usize))
        } else {
            let side = |across: usize| room(across) / length as f64 - GAP;
            let most = (2..=count).rev().find(|&across| side(across) >= least).unwrap_or(1);
            let across = count.div_ceil(count.div_ceil(most));
            (across, side(across).min(largest), (0..length).collect())
        };
        let strip = if is_film { room(across) } else { length as f64 * (side + GAP) };
        let pitch = [left + strip - GAP + apart, side + under + if is_film { GAP } else { apart.min(8.0) }];
        Layout { across, shown, side, left, top: CAPTION * f64::from(is_film), under, pitch }
    }

    pub fn height(&self, width: f64, stretch: f64) -> f64 {
        let Layout { across, side, top, under, pitch, .. } = self.layout(width, stretch);
        top + pitch[1] * (self.strips.len().div_ceil(across) - 1) as f64 + side + under
    }

    pub fn ease_from(&mut self, from: &Self, t: f64) {
        for (strip, from) in self.strips.iter_mut().zip(&from.strips) {
            ease(strip.weight.as_mut_slice(), from.weight.as_slice(), t);
            for (tile, from) in strip.tiles.iter_mut().zip(&from.tiles) {
                ease_bytes(&mut tile.pixels, &from.pixels, t);
            }
        }
    }

    pub fn draw(&self, rect: Rect, scene: &mut Scene) {
        let Layout { across, shown, side, left, top, pitch, .. } =
            self.layout(rect.width(), scene.look.stretch);
        for (index, strip) in self.strips.iter().enumerate() {
            let x = rect.x0 + left + pitch[0] * (index % across) as f64;
            let y = rect.y0 + top + pitch[1] * (index / across) as f64;
            for (place, &chosen) in shown.iter().enumerate() {
                let (tile, square) = (
                    &strip.tiles[chosen],
                    Rect::from_origin_size((x + place as f64 * (side + GAP), y), (side, side)),
                );
                tile.draw(square, scene);
                if let Some(heading) = self.headings.get(chosen).filter(|_| index < across) {
                    scene.text([square.x0 + side / 2.0, y - 11.0], heading, Font::SMALL, Align::Centre);
                }
                match strip.weight {
                    Some(_) => {
                        scene.text([square.x1, y + side + 22.0], &tile.caption, Font::BODY, Align::Right)
                    }
                    None => scene.text(
                        [square.x0 + side / 2.0, y + side + 11.0],
                        &tile.caption,
                        Font::SMALL,
                        Align::Centre,
                    ),
                }
            }
            let whole = Rect::from_origin_size((x, y), (shown.len() as f64 * (side + GAP) - GAP, side));
            match (strip.component, strip.weight) {
                (Some(k), Some(weight)) => {
                    let track = Rect::from_origin_size((x, whole.y1 + 3.0), (whole.width(), 5.0));
                    scene.bar(track, Ink::Faint, weight, k);
                    scene.badge([x + Scene::BADGE_RADIUS, whole.y1 + 22.0], k);
                }
                (Some(k), None) => scene.badge([x - left + Scene::BADGE_RADIUS, y + side / 2.0], k),
                _ => {}
            }
        }
    }
}

/// At most `most` of `0..count`: the first few, the last, and ever fewer between, as EM changes ever less.
pub fn thin(count: usize, most: usize) -> Vec<usize> {
    let most = most.max(2);
    let skipped = count.saturating_sub(most) as f64;
    (0..count.min(most))
        .map(|place| place + (skipped * (place as f64 / (most - 1) as f64).powi(4)) as usize)
        .collect()
}
