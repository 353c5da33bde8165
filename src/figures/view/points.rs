//! Points, each in a blend of the colours of the components that are responsible for it.

use serde::{Deserialize, Serialize};

use crate::scene::{Mark, Pen, Point, Rect, Scene};
use crate::theme::Colour;

/// Past this many, one mark per point is too slow, so they are painted into a single image.
const MOST_MARKS: usize = 2500;
/// No more than this are each worth looking at, and are drawn larger.
const FEW: usize = 12;

#[derive(Clone, Serialize, Deserialize)]
pub struct Points {
    /// As fractions of the plot's ranges, which keeps single precision enough whatever the units.
    pub places: Vec<[f32; 2]>,
    /// K for each point, or none before the first E step.
    pub shares: Vec<u8>,
}

impl Points {
    /// `corners` are where the places (0, 0) and (1, 1) go.
    pub fn draw(&self, area: Rect, corners: [Point; 2], scene: &mut Scene) {
        let (count, theme, [low, high]) = (self.places.len(), scene.look.theme, corners);
        let k = self.shares.len() / count.max(1);
        let radius = (0.13 * (area.width() * area.height() / count as f64).sqrt())
            .clamp(0.8, if count > FEW { 3.2 } else { 6.0 });
        let dot = |index: usize| {
            let [x, y] = self.places[index].map(f64::from);
            (
                [low[0] + x * (high[0] - low[0]), low[1] + y * (high[1] - low[1])],
                theme.blend(&self.shares[index * k..][..k]),
            )
        };
        if count <= MOST_MARKS {
            (0..count)
                .map(dot)
                .for_each(|(centre, colour)| scene.circle(centre, radius, Pen::fill(colour.faded(0.78))));
            return;
        }
        let ratio = scene.look.ratio.min(2.0);
        let (columns, rows) = ((area.width() * ratio) as usize + 1, (area.height() * ratio) as usize + 1);
        let side = ((1.8 * radius * ratio).round() as usize).max(1);
        let mut pixels = vec![Colour::default(); columns * rows];
        for ([x, y], colour) in (0..count).map(dot).filter(|dot| area.contains((dot.0[0], dot.0[1]))) {
            let corner = |value: f64, size: usize| {
                ((value * ratio) as usize).saturating_sub(side / 2).min(size.saturating_sub(side))
            };
            let (left, top) = (corner(x - area.x0, columns), corner(y - area.y0, rows));
            for line in pixels[top * columns..].chunks_mut(columns).take(side) {
                for pixel in line[left..].iter_mut().take(side) {
                    *pixel = if pixel.is_clear() { colour.faded(0.55) } else { pixel.toward(colour, 128) };
                }
            }
        }
        let rect = Rect::from_origin_size((area.x0, area.y0), (columns as f64 / ratio, rows as f64 / ratio));
        scene.marks.push(Mark::Image { rect, columns, pixels });
    }
}
