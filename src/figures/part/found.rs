//! The result of a search. Figures take only plain steps, so the element asks the library where to start them.

use mixscope::{Array, Em, Init, Start};
use serde::Deserialize;
use tsify::Tsify;

/// The start of the winning run, and its length.
#[derive(Deserialize, Tsify)]
pub struct Found {
    #[tsify(type = "readonly number[]")]
    weights: Array,
    #[tsify(type = "readonly (readonly number[])[]")]
    means: Array,
    #[tsify(type = "unknown")]
    covariances: Option<Array>,
    iterations: usize,
}

/// The options that take that run again, if there has been a search.
pub fn replaying(em: Em, found: Option<&Found>) -> Em {
    let Some(Found { weights, means, covariances, iterations }) = found else { return em };
    let start =
        Start { weights: Some(weights.clone()), means: means.clone(), covariances: covariances.clone() };
    em.init(Init::Given(start)).tolerance(0.0).max_iterations(*iterations)
}
