//! How high and how low a Gaussian can be anywhere in a box.
//!
//! In a component's whitened coordinates, let the box's middle be at the distance d from the mean, and no point of it
//! further than r from its middle. Then all its points are at a distance between d − r and d + r.

use std::sync::Arc;

use super::density::{Density, Gaussians};
use super::spread::Spread;
use crate::em::Bounds;
use crate::math::Lanes;

/// The distances are widened by this share, which is far more than their rounding.
const SLACK: f64 = 1e-6;

pub fn bounds(gaussians: Arc<Gaussians>) -> Bounds {
    // No corner of a box with the reaches h is further from its middle than the length of |W| h.
    let unsigned =
        |spread: &Spread| Spread { whitener: spread.whitener.iter().map(|w| w.abs()).collect(), ..*spread };
    let (k, origin) = (gaussians.means.len(), vec![0.0; gaussians.means[0].len()]);
    let corners =
        Gaussians { means: vec![origin; k], spreads: gaussians.spreads.iter().map(unsigned).collect() };
    let (mut density, mut corners) = (Density::new(gaussians), Density::new(corners.into()));
    Box::new(move |[middles, reaches], log_weights, leads| {
        let mut surest = Lanes::splat(f64::MIN);
        for (k, (lead, log_weight)) in leads.iter_mut().zip(log_weights).enumerate() {
            let distance = density.squared_distances(k, middles).sqrt();
            let radius = corners.squared_distances(k, reaches).sqrt();
            let radius = radius + (distance + radius + 1.0) * SLACK;
            let at = |distance: Lanes| distance * distance * -0.5 + (density.log_peaks[k] + log_weight);
            *lead = at((distance - radius).max(Lanes::ZERO));
            surest = surest.max(at(distance + radius));
        }
        leads.iter_mut().for_each(|lead| *lead = *lead - surest);
    })
}
