//! The names of an enum's variants, so that a list of choices is written once.

use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeOwned, Error};

/// serde tells them to the error that it makes for an unknown variant.
pub fn variants<T: DeserializeOwned>() -> &'static [&'static str] {
    T::deserialize(StrDeserializer::new("")).err().map_or(&[], |Expected(names)| names)
}

#[derive(Debug)]
struct Expected(&'static [&'static str]);

impl Error for Expected {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.join(", "))
    }
}

impl std::error::Error for Expected {}
