//! Reads a caller's options, with a refusal that names the one at fault.

use bridge::describe;
use bridge::variants;
use js_sys::{Object, Reflect};
use mixscope::text::Argument;
use mixscope::{Array, ColumnKey, Error, Message, Result, text};
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

const LARGEST_WHOLE: f64 = ((1u64 << 53) - 1) as f64;

/// A struct that [`options!`] declares.
pub trait Options: Sized + Tsify {
    fn names() -> Vec<&'static str>;

    fn fields(get: &dyn Fn(&str) -> Value) -> Result<Self>;

    fn of(given: &Ts<Self>) -> Result<Self> {
        Self::read(&given.js_value(), "")
    }

    /// Refuses any other name. `prefix` goes before the names in messages.
    fn read(object: &JsValue, prefix: &str) -> Result<Self> {
        let given = entries(object, prefix, &Self::names())?;
        Self::fields(&|name| {
            let value = given.iter().find(|entry| entry.0 == name).map(|entry| entry.1.clone());
            Value { name: [prefix, name].concat(), value: value.unwrap_or_default() }
        })
    }
}

/// Declares options to Rust and to TypeScript: first the required ones, and then the others. After each comes the
/// method of [`Value`] that reads it.
macro_rules! options {
    ($(
        $(#[$doc:meta])*
        $name:ident $(extends $group:ident: $base:ident)?
        { $($(#[$meta:meta])* $field:ident: $type:ty = $read:ident $arguments:tt,)* }
        { $($(#[$other_meta:meta])* $other:ident: $other_type:ty = $other_read:ident $other_arguments:tt,)* }
    )*) => {$(
        $(#[$doc])*
        #[derive(tsify::Tsify)]
        #[allow(non_snake_case, reason = "they are named as in JavaScript")]
        pub struct $name {
            $(#[serde(flatten)] pub $group: $base,)?
            $($(#[$meta])* pub $field: $type,)*
            $($(#[$other_meta])* #[serde(default)] pub $other: Option<$other_type>,)*
        }

        impl Options for $name {
            fn names() -> Vec<&'static str> {
                [&[$(stringify!($field),)* $(stringify!($other),)*][..], $(&$base::names())?].concat()
            }

            fn fields(get: &dyn Fn(&str) -> Value) -> Result<Self> {
                Ok(Self {
                    $($field: get(stringify!($field)).$read $arguments?,)*
                    $($other: get(stringify!($other)).given().map(|value| value.$other_read $other_arguments).transpose()?,)*
                    $($group: $base::fields(get)?,)?
                })
            }
        }
    )*};
}
pub(crate) use options;

fn entries(object: &JsValue, prefix: &str, known: &[&str]) -> Result<Vec<(String, JsValue)>> {
    let entry = |key: JsValue| {
        let name = key.as_string().unwrap_or_default();
        if known.contains(&name.as_str()) {
            return Ok((name, Reflect::get(object, &key).unwrap_throw()));
        }
        let known = Argument::from_iter(known.iter().copied());
        Err(Error::option(&format!("{prefix}{name}"), text!(option::unknown, known)))
    };
    Object::keys(object.unchecked_ref::<Object>()).into_iter().map(entry).collect()
}

/// One option.
pub struct Value {
    name: String,
    pub value: JsValue,
}

impl Value {
    pub fn named(name: &str, value: JsValue) -> Self {
        Self { name: name.into(), value }
    }

    pub fn given(self) -> Option<Self> {
        (!self.value.is_undefined()).then_some(self)
    }

    pub fn must_be(&self, wanted: Message) -> Error {
        Error::option(&self.name, text!(option::must_be, wanted, found = describe(&self.value)))
    }

    pub fn any<T: DeserializeOwned>(&self, wanted: Message) -> Result<T> {
        serde_wasm_bindgen::from_value(self.value.clone()).map_err(|_| self.must_be(wanted))
    }

    pub fn number(&self) -> Result<f64> {
        self.value.as_f64().ok_or_else(|| self.must_be(text!(option::number)))
    }

    pub fn whole(&self, least: usize) -> Result<u64> {
        let is_whole =
            |number: &f64| number.fract() == 0.0 && (least as f64..=LARGEST_WHOLE).contains(number);
        let number = self.value.as_f64().filter(is_whole).map(|number| number as u64);
        number.ok_or_else(|| self.must_be(text!(option::whole, least)))
    }

    /// A count too large for 32 bits saturates, and is then refused by the limits.
    pub fn count(&self, least: usize) -> Result<usize> {
        Ok(self.whole(least)?.try_into().unwrap_or(usize::MAX))
    }

    /// One of an enum's names.
    pub fn choice<T: DeserializeOwned>(&self) -> Result<T> {
        let chosen = self.value.is_string().then(|| serde_wasm_bindgen::from_value(self.value.clone()).ok());
        chosen.flatten().ok_or_else(|| self.must_be(one_of(variants::<T>(), None)))
    }

    pub fn array(&self) -> Result<Array> {
        let refuse = |_| Error::option(&self.name, text!(option::only_numbers));
        serde_wasm_bindgen::from_value(self.value.clone()).map_err(refuse)
    }

    /// A long list of numbers.
    pub fn numbers(&self) -> Result<Vec<f64>> {
        let items =
            self.value.dyn_ref::<js_sys::Array>().ok_or_else(|| self.must_be(text!(option::numbers)))?;
        let number = |(at, value): (usize, JsValue)| {
            value.as_f64().map_or_else(|| Self::named(&format!("{}[{at}]", self.name), value).number(), Ok)
        };
        items.iter().enumerate().map(number).collect()
    }

    pub fn column(&self) -> Result<ColumnKey> {
        self.any(text!(option::column))
    }

    pub fn columns(&self) -> Result<Vec<ColumnKey>> {
        if self.value.is_array() {
            self.list(Self::column)
        } else {
            Err(self.must_be(text!(option::columns)))
        }
    }

    /// One value, or an array of them.
    pub fn list<T>(&self, read: fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        let items = match self.value.dyn_ref::<js_sys::Array>() {
            Some(items) => items.to_vec(),
            None => Vec::from_iter(Some(self.value.clone()).filter(|value| !value.is_undefined())),
        };
        items.into_iter().map(|value| read(&Self { name: self.name.clone(), value })).collect()
    }
}

/// Some names in quotes, and perhaps one more thing.
pub fn one_of(names: &[&str], other: Option<&str>) -> Message {
    let mut all: Vec<String> =
        names.iter().map(|name| format!("{name:?}")).chain(other.map(String::from)).collect();
    let last = all.pop().unwrap_or_default();
    text!(list::or, others = Argument::from_iter(all), last)
}
