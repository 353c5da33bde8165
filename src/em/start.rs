//! Where a run begins.

use super::centres::k_means_plus_plus;
use super::steps::expect_precisely;
use super::{Assignment, Family, Hold, JobContext, Parameters, Posterior, Rules, Run, Scorer, Stop};
use crate::data::Array;
use crate::math::random::Random;
use crate::math::{BLOCK, Lanes};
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

impl Start {
    /// The K weights, or what is wrong with them. Those typed to a few digits are scaled to sum to 1.
    pub(crate) fn weights(&self, k: usize) -> std::result::Result<Vec<f64>, String> {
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

/// The parameters of one start.
pub async fn start<F: Family>(
    family: &F,
    init: &Init,
    k: usize,
    random: &mut Random,
    context: &JobContext,
) -> Result<Parameters<F::Components>> {
    let components = match init {
        Init::KMeansPlusPlus => {
            return from_labels(family, &k_means(family, k, random, context).await?, k, context).await;
        }
        Init::Random => family.random_start(k, random)?,
        Init::Book => family.book_start(k, random)?,
        Init::Given(given) => family.given_start(k, given)?,
    };
    let Init::Given(given) = init else { return Ok(Parameters::equally_weighted(k, components)) };
    Ok(Parameters {
        weights: given.weights(k).map_err(|problem| Error::option("init.weights", problem))?,
        components,
    })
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

/// The group of each row, after a few steps of k-means from well-spread centres.
pub async fn k_means<F: Family>(
    family: &F,
    k: usize,
    random: &mut Random,
    context: &JobContext,
) -> Result<Vec<usize>> {
    let centres = k_means_plus_plus(family, k, random, context).await;
    let mut lloyd = Run::begin(family, centres, Rules::K_MEANS, LLOYD_STEPS, context).await;
    lloyd.finish().await?;
    Ok(lloyd.labels().await)
}

/// Fits one component to each group of rows. A group with no rows gets a weight of 0.
pub async fn from_labels<F: Family>(
    family: &F,
    labels: &[usize],
    k: usize,
    context: &JobContext,
) -> Result<Parameters<F::Components>> {
    let mut members = vec![0; k];
    labels.iter().enumerate().for_each(|(row, &label)| members[label] = row);
    let centres = Parameters::equally_weighted(k, family.centred_on(&members));
    let posterior =
        || Posterior::new(Box::new(Labels(labels)), &centres.weights, labels.len(), Assignment::Hard);
    let hold = Hold::default();
    expect_precisely(family, &centres.components, &hold, &posterior, context)
        .await
        .maximize(family, &centres, &hold)
}

/// Scores a row highest under the component that it is known to belong to.
struct Labels<'a>(&'a [usize]);

impl Scorer for Labels<'_> {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        out.fill(Lanes::ZERO);
        for (lane, &label) in self.0[block * BLOCK..].iter().take(BLOCK).enumerate() {
            out[label].rows_mut()[lane] = 1.0;
        }
    }
}
