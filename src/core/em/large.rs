//! The E step for many rows. It gives the sums of `steps.rs`, but for rounding, with three savings.
//!
//! The rows are taken in *parts*, which other cores can share. And with many components, the rows are sorted into small
//! regions, and each is scored only by the components that can matter somewhere in it. One Gaussian with gaps gets a
//! few rows that stand for all.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::steps::{Expectation, tally_rows};
use super::team::part_count;
use super::{Assignment, JobContext, Parameters, Posterior, Purpose, Rules, Tally};
use crate::data::DataSet;
use crate::data::regions::{REGION_BLOCKS, Regions, STRETCH_BLOCKS, Sorter};
use crate::math::{BLOCK, Lanes, Pair};

/// Sorting pays with this many components, and this many for each column.
const LEAST_COMPONENTS: usize = 12;
const COMPONENTS_PER_COLUMN: usize = 3;

/// A responsibility under e⁻⁴⁰ is lost in the rounding of a row's total, and of any sum that holds a row's worth.
const NEGLIGIBLE: f64 = 40.0;

/// The sums over one part.
#[derive(Serialize, Deserialize)]
struct Part {
    counts: Vec<f64>,
    log_likelihood: f64,
    sums: Vec<f64>,
}

struct Pass<'a> {
    /// In the order of the `regions`, if there are any.
    data: &'a DataSet,
    regions: Option<&'a Regions>,
    parameters: &'a Parameters,
    rules: &'a Rules,
    context: &'a JobContext,
}

/// `None` if one plain pass is the better way.
pub async fn e_step(
    data: &DataSet,
    parameters: &Parameters,
    rules: &Rules,
    context: &JobContext,
) -> Option<Expectation> {
    let (Parameters { weights, components }, k) = (parameters, parameters.weights.len());
    let condensed = (k == 1 && components.likes_condensed(data)).then(|| data.condensed()).flatten();
    let data = condensed.unwrap_or(data);
    let parts = part_count(data, &**components, k);
    let is_crowded = data.row_count() > STRETCH_BLOCKS * BLOCK
        && k >= LEAST_COMPONENTS.max(COMPONENTS_PER_COLUMN * data.column_count());
    let regions = if is_crowded && components.bounds(data).is_some() {
        Some(regions(data, context).await)
    } else {
        None
    };
    if parts == 1 && regions.is_none() && condensed.is_none() {
        return None;
    }
    let pass =
        Pass { data: regions.map_or(data, |regions| &regions.rows), regions, parameters, rules, context };
    let found = context.in_parts(data, parts, async |blocks| pass.over(blocks).await).await;

    let (mut tally, mut counts, mut log_likelihood) = (pass.tally(), vec![0.0; k], 0.0);
    for part in found {
        counts.iter_mut().zip(part.counts).for_each(|(count, more)| *count += more);
        tally.sums().into_iter().flatten().zip(part.sums).for_each(|(sum, more)| *sum += more);
        log_likelihood += part.log_likelihood;
    }
    // A component with next to no rows is moved by the very responsibilities that were left out.
    let is_textbook = rules.assignment == Assignment::Soft && rules.hold.purpose == Purpose::Exact;
    let is_starved = counts.iter().zip(weights).any(|(&count, &weight)| count < 0.5 && weight > 0.0);
    if regions.is_some() && is_textbook && is_starved {
        return None;
    }
    if !tally.complete(&counts) {
        let posterior = Posterior::for_tally(pass.data, parameters, &*tally, rules.assignment);
        return Some(tally_rows(pass.data, &**components, tally, posterior, context).await);
    }
    Some(Expectation { counts, tally, log_likelihood, objective: log_likelihood + components.log_prior() })
}

async fn regions<'a>(data: &'a DataSet, context: &JobContext) -> &'a Regions {
    if let Some(regions) = data.regions.get() {
        return regions;
    }
    let mut sorter = Sorter::new(data);
    while let Some(rows) = sorter.cut() {
        context.spend(50 * rows).await;
    }
    data.regions.get_or_init(|| sorter.finish().into())
}

impl Pass<'_> {
    fn tally(&self) -> Box<dyn Tally> {
        self.parameters.components.clone().tally(self.data, &self.rules.hold)
    }

    async fn over(&self, blocks: Range<usize>) -> Part {
        let (Parameters { weights, components }, mut tally) = (self.parameters, self.tally());
        let mut posterior = Posterior::for_tally(self.data, self.parameters, &*tally, self.rules.assignment);
        let mut bounds = self.regions.and_then(|_| components.bounds(self.data));
        let (mut counts, mut log_likelihood) = (vec![Pair::ZERO; weights.len()], 0.0);
        let (mut near, mut leads) = (Vec::from_iter(0..weights.len()), vec![Lanes::ZERO; weights.len()]);
        let margin = if self.rules.assignment == Assignment::Soft { NEGLIGIBLE } else { 0.0 };
        let cost = BLOCK * components.cost();
        for block in blocks {
            if let Some((regions, bounds)) =
                self.regions.zip(bounds.as_mut()).filter(|_| block % REGION_BLOCKS == 0)
            {
                if block % STRETCH_BLOCKS == 0 {
                    let boxes =
                        [&regions.middles, &regions.reaches].map(|own| own.block(block / STRETCH_BLOCKS));
                    bounds(boxes, posterior.log_weights(), &mut leads);
                }
                let lane = block % STRETCH_BLOCKS / REGION_BLOCKS;
                near.clear();
                near.extend((0..leads.len()).filter(|&k| leads[k].rows()[lane] >= -margin));
                posterior.narrow(&near);
                tally.narrow(&near);
            }
            let (own, responsibilities) = posterior.weighted(block, self.data.weights());
            log_likelihood += own;
            near.iter().zip(responsibilities).for_each(|(&k, shares)| counts[k] += shares.fold());
            tally.add(self.data, block, responsibilities);
            self.context.spend(near.len() * cost).await;
        }
        let counts = counts.iter().map(|count| count.reduce_add()).collect();
        Part { counts, log_likelihood, sums: tally.sums().concat() }
    }
}
