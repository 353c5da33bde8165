//! The four shapes of covariance, and what tells them apart.

use serde::{Deserialize, Serialize};

use super::spread::{Form, Spread};
use super::{diag::Diag, full::Full, spherical::Spherical, tied::Tied};
use crate::data::Array;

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

    /// The free parameters of K Gaussians over this many columns, without the weights.
    #[doc(hidden)]
    pub fn parameter_count(self, k: usize, columns: usize) -> usize {
        k * columns + self.shape().parameter_count(k, columns)
    }

    pub(crate) fn shape(self) -> &'static dyn Shape {
        match self {
            Self::Full => &Full,
            Self::Tied => &Tied,
            Self::Diag => &Diag,
            Self::Spherical => &Spherical,
        }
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
    ) -> Result<Vec<Vec<f64>>, crate::Message> {
        let (shape, form, size) = (self.shape(), self.shape().form(), columns.len());
        let mut covariances = shape.unpack(&given.expect_sizes(&shape.layout(k, all))?, k, all);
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

/// A constraint on the covariances. Each covariance here is a flat list in the shape's [`Form`].
pub trait Shape {
    fn form(&self) -> Form;

    fn parameter_count(&self, k: usize, columns: usize) -> usize;

    /// Turns the covariance of each component's own rows into the most likely one of this shape.
    fn constrain(&self, _covariances: &mut [Vec<f64>], _counts: &[f64]) {}

    /// Whether the shape would change meaning if the columns were scaled separately.
    fn needs_one_scale(&self) -> bool {
        false
    }

    /// The sizes of scikit-learn's array for this shape.
    fn layout(&self, k: usize, columns: usize) -> Vec<usize>;

    /// From one covariance per component to the entries of that array.
    fn pack(&self, covariances: &[Vec<f64>]) -> Vec<f64> {
        covariances.concat()
    }

    /// The reverse of `pack`.
    fn unpack(&self, entries: &[f64], k: usize, _columns: usize) -> Vec<Vec<f64>> {
        entries.chunks(entries.len() / k).map(<[f64]>::to_vec).collect()
    }
}
