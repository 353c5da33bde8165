//! The four shapes of covariance, and what tells them apart.

use serde::{Deserialize, Serialize};

use super::spread::{Form, Spread};
use crate::math::moments::triangle;
use crate::{Array, Message};

/// Which covariances a Gaussian mixture may use. Fewer parameters cost less and need fewer rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Covariance {
    /// Each component has its own matrix: any ellipse.
    #[default]
    Full,
    /// All components share one matrix: one ellipse, in K places.
    Tied,
    /// Each component has one variance per column: ellipses along the axes.
    Diag,
    /// Each component has one variance: circles.
    Spherical,
}

impl Covariance {
    /// Every shape, from the most expressive to the least.
    pub const ALL: [Self; 4] = [Self::Full, Self::Tied, Self::Diag, Self::Spherical];

    pub(crate) fn form(self) -> Form {
        if matches!(self, Self::Full | Self::Tied) { Form::Matrix } else { Form::Diagonal }
    }

    /// The sizes of scikit-learn's array for this shape.
    pub(crate) fn layout(self, k: usize, columns: usize) -> Vec<usize> {
        match self {
            Self::Full => vec![k, columns, columns],
            Self::Tied => vec![columns, columns],
            Self::Diag => vec![k, columns],
            Self::Spherical => vec![k],
        }
    }

    /// The free parameters of K Gaussians over this many columns, without the weights.
    #[doc(hidden)]
    pub fn parameter_count(self, k: usize, columns: usize) -> usize {
        let (owners, each) = match self {
            Self::Full => (k, triangle(columns)),
            Self::Tied => (1, triangle(columns)),
            Self::Diag => (k, columns),
            Self::Spherical => (k, columns.min(1)),
        };
        k * columns + owners * each
    }

    /// Turns the covariance of each component's own rows into the most likely one of this shape. Each is a flat list in
    /// the shape's [`Form`].
    pub(crate) fn constrain(self, covariances: &mut [Vec<f64>], counts: &[f64]) {
        match self {
            Self::Full | Self::Diag => {}
            Self::Tied => covariances.fill(pool(covariances, counts)),
            Self::Spherical => covariances.iter_mut().for_each(|variances| {
                let mean = variances.iter().sum::<f64>() / variances.len() as f64;
                variances.fill(mean);
            }),
        }
    }

    /// From one covariance per component to scikit-learn's array.
    pub(crate) fn pack(self, covariances: &[Vec<f64>], columns: usize) -> Array {
        let entries = match self {
            Self::Full | Self::Diag => covariances.concat(),
            Self::Tied => covariances[0].clone(),
            // A component's entries are all equal, except for the zeros of ignored columns.
            Self::Spherical => {
                covariances.iter().map(|own| own.iter().copied().fold(0.0, f64::max)).collect()
            }
        };
        Array::nest(&entries, &self.layout(covariances.len(), columns))
    }

    /// The reverse of `pack`.
    pub(crate) fn unpack(self, array: &Array, k: usize, columns: usize) -> Result<Vec<Vec<f64>>, Message> {
        let entries = array.expect_sizes(&self.layout(k, columns))?;
        Ok(match self {
            Self::Full | Self::Diag => entries.chunks(entries.len() / k).map(<[f64]>::to_vec).collect(),
            Self::Tied => vec![entries; k],
            Self::Spherical => entries.iter().map(|&variance| vec![variance; columns]).collect(),
        })
    }

    /// A caller's K covariances over `all` columns, as those of some `columns` divided by their `scales`. Or what
    /// is wrong with them.
    pub(crate) fn read(
        self,
        given: &Array,
        k: usize,
        all: usize,
        columns: &[usize],
        scales: &[f64],
    ) -> Result<Vec<Vec<f64>>, Message> {
        let (form, size) = (self.form(), columns.len());
        let mut covariances = self.unpack(given, k, all)?;
        for (component, covariance) in covariances.iter_mut().enumerate() {
            let entry = |i: usize, j: usize| {
                form.entry(covariance, all, columns[i], columns[j]) / scales[i] / scales[j]
            };
            let lopsided = |i, j| (entry(i, j) - entry(j, i)).abs() / entry(i, i).sqrt() / entry(j, j).sqrt();
            let is_symmetric = form.build(size, &lopsided).iter().all(|&gap| gap < 1e-8);
            *covariance = form.build(size, &entry);
            if !is_symmetric || Spread::exact(form, covariance).is_none() {
                return Err(text!(option::not_definite, number = component + 1));
            }
        }
        Ok(covariances)
    }
}

/// Σ = Σₖ Nₖ Σₖ / N.
pub fn pool(covariances: &[Vec<f64>], counts: &[f64]) -> Vec<f64> {
    let rows: f64 = counts.iter().sum();
    let mut shared = vec![0.0; covariances[0].len()];
    for (covariance, count) in covariances.iter().zip(counts) {
        shared.iter_mut().zip(covariance).for_each(|(shared, own)| *shared += count / rows * own);
    }
    shared
}
