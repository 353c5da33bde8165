//! The names of the fourteen structures of covariance, and the layouts in which a caller sees them.

use serde::{Deserialize, Serialize};

use super::spread::{Form, Spread};
use super::structure::{Axes, Part, Scatters, Structure};
use crate::em::Purpose;
use crate::{Array, Message};

/// Which covariances a mixture may use. Fewer parameters cost less and need fewer rows.
///
/// mclust's three letters say whether volume, shape and orientation are Equal in all components, Vary, or are the
/// Identity: round, or along the columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "UPPERCASE")]
pub enum Covariance {
    /// VVV. Each component has its own matrix: any ellipse.
    #[default]
    #[serde(rename = "full", alias = "VVV")]
    Full,
    /// EEE. All components share one matrix: one ellipse, in K places.
    #[serde(rename = "tied", alias = "EEE")]
    Tied,
    /// VVI. Each component has one variance per column: ellipses along the axes.
    #[serde(rename = "diag", alias = "VVI")]
    Diag,
    /// VII. Each component has one variance: circles.
    #[serde(rename = "spherical", alias = "VII")]
    Spherical,
    /// Circles of one size.
    Eii,
    /// One ellipse along the axes.
    Eei,
    /// One ellipse along the axes, in any size.
    Vei,
    /// Ellipses along the axes, of one volume.
    Evi,
    /// One ellipse, in any size.
    Vee,
    /// Ellipses of one volume that point the same way.
    Eve,
    /// Ellipses that point the same way.
    Vve,
    /// One ellipse, turned any way.
    Eev,
    /// One ellipse, in any size and turned any way.
    Vev,
    /// Ellipses of one volume.
    Evv,
}

impl Covariance {
    /// scikit-learn's four, from the most expressive to the least.
    pub const ALL: [Self; 4] = [Self::Full, Self::Tied, Self::Diag, Self::Spherical];

    /// mclust's fourteen, the simplest first.
    #[rustfmt::skip]
    pub const STRUCTURES: [Self; 14] = [
        Self::Eii, Self::Spherical, Self::Eei, Self::Vei, Self::Evi, Self::Diag, Self::Tied,
        Self::Vee, Self::Eve, Self::Vve, Self::Eev, Self::Vev, Self::Evv, Self::Full,
    ];

    /// Its name in mclust.
    pub fn letters(self) -> &'static str {
        &"VVV EEE VVI VII EII EEI VEI EVI VEE EVE VVE EEV VEV EVV"[4 * self as usize..][..3]
    }

    pub(crate) fn structure(self) -> Structure {
        let part = |at: usize| match self.letters().as_bytes()[at] {
            b'I' => Part::Identity,
            b'E' => Part::Equal,
            _ => Part::Varying,
        };
        Structure { volume: part(0), shape: part(1), orientation: part(2) }
    }

    #[inline(always)]
    pub(crate) fn is_scikit_learns(self) -> bool {
        !crate::WHOLE_TABLES || Self::ALL.contains(&self)
    }

    pub(crate) fn form(self) -> Form {
        self.structure().form()
    }

    /// Whether a caller sees whole matrices, and not only their diagonals.
    pub(crate) fn is_reported_whole(self) -> bool {
        !matches!(self, Self::Diag | Self::Spherical)
    }

    /// The sizes of the array that a caller sees. Those of the first four are scikit-learn's.
    pub(crate) fn layout(self, k: usize, columns: usize) -> Vec<usize> {
        match self {
            Self::Tied => vec![columns, columns],
            Self::Diag => vec![k, columns],
            Self::Spherical => vec![k],
            _ => vec![k, columns, columns],
        }
    }

    /// The free parameters of K Gaussians over this many columns, without the weights.
    #[doc(hidden)]
    pub fn parameter_count(self, k: usize, columns: usize) -> usize {
        let of = |kind| self.structure().parameters(kind, columns);
        k * (columns + of(Part::Varying)) + of(Part::Equal)
    }

    /// From one covariance per component, in the structure's [`Form`], to the array that a caller sees.
    pub(crate) fn pack(self, covariances: &[Vec<f64>], columns: usize) -> Array {
        let entries = match self {
            Self::Diag => covariances.concat(),
            Self::Tied => covariances[0].clone(),
            // A component's entries are all equal, except for the zeros of ignored columns.
            Self::Spherical => {
                covariances.iter().map(|own| own.iter().copied().fold(0.0, f64::max)).collect()
            }
            _ => covariances.iter().flat_map(|own| self.form().convert(own, columns, Form::Matrix)).collect(),
        };
        Array::nest(&entries, &self.layout(covariances.len(), columns))
    }

    /// The reverse of `pack`.
    pub(crate) fn unpack(self, array: &Array, k: usize, columns: usize) -> Result<Vec<Vec<f64>>, Message> {
        let entries = array.expect_sizes(&self.layout(k, columns))?;
        Ok(match self {
            Self::Diag => entries.chunks(columns).map(<[f64]>::to_vec).collect(),
            Self::Tied => vec![entries; k],
            Self::Spherical => entries.iter().map(|&variance| vec![variance; columns]).collect(),
            _ => entries
                .chunks(columns * columns)
                .map(|own| Form::Matrix.convert(own, columns, self.form()))
                .collect(),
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

    /// The nearest to given covariances that have this structure. The layouts of the first four allow no others.
    pub(crate) fn nearest(
        self,
        covariances: Vec<Vec<f64>>,
        floors: &[f64],
    ) -> crate::Result<(Vec<Spread>, Axes)> {
        if self.is_scikit_learns() {
            return Ok((Spread::all_floored(self.form(), &covariances, floors)?, vec![]));
        }
        // With equal counts, ellipses that cross could add up to a circle, which has no axes to find.
        let counts: Vec<f64> = (0..covariances.len()).map(|k| (k as f64 + 10.0).sqrt()).collect();
        self.structure().fit(Scatters { covariances, counts: &counts, floors }, &[], Purpose::Exact)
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
