//! Where a run begins.

use super::centres::k_means_plus_plus;
use super::steps::{m_step, tally_rows};
use super::{Assignment, Family, Hold, Init, JobContext, Parameters, Posterior, Rules, Run, Scorer, Stop};
use crate::data::DataSet;
use crate::math::random::Random;
use crate::math::{BLOCK, Lanes};
use crate::{Error, Result};

const LLOYD_STEPS: Stop = Stop { max_iterations: 10, tolerance: 1e-4 };

/// Makes starts for one family on some rows.
#[derive(Clone, Copy)]
pub struct Starter<'a> {
    pub family: &'a dyn Family,
    pub data: &'a DataSet,
    pub context: &'a JobContext,
}

impl Starter<'_> {
    /// The parameters of one start.
    pub async fn start(self, init: &Init, k: usize, random: &mut Random) -> Result<Parameters> {
        if *init == Init::KMeansPlusPlus {
            return self.fit_groups(&self.k_means(k, random).await?, k).await;
        }
        let mut start = Parameters::equally_weighted(k, self.family.start(self.data, k, init, random)?);
        if let Init::Given(given) = init {
            start.weights = given.weights(k).map_err(Error::of_option("init.weights"))?;
        }
        Ok(start)
    }

    /// The group of each row, after a few steps of k-means from well-spread centres.
    pub async fn k_means(self, k: usize, random: &mut Random) -> Result<Vec<usize>> {
        let centres = k_means_plus_plus(self.family, self.data, k, random, self.context).await;
        let mut lloyd = Run::begin(self.data, centres, Rules::K_MEANS, LLOYD_STEPS, self.context).await;
        lloyd.finish().await?;
        Ok(lloyd.labels().await)
    }

    /// Fits one component to each group of rows. A group with no rows gets a weight of 0.
    pub async fn fit_groups(self, labels: &[usize], k: usize) -> Result<Parameters> {
        let (mut members, hold) = (vec![0; k], Hold::default());
        labels.iter().enumerate().for_each(|(row, &label)| members[label] = row);
        let centres = Parameters::equally_weighted(k, self.family.centred_on(self.data, &members));
        let known =
            Posterior::new(Box::new(Labels(labels)), &centres.weights, labels.len(), Assignment::Hard);
        m_step(self.data, &tally_rows(self.data, &centres, &hold, known, self.context).await, &centres, &hold)
    }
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
