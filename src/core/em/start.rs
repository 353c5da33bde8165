//! Where a run begins.

use super::centres::k_means_plus_plus;
use super::steps::{m_step, tally_rows};
use super::{
    Assignment, Family, Hold, Init, JobContext, Parameters, Posterior, Purpose, Rules, Run, Scorer, Stop,
};
use crate::data::DataSet;
use crate::math::random::Random;
use crate::math::{BLOCK, Lanes};
use crate::{Error, Result, WHOLE_TABLES};

const LLOYD_STEPS: Stop = Stop { max_iterations: 10, tolerance: 1e-4 };

/// This many M steps fit components to known groups, where one does not.
const SETTLING_STEPS: usize = 4;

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
        self.fit_known(Labels(labels), Assignment::Hard, &self.members(labels, k)).await
    }

    /// The same, from the logarithms of responsibilities.
    pub async fn fit_shares(self, shares: impl Scorer + Copy, k: usize) -> Result<Parameters> {
        let mut known =
            Posterior::new(Box::new(shares), &vec![1.0; k], self.data.row_count(), Assignment::Hard);
        let mut labels = vec![];
        (0..known.block_count()).for_each(|block| labels.extend(known.block(block).labels()));
        self.fit_known(shares, Assignment::Soft, &self.members(&labels, k)).await
    }

    async fn fit_known(
        self,
        known: impl Scorer + Copy,
        assignment: Assignment,
        members: &[usize],
    ) -> Result<Parameters> {
        let (data, hold, k) = (self.data, Hold::nothing(Purpose::Start), members.len());
        let (mut fitted, equal) =
            (Parameters::equally_weighted(k, self.family.centred_on(data, members)), vec![1.0; k]);
        for _ in 0..if self.family.fits_at_once() { 1 } else { SETTLING_STEPS } {
            let known = Posterior::new(Box::new(known), &equal, data.row_count(), assignment);
            let tally = fitted.components.clone().tally(data, &hold);
            let found = tally_rows(data, &*fitted.components, tally, known, self.context).await;
            fitted = m_step(data, &found, &fitted, &hold)?;
        }
        Ok(fitted)
    }

    /// A row of each group, for its component to set out from. Heavy tails would hold on to a wild one.
    fn members(self, labels: &[usize], k: usize) -> Vec<usize> {
        let mut members = vec![0; k];
        labels.iter().enumerate().for_each(|(row, &label)| members[label] = row);
        if WHOLE_TABLES && self.family.has_heavy_tails() {
            let mut groups = vec![vec![]; k];
            labels.iter().enumerate().for_each(|(row, &label)| groups[label].push(row));
            for (member, rows) in members.iter_mut().zip(groups).filter(|group| !group.1.is_empty()) {
                *member = self.most_central(&self.data.sample_rows(Some(&rows), BLOCK, &mut Random::new(0)));
            }
        }
        members
    }

    /// The one of at most a block of rows that is nearest to the others.
    fn most_central(self, rows: &[usize]) -> usize {
        let (few, mut scores) = (self.data.subset(rows), vec![Lanes::ZERO; rows.len()]);
        self.family.centred_on(self.data, rows).scorer(&few).log_densities(0, &mut scores);
        let nearness = |at: usize| scores[at].rows()[..rows.len()].iter().sum::<f64>();
        rows[(0..rows.len()).fold(0, |best, at| if nearness(at) > nearness(best) { at } else { best })]
    }
}

/// Scores a row highest under the component that it is known to belong to.
#[derive(Clone, Copy)]
struct Labels<'a>(&'a [usize]);

impl Scorer for Labels<'_> {
    fn log_densities(&mut self, block: usize, out: &mut [Lanes]) {
        out.fill(Lanes::ZERO);
        for (lane, &label) in self.0[block * BLOCK..].iter().take(BLOCK).enumerate() {
            out[label].rows_mut()[lane] = 1.0;
        }
    }
}
