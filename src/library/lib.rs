//! The `library` module: conversions only. `www/lib` wraps it into the public API.

mod arrays;
mod fitting;
mod model;
mod options;
mod reading;
mod room;
mod table;
mod text;
mod values;
