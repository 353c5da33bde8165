//! The rows that a plan takes from a table.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::plan::Plan;
use super::text;
use crate::Result;
use crate::data::reader::cell;
use crate::data::reader::choice::Choice;
use crate::data::reader::sheet::Sheet;
use crate::data::{Bits, Table, limits};
use crate::family::FamilyName;
use crate::math::random::Random;

/// More labels than this do not fit side by side, so the rarest are counted together.
pub const MOST_LABELS: usize = 12;

pub struct Dataset {
    pub sheet: Rc<Sheet>,
    pub plan: Plan,
    pub choice: Choice,
    pub names: Vec<String>,
    pub labels: Option<Labels>,
    /// The rows in packed form, for the Bernoulli family.
    pub bits: Option<Arc<Bits>>,
}

pub struct Labels {
    pub names: Vec<String>,
    /// An index into `names` for each row, unless its label is missing.
    pub of_rows: Vec<Option<u8>>,
}

impl Dataset {
    pub fn new(sheet: Rc<Sheet>, plan: Plan) -> Result<Self> {
        let choice = Choice::new(&sheet, plan.columns.clone())?;
        let plan = plan.settled(&sheet);
        let labels = plan.labels.and_then(|column| Labels::read(&sheet, &choice, column));
        let mut data = Self { names: choice.names(&sheet), sheet, plan, choice, labels, bits: None };
        match data.family() {
            FamilyName::Bernoulli => data.bits = Some(Bits::read(&data)?),
            // The pictures take their ellipses from whole matrices, whatever the covariance's shape.
            FamilyName::Gaussian => limits::MATRIX_COLUMNS.check(&[data.column_count()])?,
        }
        Ok(data)
    }

    pub fn family(&self) -> FamilyName {
        self.plan.family.unwrap_or_default()
    }

    fn values(&self, row: usize) -> impl Iterator<Item = f64> {
        let cells = self.sheet.row(self.choice.rows[row]);
        let cut = |value: f64| self.plan.threshold.map_or(value, |threshold| f64::from(value > threshold));
        self.choice.columns.iter().map(move |&at| cut(cells[at]))
    }

    /// All the rows, one after another, or `most` of them if there are more.
    pub fn sample(&self, most: usize) -> Vec<f64> {
        Random::new(0)
            .spread_sample(self.row_count(), most)
            .into_iter()
            .flat_map(|row| self.values(row))
            .collect()
    }
}

impl Table for Dataset {
    fn row_count(&self) -> usize {
        self.choice.rows.len()
    }

    fn column_count(&self) -> usize {
        self.choice.columns.len()
    }

    fn read(&self, first: usize, values: &mut [f64]) -> Result<()> {
        for (row, target) in (first..).zip(values.chunks_exact_mut(self.column_count())) {
            target.iter_mut().zip(self.values(row)).for_each(|(target, value)| *target = value);
        }
        Ok(())
    }

    fn packed(&self) -> Option<Arc<Bits>> {
        self.bits.clone()
    }
}

impl Labels {
    /// `None` if no row has a label.
    fn read(sheet: &Sheet, choice: &Choice, column: usize) -> Option<Self> {
        let mut counts = BTreeMap::<String, usize>::new();
        choice.for_each_cell(sheet, &[column], &mut |_, label| {
            if !cell::is_missing(label) {
                *counts.entry(label.into()).or_default() += 1;
            }
        });
        let mut names: Vec<String> = counts.keys().cloned().collect();
        let has_others = names.len() > MOST_LABELS;
        if has_others {
            names.sort_by_key(|name| Reverse(counts[name]));
            names.truncate(MOST_LABELS - 1);
        }
        let mut of_rows = vec![];
        choice.for_each_cell(sheet, &[column], &mut |_, label| {
            let index = names.iter().position(|name| name == label).unwrap_or(names.len());
            of_rows.push((!cell::is_missing(label)).then_some(index as u8));
        });
        names.extend(has_others.then(|| text::OTHER_LABELS.into()));
        (!names.is_empty()).then_some(Self { names, of_rows })
    }
}
