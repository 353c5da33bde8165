//! Fitted components of several parts, and their saved form.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::components::Sum;
use super::{Part, parts_of};
use crate::data::{Array, Cell, Cells, Input};
use crate::em::{Model, Placed, Scorer};
use crate::family::{FamilyName, Saved, Shared};
use crate::math::random::Random;
use crate::{Error, Result};

pub struct Fitted {
    parts: Arc<[Part]>,
    models: Vec<Arc<dyn Model>>,
    means: Vec<Vec<f64>>,
    /// The part of each column, and its place in that.
    places: Vec<(usize, usize)>,
}

impl Fitted {
    pub(super) fn new(parts: Arc<[Part]>, models: Vec<Arc<dyn Model>>) -> Self {
        let mut places = vec![(0, 0); parts.iter().map(|part| part.columns.len()).sum()];
        for part in &*parts {
            part.columns.iter().enumerate().for_each(|(place, &column)| places[column] = (part.index, place));
        }
        let mean = |k: usize| places.iter().map(|&(part, place)| models[part].means()[k][place]).collect();
        Self { means: (0..models[0].means().len()).map(mean).collect(), parts, models, places }
    }

    fn each(&self) -> impl Iterator<Item = (&Part, &dyn Model)> {
        self.parts.iter().zip(self.models.iter().map(|model| &**model))
    }
}

impl Model for Fitted {
    fn means(&self) -> &[Vec<f64>] {
        &self.means
    }

    fn variances(&self, component: usize) -> Vec<f64> {
        let own: Vec<_> = self.models.iter().map(|model| model.variances(component)).collect();
        self.places.iter().map(|&(part, place)| own[part][place]).collect()
    }

    fn covariance_among(&self, component: usize, columns: &[usize]) -> Vec<f64> {
        let mut whole = vec![0.0; columns.len().pow(2)];
        for (part, model) in self.each() {
            let own = (0..columns.len()).filter(|&at| self.places[columns[at]].0 == part.index);
            let (ats, places): (Vec<usize>, Vec<usize>) =
                own.map(|at| (at, self.places[columns[at]].1)).unzip();
            for (index, entry) in model.covariance_among(component, &places).into_iter().enumerate() {
                whole[ats[index / ats.len()] * columns.len() + ats[index % ats.len()]] = entry;
            }
        }
        whole
    }

    fn measured_columns(&self) -> Vec<usize> {
        self.each()
            .flat_map(|(part, model)| model.measured_columns().into_iter().map(|at| part.columns[at]))
            .collect()
    }

    fn covariances(&self) -> Option<Array> {
        self.each().find(|(part, _)| part.family == FamilyName::Gaussian)?.1.covariances()
    }

    fn categories(&self, component: usize, column: usize) -> Option<(&[Cell], &[f64])> {
        let (part, place) = self.places[column];
        self.models[part].categories(component, place)
    }

    fn degrees_of_freedom(&self, component: usize, column: usize) -> Option<f64> {
        let (part, place) = self.places[column];
        self.models[part].degrees_of_freedom(component, place)
    }

    fn parameter_count(&self) -> usize {
        self.models.iter().map(|model| model.parameter_count()).sum()
    }

    fn ignored_columns(&self) -> Vec<usize> {
        let own: Vec<_> = self.models.iter().map(|model| model.ignored_columns()).collect();
        (0..self.places.len()).filter(|&at| own[self.places[at].0].contains(&self.places[at].1)).collect()
    }

    fn scorer(&self, input: Input) -> Result<Box<dyn Scorer>> {
        let cells = Cells::copy_of(input.table)?;
        let scorer = |(Part { columns, .. }, model): (&Part, &dyn Model)| -> Result<Box<dyn Scorer>> {
            let scorer = model.scorer(Input { table: &cells.columns(columns), ..input });
            Ok(Box::new(Placed {
                scorer: scorer.map_err(|error| error.among(columns))?,
                columns: columns.clone(),
            }))
        };
        Ok(Box::new(Sum::of(self.each().map(scorer).collect::<Result<_>>()?)))
    }

    fn draw(&self, component: usize, random: &mut Random, row: &mut [f64]) {
        let mut own = vec![];
        for (part, model) in self.each() {
            own.resize(part.columns.len(), 0.0);
            model.draw(component, random, &mut own);
            part.columns.iter().zip(&own).for_each(|(&column, &value)| row[column] = value);
        }
    }
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "typescript", tsify(type = "NoCovariances & { family: Family[]; parts: SavedPart[] }"))]
pub struct SavedParts {
    family: Vec<FamilyName>,
    parts: Vec<SavedPart>,
}

/// Some columns of a list of families, and the fields that a model of only those would have.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(feature = "typescript", tsify(type = "{ columns: number[] } & Saved"))]
pub struct SavedPart {
    columns: Vec<usize>,
    #[serde(flatten)]
    own: Saved,
}

impl Fitted {
    pub(crate) fn save(&self) -> SavedParts {
        let family = self.places.iter().map(|&(part, _)| self.parts[part].family).collect();
        let save =
            |(part, model): (&Part, _)| SavedPart { columns: part.columns.clone(), own: Saved::of(model) };
        SavedParts { family, parts: self.each().map(save).collect() }
    }
}

impl SavedParts {
    pub(crate) fn restore(self, shared: Shared) -> Result<Fitted> {
        let parts = parts_of(&self.family);
        let saved = self.parts.iter().map(|part| (part.own.family(), &part.columns));
        let agree = parts.iter().map(|part| (part.family, &part.columns)).eq(saved);
        if !agree || self.family.len() != shared.means[0].len() {
            return Err(Error::BadModel(text!(saved::parts)));
        }
        let restore =
            |(part, saved): (&Part, SavedPart)| part.with_own(&shared, |shared| saved.own.restore(shared));
        let models = parts.iter().zip(self.parts).map(restore).collect::<Result<_>>()?;
        Ok(Fitted::new(parts.into(), models))
    }
}
