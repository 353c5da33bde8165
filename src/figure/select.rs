//! `select`: how many components, and which restart?

use super::frame::Panel;
use super::part::clusters::most_likely;
use super::part::images::{self, Images, RECORD};
use super::part::plane;
use super::part::table::PointTable;
use super::scene::{Grip, Point, Ticks, Use};
use super::settings::{Patch, Settings};
use super::theme::Ink;
use super::view::View;
use super::view::plot::{Axis, Height, Plot, Stroke, Symbol};
use super::view::tiles::Tiles;
use super::{Figure, Gesture, Input, Shown, Status, number, set, text};
use crate::model::select::Selection;
use crate::{Candidate, Em, Init, Mixture, Result, Table};

const LARGEST_K: usize = 8;
const RESTARTS: usize = 6;
/// One row in this many is held out.
const HELD_OUT: usize = 3;

/// The rows to fit, and the rows that are held out.
enum Split {
    Points(Vec<PointTable>),
    Digits(Vec<Images>),
}

impl Split {
    fn part(&self, index: usize) -> &dyn Table {
        match self {
            Self::Points(tables) => &tables[index],
            Self::Digits(images) => &images[index].bits,
        }
    }
}

fn part_of<T: Copy>(values: &[T], row_length: usize, held_out: bool) -> Vec<T> {
    let rows =
        values.chunks(row_length).enumerate().filter(|(row, _)| (row % HELD_OUT == HELD_OUT - 1) == held_out);
    rows.flat_map(|(_, row)| row.iter().copied()).collect()
}

pub struct SelectFigure {
    split: Split,
    /// `RESTARTS` plain runs for each K in turn.
    selection: Selection,
}

impl SelectFigure {
    pub fn open(input: &Input) -> Result<Self> {
        let (split, options) = if input.digits.is_empty() {
            let all = PointTable::open(input)?;
            let part = |held_out| PointTable {
                values: part_of(&all.values, all.column_count, held_out),
                ..all.clone()
            };
            (Split::Points(vec![part(false), part(true)]), Em::gaussian(1))
        } else {
            let part = |held_out| Images::unpack(&part_of(input.digits, RECORD, held_out));
            (Split::Digits(vec![part(false)?, part(true)?]), Em::bernoulli(1))
        };
        let entry = |index: usize| {
            let (k, restart) = (index / RESTARTS + 1, index % RESTARTS);
            let init = if restart == 0 { Init::KMeansPlusPlus } else { Init::Random };
            let seed = input.settings.seed() * RESTARTS as u64 + restart as u64;
            Em { k, init, seed, ..options.clone().starts(1).tolerance(1e-5) }
        };
        Ok(Self { split, selection: Selection::new((0..LARGEST_K * RESTARTS).map(entry).collect()) })
    }

    fn restarts(&self, k: usize) -> Vec<&Mixture> {
        self.selection.models((k - 1) * RESTARTS..k * RESTARTS)
    }

    /// The best restart for a K, and its number.
    fn best(&self, k: usize) -> (usize, &Candidate) {
        let (index, candidate) = self.selection.ranking((k - 1) * RESTARTS..k * RESTARTS)[0];
        (index % RESTARTS, candidate)
    }

    /// BIC as `select` scores it, AIC with the same allowance, and the held-out score for each K. The last is −2 × the log-likelihood, like the others,
    /// and scaled up to as many rows.
    fn scores(&self) -> Result<[Vec<f64>; 3]> {
        let (mut scores, held_out) = ([vec![], vec![], vec![]], self.split.part(1));
        for k in 1..=LARGEST_K {
            let Candidate { model: fit, score } = self.best(k).1;
            let per_row = fit.score_samples(held_out)?.iter().sum::<f64>() / held_out.row_count() as f64;
            let values = [*score, fit.aic() + (score - fit.bic()), -2.0 * per_row * fit.row_count as f64];
            scores.iter_mut().zip(values).for_each(|(scores, value)| scores.push(value));
        }
        Ok(scores)
    }
}

fn lowest(scores: &[f64]) -> usize {
    most_likely(&scores.iter().map(|score| -score).collect::<Vec<_>>())
}

fn score_panel(scores: &[f64], words: [&str; 2], open_k: usize) -> Panel {
    let x = Axis::new(0.6, LARGEST_K as f64 + 0.4, text::K_AXIS).ticks(Ticks::Whole);
    let mut plot =
        Plot::new(x, Axis::around(scores, 0.12, ""), Height { share: 0.6, least: 150.0, most: 190.0 });
    let curve: Vec<Point> = (1..).zip(scores).map(|(k, &score)| [f64::from(k), score]).collect();
    plot.rule(Stroke::Dashed, Ink::Muted, open_k as f64);
    plot.line(Stroke::Series, Ink::Text, curve.clone());
    plot.marker(Symbol::Ring, Ink::Text, curve[lowest(scores)], "", None);
    curve.into_iter().for_each(|point| plot.marker(Symbol::Dot, Ink::Text, point, "", None));
    plot.grip = Grip::new(Use::Pick, "open", 0, text::PICK_K);
    Panel::new("scores", words, View::Plot(plot)).value(text::lowest_at(lowest(scores) + 1))
}

impl Figure for SelectFigure {
    fn advance(&mut self) -> Result<Status> {
        self.selection.advance(self.split.part(0));
        self.selection.check()?;
        Ok(if self.selection.has_ended() { Status::STILL } else { Status::BUSY })
    }

    fn show(&self, _step: usize, settings: &Settings) -> Result<Shown> {
        let scores = self.scores()?;
        let k = settings.optional("open").map_or(lowest(&scores[0]) + 1, |k| k as usize).clamp(1, LARGEST_K);
        let restart =
            settings.optional("restart").map_or(self.best(k).0, |restart| restart as usize % RESTARTS);
        let opened = self.restarts(k)[restart];
        let mut shown = Shown::of(opened);
        for (name, scores) in ["bics", "aics", "heldOut"].into_iter().zip(&scores) {
            shown.list(name, scores);
        }
        shown
            .list("restarts", &self.restarts(k).into_iter().map(Mixture::log_likelihood).collect::<Vec<_>>());
        shown.frame.even_row(
            180.0,
            scores.iter().zip(text::SCORES).map(|(scores, words)| score_panel(scores, words, k)).collect(),
        );

        let mut gallery = vec![];
        for (index, fit) in self.restarts(k).iter().enumerate() {
            let view = match &self.split {
                Split::Points(tables) => {
                    View::Plot(Plot { bare: true, ..plane::fitted(&tables[0], fit, plane::SMALL)? })
                }
                Split::Digits(_) => {
                    View::Tiles(Tiles::loose((0..k).map(|k| images::master(fit, k)).collect(), [30.0, 64.0]))
                }
            };
            let mut panel = Panel::new("restarts", [text::letter(index), ""], view)
                .value(number::likelihood(fit.log_likelihood()));
            (panel.grip, panel.selected) =
                (Grip::new(Use::Button, "restart", index, text::open_restart(index)), index == restart);
            gallery.push(panel);
        }
        shown.frame.even_row(if matches!(self.split, Split::Points(_)) { 118.0 } else { 140.0 }, gallery);

        let title = text::opened(k, restart);
        let model = match &self.split {
            Split::Points(tables) => {
                let mut plot =
                    plane::fitted(&tables[0], opened, Height { share: 0.4, least: 250.0, most: 340.0 })?;
                plane::add_contours(&mut plot, &tables[0], opened);
                plane::add_badges(&mut plot, &tables[0], opened);
                Panel::new("model", [&title, ""], View::Plot(plot))
            }
            Split::Digits(parts) => {
                let images = &parts[0];
                let members =
                    images.members(opened, &opened.predict(&images.bits)?, settings.focus(images.count()));
                members.renamed("model", &title)
            }
        };
        shown.frame.even_row(0.0, vec![model]);
        shown.summary = text::select_summary(scores.each_ref().map(|scores| lowest(scores) + 1), &title);
        Ok(shown)
    }

    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Patch {
        match gesture.name.as_str() {
            "open" => set("open", vec![gesture.at[0].round().clamp(1.0, LARGEST_K as f64)]),
            _ => gesture.chooses(),
        }
    }
}
