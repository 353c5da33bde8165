//! A run as its pictures need it: plain numbers, whoever worked them out.

use mixscope::Mixture;

/// A mixture after one iteration.
#[derive(Clone, Copy)]
pub struct Sketch<'a> {
    pub weights: &'a [f64],
    pub means: &'a [Vec<f64>],
    pub log_likelihood: f64,
    pub objective: f64,
    pub iterations: usize,
}

impl<'a> From<&'a Mixture> for Sketch<'a> {
    fn from(mixture: &'a Mixture) -> Self {
        Self {
            weights: mixture.weights(),
            means: mixture.means(),
            log_likelihood: mixture.log_likelihood(),
            objective: mixture.objective(),
            iterations: mixture.iterations(),
        }
    }
}

/// The start and every iteration that is known so far, and which of them is shown.
pub struct Course<'a> {
    pub all: Vec<Sketch<'a>>,
    pub now: usize,
}
