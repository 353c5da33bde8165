//! One number for each row of a block, held in SIMD registers.

use std::ops::{Add, AddAssign, Div, Mul, Sub};

use bytemuck::{Pod, Zeroable};

/// One 128-bit register.
pub type Pair = wide::f64x2;

/// One number in both halves. `Pair::splat`, and arithmetic between a `Pair` and a plain number, are written as a
/// loop. A build for size leaves that in memory, and the kernels then run five times slower.
#[inline(always)]
pub const fn both(value: f64) -> Pair {
    Pair::from_array([value, value])
}

/// Registers per [`Lanes`]: enough independent sums to hide the latency of an addition, and few enough
/// that two sets of them fit in the fourteen registers that V8 has to give on x86-64.
pub const PAIRS: usize = 6;

/// Rows per block. Every kernel works on one block at a time.
pub const BLOCK: usize = 2 * PAIRS;

/// An array of `PAIRS` results. Written out, because a build for size does not unroll loops.
macro_rules! unrolled {
    (|$i:ident| $body:expr) => {
        unrolled!($i, $body, 0 1 2 3 4 5)
    };
    ($i:ident, $body:expr, $($index:literal)*) => {
        [$({
            let $i: usize = $index;
            $body
        }),*]
    };
}
pub(crate) use unrolled;

/// One number for each of the [`BLOCK`] rows of a block.
///
/// Arithmetic acts on all rows at once, so a kernel reads like the formula for a single row.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Lanes(pub [Pair; PAIRS]);

impl Lanes {
    pub const ZERO: Self = Self([Pair::ZERO; PAIRS]);

    #[inline(always)]
    pub fn splat(value: f64) -> Self {
        Self(unrolled!(|_i| both(value)))
    }

    #[inline(always)]
    pub fn rows(&self) -> &[f64; BLOCK] {
        bytemuck::cast_ref(self)
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> &mut [f64; BLOCK] {
        bytemuck::cast_mut(self)
    }

    /// The larger of two numbers, neither of which is NaN.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(unrolled!(|i| self.0[i].fast_max(other.0[i])))
    }

    /// The smaller of two numbers, neither of which is NaN.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(unrolled!(|i| self.0[i].fast_min(other.0[i])))
    }

    /// Puts `other` in the gaps.
    #[inline(always)]
    pub fn or(self, other: f64) -> Self {
        Self(unrolled!(|i| self.0[i].simd_eq(self.0[i]).select(self.0[i], both(other))))
    }

    /// 1 for a gap, and 0 for a number.
    #[inline(always)]
    pub fn gaps(self) -> Self {
        Self(unrolled!(|i| self.0[i].simd_eq(self.0[i]).select(Pair::ZERO, Pair::ONE)))
    }

    /// The logarithms of positive numbers.
    #[inline(always)]
    pub fn ln(mut self) -> Self {
        self.0.iter_mut().for_each(|pair| *pair = pair.ln());
        self
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(unrolled!(|i| self.0[i].sqrt()))
    }

    /// Adds the rows up into one register. Long sums stay in that form until they are complete.
    #[inline(always)]
    pub fn fold(self) -> Pair {
        let [a, b, c, d, e, f] = self.0;
        (a + b + c) + (d + e + f)
    }

    #[inline(always)]
    pub fn sum(self) -> f64 {
        self.fold().reduce_add()
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(unrolled!(|i| self.0[i].$method(other.0[i])))
            }
        }

        impl $name<f64> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                let other = both(other);
                Self(unrolled!(|i| self.0[i].$method(other)))
            }
        }
    };
}
operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
operator!(Div, div);

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Repeats some code for each of these lengths of a list, so that the compiler unrolls its loops over the list. For short
/// ones they would cost as much as the arithmetic. A figure does without, to save its download.
macro_rules! for_its_length {
    ($list:ident in [$($length:literal),*], $body:expr) => {
        match $list.len() {
            $($length if crate::WHOLE_TABLES => {
                let $list = &$list[..$length];
                $body
            })*
            _ => $body,
        }
    };
}
pub(crate) use for_its_length;
