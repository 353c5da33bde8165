//! The M step for the structures that have no closed one (Browne and McNicholas, 2014).
//!
//! It takes turns between the best variances along given axes (`sizes.rs`) and better axes for given variances. It begins
//! at the old axes, so it never loses.

use super::shape::pool;
use super::sizes::{AlongAxes, sizes};
use super::spread::{COLLAPSED, Form, Spread};
use super::structure::{Axes, Part, Scatters, Structure};
use crate::em::Purpose;
use crate::math::jacobi::{Frame, weighted_squares};
use crate::math::linear::{NOISE, square, whitener_along};
use crate::{Error, Result};

/// The most turns of an exact M step, and how near it comes. A search takes one, since another M step follows.
const MOST_TURNS: usize = 30;
const NEAR: f64 = 1e-7;
const ROUGHLY: f64 = 1e-2;

/// The variances of each component along its axes.
struct Ellipses {
    variances: AlongAxes,
    axes: Axes,
    /// The floor along each axis.
    floors: Vec<f64>,
}

/// The problem, in units where no floor is under 1.
struct Turns<'a> {
    structure: Structure,
    covariances: Vec<Vec<f64>>,
    counts: &'a [f64],
    floors: Vec<f64>,
    from: &'a [Vec<f64>],
    near: f64,
    most: usize,
}

pub fn fit(
    structure: Structure,
    given: Scatters,
    from: &[Vec<f64>],
    purpose: Purpose,
) -> Result<(Vec<Spread>, Axes)> {
    let floors: Vec<f64> = given.floors.iter().map(|floor| floor.max(COLLAPSED)).collect();
    let least = floors.iter().copied().fold(f64::MAX, f64::min);
    let unit = |&floor: &f64| if structure.needs_one_scale() { least } else { floor };
    let (form, size, units) =
        (structure.form(), floors.len(), Vec::from_iter(floors.iter().map(unit).map(f64::sqrt)));
    let scaled = |own: Vec<f64>| form.build(size, &|i, j| form.entry(&own, size, i, j) / units[i] / units[j]);
    let (near, most) = if purpose == Purpose::Exact { (NEAR, MOST_TURNS) } else { (ROUGHLY, 1) };
    let (covariances, counts) = (given.covariances.into_iter().map(scaled).collect(), given.counts);
    let floors = floors.iter().map(|floor| floor / unit(floor)).collect();
    let turns = Turns { structure, covariances, counts, floors, from, near, most };

    let Ellipses { variances, axes, floors } = turns.best();
    let spread = |(k, variances): (usize, &Vec<f64>)| {
        let whitener = match of_component(&axes, k) {
            Some(axes) => whitener_along(axes, variances, &units),
            None => variances.iter().zip(&units).map(|(own, unit)| (own.sqrt() * unit).recip()).collect(),
        };
        let mut spread = Spread { form, whitener, floored: false };
        let width = |j: usize| form.entry(&turns.covariances[k], size, j, j) * units[j] * units[j];
        let is_noise =
            spread.precisions().enumerate().any(|(j, precision)| precision * width(j) * NOISE > 0.01);
        spread.floored =
            is_noise || variances.iter().zip(&floors).any(|(own, floor)| own / floor < 1.0 + NEAR);
        let has_collapsed = !spread.log_peak().is_finite() || (spread.floored && given.floors.contains(&0.0));
        if has_collapsed { Err(Error::Collapsed { component: k }) } else { Ok(spread) }
    };
    Ok((variances.iter().enumerate().map(spread).collect::<Result<_>>()?, axes))
}

fn of_component(axes: &[Vec<f64>], k: usize) -> Option<&Vec<f64>> {
    axes.get(k).or(axes.first())
}

impl Turns<'_> {
    /// The floor along an axis depends on where it points, if the columns' floors differ. The turns allow only for the
    /// least of them. Should that not do, the axes are those of the rows widened to the floors, unless the old are better.
    fn best(&self) -> Ellipses {
        let (variances, axes) = self.take_turns(&self.covariances);
        let floors = self.floors_along(&axes);
        if variances.iter().all(|own| own.iter().zip(&floors).all(|(own, floor)| own / floor > 1.0 - 1e-12)) {
            return Ellipses { variances, axes, floors };
        }
        let widen = |own: &Vec<f64>| {
            Spread::floored(Form::Matrix, own, &self.floors).map_or(own.clone(), |own| own.covariance())
        };
        let widened: Vec<_> = self.covariances.iter().map(widen).collect();
        let new = self.along(self.take_turns(&widened).1);
        let old = (self.from.len() == axes.len()).then(|| self.along(self.from.to_vec()));
        old.filter(|old| old.0 < new.0).unwrap_or(new).1
    }

    fn take_turns(&self, covariances: &[Vec<f64>]) -> (AlongAxes, Axes) {
        let Self { structure, counts, from, near, .. } = *self;
        let best = |variances| sizes(structure, variances, counts, near * near);
        let columns = || square(self.floors.len(), &|i, j| f64::from(i == j));
        match structure.orientation {
            Part::Identity => (best(covariances.to_vec()), vec![]),
            Part::Varying => {
                let start = |k: usize| of_component(from, k).cloned().unwrap_or_else(columns);
                let frames =
                    covariances.iter().enumerate().map(|(k, own)| Frame::principal(start(k), own, near));
                let (variances, axes) = frames.map(|frame| (frame.variances().remove(0), frame.axes)).unzip();
                (best(variances), axes)
            }
            Part::Equal => {
                let pooled = || Frame::principal(columns(), &pool(covariances, counts), near).axes;
                let mut frame = Frame::new(from.first().cloned().unwrap_or_else(pooled), covariances);
                let mut variances = best(frame.variances());
                for _ in 0..self.most {
                    let prices =
                        |(own, count): (&Vec<f64>, &f64)| own.iter().map(|own| count / own).collect();
                    let astray = frame.sweep(&Vec::from_iter(variances.iter().zip(counts).map(prices)), near);
                    variances = best(frame.variances());
                    if astray == 0 {
                        break;
                    }
                }
                (variances, vec![frame.axes])
            }
        }
    }

    /// For each axis, the highest floor that any component has along it.
    fn floors_along(&self, axes: &Axes) -> Vec<f64> {
        let mut floors = vec![1.0; self.floors.len()];
        for axes in axes {
            for (floor, axis) in floors.iter_mut().zip(axes.chunks(self.floors.len())) {
                *floor = weighted_squares(axis, &self.floors).max(*floor);
            }
        }
        floors
    }

    /// The best variances along these axes, after their cost: −2 times their log-likelihood, up to a constant.
    fn along(&self, axes: Axes) -> (f64, Ellipses) {
        let floors = self.floors_along(&axes);
        let own = |(k, own): (usize, &Vec<f64>)| {
            let variances =
                Frame::new(axes[k % axes.len()].clone(), std::slice::from_ref(own)).variances().remove(0);
            variances.iter().zip(&floors).map(|(own, floor)| own / floor).collect()
        };
        let own: AlongAxes = self.covariances.iter().enumerate().map(own).collect();
        let (mut variances, mut cost) =
            (sizes(self.structure, own.clone(), self.counts, self.near * self.near), 0.0);
        for ((variances, own), count) in variances.iter_mut().zip(own).zip(self.counts) {
            for ((variance, own), floor) in variances.iter_mut().zip(own).zip(&floors) {
                cost += count * ((*variance * floor).ln() + own / *variance);
                *variance *= floor;
            }
        }
        (cost, Ellipses { variances, axes, floors })
    }
}
