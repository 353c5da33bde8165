//! From a JavaScript object to [`Em`], with a refusal that names the option at fault.

use js_sys::Object;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::{Array, Covariance, Em, Error, Init, Result, Start};

pub const FIT: &[&str] =
    &["k", "init", "seed", "starts", "maxIterations", "family", "covariance", "tolerance", "regularization"];
pub const K_MEANS: &[&str] = FIT.split_at(5).0;
pub const PARAMETERS: &[&str] =
    &["weights", "means", "covariances", "ignoredColumns", "family", "covariance", "k"];
const START: &[&str] = PARAMETERS.split_at(4).0;

const LARGEST_WHOLE: f64 = ((1u64 << 53) - 1) as f64;

/// The properties of an options object. One that is `undefined` counts as left out.
pub struct Options(Vec<(String, JsValue)>);

impl Options {
    /// Refuses any name that is not `known`. `prefix` goes before the names in messages.
    pub fn read(object: &JsValue, prefix: &str, known: &[&str]) -> Result<Self> {
        let mut options = vec![];
        for entry in Object::entries(object.unchecked_ref::<Object>()) {
            let entry: js_sys::Array = entry.unchecked_into();
            let name = entry.get(0).as_string().unwrap_or_default();
            if !known.contains(&name.as_str()) {
                let problem = format!("is unknown. The options are {}", known.join(", "));
                return Err(Error::option(&format!("{prefix}{name}"), problem));
            }
            if !entry.get(1).is_undefined() {
                options.push((name, entry.get(1)));
            }
        }
        Ok(Self(options))
    }

    pub fn get(&self, name: &str) -> Option<&JsValue> {
        self.0.iter().find(|option| option.0 == name).map(|option| &option.1)
    }

    /// The values of an option that may be a list, or `None` if it was left out.
    pub fn list(&self, name: &str) -> Option<Vec<JsValue>> {
        let value = self.get(name)?;
        Some(value.dyn_ref::<js_sys::Array>().map_or_else(|| vec![value.clone()], js_sys::Array::to_vec))
    }

    pub fn seed(&self) -> Result<u64> {
        self.get("seed").map_or(Ok(0), |seed| whole("seed", seed, 0))
    }

    /// The options of one fit.
    pub fn em(&self) -> Result<Em> {
        let em = self.em_with(k(self.get("k").unwrap_or(&JsValue::UNDEFINED))?)?;
        Ok(em.covariance(self.covariance()?))
    }

    /// The options of a mixture that is given. K is the number of its means, unless it is given too.
    pub fn em_of(&self, parameters: &Start) -> Result<Em> {
        let em = self.em_with(self.get("k").map_or(Ok(parameters.means.items().len().max(1)), k)?)?;
        Ok(em.covariance(self.covariance()?))
    }

    fn covariance(&self) -> Result<Covariance> {
        self.get("covariance").map_or(Ok(Covariance::default()), covariance)
    }

    /// Every option but `k` and `covariance`.
    pub fn em_with(&self, k: usize) -> Result<Em> {
        let mut em = Em::gaussian(k).seed(self.seed()?);
        for (name, value) in &self.0 {
            match name.as_str() {
                "family" => em.family = choice(name, value, r#""gaussian" or "bernoulli""#)?,
                "init" if value.is_object() && !value.is_array() => {
                    let (start, ignored) = parameters(&Options::read(value, "init.", START)?, "init.")?;
                    (em.init, em.ignored_columns) = (Init::Given(start), ignored);
                }
                "init" => em.init = init(value)?,
                "starts" => em.starts = count(name, value, 1)?,
                "maxIterations" => em.max_iterations = count(name, value, 0)?,
                "tolerance" => em.tolerance = number(name, value)?,
                "regularization" => em.regularization = Some(number(name, value)?),
                _ => {}
            }
        }
        Ok(em)
    }
}

pub fn k(value: &JsValue) -> Result<usize> {
    count("k", value, 1)
}

pub fn covariance(value: &JsValue) -> Result<Covariance> {
    choice("covariance", value, r#""full", "tied", "diag" or "spherical""#)
}

/// A count too large for 32 bits saturates, and is then refused by the limits.
pub fn count(name: &str, value: &JsValue, least: u64) -> Result<usize> {
    Ok(whole(name, value, least)?.try_into().unwrap_or(usize::MAX))
}

fn whole(name: &str, value: &JsValue, least: u64) -> Result<u64> {
    let number = value
        .as_f64()
        .filter(|number| number.fract() == 0.0 && (least as f64..=LARGEST_WHOLE).contains(number));
    number
        .map(|number| number as u64)
        .ok_or_else(|| must_be(name, &format!("a whole number, {least} or more"), value))
}

fn number(name: &str, value: &JsValue) -> Result<f64> {
    value.as_f64().ok_or_else(|| must_be(name, "a number", value))
}

fn choice<T: DeserializeOwned>(name: &str, value: &JsValue, choices: &str) -> Result<T> {
    let chosen = value.is_string().then(|| serde_wasm_bindgen::from_value(value.clone()).ok());
    chosen.flatten().ok_or_else(|| must_be(name, choices, value))
}

fn init(value: &JsValue) -> Result<Init> {
    match value.as_string().as_deref() {
        Some("kmeans++") => Ok(Init::KMeansPlusPlus),
        Some("random") => Ok(Init::Random),
        Some("book") => Ok(Init::Book),
        _ => {
            Err(must_be("init", r#""kmeans++", "random", "book" or { weights, means, covariances }"#, value))
        }
    }
}

/// The parameters among some options, and the columns that they ignore. `prefix` goes before the names in messages.
pub fn parameters(parts: &Options, prefix: &str) -> Result<(Start, Vec<usize>)> {
    let array = |name: &str| -> Result<Option<Array>> {
        let read = parts.get(name).map(|value| serde_wasm_bindgen::from_value(value.clone()));
        read.transpose()
            .map_err(|_| Error::option(&format!("{prefix}{name}"), "must hold only numbers, in arrays"))
    };
    let means = array("means")?.ok_or_else(|| Error::option(&format!("{prefix}means"), "is required"))?;
    let name = format!("{prefix}ignoredColumns");
    let ignored = parts
        .list("ignoredColumns")
        .unwrap_or_default()
        .iter()
        .map(|column| count(&name, column, 0))
        .collect::<Result<_>>()?;
    Ok((Start { weights: array("weights")?, means, covariances: array("covariances")? }, ignored))
}

#[wasm_bindgen(raw_module = "../../lib/error.ts")]
extern "C" {
    fn describe(value: &JsValue) -> String;
}

fn must_be(name: &str, wanted: &str, found: &JsValue) -> Error {
    Error::option(name, format!("must be {wanted}, but is {}", describe(found)))
}
