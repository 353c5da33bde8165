//! A figure's settings. `www/element/settings.ts` has their one table, and has already checked them.

use crate::family::FamilyName;
use crate::{Array, Covariance, Em, Init, Start};

/// Each setting is text or a list of numbers. One that is not set is empty.
#[derive(Clone, Default)]
pub struct Settings(Vec<(String, String, Vec<f64>)>);

/// New values for settings: what a gesture does.
pub type Patch = Vec<(String, Vec<f64>)>;

impl Settings {
    pub fn push(&mut self, name: String, text: String, numbers: Vec<f64>) {
        self.0.push((name, text, numbers));
    }

    pub fn text(&self, name: &str) -> &str {
        self.0.iter().find(|setting| setting.0 == name).map_or("", |setting| &setting.1)
    }

    pub fn list(&self, name: &str) -> &[f64] {
        self.0.iter().find(|setting| setting.0 == name).map_or(&[], |setting| &setting.2)
    }

    pub fn optional(&self, name: &str) -> Option<f64> {
        self.list(name).first().copied()
    }

    pub fn number(&self, name: &str) -> f64 {
        self.optional(name).unwrap_or(0.0)
    }

    pub fn count(&self, name: &str) -> usize {
        self.number(name) as usize
    }

    pub fn seed(&self) -> u64 {
        self.number("seed") as u64
    }

    /// The row that the reader has picked, if it exists.
    pub fn focus(&self, row_count: usize) -> Option<usize> {
        self.optional("row").map(|row| row as usize).filter(|&row| row < row_count)
    }

    pub fn shows(&self, panel: &str) -> bool {
        self.text("panels").split(',').any(|name| name == panel)
    }

    /// The fit that the settings ask for. `family` is `Em::gaussian` or `Em::bernoulli`.
    pub fn em(&self, family: fn(usize) -> Em) -> Em {
        let mut em = family(self.count("k")).seed(self.seed()).starts(self.count("starts").max(1));
        em.covariance = match self.text("covariance") {
            _ if em.family != FamilyName::Gaussian => Covariance::default(),
            "tied" => Covariance::Tied,
            "diag" => Covariance::Diag,
            "spherical" => Covariance::Spherical,
            _ => Covariance::Full,
        };
        em.init = match self.text("init") {
            "random" => Init::Random,
            "book" => Init::Book,
            _ => Init::KMeansPlusPlus,
        };
        em.max_iterations = self.optional("iterations").map_or(em.max_iterations, |count| count as usize);
        em.tolerance = self.optional("tolerance").unwrap_or(em.tolerance);
        em.regularization = self.optional("regularization");
        em
    }
}

/// A start at these means, given one after another.
pub fn start_at(means: &[f64], columns: usize, covariances: Option<Array>) -> Init {
    let means = Array::nest(means, &[means.len() / columns, columns]);
    Init::Given(Start { weights: None, means, covariances })
}
