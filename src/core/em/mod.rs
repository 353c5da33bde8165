//! The EM algorithm, for any family of components. Begin with `run.rs`.

pub mod centres;
mod family;
pub mod init;
mod job;
#[cfg(not(feature = "figures-only"))]
mod large;
mod model;
pub mod posterior;
mod rules;
mod run;
mod start;
mod steps;
pub mod team;
mod verdict;

pub use family::{
    Bounds, Components, Family, Packed, Parameters, Problem, Scorer, Tally, VIEWS_IN_ROUND, Views,
};
pub use init::{Init, Start};
pub use job::{Job, JobContext, Progress, at_once};
pub use model::{Model, Placed};
pub use posterior::Posterior;
pub use rules::{Assignment, Hold, Purpose, Rules, Stop};
pub use run::Run;
pub use start::Starter;
pub use team::Team;
pub use verdict::{Support, Verdict};
