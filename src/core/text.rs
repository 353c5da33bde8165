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

/// Gives the translation for a key, if there is one.
pub type Catalogue<'a> = &'a dyn Fn(&str) -> Option<String>;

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

    /// Its words in some language.
    #[doc(hidden)]
    pub fn said(&self, catalogue: Catalogue) -> String {
        let (own, mut said) = (catalogue(self.template.key), String::new());
        // Words and blanks take turns.
        for (at, part) in own.as_deref().unwrap_or(self.template.english).split(['{', '}']).enumerate() {
            let mut words = part.split(['|']);
            let name = words.next();
            match (self.arguments().find(|blank| at % 2 == 1 && Some(blank.0) == name), words.next()) {
                (None, _) => said += part,
                (Some((_, argument)), None) => said += &argument.said(catalogue),
                (Some((_, Argument::Number(1.0))), Some(one)) => said += one,
                (Some(_), Some(one)) => said += words.next().unwrap_or(one),
            }
        }
        said
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.said(&|_| None))
    }
}

impl Argument {
    fn said(&self, catalogue: Catalogue) -> String {
        match self {
            Self::Number(value) => {
                let is_plain = *value == 0.0 || (1e-6..1e16).contains(&value.abs());
                let digits = if is_plain { value.to_string() } else { format!("{value:e}") };
                digits.replace(['.'], &text!(number::decimal).said(catalogue))
            }
            Self::Text(text) => text.clone(),
            Self::Message(message) => message.said(catalogue),
            Self::List(items) => Vec::from_iter(items.iter().map(|item| item.said(catalogue)))
                .join(&text!(list::separator).said(catalogue)),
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
