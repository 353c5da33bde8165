//! A covariance as volume, shape and orientation: Σₖ = λₖ Dₖ Aₖ Dₖᵀ (Celeux and Govaert, 1995).
//!
//! The columns of Dₖ are its axes, the diagonal Aₖ of determinant 1 has their proportions, and λₖ is their size. Each of
//! the three may be shared by the components.

use super::shape::pool;
use super::spread::{Form, Spread};
use super::turns;
use crate::em::Purpose;
use crate::{Result, WHOLE_TABLES};

/// One letter of mclust's name for a structure.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// Round, or along the columns.
    Identity,
    /// Equal in all components.
    Equal,
    Varying,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Structure {
    pub volume: Part,
    pub shape: Part,
    pub orientation: Part,
}

/// The axes of each component, or one set for all. They are kept so that the next M step goes on from them.
pub type Axes = Vec<Vec<f64>>;

/// Each component's own covariance, in its structure's form, with Nₖ and the floor of each column.
pub struct Scatters<'a> {
    pub covariances: Vec<Vec<f64>>,
    pub counts: &'a [f64],
    pub floors: &'a [f64],
}

impl Structure {
    pub fn form(self) -> Form {
        if self.orientation == Part::Identity { Form::Diagonal } else { Form::Matrix }
    }

    /// Whether it would be another model if the columns were scaled apart.
    pub fn needs_one_scale(self) -> bool {
        self.shape == Part::Identity || self.has_own_axes()
    }

    /// Whether its axes are parameters apart from its shape.
    pub fn has_own_axes(self) -> bool {
        self.orientation != Part::Identity && self.orientation != self.shape
    }

    /// Whether each component's own covariance, or the mean of all, is the answer.
    pub fn is_plain(self) -> bool {
        [self.shape, self.orientation].iter().all(|&part| part == self.volume || part == Part::Identity)
    }

    /// The number of free parameters in those of the three that are of this kind.
    pub fn parameters(self, kind: Part, columns: usize) -> usize {
        let others = columns.saturating_sub(1);
        let sizes =
            [(self.volume, columns.min(1)), (self.shape, others), (self.orientation, columns * others / 2)];
        sizes.iter().filter(|size| size.0 == kind).map(|size| size.1).sum()
    }

    /// The most likely covariances of this structure, going on `from` some axes if there are any.
    pub fn fit(self, scatters: Scatters, from: &[Vec<f64>], purpose: Purpose) -> Result<(Vec<Spread>, Axes)> {
        if WHOLE_TABLES && !self.is_plain() && !scatters.floors.is_empty() {
            return turns::fit(self, scatters, from, purpose);
        }
        let Scatters { mut covariances, counts, floors } = scatters;
        if self.volume == Part::Equal {
            covariances = vec![pool(&covariances, counts); counts.len()];
        }
        for variances in covariances.iter_mut().filter(|_| self.shape == Part::Identity) {
            let mean = variances.iter().sum::<f64>() / variances.len() as f64;
            variances.fill(mean);
        }
        Ok((Spread::all_floored(self.form(), &covariances, floors)?, vec![]))
    }
}
