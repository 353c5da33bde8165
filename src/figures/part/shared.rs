//! Settings that several figures have.

use mixscope::{Array, Covariance, Em, Init, Start};
use serde::Deserialize;

use crate::settings::{FLAG, SEED, Setting, TEXT, choice, number, whole};

settings! {
    /// Every figure has these.
    Display {
        step: f64 = whole(0, 1_000_000).or("0"),
        panels: Vec<String> = TEXT.list_of(20),
        layout: Layout = choice::<Layout>().or("page"),
    }
    but [
        whole(0, 1_000_000).named("printed"),
        TEXT.list_of(30).named("controls"),
        TEXT.among(|| &["auto", "light", "dark"]).or("auto").named("theme"),
        TEXT.among(|| &["eager", "lazy"]).or("eager").named("loading"),
        FLAG.named("autoplay"),
        FLAG.named("loop"),
    ]
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Page,
    Fill,
    Slide,
}

impl Display {
    pub fn shows(&self, panel: &str) -> bool {
        self.panels.iter().any(|name| name == panel)
    }
}

settings! {
    Fit {
        k: usize = whole(1, 30).or("2").refits().resets(&["means", "deviations", "weights"]),
        seed: u32 = SEED.refits().resets(&["means", "restart"]),
        init: Beginning = TEXT.among(|| &["kmeans++", "random"]).or("kmeans++").refits().resets(&["means"]),
        covariance: Covariance = TEXT.among(|| &["full", "tied", "diag", "spherical"]).or("full").refits().resets(&["deviations"]),
        starts: usize = whole(1, 100).or("1").refits(),
        iterations: usize = whole(0, 1000).or("1000").refits(),
        tolerance: f64 = number([0.0, 1.0]).or("1e-6").refits(),
        regularization: Option<f64> = number([0.0, 1000.0]).refits(),
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Beginning {
    #[serde(rename = "kmeans++")]
    KMeansPlusPlus,
    Random,
    Book,
}

impl Fit {
    pub fn gaussian(&self) -> Em {
        self.applied(Em::gaussian(self.k).covariance(self.covariance))
    }

    pub fn applied(&self, em: Em) -> Em {
        let init = match self.init {
            Beginning::KMeansPlusPlus => Init::KMeansPlusPlus,
            Beginning::Random => Init::Random,
            Beginning::Book => Init::Book,
        };
        let em = em.init(init).seed(self.seed.into()).starts(self.starts).max_iterations(self.iterations);
        self.regularization.into_iter().fold(em.tolerance(self.tolerance), Em::regularization)
    }
}

/// A start at these means, given one after another.
pub fn start_at(means: &[f64], columns: usize, covariances: Option<Array>) -> Init {
    let means = Array::nest(means, &[means.len() / columns, columns]);
    Init::Given(Start { weights: None, means, covariances })
}

/// The name of a set of points. Each figure lists its own.
pub const DATA: Setting = TEXT.named("data").refits().resets(&[
    "means",
    "deviations",
    "weights",
    "edits",
    "row",
    "open",
    "restart",
    "points",
    "src",
]);

pub const POINT_SETS: [&str; 10] = [
    "faithful",
    "iris",
    "penguins",
    "galaxies",
    "overlapping",
    "elongated",
    "unequal",
    "nested",
    "moons",
    "groups",
];

/// An author's own points, which the element loads.
pub const POINTS: Setting = TEXT.named("points").refits();
pub const SRC: Setting = TEXT.named("src").refits();

/// How many images the element loads.
pub const COUNT: Setting = whole(1, 60_000).named("count").or("600").refits().resets(&["row"]);

/// The row that the reader has picked.
pub const ROW: Setting = whole(0, 10_000_000).named("row").resets(&["drawing"]);
