//! `bound`: why EM climbs. One parameter is free, the first mean, so the whole landscape can be drawn.

use std::cell::OnceCell;
use std::rc::Rc;

use super::frame::Panel;
use super::history::History;
use super::part::plane;
use super::part::table::PointTable;
use super::scene::{Grip, Point, Ticks, Use};
use super::settings::{Patch, Settings};
use super::theme::Ink;
use super::view::View;
use super::view::plot::{Axis, Height, Plot, Stroke, Symbol};
use super::{Figure, Gesture, Input, Shown, Status, number, set, text};
use crate::data::generate::from_groups;
use crate::em::{Hold, Rules};
use crate::math::linear::dot;
use crate::{Em, Init, Mixture, Result, Start};

const RANGE: [f64; 2] = [-7.0, 7.0];
const PLACES: usize = 280;

/// Everything that stays fixed: a narrow first component, and a wide second one.
const WEIGHTS: [f64; 2] = [0.35, 0.65];
const VARIANCES: [f64; 2] = [1.0, 9.0];
const SECOND_MEAN: f64 = 0.0;

/// At each place on the axis: the first mean, the log-likelihood, and ln πₖ pₖ(xₙ) for every row.
type Landscape = Vec<(f64, f64, Vec<f64>)>;

pub struct BoundFigure {
    table: PointTable,
    history: History,
    landscape: Rc<Landscape>,
}

fn starting_at(mean: f64) -> Em {
    let covariances = Some(VARIANCES.map(|variance| [[variance]]).into());
    Em::gaussian(2).starts(1).init(Init::Given(Start {
        weights: Some(WEIGHTS.into()),
        means: [[mean], [SECOND_MEAN]].into(),
        covariances,
    }))
}

/// ln πₖ pₖ(xₙ), two for each row.
fn log_joints(mixture: &Mixture, table: &PointTable) -> Result<Vec<f64>> {
    Ok(mixture
        .log_densities(table)?
        .iter()
        .zip(WEIGHTS.iter().cycle())
        .map(|(density, weight)| density + weight.ln())
        .collect())
}

/// Σₙ Σₖ γₙₖ ln πₖ pₖ(xₙ) − Σₙ Σₖ γₙₖ ln γₙₖ, as a function of those logarithms. The second sum is worked out once.
fn lower_bound(responsibilities: &[f64]) -> impl Fn(&[f64]) -> f64 {
    let terms = responsibilities.iter().filter(|&&share| share > 0.0).map(|share| share * share.ln());
    let entropy = -terms.sum::<f64>();
    move |log_joints| dot(responsibilities, log_joints) + entropy
}

/// The landscape does not depend on the start, so a drag does not wait for a new one.
fn landscape(table: &PointTable) -> Result<Rc<Landscape>> {
    thread_local! {
        static KNOWN: OnceCell<Result<Rc<Landscape>>> = const { OnceCell::new() };
    }
    let survey = || {
        let mut landscape = vec![];
        for place in 0..=PLACES {
            let mean = RANGE[0] + table.axes[0].span() * place as f64 / PLACES as f64;
            let means = vec![vec![mean], vec![SECOND_MEAN]];
            if let Some(mixture) =
                Mixture::of_gaussians(WEIGHTS.into(), means, &VARIANCES.map(|variance| vec![variance]))
            {
                landscape.push((
                    mean,
                    mixture.score_samples(table)?.iter().sum(),
                    log_joints(&mixture, table)?,
                ));
            }
        }
        Ok(Rc::new(landscape))
    };
    KNOWN.with(|known| known.get_or_init(survey).clone())
}

impl BoundFigure {
    pub fn open(input: &Input) -> Result<Self> {
        // Two humps of unequal size, so that the likelihood has a higher and a lower peak.
        let groups = [
            (70, [3.0, 0.0], [1.0, 0.0], 0.0),
            (40, [-3.2, 0.0], [0.9, 0.0], 0.0),
            (50, [0.0, 0.0], [2.6, 0.0], 0.0),
        ];
        let mut table = PointTable::new(from_groups(&groups).values.into_iter().step_by(2).collect(), 1, &[]);
        table.axes[0] = Axis::new(RANGE[0], RANGE[1], "");

        let rules = Rules {
            hold: Hold { weights: true, covariances: true, tied: false, means: vec![1] },
            ..Rules::default()
        };
        let history =
            History::new(&starting_at(input.settings.number("start")).tolerance(1e-5), rules, &table)?;
        Ok(Self { landscape: landscape(&table)?, table, history })
    }
}

impl Figure for BoundFigure {
    fn advance(&mut self) -> Result<Status> {
        self.history.advance()
    }

    fn show(&self, step: usize, _settings: &Settings) -> Result<Shown> {
        let (table, history) = (&self.table, &self.history);
        let (mixture, shares) = (history.at(step), history.responsibilities(step, table)?);
        let (mean, mut shown) = (mixture.means()[0][0], Shown::of(mixture));
        let likelihoods: Vec<f64> = self.landscape.iter().map(|place| place.1).collect();
        let bound_at = lower_bound(&shares);
        let bounds: Vec<f64> =
            self.landscape.iter().filter(|_| step > 0).map(|place| bound_at(&place.2)).collect();
        let curve = |values: &[f64]| -> Vec<Point> {
            self.landscape.iter().zip(values).map(|(place, &value)| [place.0, value]).collect()
        };
        let bound = bound_at(&log_joints(mixture, table)?);

        let x = Axis::new(RANGE[0], RANGE[1], text::FIRST_MEAN);
        let mut plot = Plot::new(
            x,
            Axis::around(&likelihoods, 0.2, ""),
            Height { share: 0.4, least: 260.0, most: 340.0 },
        );
        let (floor, start) = (plot.axes[1].range[0], history.at(0).means()[0][0]);
        plot.line(Stroke::Thick, Ink::Text, curve(&likelihoods));
        plot.line(Stroke::Thick, Ink::Component(0), curve(&bounds));
        plot.line(Stroke::Dashed, Ink::Muted, vec![[mean, floor], [mean, mixture.log_likelihood()]]);
        plot.marker(
            Symbol::Knob,
            Ink::Component(0),
            [start, floor],
            text::START,
            Grip::new(Use::Handle, "start", 0, text::starting_mean(0)),
        );
        plot.marker(Symbol::Dot, Ink::Text, [mean, mixture.log_likelihood()], "", None);
        if step > 0 {
            plot.marker(Symbol::Dot, Ink::Component(0), [mean, bound], "", None);
            shown.number("bound", bound);
        }
        for earlier in &history.mixtures[..step / 2] {
            plot.marker(
                Symbol::Dot,
                Ink::Neutral,
                [earlier.means()[0][0], earlier.log_likelihood()],
                "",
                None,
            );
        }
        shown.list("likelihoodCurve", &likelihoods);
        shown.list("boundCurve", &bounds);

        let mut points =
            plane::data(table, history.scorer(step), 2, Height { share: 0.16, least: 120.0, most: 150.0 })?;
        // Ticks that are never shown keep this axis under the one above.
        points.axes[1].ticks = Ticks::Round;
        plane::add_shapes(&mut points, table, mixture);
        plane::add_badges(&mut points, table, mixture);
        let gap = (step > 0).then(|| mixture.log_likelihood() - bound);
        shown.summary = text::bound_summary(mean, &number::likelihood(mixture.log_likelihood()), gap);
        shown
            .frame
            .even_row(0.0, vec![Panel::new("bound", text::BOUND, View::Plot(plot)).value(text::gap(gap))]);
        shown.frame.even_row(0.0, vec![Panel::new("points", text::BOUND_DATA, View::Plot(points))]);
        Ok(shown)
    }

    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Patch {
        set("start", vec![gesture.along(0).clamp(RANGE[0], RANGE[1])])
    }
}
