//! One component's covariance, in the factored form that densities need.

use std::f64::consts::TAU;
use std::ops::{Add, Div, Mul, Sub};

use bytemuck::Zeroable;
use serde::{Deserialize, Serialize};

use crate::math::linear;
use crate::math::moments::Products;
use crate::{Error, Result};

/// With no floor, a variance this small in standard units is rounding noise around 0.
pub const COLLAPSED: f64 = 1e-28;

/// How a symmetric or triangular matrix is kept in a flat list.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Form {
    /// Every entry, row by row.
    Matrix,
    /// The diagonal alone. The other entries are 0.
    Diagonal,
}

impl Form {
    pub fn products(self) -> Products {
        match self {
            Self::Matrix => Products::Outer,
            Self::Diagonal => Products::Squares,
        }
    }

    /// A matrix in this form, from its entries.
    pub fn build(self, size: usize, entry: &dyn Fn(usize, usize) -> f64) -> Vec<f64> {
        match self {
            Self::Matrix => linear::square(size, entry),
            Self::Diagonal => (0..size).map(|i| entry(i, i)).collect(),
        }
    }

    /// The same for a symmetric matrix, from half as many.
    pub fn build_symmetric(self, size: usize, entry: &dyn Fn(usize, usize) -> f64) -> Vec<f64> {
        if self == Self::Matrix { linear::symmetric(size, entry) } else { self.build(size, entry) }
    }

    /// A matrix in this form, in another.
    pub fn convert(self, matrix: &[f64], size: usize, to: Self) -> Vec<f64> {
        to.build(size, &|i, j| self.entry(matrix, size, i, j))
    }

    #[inline]
    pub fn entry(self, matrix: &[f64], size: usize, i: usize, j: usize) -> f64 {
        match self {
            Self::Matrix => matrix[i * size + j],
            Self::Diagonal if i == j => matrix[i],
            Self::Diagonal => 0.0,
        }
    }
}

/// A covariance Σ, kept as its whitener: the lower triangular W with WᵀW = Σ⁻¹.
#[derive(Clone, Serialize, Deserialize)]
pub struct Spread {
    pub form: Form,
    pub whitener: Vec<f64>,
    /// Whether the eigenvalue floor changed it.
    pub floored: bool,
}

impl Spread {
    /// Variance 1 in every direction.
    pub fn unit(columns: usize) -> Self {
        Self { form: Form::Diagonal, whitener: vec![1.0; columns], floored: false }
    }

    pub fn is_unit(&self) -> bool {
        self.form == Form::Diagonal && self.whitener.iter().all(|&scale| scale == 1.0)
    }

    /// The covariance as it is, if it is positive definite.
    pub fn exact(form: Form, covariance: &[f64]) -> Option<Self> {
        let whitener = match form {
            Form::Matrix => linear::whitener(covariance)?,
            Form::Diagonal => covariance.iter().map(|variance| variance.sqrt().recip()).collect(),
        };
        whitener.iter().all(|entry| entry.is_finite()).then_some(Self { form, whitener, floored: false })
    }

    /// The most likely covariance that is at least as wide as the `floors` of the columns, in every direction.
    /// With floors of 0, a singular one gives `None`.
    pub fn floored(form: Form, covariance: &[f64], floors: &[f64]) -> Option<Self> {
        let exact = Self::exact(form, covariance).filter(|spread| spread.flatness(floors) < 1.0);
        if exact.is_some() || floors.contains(&0.0) {
            return exact;
        }
        let floors: Vec<f64> = floors.iter().map(|floor| floor.max(COLLAPSED)).collect();
        let columns = || covariance.iter().zip(&floors);
        let (whitener, floored) = match form {
            Form::Matrix => linear::floored_whitener(covariance, &floors)?,
            Form::Diagonal => (
                columns().map(|(variance, &floor)| variance.max(floor).sqrt().recip()).collect(),
                columns().any(|(variance, floor)| variance < floor),
            ),
        };
        Some(Self { form, whitener, floored })
    }

    /// The same for each component's covariance.
    pub fn all_floored(form: Form, covariances: &[Vec<f64>], floors: &[f64]) -> Result<Vec<Self>> {
        let mut spreads: Vec<Self> = vec![];
        for (component, covariance) in covariances.iter().enumerate() {
            let spread = match spreads.last() {
                Some(last) if *covariance == covariances[component - 1] => Some(last.clone()),
                _ => Self::floored(form, covariance, floors),
            };
            spreads.push(spread.ok_or(Error::Collapsed { component })?);
        }
        Ok(spreads)
    }

    /// Σ 1/λ over the eigenvalues, in units where each floor is 1. Each direction on the floor adds 1.
    pub fn flatness(&self, floors: &[f64]) -> f64 {
        self.precisions().zip(floors).map(|(precision, floor)| precision * floor.max(COLLAPSED)).sum()
    }

    /// The diagonal of Σ⁻¹: one over the part of each column's variance that the others do not explain.
    pub fn precisions(&self) -> impl Iterator<Item = f64> {
        let precisions = match self.form {
            Form::Matrix => linear::precisions(&self.whitener),
            Form::Diagonal => self.whitener.iter().map(|scale| scale * scale).collect(),
        };
        precisions.into_iter()
    }

    pub fn size(&self) -> usize {
        match self.form {
            Form::Matrix => self.whitener.len().isqrt(),
            Form::Diagonal => self.whitener.len(),
        }
    }

    /// Σ, in the spread's form.
    pub fn covariance(&self) -> Vec<f64> {
        match self.form {
            Form::Matrix => linear::covariance(&self.whitener),
            Form::Diagonal => self.whitener.iter().map(|scale| scale.powi(-2)).collect(),
        }
    }

    /// Σⱼⱼ.
    pub fn variance(&self, j: usize) -> f64 {
        match self.form {
            Form::Matrix => linear::variance(&self.whitener, j),
            Form::Diagonal => self.whitener[j].powi(-2),
        }
    }

    pub fn diagonal(&self) -> impl Iterator<Item = f64> {
        let size = self.size();
        (0..size).map(move |i| self.form.entry(&self.whitener, size, i, i))
    }

    /// The log density at the mean: −½ ln |2πΣ|.
    pub fn log_peak(&self) -> f64 {
        self.diagonal().map(log_peak_of_column).sum()
    }

    /// The spread of rows whose columns have been multiplied by `scales`.
    pub fn rescaled(&self, scales: &[f64]) -> Self {
        let size = scales.len();
        let whitener = self.form.build(size, &|i, j| self.form.entry(&self.whitener, size, i, j) / scales[j]);
        Self { whitener, ..*self }
    }

    /// Turns independent standard normal numbers z into W⁻¹z, which has this covariance. They are those of one row, or the
    /// `Lanes` of a block.
    pub fn colour<T>(&self, values: &mut [T])
    where
        T: Copy + Zeroable + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T> + Div<f64, Output = T>,
    {
        let size = values.len();
        for i in 0..size {
            values[i] = match self.form {
                Form::Matrix => {
                    let row = &self.whitener[i * size..];
                    let known = values[..i].iter().zip(row).fold(T::zeroed(), |sum, (&x, &w)| sum + x * w);
                    (values[i] - known) / row[i]
                }
                Form::Diagonal => values[i] / self.whitener[i],
            };
        }
    }
}

/// What one entry on a whitener's diagonal adds to the log density.
pub fn log_peak_of_column(scale: f64) -> f64 {
    scale.ln() - 0.5 * TAU.ln()
}
