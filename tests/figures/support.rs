use std::io::Read;

use mixscope::{ColumnKey, Flat, ReadTable, Reading, Table, read_table};
use mixscope_figures::figure::{Input, Shown};
use mixscope_figures::lesson::{AnyFigure, FigureName};
use mixscope_figures::settings::Values;
use serde_json::{Value, json};

pub const END: usize = usize::MAX;

pub fn path(from_root: &str) -> String {
    format!("{}/../../{from_root}", env!("CARGO_MANIFEST_DIR"))
}

pub fn unzipped(from_root: &str) -> std::io::Result<Vec<u8>> {
    let mut bytes = vec![];
    flate2::read::GzDecoder::new(std::fs::File::open(path(from_root))?).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn table(name: &str, columns: &[&str]) -> ReadTable {
    let columns = Some(columns.iter().map(|&name| ColumnKey::Name(name.into())).collect());
    let text = std::fs::read_to_string(path(&format!("www/data/{name}.csv"))).unwrap();
    read_table(text, &Reading { columns, ..Reading::default() }).unwrap()
}

/// The packed records of the textbook's images, or the first `count` of one digit.
pub fn digits(only: Option<(u8, usize)>) -> Vec<u8> {
    let all = unzipped("www/data/mnist-book.gz").unwrap();
    let Some((digit, count)) = only else { return all };
    all.chunks(99).filter(|record| record[0] == digit).take(count).flatten().copied().collect()
}

/// A figure whose work is done.
pub struct Opened {
    figure: AnyFigure,
    values: Values,
    pub last_step: usize,
}

/// Opens a figure with its defaults and these settings, on the data that the element would load.
pub fn open(name: FigureName, settings: Value) -> Opened {
    let data = defaults(name, &settings).0;
    let points = match data["data"].as_str() {
        Some("faithful") => Some(table("faithful", &["eruptions", "waiting"])),
        Some("galaxies") => Some(table("galaxies", &["velocity"])),
        _ => None,
    };
    open_on(name, settings, points)
}

pub fn open_on(name: FigureName, settings: Value, points: Option<ReadTable>) -> Opened {
    let values = defaults(name, &settings);
    let whole = |name: &str| values.0[name].as_u64().unwrap();
    let digits = match name {
        FigureName::Generator => digits(Some((whole("digit") as u8, whole("count") as usize))),
        FigureName::Select if values.0["data"] != "digits" => vec![],
        _ => digits(None),
    };
    let rows = points.as_ref().map(|table| Flat::new(&table.values, table.columns.len()).unwrap());
    let names = points.as_ref().map_or(&[][..], |table| &table.columns);
    let input = Input {
        rows: rows.as_ref().map(|rows| rows as &dyn Table),
        names,
        digits: &digits,
        found: &[],
        clock,
    };
    let mut figure = name.open(&input, &values).unwrap();
    let last = std::iter::repeat_with(|| figure.advance().unwrap()).find(|status| status.ended).unwrap();
    Opened { figure, values, last_step: last.last_step.unwrap() }
}

fn defaults(name: FigureName, changes: &Value) -> Values {
    let mut values = json!({});
    for setting in name.settings() {
        let is_list = !json!(setting)["most"].is_null();
        values[setting.name] = match setting.default {
            _ if is_list => serde_json::from_str(&format!("[{}]", setting.default.unwrap_or(""))).unwrap(),
            Some("off") => json!(false),
            Some(text) => serde_json::from_str(text).unwrap_or(json!(text)),
            None => Value::Null,
        };
    }
    // The element keeps the step to itself.
    values["step"] = json!(0);
    changes.as_object().unwrap().iter().for_each(|(name, value)| values[name] = value.clone());
    Values(values)
}

impl Opened {
    pub fn shown(&self, step: usize) -> Shown {
        self.figure.show(step.min(self.last_step), &self.values).unwrap().0
    }

    /// The snapshot, with the words of any trouble.
    pub fn at(&self, step: usize) -> Facts {
        let (shown, own) = self.figure.show(step.min(self.last_step), &self.values).unwrap();
        let mut facts = json!(shown.facts);
        facts.as_object_mut().unwrap().extend(json!(own).as_object().unwrap().clone());
        Facts { facts, trouble: shown.trouble }
    }
}

pub struct Facts {
    facts: Value,
    pub trouble: String,
}

impl Facts {
    /// All the numbers of a fact, however deeply it is nested.
    pub fn list(&self, name: &str) -> Vec<f64> {
        flat(self.facts.get(name).unwrap_or_else(|| panic!("there is no fact {name}")))
    }

    /// Rows in which a cell may be missing, and is then NaN.
    pub fn cells(&self, name: &str) -> Vec<f64> {
        let rows = self.facts[name].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
        rows.map(|cell| cell.as_f64().unwrap_or(f64::NAN)).collect()
    }

    pub fn number(&self, name: &str) -> f64 {
        self.list(name)[0]
    }
}

pub fn flat(value: &Value) -> Vec<f64> {
    value
        .as_array()
        .map_or_else(|| Vec::from_iter(value.as_f64()), |items| items.iter().flat_map(flat).collect())
}

pub fn distance(one: &[f64], other: &[f64]) -> f64 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

/// Moves on by the same time at each reading, so that the timings in a picture are always the same.
fn clock() -> f64 {
    thread_local!(static NOW: std::cell::Cell<f64> = const { std::cell::Cell::new(0.0) });
    NOW.replace(NOW.get() + 5.0)
}
