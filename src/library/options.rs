//! The options of the API. Their TypeScript, with these comments, is generated from here.

use mixscope::family::FamilyName as Family;
use mixscope::{Array, ColumnKey, Covariance, Decimal, Em, Init, Reading, Result, Separator, text};
use wasm_bindgen::prelude::*;

use crate::values::{Options, Value, one_of, options};

options! {
    /// Starting parameters, in the data's units.
    Start {
        #[tsify(type = "readonly (readonly number[])[]")]
        means: Array = array(),
    } {
        /// Equal if left out.
        #[tsify(type = "readonly number[] | undefined")]
        weights: Array = array(),
        /// Gaussians only. A start has the covariance of all the data if they are left out.
        #[tsify(type = "Covariances | undefined")]
        covariances: Array = array(),
        /// Gaussian columns that count in no score. Their covariances may be 0.
        #[tsify(type = "readonly number[] | undefined")]
        ignoredColumns: Vec<usize> = list(|column| column.count(0)),
    }

    /// A mixture's own numbers, in the layouts of a `Mixture`. Gaussians need `covariances`.
    MixtureParameters extends parameters: Start {} {
        family: Family = choice(),
        covariance: Covariance = choice(),
        /// If given, it must be the number of means.
        k: usize = count(1),
    }

    SampleOptions {} {
        /// Seeds every random choice. The default is 0.
        seed: u64 = whole(0),
    }

    RunOptions extends chance: SampleOptions {} {
        /// Where runs start. The default is `"kmeans++"`. Given parameters are the only start.
        #[tsify(type = r#""kmeans++" | "random" | "book" | Start | undefined"#)]
        init: (Init, Vec<usize>) = init(),
        /// How many starts to search from. The default is 10. With 1 there is no search, only one plain run.
        starts: usize = count(1),
        /// The most iterations of one run. The default is 1000.
        maxIterations: usize = count(0),
    }

    KMeansOptions extends run: RunOptions {
        /// The number of clusters.
        k: usize = count(1),
    } {}

    EmOptions extends run: RunOptions {} {
        /// The default is `"gaussian"`.
        family: Family = choice(),
        /// A single run stops when the objective per row gains less; a search goes further. The default is 1e-6; 0 never stops early.
        tolerance: f64 = number(),
        /// The eigenvalue floor in standard units (by default, from the rounding), or the pseudo-count for bits (0.1). 0 is textbook EM.
        regularization: f64 = number(),
    }

    FitOptions extends em: EmOptions {
        /// The number of components.
        k: usize = count(1),
    } {
        /// The default is `"full"`.
        covariance: Covariance = choice(),
    }

    SelectOptions extends em: EmOptions {
        #[tsify(type = "number | readonly number[]")]
        k: Vec<usize> = list(|k| k.count(1)),
    } {
        #[tsify(type = "Covariance | readonly Covariance[] | undefined")]
        covariance: Vec<Covariance> = list(Value::choice),
    }

    /// How to read a table. Whatever is left out is worked out from the text.
    TableOptions {} {
        /// `" "` stands for any run of spaces and tabs.
        separator: Separator = choice(),
        decimal: Decimal = choice(),
        /// Whether a line of column names stands above the rows.
        header: bool = any(text!(option::flag)),
        /// The number of lines to pass over at the top.
        skip: usize = count(0),
    }

    ReadOptions extends table: TableOptions {} {
        /// Names, or indexes from 0. The default is the columns of numbers, without a running row number.
        #[tsify(type = "readonly (string | number)[] | undefined")]
        columns: Vec<ColumnKey> = columns(),
    }
}

impl Value {
    /// With the columns that a given start ignores.
    fn init(&self) -> Result<(Init, Vec<usize>)> {
        const NAMES: [&str; 3] = ["kmeans++", "random", "book"];
        if self.value.is_object() && !self.value.is_array() {
            let (start, ignored) = Start::read(&self.value, "init.")?.parts();
            return Ok((Init::Given(start), ignored));
        }
        let mut named = NAMES.into_iter().zip([Init::KMeansPlusPlus, Init::Random, Init::Book]);
        let found = named.find(|(name, _)| self.value == *name).map(|(_, init)| (init, vec![]));
        found.ok_or_else(|| self.must_be(one_of(&NAMES, Some("{ weights, means, covariances }"))))
    }
}

impl Start {
    pub fn parts(self) -> (mixscope::Start, Vec<usize>) {
        let Self { means, weights, covariances, ignoredColumns: ignored } = self;
        (mixscope::Start { weights, means, covariances }, ignored.unwrap_or_default())
    }
}

pub fn em_of(family: Option<Family>, k: usize) -> Em {
    Em::of(family.unwrap_or(Family::Gaussian).kind(), k)
}

/// Sets an option if it is given.
fn with<T>(em: Em, value: Option<T>, set: fn(Em, T) -> Em) -> Em {
    value.into_iter().fold(em, set)
}

impl RunOptions {
    pub fn applied(self, em: Em) -> Em {
        let (init, ignored) = self.init.unwrap_or_default();
        let em = with(em.init(init).ignored_columns(ignored), self.chance.seed, Em::seed);
        with(with(em, self.starts, Em::starts), self.maxIterations, Em::max_iterations)
    }
}

impl EmOptions {
    pub fn with_k(self, k: usize) -> Em {
        let em = self.run.applied(em_of(self.family, k));
        with(with(em, self.tolerance, Em::tolerance), self.regularization, Em::regularization)
    }
}

impl TableOptions {
    pub fn reading(self, columns: Option<Vec<ColumnKey>>) -> Reading {
        let Self { separator, decimal, header, skip } = self;
        Reading { columns, separator, decimal, header, skip }
    }
}
