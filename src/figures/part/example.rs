//! One row's part in the E and M steps, with its numbers, for the page to put into the formulas.

use serde::Serialize;
use tsify::Tsify;

use crate::prelude::*;

/// Of more components than this, only the few with the largest shares are listed.
const MOST_LISTED: usize = 6;
const FEW: usize = 4;
/// With this many, the arithmetic works out by hand to the three places of a share.
const DIGITS: usize = 4;

#[derive(Serialize, Tsify)]
pub struct Example {
    /// The row itself, in words or numbers.
    x: String,
    /// The component that is most responsible for it.
    lead: Term,
    terms: Vec<Term>,
    /// p(x), the sum of the products.
    total: String,
    /// After an M step, the lead component's Nₖ and new mean.
    update: Option<[String; 2]>,
}

/// πₖ, pₖ(x), their product and γₖ.
#[derive(Serialize, Tsify)]
pub struct Term {
    component: usize,
    weight: String,
    density: String,
    product: String,
    share: String,
}

impl Shown {
    /// Works Bayes' rule through for one row, and returns its responsibilities.
    pub fn explain(&mut self, mixture: &Mixture, row: &[f64], x: String) -> Result<Vec<f64>> {
        let (log_densities, shares) = (mixture.log_densities(&[row])?, mixture.predict_proba(&[row])?);
        let term = |k: usize| Term {
            component: k,
            weight: number::from_log(mixture.weights()[k].ln(), DIGITS),
            density: number::from_log(log_densities[k], DIGITS),
            product: number::from_log(log_densities[k] + mixture.weights()[k].ln(), DIGITS),
            share: number::fixed(shares[k], 3),
        };
        let rank =
            |k: usize| (0..shares.len()).filter(|&other| (shares[other], k) > (shares[k], other)).count();
        let terms =
            (0..shares.len()).filter(|&k| shares.len() <= MOST_LISTED || rank(k) < FEW).map(term).collect();
        let log_total = mixture.score_samples(&[row])?[0];
        let (lead, total) = (term(most_likely(&shares)), number::from_log(log_total, DIGITS));
        self.example = Some(Example { x, lead, terms, total, update: None });
        (self.facts.responsibilities, self.facts.log_density) = (Some(shares.clone()), Some(log_total));
        Ok(shares)
    }

    /// The same for a row of a run: its latest E step, and the M step that followed if there was one.
    pub fn explain_step(
        &mut self,
        history: &History,
        step: usize,
        row: &[f64],
        describe: &dyn Fn(&[f64], Option<usize>) -> String,
    ) -> Result<()> {
        let now = history.at(step);
        self.explain(history.scorer(step).unwrap_or(now), row, describe(row, None))?;
        if let Some(example) = self.example.as_mut().filter(|_| step > 0 && step.is_multiple_of(2)) {
            let lead = example.lead.component;
            let count = now.weights()[lead] * now.row_count() as f64;
            example.update = Some([number::fixed(count, 1), describe(&now.means()[lead], Some(lead))]);
        }
        Ok(())
    }
}
