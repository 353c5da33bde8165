//! The facade that JavaScript calls: conversions only.

mod figure;
mod film;
mod stage;
