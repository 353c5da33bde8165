//! A table of counts: one row for each component, shaded by each count's share of its row.

use serde::{Deserialize, Serialize};

use crate::number;
use crate::scene::{Align, Font, Pen, Rect, Scene};
use crate::theme::Ink;

const HEADING: f64 = 20.0;
const BADGE: f64 = 26.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Grid {
    pub headings: Vec<String>,
    /// Row after row.
    pub counts: Vec<usize>,
}

impl Grid {
    fn row_height(&self, stretch: f64) -> f64 {
        (150.0 * self.headings.len() as f64 / self.counts.len() as f64).min(44.0 * stretch).max(22.0)
    }

    pub fn height(&self, stretch: f64) -> f64 {
        HEADING + self.row_height(stretch) * (self.counts.len() / self.headings.len()) as f64
    }

    pub fn draw(&self, rect: Rect, scene: &mut Scene) {
        let (width, height) = (
            ((rect.width() - BADGE) / self.headings.len() as f64).min(110.0),
            self.row_height(scene.look.stretch),
        );
        let left = |column: usize| rect.x0 + BADGE + width * column as f64;
        for (column, heading) in self.headings.iter().enumerate() {
            scene.text([left(column) + width / 2.0, rect.y0 + 8.0], heading, Font::HEADING, Align::Centre);
        }
        let font = if width < 46.0 { Font { size: 10.0, ..Font::BODY } } else { Font::BODY };
        for (k, counts) in self.counts.chunks(self.headings.len()).enumerate() {
            let (top, total) = (rect.y0 + HEADING + height * k as f64, counts.iter().sum::<usize>().max(1));
            scene.badge([rect.x0 + Scene::BADGE_RADIUS, top + height / 2.0], k);
            for (column, &count) in counts.iter().enumerate() {
                let cell = Rect::from_origin_size((left(column), top), (width, height)).inflate(-1.0, -1.0);
                let shade = scene
                    .colour(Ink::Well)
                    .toward(scene.colour(Ink::Component(k)), (140 * count / total) as u8);
                scene.rect(cell, Pen::fill(shade));
                if count > 0 {
                    scene.text(
                        [cell.center().x, cell.center().y],
                        &number::count(count),
                        font,
                        Align::Centre,
                    );
                }
            }
        }
    }
}
