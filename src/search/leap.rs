//! EM with leaps: SQUAREM (Varadhan and Roland, 2008).
//!
//! Where groups overlap, EM takes thousands of small steps in nearly the same direction. Two of them show that
//! direction and how quickly the steps shrink, which is enough to leap to about where they would end.

use super::Explore;
use crate::Result;
use crate::em::{Parameters, Run};
use crate::math::linear::dot;

/// A leap shorter than this many steps is not worth the E step that it costs.
const SHORTEST: f64 = 1.5;

/// The limit on a leap's length grows by this factor after a good one, and shrinks by it after a bad one.
const GROWTH: f64 = 4.0;

pub struct Leaper {
    longest: f64,
}

impl Leaper {
    pub fn new() -> Self {
        Self { longest: GROWTH }
    }

    /// Takes an EM step, and then leaps if that ends higher.
    pub async fn advance<F: Explore>(&mut self, run: &mut Run<'_, F>) -> Result<()> {
        let (family, first) = (run.family, run.parameters.clone());
        run.iterate().await?;
        let third = run.maximize()?;
        if let Some(target) = self.extrapolate(family, [&first, &run.parameters, &third]) {
            // The leap also magnifies what EM would have settled at once, so it is judged after one more step.
            let mut leapt = run.moved_to(target).await;
            if leapt.iterate().await.is_ok() && leapt.objective > run.objective {
                *run = leapt;
                return Ok(());
            }
            self.longest = (self.longest / (GROWTH * GROWTH)).max(GROWTH);
        }
        run.step_to(third).await;
        Ok(())
    }

    /// θ₀ + 2αr + α²v, where r is the first step, v is the change from it to the second, and α = |r| / |v|.
    fn extrapolate<F: Explore>(
        &mut self,
        family: &F,
        path: [&Parameters<F::Components>; 3],
    ) -> Option<Parameters<F::Components>> {
        let k = path[0].weights.len();
        let flat =
            |at: &Parameters<_>| [at.weights.clone(), family.numbers(&at.components).concat()].concat();
        let [first, second, third] = path.map(flat);
        let step: Vec<f64> = first.iter().zip(&second).map(|(first, second)| second - first).collect();
        let bend: Vec<f64> = (0..step.len()).map(|i| third[i] - second[i] - step[i]).collect();
        let mut length = (dot(&step, &step) / dot(&bend, &bend)).sqrt();
        if length >= self.longest {
            (length, self.longest) = (self.longest, GROWTH * self.longest);
        }
        while length >= SHORTEST {
            let at = |i: usize| first[i] + length * (2.0 * step[i] + length * bend[i]);
            let target: Vec<f64> = (0..step.len()).map(at).collect();
            let (weights, numbers) = target.split_at(k);
            if weights.iter().zip(&third).all(|(&weight, &was)| weight >= 0.1 * was) {
                let numbers: Vec<Vec<f64>> = numbers.chunks(numbers.len() / k).map(<[f64]>::to_vec).collect();
                return family.mixture(&numbers, weights);
            }
            length /= 2.0;
        }
        None
    }
}
