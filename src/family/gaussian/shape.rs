//! The four shapes of covariance, and what tells them apart.

use serde::{Deserialize, Serialize};

use super::spread::Form;
use super::{diag::Diag, full::Full, spherical::Spherical, tied::Tied};

/// Which covariances a Gaussian mixture may use. Fewer parameters cost less and need fewer rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

    pub(crate) fn shape(self) -> &'static dyn Shape {
        match self {
            Self::Full => &Full,
            Self::Tied => &Tied,
            Self::Diag => &Diag,
            Self::Spherical => &Spherical,
        }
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
