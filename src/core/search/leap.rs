//! EM with leaps: SQUAREM (Varadhan and Roland, 2008).
//!
//! Where groups overlap, EM takes thousands of small steps in nearly the same direction. Two of them show that
//! direction and how quickly the steps shrink, which is enough to leap to about where they would end.

use crate::Result;
use crate::data::DataSet;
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
    pub async fn advance(&mut self, run: &mut Run<'_>) -> Result<()> {
        let first = run.parameters.clone();
        run.iterate().await?;
        let third = run.maximize()?;
        if let Some(target) = self.extrapolate(run.data, [&first, &run.parameters, &third]) {
            // The leap also magnifies what EM would have settled at once, so it is judged after one more step.
            let mut leapt = run.moved_to(target).await;
            if leapt.iterate().await.is_ok() && leapt.objective() > run.objective() {
                *run = leapt;
                return Ok(());
            }
            self.longest = (self.longest / (GROWTH * GROWTH)).max(GROWTH);
        }
        let expectation = run.expect(&third).await;
        run.check_convergence(third, expectation);
        Ok(())
    }

    /// θ₀ + 2αr + α²v, where r is the first step, v is the change from it to the second, and α = |r| / |v|.
    fn extrapolate(&mut self, data: &DataSet, path: [&Parameters; 3]) -> Option<Parameters> {
        let k = path[0].weights.len();
        let flat = |at: &Parameters| [at.weights.clone(), at.components.numbers().concat()].concat();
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
                return path[0].with_numbers(data, &numbers, weights);
            }
            length /= 2.0;
        }
        None
    }
}
