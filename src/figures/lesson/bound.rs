//! `bound`: why EM climbs. One parameter is free, the first mean, so the whole landscape can be drawn.

use std::cell::OnceCell;
use std::rc::Rc;

use mixscope::Start;
use mixscope::em::Hold;
use mixscope::math::linear::dot;

use crate::prelude::*;

const RANGE: [f64; 2] = [-7.0, 7.0];
const PLACES: usize = 280;

/// Everything that stays fixed: a narrow first component, and a wide second one.
const WEIGHTS: [f64; 2] = [0.35, 0.65];
const VARIANCES: [f64; 2] = [1.0, 9.0];
const SECOND_MEAN: f64 = 0.0;

settings! {
    Settings {
        start: f64 = settings::number(RANGE).or("0.6").refits(),
    }
}

facts!(BoundFacts { bound: Option<f64>, divergence: Option<f64>, likelihood_curve: Vec<f64>, bound_curve: Vec<f64> });

/// At each place on the axis: the first mean, the log-likelihood, and ln πₖ pₖ(xₙ) for every row.
type Landscape = Vec<(f64, f64, Vec<f64>)>;

pub struct Bound {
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

/// Σₙ Σₖ qₙₖ ln(qₙₖ / γₙₖ): how far the shares q are from the responsibilities. It is the gap above the bound.
fn divergence(shares: &[f64], responsibilities: &[f64]) -> f64 {
    let pairs = shares.iter().zip(responsibilities).filter(|pair| *pair.0 > 0.0);
    pairs.map(|(share, responsibility)| share * (share / responsibility).ln()).sum()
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

impl Figure for Bound {
    type Settings = Settings;
    type Facts = BoundFacts;

    fn open(_: &Input, settings: &Settings) -> Result<Self> {
        // Two humps of unequal size, so that the likelihood has a higher and a lower peak.
        let groups = [
            (70, [3.0, 0.0], [1.0, 0.0], 0.0),
            (40, [-3.2, 0.0], [0.9, 0.0], 0.0),
            (50, [0.0, 0.0], [2.6, 0.0], 0.0),
        ];
        let mut table = PointTable::new(from_groups(&groups).values.into_iter().step_by(2).collect(), 1, &[]);
        table.axes[0] = Axis::new(RANGE[0], RANGE[1], "");

        let rules = Rules {
            hold: Hold { weights: true, covariances: true, means: vec![1], ..Hold::default() },
            ..Rules::default()
        };
        let history = History::new(&starting_at(settings.start).tolerance(1e-5), rules, &table)?;
        Ok(Self { landscape: landscape(&table)?, table, history })
    }

    fn advance(&mut self) -> Result<Status> {
        self.history.advance()
    }

    fn show(&self, step: usize, _settings: &Settings) -> Result<(Shown, BoundFacts)> {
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

        let x = Axis::new(RANGE[0], RANGE[1], "μ₁");
        let mut plot = Plot::new(
            x,
            Axis::around(&likelihoods, 0.2, ""),
            Height { share: 0.4, least: 260.0, most: 340.0 },
        );
        let (floor, start) = (plot.axes[1].range[0], history.at(0).means()[0][0]);
        plot.line(Stroke::Thick, Ink::Text, curve(&likelihoods));
        plot.line(Stroke::Thick, Ink::Component(0), curve(&bounds));
        plot.line(Stroke::Dashed, Ink::Muted, vec![[mean, floor], [mean, mixture.log_likelihood()]]);
        let grip = Grip::new(Use::Handle, Settings::start, 0, say!(points::starting_mean, number = 1.0));
        plot.mark(Symbol::Knob, Ink::Component(0), [start, floor]).labelled(say!(bound::start)).grip = grip;
        plot.mark(Symbol::Dot, Ink::Text, [mean, mixture.log_likelihood()]);
        let divergence = divergence(&shares, &mixture.predict_proba(table)?);
        if step > 0 {
            plot.line(
                Stroke::Thick,
                Ink::Component(1),
                vec![[mean, bound], [mean, mixture.log_likelihood()]],
            );
            plot.mark(Symbol::Dot, Ink::Component(0), [mean, bound]);
        }
        for earlier in &history.mixtures[..step / 2] {
            plot.mark(Symbol::Dot, Ink::Neutral, [earlier.means()[0][0], earlier.log_likelihood()]);
        }

        let mut points =
            plane::data(table, history.scorer(step), 2, Height { share: 0.16, least: 120.0, most: 150.0 })?;
        // Ticks that are never shown keep this axis under the one above.
        points.axes[1].ticks = Ticks::Round;
        plane::add_shapes(&mut points, table, &table.blobs(mixture));
        plane::add_badges(&mut points, table, mixture.means());
        let mut panel = Panel::new("bound", say!(bound::title), plot).note(say!(bound::note));
        let likelihood = number::likelihood(mixture.log_likelihood());
        shown.summary = say!(bound::summary, mean = number::short(mean), likelihood);
        if step > 0 {
            let gap = number::fixed(divergence, 2);
            panel = panel.value(say!(bound::gap, gap = &*gap));
            shown.summary += &say!(bound::below, gap);
        }
        shown.frame.whole(panel);
        shown.frame.whole(Panel::new("points", say!(bound::data), points).note(say!(bound::data_note)));
        Ok((
            shown,
            BoundFacts {
                bound: (step > 0).then_some(bound),
                divergence: (step > 0).then_some(divergence),
                likelihood_curve: likelihoods,
                bound_curve: bounds,
            },
        ))
    }

    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Vec<Change> {
        vec![Settings::start.to(vec![gesture.along(0).clamp(RANGE[0], RANGE[1])])]
    }
}
