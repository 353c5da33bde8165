//! `select`: how many components, and which restart?

use mixscope::Candidate;
use mixscope::model::select::Selection;

use crate::part::images::RECORD;
use crate::prelude::*;
use crate::view::View;

const LARGEST_K: usize = 8;
const RESTARTS: usize = 6;
/// One row in this many is held out.
const HELD_OUT: usize = 3;

settings! {
    Settings {
        data: String = DATA.among(|| &["groups", "overlapping", "moons", "faithful", "penguins", "digits"]).or("groups"),
        seed: u32 = Fit::seed,
        open: Option<usize> = whole(1, LARGEST_K as u32).resets(&["restart"]),
        restart: Option<usize> = whole(0, RESTARTS as u32 - 1),
        row: Option<usize> = ROW,
    }
    but [POINTS, SRC]
}

facts!(SelectFacts { bics: Vec<f64>, aics: Vec<f64>, held_out: Vec<f64>, restarts: Vec<f64> });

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

pub struct Select {
    split: Split,
    /// `RESTARTS` plain runs for each K in turn.
    selection: Selection,
}

impl Select {
    fn restarts(&self, k: usize) -> Vec<&Mixture> {
        self.selection.models((k - 1) * RESTARTS..k * RESTARTS)
    }

    /// The best restart for a K, and its number.
    fn best(&self, k: usize) -> (usize, &Candidate) {
        let (index, candidate) = self.selection.ranking((k - 1) * RESTARTS..k * RESTARTS)[0];
        (index % RESTARTS, candidate)
    }

    /// BIC as `select` scores it, AIC with the same allowance, and the held-out score for each K. The last is
    /// −2 × the log-likelihood, like the others, and scaled up to as many rows.
    fn scores(&self) -> Result<[Vec<f64>; 3]> {
        let (mut scores, held_out) = ([vec![], vec![], vec![]], self.split.part(1));
        for k in 1..=LARGEST_K {
            let Candidate { model: fit, score } = self.best(k).1;
            let per_row = fit.score_samples(held_out)?.iter().sum::<f64>() / held_out.row_count() as f64;
            let values = [*score, fit.aic() + (score - fit.bic()), -2.0 * per_row * fit.row_count() as f64];
            scores.iter_mut().zip(values).for_each(|(scores, value)| scores.push(value));
        }
        Ok(scores)
    }
}

fn letter(restart: usize) -> &'static str {
    &"ABCDEF"[restart..=restart]
}

fn lowest(scores: &[f64]) -> usize {
    most_likely(&scores.iter().map(|score| -score).collect::<Vec<_>>())
}

fn score_panel(scores: &[f64], title: String, open_k: usize) -> Panel {
    let x = Axis::new(0.6, LARGEST_K as f64 + 0.4, "K").ticks(Ticks::Whole);
    let mut plot =
        Plot::new(x, Axis::around(scores, 0.12, ""), Height { share: 0.6, least: 150.0, most: 190.0 });
    let curve: Vec<Point> = (1..).zip(scores).map(|(k, &score)| [f64::from(k), score]).collect();
    plot.rule(Stroke::Dashed, Ink::Muted, open_k as f64);
    plot.line(Stroke::Series, Ink::Text, curve.clone());
    plot.mark(Symbol::Ring, Ink::Text, curve[lowest(scores)]);
    for point in curve {
        plot.mark(Symbol::Dot, Ink::Text, point);
    }
    plot.grip = Grip::new(Use::Pick, Settings::open, 0, say!(select::pick));
    Panel::new("scores", title, plot).value(say!(select::lowest, k = lowest(scores) + 1))
}

impl Figure for Select {
    type Settings = Settings;
    type Facts = SelectFacts;

    fn open(input: &Input, settings: &Settings) -> Result<Self> {
        let (split, family): (_, fn(usize) -> Em) = if input.digits.is_empty() {
            let all = PointTable::open(input.rows, input.names, &settings.data)?;
            let part = |held_out| PointTable {
                values: part_of(&all.values, all.column_count, held_out),
                ..all.clone()
            };
            (Split::Points(vec![part(false), part(true)]), Em::gaussian)
        } else {
            let part = |held_out| Images::unpack(&part_of(input.digits, RECORD, held_out));
            (Split::Digits(vec![part(false)?, part(true)?]), Em::bernoulli)
        };
        let entry = |index: usize| {
            let (k, restart) = (index / RESTARTS + 1, index % RESTARTS);
            let init = if restart == 0 { Init::KMeansPlusPlus } else { Init::Random };
            let seed = u64::from(settings.seed) * RESTARTS as u64 + restart as u64;
            family(k).init(init).seed(seed).starts(1).tolerance(1e-5)
        };
        Ok(Self { split, selection: Selection::new((0..LARGEST_K * RESTARTS).map(entry).collect()) })
    }

    fn advance(&mut self) -> Result<Status> {
        self.selection.advance(self.split.part(0)).map_err(|error| match error {
            Error::TooFewRows { .. } => {
                Error::BadRows(mixscope::text!(select::too_few, k = LARGEST_K, least = LARGEST_K * 3 / 2))
            }
            error => error,
        })?;
        Ok(if self.selection.has_ended() { Status::STILL } else { Status::BUSY })
    }

    fn show(&self, _step: usize, settings: &Settings) -> Result<(Shown, SelectFacts)> {
        let scores = self.scores()?;
        let k = settings.open.unwrap_or(lowest(&scores[0]) + 1);
        let restart = settings.restart.unwrap_or(self.best(k).0);
        let opened = self.restarts(k)[restart];
        let mut shown = Shown::of(opened);
        let titles = [say!(select::bic), say!(select::aic), say!(select::held_out)];
        shown.frame.even_row(
            180.0,
            scores.iter().zip(titles).map(|(scores, title)| score_panel(scores, title, k)).collect(),
        );

        let mut gallery = vec![];
        for (index, fit) in self.restarts(k).iter().enumerate() {
            let view = match &self.split {
                Split::Points(tables) => {
                    View::Plot(Plot { bare: true, ..plane::fitted(&tables[0], fit, plane::SMALL)? })
                }
                Split::Digits(_) => View::Tiles(Tiles::loose(
                    (0..k).map(|k| images::master((*fit).into(), k)).collect(),
                    [30.0, 64.0],
                )),
            };
            let mut panel = Panel::new("restarts", letter(index).into(), view)
                .value(number::likelihood(fit.log_likelihood()));
            (panel.grip, panel.selected) = (
                Grip::new(Use::Button, Settings::restart, index, say!(select::open, letter = letter(index))),
                index == restart,
            );
            gallery.push(panel);
        }
        shown.frame.even_row(if matches!(self.split, Split::Points(_)) { 100.0 } else { 140.0 }, gallery);

        let title = say!(select::opened, k, letter = letter(restart));
        let model = match &self.split {
            Split::Points(tables) => {
                let mut plot =
                    plane::fitted(&tables[0], opened, Height { share: 0.4, least: 250.0, most: 340.0 })?;
                plane::add_contours(&mut plot, &tables[0], &tables[0].blobs(opened));
                plane::add_badges(&mut plot, &tables[0], opened.means());
                Panel::new("model", title.clone(), plot)
            }
            Split::Digits(parts) => {
                let images = &parts[0];
                let members = images.members(opened.into(), &opened.predict(&images.bits)?, settings.row);
                members.renamed("model", title.clone())
            }
        };
        shown.frame.whole(model);
        let [bic, aic, held_out] = scores.each_ref().map(|scores| lowest(scores) + 1);
        shown.summary = say!(select::summary, bic, aic, held_out, opened = title);
        let ([bics, aics, held_out], restarts) =
            (scores, self.restarts(k).into_iter().map(Mixture::log_likelihood));
        Ok((shown, SelectFacts { bics, aics, held_out, restarts: restarts.collect() }))
    }

    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Vec<Change> {
        let k = gesture.at[0].round().clamp(1.0, LARGEST_K as f64);
        vec![if gesture.is_on(Settings::open) { Settings::open.to(vec![k]) } else { gesture.chooses() }]
    }
}
