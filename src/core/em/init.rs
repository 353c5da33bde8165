//! The kinds of start that a caller can ask for.

use crate::{Array, Message};

/// How to choose the parameters that EM starts from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Init {
    /// Groups of rows around well-spread centres.
    #[default]
    KMeansPlusPlus,
    /// Gaussians: K distinct rows as means, each with the covariance of all the data.
    /// Bits: means drawn from U(0.25, 0.75).
    Random,
    /// For bits, the textbook's start: means drawn from U(0.25, 0.75), each divided by its sum.
    Book,
    /// These parameters, as the only start.
    Given(Start),
}

/// Starting parameters, in the data's units and scikit-learn's layouts.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    /// K numbers that sum to 1. Equal if left out.
    pub weights: Option<Array>,
    /// K × D.
    pub means: Array,
    /// Gaussians only. The covariance of all the data if left out.
    pub covariances: Option<Array>,
}

impl Start {
    /// The K weights, or what is wrong with them. Those typed to a few digits are scaled to sum to 1.
    pub(crate) fn weights(&self, k: usize) -> Result<Vec<f64>, Message> {
        let Some(given) = &self.weights else { return Ok(vec![1.0 / k as f64; k]) };
        let weights = read_weights(given, k)?;
        let total: f64 = weights.iter().sum();
        Ok(if (total - 1.0).abs() < 1e-14 {
            weights
        } else {
            weights.iter().map(|weight| weight / total).collect()
        })
    }
}

/// K weights that sum to 1, or what is wrong with them.
pub fn read_weights(given: &Array, k: usize) -> Result<Vec<f64>, Message> {
    let weights = given.expect_sizes(&[k])?;
    if weights.iter().any(|&weight| weight < 0.0) || (weights.iter().sum::<f64>() - 1.0).abs() > 1e-6 {
        return Err(text!(option::weights));
    }
    Ok(weights)
}
