//! How settings are declared. The element's table of attributes is generated from these declarations, and it checks
//! every attribute against that table before a figure sees it.

use bridge::variants;
use mixscope::{Error, Result};
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use tsify::Tsify;

type Choices = fn() -> &'static [&'static str];

/// With `choices`, one of them. With a `range`, a number. With neither, any text.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(default)]
pub struct Setting {
    pub name: &'static str,
    #[serde(serialize_with = "listed")]
    #[tsify(type = "readonly string[]")]
    choices: Option<Choices>,
    #[tsify(type = "readonly [least: number, most: number]")]
    range: Option<[f64; 2]>,
    whole: bool,
    /// Makes it a list of at most this many choices or numbers.
    most: Option<usize>,
    /// As an attribute would have it. Without one, the setting may be left unset.
    pub default: Option<&'static str>,
    /// Whether it changes the run. The others change only what is shown of it.
    refits: bool,
    /// The settings that a reader's change of this one makes meaningless.
    #[tsify(type = "readonly string[]")]
    resets: &'static [&'static str],
}

fn listed<S: Serializer>(choices: &Option<Choices>, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    choices.map(|choices| choices()).serialize(serializer)
}

pub const TEXT: Setting = Setting {
    name: "",
    choices: None,
    range: None,
    whole: false,
    most: None,
    default: None,
    refits: false,
    resets: &[],
};
/// It is on when it is merely present, as HTML's own are.
pub const FLAG: Setting = TEXT.among(|| &["on", "off"]).or("off");
/// As wide as the numbers that a fit can take.
pub const ANY: Setting = number([-1e140, 1e140]);
pub const SEED: Setting = whole(0, u32::MAX).or("0");

pub const fn number(range: [f64; 2]) -> Setting {
    Setting { range: Some(range), ..TEXT }
}

pub const fn whole(least: u32, most: u32) -> Setting {
    Setting { whole: true, ..number([least as f64, most as f64]) }
}

/// The names of an enum's variants.
pub const fn choice<T: DeserializeOwned>() -> Setting {
    TEXT.among(variants::<T>)
}

impl Setting {
    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub const fn among(self, choices: Choices) -> Self {
        Self { choices: Some(choices), ..self }
    }

    pub const fn within(self, least: f64, most: f64) -> Self {
        Self { range: Some([least, most]), ..self }
    }

    pub const fn list_of(self, most: usize) -> Self {
        Self { most: Some(most), ..self }
    }

    pub const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    pub const fn refits(self) -> Self {
        Self { refits: true, ..self }
    }

    /// For a shared setting that a figure cannot follow. The element says so if it is given.
    pub const fn unused(self) -> Self {
        Self { refits: false, ..self }
    }

    pub const fn resets(self, resets: &'static [&'static str]) -> Self {
        Self { resets, ..self }
    }

    /// With no numbers, the change unsets it.
    #[inline(always)]
    pub fn to(self, numbers: Vec<f64>) -> Change {
        Change { name: self.name.into(), numbers }
    }
}

/// A new value for a setting: what a gesture does.
#[derive(Serialize, Tsify)]
pub struct Change {
    pub name: String,
    pub numbers: Vec<f64>,
}

/// A struct that [`settings!`] declares.
pub trait Declared: Sized {
    /// Of two settings with one name, the later counts.
    fn declare(table: &mut Vec<Setting>);

    fn read(values: &Values) -> Result<Self>;
}

/// Declares a struct of settings. Each is a field, and a constant of the same name that describes it. `with` takes in
/// shared groups of settings, and `but` changes some of theirs.
macro_rules! settings {
    (
        $(#[$doc:meta])*
        $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty = $setting:expr,)* }
        $(with { $($group:ident: $group_type:ty),* $(,)? })?
        $(but [$($changed:expr),* $(,)?])?
    ) => {
        $(#[$doc])*
        pub struct $name {
            $($(#[$meta])* pub $field: $type,)*
            $($(pub $group: $group_type,)*)?
        }

        #[allow(non_upper_case_globals, reason = "they are named as their fields are")]
        impl $name {
            $(pub const $field: $crate::settings::Setting = $setting.named(stringify!($field));)*
        }

        impl $crate::settings::Declared for $name {
            fn declare(table: &mut Vec<$crate::settings::Setting>) {
                $($(<$group_type>::declare(table);)*)?
                table.extend_from_slice(const { &[$(Self::$field,)* $($($changed,)*)?] });
            }

            fn read(values: &$crate::settings::Values) -> mixscope::Result<Self> {
                Ok(Self {
                    $($field: values.get(stringify!($field))?,)*
                    $($($group: <$group_type>::read(values)?,)*)?
                })
            }
        }
    };
}

/// An object of checked settings by name: numbers, lists, choices, and `true` or `false` for flags.
#[cfg(target_arch = "wasm32")]
pub struct Values(pub wasm_bindgen::JsValue);
#[cfg(not(target_arch = "wasm32"))]
pub struct Values(pub serde_json::Value);

impl Values {
    #[inline(never)]
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        #[cfg(target_arch = "wasm32")]
        let value =
            serde_wasm_bindgen::from_value(js_sys::Reflect::get(&self.0, &name.into()).unwrap_or_default());
        #[cfg(not(target_arch = "wasm32"))]
        let value = T::deserialize(&self.0[name]);
        value.map_err(|_| Error::option(name, mixscope::text!(option::required)))
    }
}
