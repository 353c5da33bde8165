//! A table of bars: one column for each component, and one line for each thing in which they differ.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::scene::{Align, Font, Pen, Rect, Scene};
use crate::theme::Ink;

const BADGES: f64 = 26.0;
const LINE: f64 = 19.0;
const ABOVE_HEADING: f64 = 6.0;

/// A narrower bar has no room for its number.
const LEAST_NUMBERED: f64 = 30.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Profile {
    pub k: usize,
    pub lines: Vec<Line>,
}

/// One with no bars is a heading, or only a space if it has no label.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct Line {
    pub label: String,
    /// For each component, where its bar begins and ends, from 0 to 1, and its number.
    pub bars: Vec<(f64, f64, String)>,
}

impl Line {
    fn height(&self) -> f64 {
        match (self.bars.is_empty(), self.label.is_empty()) {
            (true, true) => ABOVE_HEADING + 2.0,
            (true, false) => ABOVE_HEADING + LINE,
            (false, _) => LINE,
        }
    }
}

impl Profile {
    pub fn height(&self) -> f64 {
        BADGES + self.lines.iter().map(Line::height).sum::<f64>()
    }

    pub fn draw(&self, rect: Rect, scene: &mut Scene) {
        let measure = scene.look.measure;
        let labelled = self.lines.iter().filter(|line| !line.bars.is_empty());
        let longest = labelled.map(|line| measure(&line.label, Font::SMALL)).fold(0.0, f64::max);
        let labels = (longest + 8.0).min(0.42 * rect.width());
        let (pitch, mut top) = (((rect.width() - labels) / self.k as f64).min(150.0), rect.y0 + BADGES);
        let margin = (0.04 * pitch).max(1.0);
        let left = |k: usize| rect.x0 + labels + pitch * k as f64;
        for k in (0..self.k).step_by((2.0 * Scene::BADGE_RADIUS / pitch).ceil() as usize) {
            scene.badge([left(k) + pitch / 2.0, rect.y0 + Scene::BADGE_RADIUS + 1.0], k);
        }
        for line in &self.lines {
            top += line.height();
            let (font, room) = match line.bars.is_empty() {
                true => (Font { bold: true, ink: Ink::Text, ..Font::SMALL }, rect.width()),
                false => (Font::SMALL, labels - 6.0),
            };
            scene.text(
                [rect.x0, top - LINE / 2.0],
                &fitted(&line.label, &|text| measure(text, font) <= room),
                font,
                Align::Left,
            );
            for (k, (from, to, number)) in line.bars.iter().enumerate() {
                let track = Rect::new(left(k) + margin, top - LINE + 1.5, left(k + 1) - margin, top - 1.5);
                let (start, end) = (track.x0 + from * track.width(), track.x0 + to * track.width());
                let colour = scene.colour(Ink::Paper).toward(scene.colour(Ink::Component(k)), 140);
                scene.rect(track, Pen::fill(scene.colour(Ink::Well)));
                scene.rect(
                    Rect { x0: start, x1: end.max(start + f64::from(*to > 0.0)), ..track },
                    Pen::fill(colour),
                );
                let font = Font { size: 11.0, ..Font::BODY };
                if pitch >= LEAST_NUMBERED && measure(number, font) < track.width() - 4.0 {
                    // It stands clear of the bar, where the track has room.
                    let (x, align) = if from + to > 1.0 {
                        (track.x0 + 3.0, Align::Left)
                    } else {
                        (track.x1 - 3.0, Align::Right)
                    };
                    scene.text([x, top - LINE / 2.0], number, font, align);
                }
            }
        }
    }
}

/// Without as much of its middle as it takes, since names that begin alike mostly end differently.
fn fitted(label: &str, fits: &dyn Fn(&str) -> bool) -> String {
    let (letters, mut text) = (Vec::from_iter(label.chars()), label.to_owned());
    for kept in (1..letters.len().min(80)).rev() {
        if fits(&text) {
            break;
        }
        text = letters[..kept / 2]
            .iter()
            .chain(&['…'])
            .chain(&letters[letters.len() - kept.div_ceil(2)..])
            .collect();
    }
    text
}
