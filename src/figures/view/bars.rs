//! One bar for each component: weights, or the responsibilities for one row.

use serde::{Deserialize, Serialize};

use crate::number;
use crate::scene::{Align, Font, Rect, Scene};
use crate::theme::Ink;

const ROW: f64 = 25.0;
const MOST_ROWS: usize = 6;

#[derive(Clone, Serialize, Deserialize)]
pub struct Bars {
    shares: Vec<f64>,
    /// The same as `shares`, except while easing.
    lengths: Vec<f64>,
}

impl Bars {
    pub fn new(shares: &[f64]) -> Self {
        Self { shares: shares.to_vec(), lengths: shares.to_vec() }
    }

    fn columns(&self, width: f64) -> usize {
        self.shares.len().div_ceil(MOST_ROWS).min((width / 100.0) as usize).max(1)
    }

    pub fn height(&self, width: f64) -> f64 {
        ROW * self.shares.len().div_ceil(self.columns(width)) as f64
    }

    pub fn ease_from(&mut self, from: &Self, t: f64) {
        super::ease(&mut self.lengths, &from.lengths, t);
    }

    pub fn draw(&self, rect: Rect, scene: &mut Scene) {
        let columns = self.columns(rect.width());
        let (rows, pitch) = (self.shares.len().div_ceil(columns), (rect.width() + 12.0) / columns as f64);
        for (k, (&share, length)) in self.shares.iter().zip(&self.lengths).enumerate() {
            let (x, y) = (rect.x0 + pitch * (k / rows) as f64, rect.y0 + ROW * ((k % rows) as f64 + 0.5));
            let track = Rect::from_origin_size((x + 26.0, y - 5.0), (pitch - 78.0, 10.0));
            scene.badge([x + Scene::BADGE_RADIUS, y], k);
            scene.bar(track, Ink::Well, *length, k);
            scene.text([x + pitch - 12.0, y], &number::fixed(share, 2), Font::BODY, Align::Right);
        }
    }
}
