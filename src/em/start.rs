//! Where a run begins.

use super::centres::k_means_plus_plus;
use super::{Assignment, Family, Hold, Pace, Parameters, Rules, Run, Stop};
use crate::data::Array;
use crate::math::random::Random;
use crate::{Error, Result};

const LLOYD_STEPS: Stop = Stop { max_iterations: 10, tolerance: 1e-4 };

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

/// The parameters of one start. A `rough` k-means++ start is neither greedy nor refined by Lloyd's steps.
pub async fn start<F: Family>(
    family: &F,
    init: &Init,
    k: usize,
    rough: bool,
    random: &mut Random,
    pace: &Pace,
) -> Result<Parameters<F::Components>> {
    let components = match init {
        Init::KMeansPlusPlus => return from_groups(family, k, !rough, random, pace).await,
        Init::Random => family.random_start(k, random)?,
        Init::Book => family.book_start(k, random)?,
        Init::Given(given) => family.given_start(k, given)?,
    };
    let mut parameters = Parameters::equally_weighted(k, components);
    if let Init::Given(Start { weights: Some(given), .. }) = init {
        let weights = read_weights(given, k).map_err(|problem| Error::option("init.weights", problem))?;
        let total: f64 = weights.iter().sum();
        parameters.weights = weights.iter().map(|weight| weight / total).collect();
    }
    Ok(parameters)
}

/// K weights that sum to 1, or what is wrong with them.
pub fn read_weights(given: &Array, k: usize) -> std::result::Result<Vec<f64>, String> {
    let weights = given.expect_sizes(&[k])?;
    if weights.iter().any(|&weight| weight < 0.0) || (weights.iter().sum::<f64>() - 1.0).abs() > 1e-6 {
        return Err("must sum to 1, with none below 0".into());
    }
    Ok(weights)
}

/// The first `k` rows in `order` that differ from one another, or an error if there are fewer.
pub fn distinct_rows(
    family: &impl Family,
    k: usize,
    order: impl Iterator<Item = usize>,
) -> Result<Vec<usize>> {
    let mut found: Vec<usize> = vec![];
    for row in order {
        if !found.iter().any(|&other| family.same_rows(row, other)) {
            found.push(row);
            if found.len() == k {
                return Ok(found);
            }
        }
    }
    Err(Error::TooFewRows { k, distinct: found.len() })
}

/// Gives each row to its nearest centre, and fits one component to each group.
async fn from_groups<F: Family>(
    family: &F,
    k: usize,
    refined: bool,
    random: &mut Random,
    pace: &Pace,
) -> Result<Parameters<F::Components>> {
    let mut centres = k_means_plus_plus(family, k, refined, random, pace).await;
    if refined {
        let mut lloyd = Run::begin(family, centres, Rules::K_MEANS, LLOYD_STEPS, pace).await;
        lloyd.finish().await?;
        centres = lloyd.parameters;
    } else {
        // Splitting on a flag is so cheap that every start would do it, and EM never undoes such a split.
        family.discount_flags(&mut centres.components);
    }
    let rules = Rules { assignment: Assignment::Hard, hold: Hold::default() };
    Run::begin(family, centres, rules, LLOYD_STEPS, pace).await.maximize()
}
