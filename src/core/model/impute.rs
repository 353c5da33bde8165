//! Filling in hidden entries.

use super::Mixture;
use crate::data::{Cell, Gaps, Input, Table, limits};
use crate::em::Assignment;
use crate::math::{BLOCK, Lanes};
use crate::{Error, Result};

impl Mixture {
    /// The rows, one after another, with each NaN replaced by its expected value given the rest of its row, or by its
    /// most likely category. If the categories are words, use [`Mixture::impute_cells`].
    ///
    /// ```
    /// let rows = [[1.0, 2.1], [2.0, 3.9], [3.0, 6.1], [4.0, 7.9]];
    /// let model = mixscope::Em::gaussian(1).fit(&rows)?;
    ///
    /// let filled = model.impute(&[[2.5, f64::NAN]])?;
    /// assert!((filled[1] - 5.0).abs() < 1e-9);
    /// # Ok::<(), mixscope::Error>(())
    /// ```
    pub fn impute(&self, rows: &dyn Table) -> Result<Vec<f64>> {
        self.to_numbers(self.impute_coded(rows)?)
    }

    /// Like [`Mixture::impute`], for any categories.
    pub fn impute_cells(&self, rows: &dyn Table) -> Result<Vec<Cell>> {
        Ok(self.to_cells(&self.impute_coded(rows)?))
    }

    /// Each component fills the gaps in its own way. The answer is their average, weighted by their responsibilities for
    /// the part of the row that was seen. A category is given by its index.
    #[doc(hidden)]
    pub fn impute_coded(&self, rows: &dyn Table) -> Result<Vec<f64>> {
        self.check_columns(rows)?;
        let (input, columns) = (Input::new(rows, Gaps::Scored), self.column_count());
        limits::NUMBERS.check(&[rows.row_count(), columns])?;
        let mut posterior = self.posterior(input, Assignment::Soft)?;
        let ignored = self.ignored_columns();
        let is_coded: Vec<bool> = (0..columns).map(|column| self.categories(column).is_some()).collect();
        let (mut filled, mut guesses) =
            (Vec::with_capacity(rows.row_count() * columns), vec![Lanes::ZERO; columns]);
        input.for_each_row(is_coded.contains(&true), |row, values, _| {
            if row % BLOCK == 0 {
                guesses.fill(Lanes::ZERO);
                for (&shares, mean) in posterior.block(row / BLOCK).responsibilities.iter().zip(self.means())
                {
                    guesses.iter_mut().zip(mean).for_each(|(guess, &mean)| *guess += shares * mean);
                }
                ignored.iter().for_each(|&column| guesses[column] = Lanes::splat(self.means()[0][column]));
                posterior.guess(&mut |column, guess| guesses[column] = guess);
            }
            for (column, &value) in values.iter().enumerate() {
                let value = if value.is_nan() || is_coded[column] {
                    guesses[column].rows()[row % BLOCK]
                } else {
                    value
                };
                filled
                    .push(Some(value).filter(|value| value.is_finite()).ok_or(Error::OutOfRange { column })?);
            }
            Ok(())
        })?;
        Ok(filled)
    }

    /// Rows with each index of a category replaced by that category.
    pub(super) fn to_cells(&self, coded: &[f64]) -> Vec<Cell> {
        let columns: Vec<_> = (0..self.column_count()).map(|column| self.categories(column)).collect();
        let cell = |(&value, categories): (&f64, &Option<&[Cell]>)| {
            categories.map_or(value.into(), |categories| categories[value as usize].clone())
        };
        coded.iter().zip(columns.iter().cycle()).map(cell).collect()
    }

    /// The same, if all the categories are numbers.
    pub(super) fn to_numbers(&self, mut coded: Vec<f64>) -> Result<Vec<f64>> {
        for column in 0..self.column_count() {
            let Some(categories) = self.categories(column) else { continue };
            for value in coded.iter_mut().skip(column).step_by(self.column_count()) {
                let Cell::Number(number) = categories[*value as usize] else {
                    return Err(Error::BadRows(text!(
                        error::words_out,
                        column = crate::error::counted(column)
                    )));
                };
                *value = number;
            }
        }
        Ok(coded)
    }
}
