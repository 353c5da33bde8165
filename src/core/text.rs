//! Messages. Each is a key of the catalogue in `src/text`, and the arguments for its blanks.
//!
//! A blank is `{name}`, or `{name|one|other}` for a word that depends on whether a number is 1.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

/// A message, from its key and its arguments: `text!(reader::open_quote, line = 7)`.
#[doc(hidden)]
#[macro_export]
macro_rules! text {
    ($section:ident::$key:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::text::keys::$section::$key { $($name: $crate::text!(@argument $name $($value)?)),* }.message()
    };
    (@argument $name:ident) => { $crate::text::Argument::from($name) };
    (@argument $name:ident $value:expr) => { $crate::text::Argument::from($value) };
}

#[allow(non_camel_case_types, reason = "they are named as in the catalogue")]
pub mod keys {
    include!(concat!(env!("OUT_DIR"), "/keys.rs"));
}

#[derive(Debug, PartialEq)]
pub struct Template {
    pub key: &'static str,
    pub english: &'static str,
    pub blanks: &'static [&'static str],
}

/// Words for a person. It displays in English, and also serializes its key and arguments, to be put in any language.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    template: &'static Template,
    arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Argument {
    Number(f64),
    Text(String),
    Message(Message),
    List(Vec<Argument>),
}

impl Message {
    #[inline(never)]
    pub(crate) fn new<const N: usize>(template: &'static Template, arguments: [Argument; N]) -> Self {
        Self { template, arguments: arguments.into() }
    }

    fn arguments(&self) -> impl Iterator<Item = (&str, &Argument)> {
        self.template.blanks.iter().copied().zip(&self.arguments)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // Words and blanks take turns.
        for (at, part) in self.template.english.split(['{', '}']).enumerate() {
            let mut words = part.split(['|']);
            let name = words.next();
            match (self.arguments().find(|blank| at % 2 == 1 && Some(blank.0) == name), words.next()) {
                (None, _) => formatter.write_str(part),
                (Some((_, argument)), None) => argument.fmt(formatter),
                (Some((_, Argument::Number(1.0))), Some(one)) => formatter.write_str(one),
                (Some(_), Some(one)) => formatter.write_str(words.next().unwrap_or(one)),
            }?;
        }
        Ok(())
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(value) if *value == 0.0 || (1e-6..1e16).contains(&value.abs()) => {
                value.fmt(formatter)
            }
            Self::Number(value) => write!(formatter, "{value:e}"),
            Self::Text(text) => text.fmt(formatter),
            Self::Message(message) => message.fmt(formatter),
            Self::List(items) => (0..).zip(items).try_for_each(|(at, item)| match at {
                0 => item.fmt(formatter),
                _ => write!(formatter, "{}{item}", text!(list::separator)),
            }),
        }
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut message = serializer.serialize_struct("Message", 3)?;
        message.serialize_field("message", &self.to_string())?;
        message.serialize_field("key", self.template.key)?;
        message.serialize_field("arguments", &self.arguments().collect::<Vec<_>>())?;
        message.end()
    }
}

/// A program's own words, such as those of its [`Table`](crate::Table).
impl<T: Into<String>> From<T> for Message {
    fn from(words: T) -> Self {
        text!(list::verbatim, words = words.into())
    }
}

macro_rules! arguments {
    ($($type:ty => $variant:ident($value:ident => $converted:expr);)*) => {$(
        impl From<$type> for Argument {
            fn from($value: $type) -> Self {
                Self::$variant($converted)
            }
        }
    )*};
}

arguments! {
    f64 => Number(value => value);
    usize => Number(value => value as f64);
    &str => Text(text => text.into());
    String => Text(text => text);
    Message => Message(message => message);
}

impl<T: Into<Argument>> FromIterator<T> for Argument {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
