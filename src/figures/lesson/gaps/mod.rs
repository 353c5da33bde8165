//! `gaps`: missing cells as hidden variables, beside the two usual short cuts.

mod run;

use mixscope::Array;
use mixscope::math::random::Random;

use crate::part::history::when;
use crate::prelude::*;
use crate::view::View;
use run::{Guess, climb, expect, gap_in, maximize};

const ROWS: usize = 80;
const REACH: f64 = 4.0;

settings! {
    Settings {
        missing: f64 = settings::number([0.0, 0.8]).or("0.4").refits(),
        pattern: Pattern = choice::<Pattern>().or("random").refits(),
        seed: u32 = SEED.refits(),
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pattern {
    /// Either cell of any row.
    Random,
    /// y, mostly where x is high.
    High,
}

facts!(GapFacts {
    cells: Vec<[Option<f64>; 2]>,
    guesses: Vec<Point>,
    /// Of all the cells, of the whole rows, and with each column's mean filled in: two means and xx, xy and yy.
    estimates: Vec<Vec<f64>>,
});

pub struct Gaps {
    rows: Vec<Point>,
    /// The fit to the points before any cell was hidden.
    truth: Blob,
    dropped: Vec<Guess>,
    filled: Vec<Guess>,
    path: Vec<(Blob, f64)>,
}

impl Gaps {
    /// The guesses, the Gaussian that a method has fitted, and for comparison the truth.
    fn panel(&self, name: &str, title: String, gaussian: Blob, guesses: &[Guess]) -> Panel {
        let axis = || Axis::new(-REACH, REACH, "");
        let size = Height { share: 1.0, least: 200.0, most: 320.0 };
        let mut plot = Plot { one_scale: true, bare: true, ..Plot::new(axis(), axis(), size) };
        for (at, &row) in self.rows.iter().enumerate().filter(|_| name == "em") {
            let Some(column) = gap_in(row) else { continue };
            let along = |value: f64| std::array::from_fn(|i| if i == column { value } else { row[i] });
            plot.line(Stroke::Hair, Ink::Faint, vec![along(-9.0 * REACH), along(9.0 * REACH)]);
            // Until the first E step, the bar has no length and lies where the mean would be filled in.
            let Guess { at, variances } = guesses.get(at).unwrap_or(&self.filled[at]);
            let reach = variances[column].sqrt();
            plot.line(
                Stroke::Hair,
                Ink::Component(1),
                vec![along(at[column] - reach), along(at[column] + reach)],
            );
        }
        let mut outline = self.truth.ellipse(2.0);
        outline.push(outline[0]);
        plot.line(Stroke::Dashed, Ink::Text, outline);
        plot.layers.push(Layer::Gaussians(Gaussians(Style::Ellipses, vec![gaussian])));
        plane::add_dots(&mut plot, self.dropped.iter().map(|guess| guess.at), &[]);
        for (guess, _) in guesses.iter().zip(&self.rows).filter(|pair| gap_in(*pair.1).is_some()) {
            plot.mark(Symbol::Speck, Ink::Component(1), guess.at);
        }
        Panel::new(name, title, plot).note(describe(gaussian))
    }
}

fn describe(Blob { mean, covariance: [xx, xy, yy], .. }: Blob) -> String {
    say!(
        gaps::estimate,
        mean = number::fixed(mean[1], 2),
        correlation = number::fixed(xy / (xx * yy).sqrt(), 2)
    )
}

impl Figure for Gaps {
    type Settings = Settings;
    type Facts = GapFacts;

    fn open(_: &Input, &Settings { missing, pattern, seed }: &Settings) -> Result<Self> {
        let mut random = Random::new(seed.into());
        let mut draw = || {
            let x = 1.3 * random.normal();
            ([x, 0.8 * x + 0.65 * random.normal()], random.normal(), random.index(2))
        };
        let drawn: Vec<(Point, f64, usize)> = (0..ROWS).map(|_| draw()).collect();
        // The rows with the highest chances lose a cell, so hiding more never brings one back.
        let chance = |&([x, _], luck, _): &(Point, f64, usize)| {
            if pattern == Pattern::High { x + 0.4 * luck } else { luck }
        };
        let hide = |own: &(Point, f64, usize)| {
            let (mut row, rank) = (own.0, drawn.iter().filter(|other| chance(other) > chance(own)).count());
            if (rank as f64) < (missing * ROWS as f64).round() {
                row[if pattern == Pattern::High { 1 } else { own.2 }] = f64::NAN;
            }
            row
        };
        let rows: Vec<Point> = drawn.iter().map(hide).collect();

        let means = [0, 1].map(|i| {
            let seen = || rows.iter().map(|row| row[i]).filter(|cell| !cell.is_nan());
            seen().sum::<f64>() / seen().count() as f64
        });
        let fill =
            |row: &Point| Guess::certain([0, 1].map(|i| if row[i].is_nan() { means[i] } else { row[i] }));
        let filled: Vec<Guess> = rows.iter().map(fill).collect();
        let dropped = rows.iter().filter(|&&row| gap_in(row).is_none()).map(fill).collect();
        let truth = maximize(&drawn.iter().map(|own| fill(&own.0)).collect::<Vec<_>>());
        Ok(Self { path: climb(maximize(&filled), &rows), rows, truth, dropped, filled })
    }

    fn advance(&mut self) -> Result<Status> {
        Ok(Status { last_step: Some(2 * (self.path.len() - 1)), ended: true })
    }

    fn show(&self, step: usize, _settings: &Settings) -> Result<(Shown, GapFacts)> {
        let (gaussian, likelihood) = self.path[step / 2];
        let guesses =
            step.checked_sub(1).map_or(vec![], |before| expect(self.path[before / 2].0, &self.rows));
        let [dropped, filled] = [&self.dropped, &self.filled].map(|guesses| maximize(guesses));
        let mut shown = Shown::default();
        shown.frame.even_row(
            190.0,
            vec![
                self.panel("em", say!(kmeans::soft), gaussian, &guesses)
                    .value(number::likelihood(likelihood)),
                self.panel("dropped", say!(gaps::dropped), dropped, &[]),
                self.panel("filled", say!(gaps::filled), filled, &self.filled),
            ],
        );
        let [by_em, dropping, filling, truth] = [gaussian, dropped, filled, self.truth].map(describe);
        let gaps = ROWS - self.dropped.len();
        shown.summary = say!(
            gaps::summary,
            gaps,
            rows = ROWS,
            when = when(step),
            by_em,
            dropping,
            filling,
            truth = &*truth
        );
        shown.frame.whole(Panel::new("em", String::new(), View::Nothing).note(say!(gaps::key, truth)));

        let (Blob { mean, covariance: [xx, xy, yy], .. }, facts) = (gaussian, &mut shown.facts);
        (facts.weights, facts.means) = (Some(vec![1.0]), Some(vec![mean.into()]));
        facts.covariances = Some(Array::nest(&[xx, xy, xy, yy], &[1, 2, 2]));
        (facts.log_likelihood, facts.objective) = (Some(likelihood), Some(likelihood));
        (facts.iteration, facts.row_count) = (Some(step / 2), Some(ROWS));
        let estimates =
            [self.truth, dropped, filled].map(|blob| [&blob.mean[..], &blob.covariance].concat()).into();
        let cells = self.rows.iter().map(|row| row.map(|cell| (!cell.is_nan()).then_some(cell))).collect();
        let guesses = guesses.iter().map(|guess| guess.at).collect();
        Ok((shown, GapFacts { cells, guesses, estimates }))
    }
}
