//! The covariance matrices of the first few components, with their numbers.

use serde::{Deserialize, Serialize};

use crate::number;
use crate::scene::{Align, Font, Pen, Rect, Scene};
use crate::theme::Ink;

/// The room for one, with its badge.
const SIZE: [f64; 2] = [140.0, 44.0];
const MOST_LINES: usize = 2;

/// xx, xy and yy of each.
#[derive(Clone, Serialize, Deserialize)]
pub struct Matrices(pub Vec<[f64; 3]>);

fn across(width: f64) -> usize {
    ((width / SIZE[0]) as usize).max(1)
}

impl Matrices {
    pub fn height(&self, width: f64) -> f64 {
        SIZE[1] * self.0.len().div_ceil(across(width)).min(MOST_LINES) as f64 - 8.0
    }

    pub fn draw(&self, rect: Rect, scene: &mut Scene) {
        let across = across(rect.width());
        for (k, &[xx, xy, yy]) in self.0.iter().enumerate().take(across * MOST_LINES) {
            let (x, y) =
                (rect.x0 + SIZE[0] * (k % across) as f64, rect.y0 + SIZE[1] * (k / across) as f64 - 6.0);
            scene.badge([x + Scene::BADGE_RADIUS, y + 18.0], k);
            for (edge, inward) in [(x + 26.0, 4.0), (x + 128.0, -4.0)] {
                let bracket =
                    vec![[edge + inward, y], [edge, y], [edge, y + 36.0], [edge + inward, y + 36.0]];
                scene.path(bracket, false, Pen::stroke(scene.colour(Ink::Muted), 1.0));
            }
            for (at, entry) in [xx, xy, xy, yy].into_iter().enumerate() {
                // A zero that the shape imposes is written as one.
                let (text, font) = if entry == 0.0 {
                    ("0".into(), Font::SMALL)
                } else {
                    (number::fixed(entry, 2), Font::BODY)
                };
                scene.text(
                    [x + 74.0 + 48.0 * (at % 2) as f64, y + 9.0 + 18.0 * (at / 2) as f64],
                    &text,
                    font,
                    Align::Right,
                );
            }
        }
    }
}
