//! `landscape`: the log-likelihood over two means, climbed by EM and by gradient ascent from one start.

use std::cell::RefCell;

use mixscope::em::Hold;
use mixscope::math::linear::dot;
use mixscope::math::random::Random;
use mixscope::{Covariance, Start};

use crate::prelude::*;
use crate::view::View;
use crate::view::contours::rings;

const ROWS: usize = 100;
/// The means that are shown, and those that are surveyed, since a wide plot shows more.
const REACH: f64 = 5.0;
const SURVEYED: f64 = 12.0;
const PLACES: usize = 121;
const LEVELS: i32 = 14;

const MOST_ITERATIONS: usize = 80;
/// A run ends when its log-likelihood changes by less than this for each row.
const TOLERANCE: f64 = 1e-6;

settings! {
    Settings {
        means: Vec<f64> = settings::number([-REACH, REACH]).list_of(2).or("-4.4,-3.6").refits(),
        rate: f64 = settings::number([0.05, 6.0]).or("0.5").refits(),
        apart: f64 = settings::number([0.0, 6.0]).or("4").refits(),
    }
}

facts!(LandscapeFacts { gradient_means: Vec<f64>, gradient_log_likelihood: f64, 
 /// How many of its steps so far have gone downhill.
 gradient_falls: usize, peak: Vec<f64> });

/// Two means, and the log-likelihood there.
type Place = (Point, f64);

pub struct Landscape {
    table: PointTable,
    history: History,
    /// The start and each iteration, of EM and of gradient ascent.
    paths: [Vec<Place>; 2],
    /// The one with the lower mean first. The other is its mirror image.
    peak: Place,
    contours: Vec<Vec<Point>>,
}

/// Both are the same symmetric sample with a variance of exactly 1, so that nothing but `apart` shapes the landscape.
fn two_groups(apart: f64) -> Vec<f64> {
    let mut random = Random::new(3);
    let noise: Vec<f64> = (0..ROWS / 4).map(|_| random.normal()).collect();
    let deviation = (dot(&noise, &noise) / noise.len() as f64).sqrt();
    let four = |z: &f64| {
        [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
            .map(|(group, side)| group * apart / 2.0 + side * z / deviation)
    };
    noise.iter().flat_map(four).collect()
}

/// Only the means are free. The weights stay ½ and the variances 1.
fn em_from([first, second]: Point, iterations: usize, table: &PointTable) -> Result<History> {
    let start =
        Start { weights: None, means: [[first], [second]].into(), covariances: Some([1.0; 2].into()) };
    let em = Em::gaussian(2).covariance(Covariance::Spherical).init(Init::Given(start));
    let rules =
        Rules { hold: Hold { weights: true, covariances: true, ..Hold::default() }, ..Rules::default() };
    History::new(&em.tolerance(TOLERANCE).max_iterations(iterations), rules, table)?.finished()
}

fn place_of(mixture: &Mixture) -> Place {
    ([mixture.means()[0][0], mixture.means()[1][0]], mixture.log_likelihood())
}

fn is_lost(means: Point) -> bool {
    means.iter().any(|mean| mean.abs() > 10.0 * SURVEYED)
}

/// μₖ ← μₖ + η (∂L/∂μₖ) / N, where ∂L/∂μₖ = Σₙ γₙₖ (xₙ − μₖ). A run that flies far off the map ends there.
fn gradient_ascent(mut means: Point, rate: f64, table: &PointTable) -> Result<Vec<Place>> {
    let mut path: Vec<Place> = vec![];
    while let Some(mixture) =
        Mixture::of_gaussians(vec![0.5; 2], means.map(|mean| vec![mean]).into(), &[vec![1.0], vec![1.0]])
    {
        let likelihood: f64 = mixture.score_samples(table)?.iter().sum();
        let has_settled =
            path.last().is_some_and(|last| (likelihood - last.1).abs() < TOLERANCE * ROWS as f64);
        path.push((means, likelihood));
        if has_settled || is_lost(means) || path.len() > MOST_ITERATIONS {
            break;
        }
        let shares = mixture.predict_proba(table)?;
        for (k, mean) in means.iter_mut().enumerate() {
            let slope: f64 =
                table.values.iter().zip(shares.chunks(2)).map(|(x, shares)| shares[k] * (x - *mean)).sum();
            *mean += rate * slope / ROWS as f64;
        }
    }
    Ok(path)
}

/// Lines of equal log-likelihood, which lie closer together near the top.
fn survey(points: &[f64]) -> Vec<Vec<Point>> {
    let mean_at = |place: f64| SURVEYED * (2.0 * place / (PLACES - 1) as f64 - 1.0);
    let bell =
        |place: usize| points.iter().map(|x| (-0.5 * (x - mean_at(place as f64)).powi(2)).exp()).collect();
    let bells: Vec<Vec<f64>> = (0..PLACES).map(bell).collect();
    // Up to a constant. One logarithm serves four rows, whose product cannot round to 0.
    let height = |at: usize| -> f64 {
        let fours = bells[at % PLACES].chunks(4).zip(bells[at / PLACES].chunks(4));
        fours.map(|(one, other)| one.iter().zip(other).map(|(a, b)| a + b).product::<f64>().ln()).sum()
    };
    let heights: Vec<f64> = (0..PLACES * PLACES).map(height).collect();
    let top = heights.iter().copied().fold(f64::MIN, f64::max);
    let levels: Vec<f64> = (0..LEVELS).map(|level| top - 3.0 * 1.6f64.powi(level)).collect();
    rings(&heights, PLACES, &levels, &|place| place.map(mean_at))
}

impl Figure for Landscape {
    type Settings = Settings;
    type Facts = LandscapeFacts;

    fn open(_: &Input, &Settings { ref means, rate, apart }: &Settings) -> Result<Self> {
        let &[first, second] = &means[..] else {
            return Err(Error::option(
                Settings::means.name,
                mixscope::text!(points::means_needed, k = 2.0, columns = 1.0),
            ));
        };
        let mut table = PointTable::new(two_groups(apart), 1, &[]);
        table.axes[0] = Axis::new(-REACH - 1.0, REACH + 1.0, "");

        thread_local! {
            /// With its `apart`. It does not depend on the start, so a drag does not wait for a new one.
            static LAST_SURVEY: RefCell<(f64, Vec<Vec<Point>>)> = const { RefCell::new((f64::NAN, vec![])) };
        }
        let contours = LAST_SURVEY.with_borrow_mut(|last| {
            if last.0 != apart {
                *last = (apart, survey(&table.values));
            }
            last.1.clone()
        });
        let history = em_from([first, second], MOST_ITERATIONS, &table)?;
        let paths = [
            history.mixtures.iter().map(place_of).collect(),
            gradient_ascent([first, second], rate, &table)?,
        ];
        let peak = place_of(em_from([-3.0, 3.0], 1000, &table)?.at(usize::MAX));
        Ok(Self { table, history, paths, peak, contours })
    }

    fn advance(&mut self) -> Result<Status> {
        Ok(Status { last_step: Some(2 * (self.paths[0].len().max(self.paths[1].len()) - 1)), ended: true })
    }

    fn show(&self, step: usize, _settings: &Settings) -> Result<(Shown, LandscapeFacts)> {
        let (table, history, ([low, high], top)) = (&self.table, &self.history, self.peak);
        let (mixture, mut shown) = (history.at(step), history.shown(step));
        let axis = |title| Axis::new(-REACH, REACH, title);
        let size = Height { share: 0.82, least: 300.0, most: 440.0 };
        let mut map = Plot { one_scale: true, ..Plot::new(axis("μ₁"), axis("μ₂"), size) };
        for ring in &self.contours {
            map.line(Stroke::Terrace, Ink::Neutral, ring.clone());
        }
        // Where the groups are as one, the peaks meet and there is no saddle.
        let has_saddle = high - low > 1.5;
        map.mark(Symbol::Speck, Ink::Muted, [low, high]).text = say!(landscape::peak);
        map.mark(Symbol::Speck, Ink::Muted, [high, low]).text =
            if has_saddle { say!(landscape::peak) } else { String::new() };
        if has_saddle {
            map.mark(Symbol::Speck, Ink::Muted, [0.0; 2]).text = say!(landscape::saddle);
        }

        let longest = (self.paths[0].len().max(self.paths[1].len()) - 1) as f64;
        let mut climb = Plot::new(
            Axis::new(0.0, longest.max(1.0), &say!(run::iteration)).ticks(Ticks::Whole),
            Axis::around(&[self.paths[0][1.min(self.paths[0].len() - 1)].1.min(top - 20.0), top], 0.3, ""),
            Height { share: 0.5, least: 150.0, most: 190.0 },
        );
        let floor = climb.axes[1].range[0];
        let so_far = self.paths.each_ref().map(|path| &path[..path.len().min(step / 2 + 1)]);
        let [em, gradient] = so_far.map(|path| path[path.len() - 1]);
        for (path, stroke, ink) in
            [(so_far[1], Stroke::Dashed, Ink::Text), (so_far[0], Stroke::Thick, Ink::Text)]
        {
            map.line(stroke, ink, path.iter().map(|place| place.0).collect());
            climb.line(
                stroke,
                ink,
                (0..).zip(path).map(|(at, place)| [f64::from(at), place.1.max(floor)]).collect(),
            );
        }
        map.mark(Symbol::Ring, Ink::Text, gradient.0);
        map.mark(Symbol::Dot, Ink::Text, em.0);
        let grip = Grip::new(Use::Handle, Settings::means, 0, say!(bound::start));
        let label = if step == 0 { say!(bound::start) } else { String::new() };
        map.mark(Symbol::Knob, Ink::Muted, self.paths[0][0].0).labelled(label).grip = grip;
        for (path, symbol) in so_far.into_iter().zip([Symbol::Dot, Symbol::Ring]) {
            climb.mark(symbol, Ink::Text, [(path.len() - 1) as f64, path[path.len() - 1].1.max(floor)]);
        }

        let mut points =
            plane::data(table, history.scorer(step), 2, Height { share: 0.4, least: 110.0, most: 150.0 })?;
        plane::add_shapes(&mut points, table, &table.blobs(mixture));
        plane::add_badges(&mut points, table, mixture.means());
        let [by_em, by_gradient] = so_far.map(|path| {
            say!(
                landscape::after,
                likelihood = number::likelihood(path[path.len() - 1].1),
                count = path.len() - 1
            )
        });
        let scores = say!(landscape::scores, by_em, by_gradient);
        if so_far[1].len() == self.paths[1].len() && is_lost(gradient.0) {
            shown.trouble = say!(landscape::lost);
        }
        shown.summary = say!(
            landscape::summary,
            em = number::point(&em.0),
            gradient = number::point(&gradient.0),
            scores = &*scores
        );
        shown.frame.main_and_side(
            Panel::new("map", say!(landscape::title), map),
            vec![
                Panel::new("likelihood", say!(run::likelihood), climb),
                Panel::new("likelihood", String::new(), View::Nothing).note(scores),
                Panel::new("points", say!(landscape::data), points),
            ],
        );
        let gradient_falls = so_far[1].windows(2).filter(|pair| pair[1].1 < pair[0].1).count();
        let (gradient_means, peak) = (gradient.0.into(), vec![low, high]);
        Ok((
            shown,
            LandscapeFacts { gradient_means, gradient_log_likelihood: gradient.1, peak, gradient_falls },
        ))
    }

    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Vec<Change> {
        vec![Settings::means.to([0, 1].map(|axis| gesture.along(axis).clamp(-REACH, REACH)).into())]
    }
}
