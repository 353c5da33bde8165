//! Turns each message of `en.json` into a struct with one field for each of its blanks, so that the compiler checks
//! every key and argument, and a program links only the words that it uses.

use std::collections::BTreeSet;
use std::{env, fs};

use serde_json::Value;

const CATALOGUE: &str = "src/text/en.json";

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed={CATALOGUE}");
    let catalogue: Value = serde_json::from_str(&fs::read_to_string(CATALOGUE)?)?;
    let mut code = String::new();
    for (section, messages) in entries(&catalogue["rust"]) {
        let structs = entries(messages).filter_map(|(key, text)| Some(declare(section, key, text.as_str()?)));
        code += &format!("pub mod {section} {{ {} }}\n", structs.collect::<String>());
    }
    fs::write(env::var("OUT_DIR").unwrap_or_default() + "/keys.rs", code)
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn declare(section: &str, key: &str, english: &str) -> String {
    let blanks: BTreeSet<&str> =
        english.split('{').skip(1).flat_map(|rest| rest.split(['|', '}']).next()).collect();
    let fields: String = blanks.iter().map(|name| format!("pub {name}: crate::text::Argument,")).collect();
    let values: String = blanks.iter().map(|name| format!("self.{name},")).collect();
    let blanks = Vec::from_iter(blanks);
    format!(
        "pub struct {key} {{ {fields} }}
        impl {key} {{
            pub fn message(self) -> crate::Message {{
                const TEMPLATE: crate::text::Template =
                    crate::text::Template {{ key: \"{section}.{key}\", english: {english:?}, blanks: &{blanks:?} }};
                crate::Message::new(&TEMPLATE, [{values}])
            }}
        }}\n"
    )
}
