//! The ways to draw Gaussian components in one or two dimensions.

use std::f64::consts::{LN_2, TAU};

use serde::{Deserialize, Serialize};

use super::contours::rings;
use super::ease;
use crate::scene::{Pen, Point, Rect, Scale, Scene};
use crate::theme::Ink;
use mixscope::math::sin_cos;
use mixscope::{Flat, Mixture};

/// Pixels between the places where the density is worked out.
const CELL: f64 = 5.0;
/// Each contour has half the density of the one inside it.
const CONTOURS: usize = 8;

/// One component, as seen in two of its columns.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Blob {
    pub weight: f64,
    pub mean: Point,
    /// xx, xy and yy.
    pub covariance: [f64; 3],
}

impl Blob {
    /// `covariances` are row-major squares over the columns of the means.
    pub fn all(
        weights: &[f64],
        means: &[Vec<f64>],
        covariances: &[Vec<f64>],
        [x, y]: [usize; 2],
    ) -> Vec<Self> {
        let size = means[0].len();
        let blob = |(k, full): (usize, &Vec<f64>)| Self {
            weight: weights[k],
            mean: [means[k][x], means[k][y]],
            covariance: [full[x * size + x], full[x * size + y], full[y * size + y]],
        };
        covariances.iter().enumerate().map(blob).collect()
    }

    pub fn of(mixture: &Mixture, shown: [usize; 2]) -> Vec<Self> {
        Self::all(mixture.weights(), mixture.means(), &mixture.covariances().collect::<Vec<_>>(), shown)
    }

    /// The height of its weighted curve along the x axis.
    pub fn peak(&self) -> f64 {
        self.weight / (TAU * self.covariance[0]).sqrt()
    }

    /// In pixels, and blurred by a fraction of one, so that a collapsed component can still be drawn.
    fn in_pixels(self, scale: Scale) -> Self {
        let ([xx, xy, yy], [x, y]) = (self.covariance, scale.unit);
        Self {
            mean: scale.pixel(self.mean),
            covariance: [xx / x / x + 0.1, xy / x / y, yy / y / y + 0.1],
            ..self
        }
    }

    /// The points that are this many standard deviations from the mean.
    pub fn ellipse(self, deviations: f64) -> Vec<Point> {
        let ([xx, xy, yy], [x, y]) = (self.covariance, self.mean);
        let (wide, shear, tall) = (xx.sqrt(), xy / xx.sqrt(), (yy - xy * xy / xx).max(0.0).sqrt());
        let point = |step: u32| {
            let (sin, cos) = sin_cos(TAU * f64::from(step) / 96.0);
            [x + deviations * wide * cos, y + deviations * (shear * cos + tall * sin)]
        };
        (0..96).map(point).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Style {
    /// Thin grey contours of the whole density.
    Contours,
    /// Each component's 1σ and 2σ ellipses.
    Ellipses,
    /// The borders between the regions that are nearest to each mean.
    Cells,
    /// Along the x axis: each weighted component's curve, and their sum.
    Curves,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Gaussians(pub Style, pub Vec<Blob>);

impl Gaussians {
    pub fn ease_from(&mut self, from: &Self, t: f64) {
        for (blob, from) in self.1.iter_mut().zip(&from.1) {
            ease(std::slice::from_mut(&mut blob.weight), &[from.weight], t);
            ease(&mut blob.mean, &from.mean, t);
            ease(&mut blob.covariance, &from.covariance, t);
        }
    }

    pub fn draw(&self, area: Rect, scale: Scale, scene: &mut Scene) {
        let blobs: Vec<Blob> = self.1.iter().map(|blob| blob.in_pixels(scale)).collect();
        match self.0 {
            Style::Contours => drop(contours(&blobs, area, scene)),
            Style::Curves => drop(curves(&blobs, area, scale, scene)),
            Style::Cells => cells(&blobs, area, scene),
            Style::Ellipses => {
                let width = if area.width() < 220.0 { 1.5 } else { 2.25 };
                for (k, blob) in blobs.iter().enumerate() {
                    let colour = scene.colour(Ink::Component(k));
                    scene.path(
                        blob.ellipse(2.0),
                        true,
                        Pen::stroke(colour.faded(0.75), width / 2.0).filled(colour.faded(0.04)),
                    );
                    // The halo parts the line from the points of its own colour.
                    let halo = Pen::stroke(scene.colour(Ink::Paper).faded(0.7), 2.0 * width);
                    scene.path(blob.ellipse(1.0), true, halo.filled(colour.faded(0.07)));
                    scene.path(blob.ellipse(1.0), true, Pen::stroke(colour, width));
                }
            }
        }
    }
}

/// The blobs' first `columns` coordinates, as a mixture that can be evaluated.
fn mixture_of(blobs: &[Blob], columns: usize) -> Option<Mixture> {
    let square = |&Blob { covariance: [xx, xy, yy], .. }| [xx, xy, xy, yy][..columns * columns].to_vec();
    let weights = blobs.iter().map(|blob| blob.weight).collect();
    let means = blobs.iter().map(|blob| blob.mean[..columns].to_vec()).collect();
    Mixture::of_gaussians(weights, means, &blobs.iter().map(square).collect::<Vec<_>>())
}

fn contours(blobs: &[Blob], area: Rect, scene: &mut Scene) -> Option<()> {
    // The rings close along the grid's edge, so that lies outside the area, where nothing is painted.
    let (columns, rows) = ((area.width() / CELL) as usize + 4, (area.height() / CELL) as usize + 4);
    let place = |[x, y]: Point| [area.x0 + CELL * (x - 1.0), area.y0 + CELL * (y - 1.0)];
    let grid: Vec<Point> =
        (0..columns * rows).map(|at| place([(at % columns) as f64, (at / columns) as f64])).collect();
    let log_densities = mixture_of(blobs, 2)?.score_samples(&Flat::new(grid.as_flattened(), 2).ok()?).ok()?;
    let peak = log_densities.iter().copied().fold(f64::MIN, f64::max);
    let levels: [f64; CONTOURS] = std::array::from_fn(|level| peak - LN_2 * (level + 1) as f64);
    let pen = Pen::stroke(scene.colour(Ink::Neutral).faded(0.5), 0.75);
    for ring in rings(&log_densities, columns, &levels, &place) {
        scene.path(ring, true, pen);
    }
    Some(())
}

fn curves(blobs: &[Blob], area: Rect, scale: Scale, scene: &mut Scene) -> Option<()> {
    // The means are among the places, so that a narrow peak is never missed.
    let mut xs: Vec<f64> = (0..=area.width() as u32 + 1).map(|step| area.x0 + f64::from(step)).collect();
    xs.extend(blobs.iter().map(|blob| blob.mean[0].clamp(area.x0, area.x1)));
    xs.sort_unstable_by(f64::total_cmp);
    let log_densities = mixture_of(blobs, 1)?.log_densities(&Flat::new(&xs, 1).ok()?).ok()?;
    let point =
        |x: f64, per_pixel: f64| [x, scale.pixel([0.0, per_pixel / scale.unit[0]])[1].max(area.y0 - 10.0)];
    let mut totals = vec![0.0; xs.len()];
    for (k, blob) in blobs.iter().enumerate() {
        let mut points = vec![point(area.x0 - 5.0, 0.0)];
        for (at, &x) in xs.iter().enumerate() {
            let density = blob.weight * log_densities[at * blobs.len() + k].exp();
            totals[at] += density;
            points.push(point(x, density));
        }
        points.push(point(area.x1 + 5.0, 0.0));
        let colour = scene.colour(Ink::Component(k));
        scene.path(points, false, Pen::stroke(colour, 2.25).filled(colour.faded(0.08)));
    }
    let total = xs.iter().zip(totals).map(|(&x, total)| point(x, total)).collect();
    scene.path(total, false, Pen::stroke(scene.colour(Ink::Text), 1.25));
    Some(())
}

/// The border of two cells is the part of their means' bisector that no third mean is nearer to.
fn cells(blobs: &[Blob], area: Rect, scene: &mut Scene) {
    let squared = |a: Point, b: Point| (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2);
    for (i, &Blob { mean: a, .. }) in blobs.iter().enumerate() {
        for (j, &Blob { mean: b, .. }) in blobs[..i].iter().enumerate().filter(|other| other.1.mean != a) {
            let along =
                |t: f64| [a[0].midpoint(b[0]) + t * (a[1] - b[1]), a[1].midpoint(b[1]) + t * (b[0] - a[0])];
            let reach = (area.width() + area.height()) / squared(a, b).sqrt();
            let (mut low, mut high) = (-reach, reach);
            for (_, third) in blobs.iter().enumerate().filter(|&(index, _)| index != i && index != j) {
                // How much nearer `a` is than the third mean changes linearly along the bisector.
                let lead = |t: f64| squared(along(t), third.mean) - squared(along(t), a);
                match (lead(0.0), lead(1.0) - lead(0.0)) {
                    (at_middle, slope) if slope >= 0.0 => low = low.max(-at_middle / slope),
                    (at_middle, slope) => high = high.min(-at_middle / slope),
                }
            }
            if low < high {
                scene.path(vec![along(low), along(high)], false, Pen::stroke(scene.colour(Ink::Text), 1.25));
            }
        }
    }
}
