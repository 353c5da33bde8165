//! The words that the workbench draws, speaks or writes. Its controls' are in `www/extra/workbench/text.ts`.

use super::dataset::Dataset;
use crate::data::reader::text::{names, quote};
use crate::figure::number::{count, percent};
use crate::warning::written;
use crate::{Mixture, Table, Warning};

pub const LABELS: [&str; 2] = ["Labels", "EM never sees these."];
pub const CHANCES: [&str; 2] = ["Chance of a 1", ""];
pub const CHOSEN_COLUMN: &str = "chosen column";
pub const OTHER_LABELS: &str = "other";
pub const NO_FIT: &str = "There is no fit to save yet.";
pub const ONLY_GAUSSIANS: &str = "must be Gaussian, because scikit-learn has no Bernoulli mixture";
pub const NAMES_DO_NOT_MATCH: &str = "it has more or fewer \"columns\" than its means have";
/// Added to the name of a result column that the table already has.
pub const AGAIN: &str = "_new";

/// A name in at most this many letters, on one line.
pub fn cut(name: &str, most: usize) -> String {
    let letters = name.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    if name.chars().count() > most {
        letters.take(most - 1).chain(['…']).collect()
    } else {
        letters.collect()
    }
}

pub fn agreement(share: f64) -> String {
    percent(share) + " agree"
}

/// A title and a note, given how many rows and columns are drawn and how many there are. Only a matrix has columns.
pub fn what_is_drawn([drawn, rows]: [usize; 2], [shown, columns]: [usize; 2]) -> [String; 2] {
    let sample = format!("{} rows are drawn. The fit uses all {}.", count(drawn), count(rows));
    match (drawn < rows, (1..columns).contains(&shown)) {
        (false, false) => Default::default(),
        (true, false) => ["A sample".into(), sample],
        (true, true) => [format!("{shown} of {columns} columns"), sample],
        (false, true) => [format!("{shown} of {columns} columns"), "One pair can show any.".into()],
    }
}

pub fn too_many_columns(chosen: usize, numeric: usize, most: usize) -> String {
    let [chosen, numeric, most] = [chosen, numeric, most].map(count);
    format!(
        "{chosen} of the {numeric} columns of numbers are chosen. Gaussians can be fitted to {most} at most."
    )
}

pub fn summary(data: &Dataset, mixture: &Mixture, step: Option<usize>) -> String {
    let when = step.map_or("from a saved model".into(), |step| format!("at step {step}"));
    let columns = names(&data.names.iter().map(String::as_str).collect::<Vec<_>>());
    let weights: Vec<String> = mixture.weights().iter().map(|&weight| percent(weight)).collect();
    format!(
        "{} rows of {columns}, and a mixture {when} with the weights {}.",
        count(data.row_count()),
        weights.join(", ")
    )
}

pub fn warnings(mixture: &Mixture, columns: &[String]) -> String {
    let name = |column: usize| quote(&columns[column]);
    let words = |warning: &Warning| match *warning {
        Warning::Empty { component } => format!("Component {} has no rows. Try a smaller K.", component + 1),
        Warning::Collapsed { component } => format!(
            "Component {} has too few different rows to show a spread in every direction. Check them for errors, or try a smaller K or a simpler covariance.",
            component + 1
        ),
        Warning::SameValue { component, column, value } => format!(
            "All rows of component {} have {} for {}. If that stands for “missing” or “none”, leave out those rows or that column.",
            component + 1,
            written(value),
            name(column)
        ),
        Warning::DependentColumn { column, .. } => {
            format!("{} follows from the other columns. Leave it out.", name(column))
        }
        Warning::Rounded { column } => format!(
            "{} varies by less than its rounding in some components. If it is a flag or a code, or follows from other columns, leave it out.",
            name(column)
        ),
        Warning::FarValue { component, column, value, .. } => format!(
            "{} has the value {}, far from its others, which takes or distorts component {}. If it is an error or stands for “missing”, correct it or empty those cells.",
            name(column),
            written(value),
            component + 1
        ),
        Warning::NotConverged => {
            "The run was still improving when it reached its limit of iterations.".into()
        }
    };
    let mut sentences: Vec<String> = mixture.warnings().iter().map(words).collect();
    sentences.dedup();
    let ignored: Vec<&str> = mixture.ignored_columns().iter().map(|&at| columns[at].as_str()).collect();
    if !ignored.is_empty() {
        sentences.push(format!(
            "The model ignores {}: every row that it was fitted to has the same value there.",
            names(&ignored)
        ));
    }
    sentences.join(" ")
}

pub fn result_columns(k: usize) -> impl Iterator<Item = String> {
    ["cluster".into()].into_iter().chain((1..=k).map(|component| format!("responsibility_{component}")))
}

pub fn model_needs_names(missing: &[&str]) -> String {
    format!("The model needs {}, which this table does not have.", names(missing))
}

pub fn model_needs_count(wanted: usize, chosen: usize) -> String {
    format!("The model needs {wanted} columns, but the number chosen is {chosen}.")
}

pub fn model_needs_bits(column: &str) -> String {
    format!("The model takes only 0 and 1, but {} has other values.", quote(column))
}
