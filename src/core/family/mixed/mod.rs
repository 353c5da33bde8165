//! A family for each column. Within a component the *parts* are independent, so pₖ(x) is the product of theirs.
//!
//! A part is all the columns of one family, except that each Student column is one by itself: a joint Student-t is not
//! a product.

mod components;
mod model;

use std::sync::Arc;

use super::{Covariance, Details, FamilyName, Kind, Options, Shared};
use crate::data::{Array, Cells, DataSet, Input, Layout, Units, limits};
use crate::em::{Family, Problem};
use crate::{Error, Result};
use components::Mixed;
pub use model::{Fitted, SavedParts};

pub static KIND: Kind = Kind {
    cells: &limits::NUMBERS,
    takes: &["covariance", "parts"],
    check: |options, columns| {
        let given = options.details.parts.len();
        let parts = parts_of(options.families);
        if given > 0 && given != parts.len() {
            return Err(Error::option("parts", text!(option::parts, count = parts.len())));
        }
        parts
            .iter()
            .try_for_each(|part| (part.kind().check)(&part.options(options), part.columns.len().min(columns)))
    },
    prepare: |options, input| {
        let (cells, parts) = (Cells::copy_of(input.table)?, parts_of(options.families));
        let prepare = |part: &Part| {
            let input = Input { table: &cells.columns(&part.columns), ..input };
            (part.kind().prepare)(&part.options(options), input).map_err(|error| error.among(&part.columns))
        };
        let problems = parts.iter().map(prepare).collect::<Result<Vec<_>>>()?;
        let (families, data): (Vec<Arc<dyn Family>>, _) =
            problems.into_iter().map(|own| (own.family, own.data)).unzip();
        let family = Mixed { parts: parts.into(), families, given: options.details.clone() };
        Ok(Problem {
            family: Arc::new(family),
            data: DataSet::new(Layout::Parts(data), Units::default(), input),
        })
    },
    given: |options, shared, covariances| {
        let parts = parts_of(options.families);
        let given = |part: &Part| {
            let covariances = part.covariances(options.details, covariances);
            part.with_own(&shared, |shared| (part.kind().given)(&part.options(options), shared, covariances))
        };
        let models = parts.iter().map(given).collect::<Result<_>>()?;
        Ok(Arc::new(Fitted::new(parts.into(), models)))
    },
};

struct Part {
    index: usize,
    family: FamilyName,
    columns: Vec<usize>,
}

/// In the order of their first columns.
fn parts_of(families: &[FamilyName]) -> Vec<Part> {
    let mut parts: Vec<Part> = vec![];
    for (column, &family) in families.iter().enumerate() {
        match parts
            .iter_mut()
            .take_while(|_| family != FamilyName::Student)
            .find(|part| part.family == family)
        {
            Some(part) => part.columns.push(column),
            None => parts.push(Part { index: parts.len(), family, columns: vec![column] }),
        }
    }
    parts
}

/// The family of a list that is one part.
pub fn only_family(families: &[FamilyName]) -> Option<FamilyName> {
    let first = *families.first()?;
    let is_joint = first != FamilyName::Student || families.len() == 1;
    (is_joint && families.iter().all(|&family| family == first)).then_some(first)
}

impl Part {
    fn kind(&self) -> &'static Kind {
        self.family.kind()
    }

    fn options<'a>(&self, options: &Options<'a>) -> Options<'a> {
        let covariance =
            if self.family == FamilyName::Gaussian { options.covariance } else { Covariance::Full };
        let details = options.details.parts.get(self.index).map_or(options.details, |own| &own.1);
        Options { covariance, details, families: &[], ..*options }
    }

    fn covariances<'a>(&self, details: &'a Details, shared: Option<&'a Array>) -> Option<&'a Array> {
        let shared = shared.filter(|_| self.family == FamilyName::Gaussian);
        details.parts.get(self.index).map_or(shared, |own| own.0.as_ref())
    }

    fn of_rows(&self, rows: &[Vec<f64>]) -> Vec<Vec<f64>> {
        rows.iter().map(|row| self.columns.iter().map(|&column| row[column]).collect()).collect()
    }

    fn with_own<T>(&self, shared: &Shared, make: impl FnOnce(Shared) -> T) -> T {
        let own = |column: &usize| self.columns.binary_search(column).ok();
        let ignored: Vec<usize> = shared.ignored_columns.iter().filter_map(own).collect();
        make(Shared { means: self.of_rows(&shared.means), ignored_columns: &ignored })
    }
}
