//! The EM algorithm, for any family of components. Begin with `run.rs`.

pub mod centres;
pub mod family;
pub mod job;
pub mod posterior;
pub mod run;
pub mod start;
pub mod steps;

pub use family::{Family, Parameters, Scorer};
pub use job::{Job, JobContext, Progress};
pub use posterior::{Assignment, Posterior};
pub use run::{Hold, Rules, Run, Stop};
pub use start::{Init, Start};
