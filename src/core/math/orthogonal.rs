//! Reflections and rotations. They keep lengths, so factorisations that are made of them keep their digits.

use super::bands::{Across, combine, subtract};

/// Householder's reflection I − v vᵀ, which takes some vector to a multiple of the first axis.
pub struct Mirror {
    /// v, of length √2, or 0 if the vector was.
    pub normal: Vec<f64>,
    /// The sign of that multiple.
    pub sign: f64,
}

impl Mirror {
    pub fn of(mut vector: Vec<f64>) -> Self {
        let (largest, sign) = (vector.iter().fold(0.0, |most, x| x.abs().max(most)), -vector[0].signum());
        if largest > 0.0 {
            // The squares of tiny entries would underflow.
            vector.iter_mut().for_each(|entry| *entry /= largest);
            let length = vector.iter().map(|x| x * x).sum::<f64>().sqrt();
            vector[0] -= sign * length;
            let scale = (length * vector[0].abs()).sqrt().recip();
            vector.iter_mut().for_each(|entry| *entry *= scale);
        }
        Self { normal: vector, sign }
    }

    /// Reflects the vector in each lane.
    pub fn reflect<T: Across>(&self, band: &mut [T]) {
        let along = combine(T::zeroed(), band, &self.normal);
        subtract(band, along, &self.normal);
    }
}

/// Givens's rotation in a plane.
#[derive(Clone, Copy)]
pub struct Rotation {
    pub cos: f64,
    pub sin: f64,
}

impl Rotation {
    /// The one that turns (x, y) onto the first axis, unless both are too small to square.
    #[inline(always)]
    pub fn clearing(x: f64, y: f64) -> Self {
        let length = (x * x + y * y).sqrt();
        if length < 1e-150 { Self { cos: 1.0, sin: 0.0 } } else { Self { cos: x / length, sin: y / length } }
    }

    #[inline(always)]
    pub fn turn(self, x: f64, y: f64) -> (f64, f64) {
        (x * self.cos + y * self.sin, y * self.cos - x * self.sin)
    }
}
