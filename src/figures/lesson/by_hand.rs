//! `by-hand`: EM on a few points on a line, with every number of both steps.

use mixscope::{Covariance, Start};

use crate::part::run;
use crate::part::start::{MEANS, add_start_handles, moved_start, starting_means};
use crate::part::worksheet::Worksheet;
use crate::prelude::*;

const MOST_POINTS: usize = 12;
const MOST_K: usize = 4;

/// The example in chapter 11 of Deisenroth, Faisal and Ong's "Mathematics for Machine Learning".
const EXAMPLE_POINTS: [f64; 7] = [-3.0, -2.5, -1.0, 0.0, 2.0, 4.0, 5.0];
const EXAMPLE_MEANS: [f64; 3] = [-4.0, 0.0, 8.0];
const EXAMPLE_VARIANCES: [f64; 3] = [1.0, 0.2, 3.0];

settings! {
    /// A list that is given sets K. One that is left out is the example's, if it is about the example.
    Settings {
        k: Option<usize> = whole(1, MOST_K as u32).refits(),
        means: Vec<f64> = MEANS.list_of(MOST_K),
        variances: Vec<f64> = settings::number([1e-100, 1e100]).list_of(MOST_K).refits().resets(&["deviations"]),
        deviations: Vec<f64> = settings::number([1e-50, 1e50]).list_of(MOST_K).refits(),
        weights: Vec<f64> = settings::number([0.001, 1000.0]).list_of(MOST_K).refits(),
        iterations: usize = Fit::iterations,
    }
    but [POINTS, SRC, FLAG.named("cover").resets(&["uncovered"]), whole(0, 10_000_000).list_of(2000).named("uncovered")]
}

facts!(HandFacts {
    points: Vec<f64>,
    /// The means, the variances and the weights.
    start: Vec<Vec<f64>>,
    shares: Vec<Vec<f64>>,
});

pub struct ByHand {
    table: PointTable,
    history: History,
}

fn start_of(settings: &Settings, table: &PointTable, is_example: bool) -> Result<(usize, Start)> {
    let Settings { means, deviations, weights, .. } = settings;
    let squares = deviations.iter().map(|deviation| deviation * deviation).collect();
    let variances = if deviations.is_empty() { &settings.variances } else { &squares };
    let lengths = || [means.len(), variances.len(), weights.len()].into_iter().filter(|&length| length > 0);
    let k = settings.k.or(lengths().next()).unwrap_or(if is_example { EXAMPLE_MEANS.len() } else { 2 });
    if lengths().any(|length| length != k) {
        return Err(Error::option(MEANS.name, mixscope::text!(hand::same_lengths, k)));
    }
    let points = &table.values;
    let different = (0..points.len()).filter(|&n| !points[..n].contains(&points[n])).count();
    if different < k.max(2) {
        return Err(Error::option(POINTS.name, mixscope::text!(hand::different_points, least = k.max(2))));
    }
    let or = |given: &[f64], example: &[f64], usual: Vec<f64>| match given {
        [] if is_example && k == example.len() => example.to_vec(),
        [] => usual,
        _ => given.to_vec(),
    };
    let means =
        starting_means(&Em::gaussian(k).init(Init::Random), &or(means, &EXAMPLE_MEANS, vec![]), table)?;
    let weights = or(weights, &[], vec![1.0; k]);
    let total: f64 = weights.iter().sum();
    let start = Start {
        weights: Some(weights.iter().map(|weight| weight / total).collect::<Vec<_>>().into()),
        means: mixscope::Array::nest(&means, &[k, 1]),
        covariances: Some(or(variances, &EXAMPLE_VARIANCES, vec![1.0; k]).into()),
    };
    Ok((k, start))
}

impl Figure for ByHand {
    type Settings = Settings;
    type Facts = HandFacts;

    fn open(input: &Input, settings: &Settings) -> Result<Self> {
        let mut table = match input.rows {
            None => PointTable::new(EXAMPLE_POINTS.into(), 1, &[]),
            rows => PointTable::open(rows, input.names, "")?,
        };
        if table.column_count > 1 || table.row_count() > MOST_POINTS {
            return Err(Error::option(POINTS.name, mixscope::text!(hand::few_points, most = MOST_POINTS)));
        }
        let (k, start) = start_of(settings, &table, table.values == EXAMPLE_POINTS)?;
        // With no floor, every number is the formula's own.
        let em =
            Em::gaussian(k).covariance(Covariance::Spherical).init(Init::Given(start)).regularization(0.0);
        let history =
            History::new(&em.max_iterations(settings.iterations), Rules::default(), &table)?.finished()?;
        // The axis is wide enough for a mean to be dragged past the points, and does not follow it there.
        table.axes[0] = Axis::around(&table.values, 0.5, &table.axes[0].title);
        Ok(Self { table, history })
    }

    fn advance(&mut self) -> Result<Status> {
        self.history.advance()
    }

    fn show(&self, step: usize, _settings: &Settings) -> Result<(Shown, HandFacts)> {
        let (table, history) = (&self.table, &self.history);
        let (mixture, shares, mut shown) =
            (history.at(step), history.responsibilities(step, table)?, history.shown(step));
        shown.worksheet = Some(Worksheet::of(table, history, step)?);

        let blobs = table.blobs(mixture);
        let tallest = |mixture: &Mixture| table.blobs(mixture).iter().map(Blob::peak).fold(0.0, f64::max);
        // A collapsing component goes off the top.
        let top = 1.15
            * history
                .mixtures
                .iter()
                .take(3)
                .map(tallest)
                .fold(0.0, f64::max)
                .min(2.0 * tallest(history.at(0)));
        let y = Axis::new(-0.3 * top, top, "").ticks(Ticks::None);
        let mut plot = Plot::new(table.axes[0].clone(), y, Height { share: 0.3, least: 200.0, most: 240.0 });
        plane::add_shapes(&mut plot, table, &blobs);
        plane::add_dots(&mut plot, table.values.iter().map(|&x| [x, -0.18 * top]), &shares);
        add_start_handles(&mut plot, table, history);
        for (k, blob) in blobs.iter().enumerate() {
            plot.mark(Symbol::Badge, Ink::Component(k), [blob.mean[0], blob.peak().min(top)]);
        }
        let likelihood = number::likelihood(mixture.log_likelihood());
        shown.frame.whole(Panel::new("points", say!(run::likelihood), plot).value(likelihood));
        shown.summary = run::summary(table, history, step);
        let shares = shares.chunks(mixture.k()).map(<[f64]>::to_vec).collect();
        let first = table.blobs(history.at(0));
        let start = (0..3)
            .map(|at| first.iter().map(|blob| [blob.mean[0], blob.covariance[0], blob.weight][at]).collect());
        Ok((shown, HandFacts { points: table.values.clone(), start: start.collect(), shares }))
    }

    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Vec<Change> {
        vec![moved_start(&self.table, &self.history, gesture)]
    }
}
