//! A start that an author gives, and starting means that the reader can drag.

use mixscope::{Array, Covariance, Init, Start};

use crate::prelude::*;
use crate::settings::Setting;

/// One mean after another.
pub const MEANS: Setting = ANY.list_of(4000).named("means").refits();

settings! {
    /// Whatever is left out is as the API's `init` has it, and the means as the seed has them.
    GivenStart {
        means: Vec<f64> = MEANS,
        /// One for each component, or one for each of its columns.
        deviations: Vec<f64> = settings::number([1e-100, 1e100]).list_of(4000).refits(),
        weights: Vec<f64> = settings::number([0.001, 1000.0]).list_of(30).refits(),
    }
}

impl GivenStart {
    pub fn applied(&self, fit: &Fit, table: &PointTable) -> Result<Em> {
        let (em, k, columns) = (fit.gaussian(), fit.k, table.column_count);
        if self.means.is_empty() && self.deviations.is_empty() && self.weights.is_empty() {
            return Ok(em);
        }
        let means = Array::nest(&starting_means(&em, &self.means, table)?, &[k, columns]);
        let total: f64 = self.weights.iter().sum();
        let weights = match self.weights.len() {
            0 => None,
            length if length == k => {
                Some(self.weights.iter().map(|weight| weight / total).collect::<Vec<_>>().into())
            }
            _ => return Err(Error::option("weights", mixscope::text!(points::weights_needed, k))),
        };
        let covariances =
            (!self.deviations.is_empty()).then(|| self.covariances(fit, columns)).transpose()?;
        Ok(em.init(Init::Given(Start { weights, means, covariances })))
    }

    /// Diagonal ones, in the layout of the fit's shape.
    fn covariances(&self, &Fit { k, covariance, .. }: &Fit, columns: usize) -> Result<Array> {
        let each = self.deviations.len() / k;
        if self.deviations.len() != k * each || (each != 1 && each != columns) {
            return Err(Error::option("deviations", mixscope::text!(points::deviations_needed, k, columns)));
        }
        let variance =
            |component: usize, column: usize| self.deviations[component * each + column % each].powi(2);
        let (shape, held): (&[usize], &dyn Fn(usize, usize) -> f64) = match covariance {
            Covariance::Spherical => (&[k], &|component, _| variance(component, 0)),
            Covariance::Diag => (&[k, columns], &variance),
            Covariance::Tied => (&[columns, columns], &|_, column| variance(0, column)),
            _ => (&[k, columns, columns], &variance),
        };
        if (0..k * columns).any(|at| held(at / columns, at % columns) != variance(at / columns, at % columns))
        {
            return Err(Error::option("deviations", mixscope::text!(points::deviations_differ)));
        }
        let entry = |at: usize| match covariance {
            Covariance::Spherical => variance(at, 0),
            Covariance::Diag => variance(at / columns, at % columns),
            _ if at / columns % columns == at % columns => variance(at / (columns * columns), at % columns),
            _ => 0.0,
        };
        Ok(Array::nest(&(0..shape.iter().product()).map(entry).collect::<Vec<_>>(), shape))
    }
}

/// The `means` setting, or else the means that the seed gives.
pub fn starting_means(em: &Em, means: &[f64], table: &PointTable) -> Result<Vec<f64>> {
    let (k, columns) = (em.k(), table.column_count);
    match means.len() {
        0 => Ok(em.clone().starts(1).max_iterations(0).fit(table)?.means().concat()),
        length if length == k * columns => Ok(means.into()),
        _ => Err(Error::option(MEANS.name, mixscope::text!(points::means_needed, k, columns))),
    }
}

/// Adds a handle on each starting mean.
pub fn add_start_handles(plot: &mut Plot, table: &PointTable, history: &History) {
    for (k, mean) in history.at(0).means().iter().enumerate() {
        let grip = Grip::new(Use::Handle, MEANS, k, say!(points::starting_mean, number = k + 1));
        plot.mark(Symbol::Knob, Ink::Component(k), table.place(mean)).grip = grip;
    }
}

/// The starting means as the `means` setting, with one of them moved if the gesture is on its handle.
pub fn moved_start(table: &PointTable, history: &History, gesture: &Gesture) -> Change {
    let mut means = history.at(0).means().to_vec();
    for (k, mean) in means.iter_mut().enumerate() {
        for axis in [1, 0] {
            let (value, span) = (&mut mean[table.shown[axis]], table.axes[axis].span());
            let is_moved = gesture.is_on(MEANS) && gesture.index == k;
            *value = if is_moved { gesture.along(axis) } else { number::rounded(*value, span * 1e-3) };
        }
    }
    MEANS.to(means.concat())
}
