//! The most likely variances along given axes, when the components share their volume or their shape.
//!
//! With sₖⱼ the variance of component k's rows along its axis j, they make Σₖ Nₖ Σⱼ (ln σₖⱼ + sₖⱼ / σₖⱼ) least. The floor
//! is 1, and is part of the problem: raising them to it afterwards would break the structure.

use super::shape::pool;
use super::structure::{Part, Structure};
use crate::math::largest_first;
use crate::math::random::running_totals;

/// Far more rounds than either search needs.
const MOST_ROUNDS: usize = 200;

/// Stands for a variance of 0, which has no logarithm.
const NOTHING: f64 = 1e-12;

/// For each component, a variance for each axis.
pub type AlongAxes = Vec<Vec<f64>>;

/// A search ends when its steps are relatively smaller than `near`.
pub fn sizes(structure: Structure, mut own: AlongAxes, counts: &[f64], near: f64) -> AlongAxes {
    own.iter_mut().flatten().for_each(|variance| *variance = variance.max(NOTHING));
    match (structure.volume, structure.shape) {
        (Part::Varying, Part::Varying) => own.into_iter().map(floored).collect(),
        (Part::Varying, _) => with_equal_shapes(&own, counts, near),
        (_, Part::Varying) => with_equal_volumes(&own, counts, near),
        _ => vec![floored(pool(&own, counts)); own.len()],
    }
}

fn floored(variances: Vec<f64>) -> Vec<f64> {
    variances.into_iter().map(|variance| variance.max(1.0)).collect()
}

fn scaled(variances: &[f64], factor: f64) -> Vec<f64> {
    variances.iter().map(|variance| variance * factor).collect()
}

/// σₖⱼ = λₖ aⱼ, by turns. Whichever of the two is held is scaled to a least entry of 1, so the other has the floor 1.
fn with_equal_shapes(own: &[Vec<f64>], counts: &[f64], near: f64) -> AlongAxes {
    let from_one = |sizes: &[f64]| scaled(sizes, sizes.iter().copied().fold(f64::MAX, f64::min).recip());
    let (mut volumes, mut shape) = (vec![1.0; own.len()], vec![]);
    for _ in 0..MOST_ROUNDS {
        let held = from_one(&volumes);
        let shrunk: Vec<_> = own.iter().zip(&held).map(|(own, volume)| scaled(own, volume.recip())).collect();
        shape = from_one(&floored(pool(&shrunk, counts)));
        let volume =
            |own: &Vec<f64>| own.iter().zip(&shape).map(|(s, a)| s / a).sum::<f64>() / own.len() as f64;
        volumes = floored(own.iter().map(volume).collect());
        if from_one(&volumes).iter().zip(held).all(|(new, old)| (new / old - 1.0).abs() < near) {
            break;
        }
    }
    volumes.iter().map(|&volume| scaled(&shape, volume)).collect()
}

/// σₖⱼ = max(1, cₖ sₖⱼ), where cₖ gives each component the same V = Σⱼ ln σₖⱼ, and V is such that Σₖ Nₖ / cₖ = N. Newton's
/// method finds it from below, in one step if no variance is on the floor.
fn with_equal_volumes(own: &[Vec<f64>], counts: &[f64], near: f64) -> AlongAxes {
    let sorted_logs = |own: &Vec<f64>| {
        let mut logs: Vec<f64> = own.iter().map(|variance| variance.ln()).collect();
        logs.sort_by_cached_key(|&log| largest_first(log));
        running_totals(&logs)
    };
    let (totals, rows): (Vec<_>, f64) = (own.iter().map(sorted_logs).collect(), counts.iter().sum());
    // 1 / cₖ, and the slope of ln cₖ in V, which is one over the number of variances above the floor.
    let inverse = |totals: &[f64], volume: f64| {
        let with_widest = |(more, total): (usize, &f64)| ((total - volume) / (more + 1) as f64, more + 1);
        let (log, free) = totals
            .iter()
            .enumerate()
            .map(with_widest)
            .fold((f64::MIN, 1), |a, b| if b.0 > a.0 { b } else { a });
        (log.exp(), (free as f64).recip())
    };
    let mut volume = 0.0;
    for _ in 0..MOST_ROUNDS {
        let (mut mean, mut slope) = (0.0, 0.0);
        for (totals, count) in totals.iter().zip(counts) {
            let (inverse, own_slope) = inverse(totals, volume);
            mean += count / rows * inverse;
            slope += count / rows * inverse * own_slope;
        }
        let step = (mean.ln() * mean / slope).max(0.0);
        volume += step;
        if step < near {
            break;
        }
    }
    own.iter()
        .zip(&totals)
        .map(|(own, totals)| floored(scaled(own, inverse(totals, volume).0.recip())))
        .collect()
}
