//! Work on a *band* of a matrix: twelve of its rows or columns, side by side in the SIMD lanes.
//!
//! A band stays in the processor's cache while the rest of the work passes over it. A plain number is a band of one
//! row, which suits small matrices. Both widths add in the same order, so they give the same bits.

use std::ops::{Add, Div, Mul, Range, Sub};

use bytemuck::Pod;

use super::Lanes;

/// One entry from each row of a band.
pub trait Across:
    Pod
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Mul<f64, Output = Self>
    + Div<f64, Output = Self>
{
    const WIDTH: usize = size_of::<Self>() / size_of::<f64>();

    #[inline(always)]
    fn numbers(&self) -> &[f64] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    #[inline(always)]
    fn numbers_mut(&mut self) -> &mut [f64] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

impl Across for f64 {}
impl Across for Lanes {}

/// With fewer rows than this, filling the lanes takes longer than they save.
pub const FEWEST_ROWS: usize = 16;

/// Calls a function with the width of band that suits a matrix of this size. No figure has a large one.
macro_rules! in_bands {
    ($size:expr, $function:ident($($argument:expr),*)) => {
        match $crate::WHOLE_TABLES && $size >= $crate::math::bands::FEWEST_ROWS {
            true => $function::<$crate::math::Lanes>($($argument),*),
            false => $function::<f64>($($argument),*),
        }
    };
}
pub(crate) use in_bands;

/// The rows of each band.
#[inline(always)]
pub fn bands<T: Across>(size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..size.div_ceil(T::WIDTH)).map(move |band| band * T::WIDTH..size.min((band + 1) * T::WIDTH))
}

/// Puts a row into one lane of a band.
#[inline(always)]
pub fn set_lane<T: Across>(band: &mut [T], lane: usize, row: impl Iterator<Item = f64>) {
    band.iter_mut().zip(row).for_each(|(across, entry)| across.numbers_mut()[lane] = entry);
}

/// The first twelve entries, with zeros for any that are lacking.
#[inline(always)]
pub fn padded(entries: &[f64]) -> Lanes {
    let mut lanes = Lanes::ZERO;
    lanes.rows_mut().iter_mut().zip(entries).for_each(|(lane, entry)| *lane = *entry);
    lanes
}

/// start + Σₖ weightₖ bandₖ, over the shorter of the two.
#[inline(always)]
pub fn combine<T: Across>(start: T, band: &[T], weights: &[f64]) -> T {
    let mut sum = start;
    for (&across, &weight) in band.iter().zip(weights) {
        sum = sum + across * weight;
    }
    sum
}

/// Takes weightₖ × `along` from each bandₖ.
#[inline(always)]
pub fn subtract<T: Across>(band: &mut [T], along: T, weights: &[f64]) {
    for (across, &weight) in band.iter_mut().zip(weights) {
        *across = *across - along * weight;
    }
}
