//! The facade that JavaScript calls: conversions only.

mod figure;
mod stage;
