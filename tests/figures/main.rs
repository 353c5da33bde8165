//! The figures, tested natively: what they draw, and the facts that they are there to teach.

mod course;
mod facts;
mod pictures;
mod pitfalls;
mod support;
