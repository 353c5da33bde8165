//! The options of the API. Their TypeScript, with these comments, is generated from here.

use mixscope::{
    Array, Cell, ColumnKey, Covariance, Decimal, Details, Em, Error, Family, Init, Reading, Result,
    Separator, text,
};
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::values::{Options, Value, one_of, options};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** One of mclust's names, or scikit-learn's for the four that it has. */
export type Structure = Covariance | "VVV" | "EEE" | "VVI" | "VII";

/** One family for all columns, or one for each. */
export type Families = Family | readonly Family[];
"#;

/// The parameters that only some families have. In a list of families, each covers only the columns of its own.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FamilyParameters {
    /// Gaussian and Student components. A start has the covariance of all the data if they are left out.
    #[serde(default)]
    #[tsify(type = "Covariances | undefined")]
    covariances: Option<Array>,
    /// Those of each categorical column. A start has the rows' own, sorted, if they are left out.
    #[serde(default)]
    #[tsify(type = "readonly (readonly Cell[])[] | undefined")]
    categories: Option<Vec<Vec<Cell>>>,
    /// For each component and categorical column, the chance of each category.
    #[serde(default)]
    #[tsify(type = "readonly (readonly (readonly number[])[])[] | undefined")]
    probabilities: Option<Array>,
    /// One number for all Student components, or K.
    #[serde(default)]
    #[tsify(type = "number | readonly number[] | undefined")]
    degrees_of_freedom: Option<Array>,
}

options! {
    /// Starting parameters, in the data's units.
    Start {} {
        /// Only the categorical family needs none.
        #[tsify(type = "readonly (readonly number[])[] | undefined")]
        means: Array = array(),
        /// Equal if left out.
        #[tsify(type = "readonly number[] | undefined")]
        weights: Array = array(),
        #[tsify(type = r#"FamilyParameters["covariances"]"#)]
        covariances: Array = array(),
        #[tsify(type = r#"FamilyParameters["categories"]"#)]
        categories: Vec<Vec<Cell>> = any(text!(option::cells)),
        #[tsify(type = r#"FamilyParameters["probabilities"]"#)]
        probabilities: Array = array(),
        #[tsify(type = r#"FamilyParameters["degreesOfFreedom"]"#)]
        degreesOfFreedom: Array = array(),
        /// For a list of families, those four for each of its parts.
        #[tsify(type = "readonly FamilyParameters[] | undefined")]
        parts: Vec<FamilyParameters> = any(text!(option::part_list)),
        /// Gaussian columns that count in no score. Their covariances may be 0.
        #[tsify(type = "readonly number[] | undefined")]
        ignoredColumns: Vec<usize> = list(|column| column.count(0)),
    }

    /// A mixture's own numbers, in the layouts of a `Mixture`. Gaussians need `covariances`.
    MixtureParameters extends parameters: Start {} {
        #[tsify(type = "Families | undefined")]
        family: Families = families(),
        #[tsify(type = "Structure | undefined")]
        covariance: Covariance = choice(),
        /// If given, it must be the number of means.
        k: usize = count(1),
        /// Whether it scores rows with gaps.
        allowMissing: bool = any(text!(option::flag)),
    }

    SampleOptions {} {
        /// Seeds every random choice. The default is 0.
        seed: u64 = whole(0),
    }

    RunOptions extends chance: SampleOptions {} {
        /// Where runs start. The default is `"kmeans++"`. Given parameters are the only start.
        #[tsify(type = r#""kmeans++" | "random" | "book" | Start | undefined"#)]
        init: Beginning = init(),
        /// How many starts to search from. The default is 10. With 1 there is no search, only one plain run.
        starts: usize = count(1),
        /// The most iterations of one run. The default is 1000.
        maxIterations: usize = count(0),
        /// Whether NaN and `null` are gaps, which are fitted by exact EM. By default they are refused.
        allowMissing: bool = any(text!(option::flag)),
        /// One number from 0 for each row, which then counts as if it were repeated that often.
        #[tsify(type = "ArrayLike<number> | undefined")]
        rowWeights: Vec<f64> = numbers(),
    }

    KMeansOptions extends run: RunOptions {
        /// The number of clusters.
        k: usize = count(1),
    } {}

    EmOptions extends run: RunOptions {} {
        /// The default is `"gaussian"`.
        #[tsify(type = "Families | undefined")]
        family: Families = families(),
        /// For all Student components. By default each learns its own.
        degreesOfFreedom: f64 = number(),
        /// A single run stops when the objective per row gains less; a search goes further. The default is 1e-6; 0 never stops early.
        tolerance: f64 = number(),
        /// The eigenvalue floor in standard units (by default, from the rounding), or the pseudo-count for bits (0.1) and categories (0.001). 0 is textbook EM.
        regularization: f64 = number(),
    }

    FitOptions extends em: EmOptions {
        /// The number of components.
        k: usize = count(1),
    } {
        /// The default is `"full"`.
        #[tsify(type = "Structure | undefined")]
        covariance: Covariance = choice(),
    }

    SelectOptions extends em: EmOptions {
        #[tsify(type = "number | readonly number[]")]
        k: Vec<usize> = list(|k| k.count(1)),
    } {
        /// `"all"` is all fourteen.
        #[tsify(type = r#"Structure | readonly Structure[] | "all" | undefined"#)]
        covariance: Vec<Covariance> = structures(),
    }

    /// How to read a table. Whatever is left out is worked out from the text.
    TableOptions {} {
        /// `" "` stands for any run of spaces and tabs, and `""` for bits with nothing between them.
        separator: Separator = choice(),
        decimal: Decimal = choice(),
        /// Whether a line of column names stands above the rows.
        header: bool = any(text!(option::flag)),
        /// The number of lines to pass over at the top.
        skip: usize = count(0),
    }

    ChoiceOptions {} {
        /// Whether rows with gaps are kept, with NaN in those.
        allowMissing: bool = any(text!(option::flag)),
        /// Those of the columns whose cells are wanted as strings, as they were written.
        #[tsify(type = "readonly (string | number)[] | undefined")]
        text: Vec<ColumnKey> = columns(),
    }

    ReadOptions extends table: TableOptions {} {
        /// Names, or indexes from 0. The default is the columns of numbers, without a running row number.
        #[tsify(type = "readonly (string | number)[] | undefined")]
        columns: Vec<ColumnKey> = columns(),
        /// Whether rows with gaps are kept, with NaN in those.
        allowMissing: bool = any(text!(option::flag)),
        /// Whether columns of text can be chosen, and are by default. Their cells are then strings in `rows`.
        allowText: bool = any(text!(option::flag)),
    }
}

pub enum Families {
    One(Family),
    List(Vec<Family>),
}

/// With the rest of a given start.
#[derive(Default)]
pub struct Beginning(Init, Rest);

/// The given parameters that are set on the options.
#[derive(Default)]
pub struct Rest(Vec<usize>, Details);

impl Value {
    fn init(&self) -> Result<Beginning> {
        const NAMES: [&str; 3] = ["kmeans++", "random", "book"];
        if self.value.is_object() && !self.value.is_array() {
            let (start, rest) = Start::read(&self.value, "init.")?.split("init.means")?;
            return Ok(Beginning(Init::Given(start), rest));
        }
        let mut named = NAMES.into_iter().zip([Init::KMeansPlusPlus, Init::Random, Init::Book]);
        let found =
            named.find(|(name, _)| self.value == *name).map(|(_, init)| Beginning(init, Rest::default()));
        found.ok_or_else(|| self.must_be(one_of(&NAMES, Some("{ weights, means, covariances }"))))
    }

    fn families(&self) -> Result<Families> {
        if self.value.is_array() {
            self.list(Self::choice).map(Families::List)
        } else {
            self.choice().map(Families::One)
        }
    }

    fn structures(&self) -> Result<Vec<Covariance>> {
        if self.value == "all" { Ok(Covariance::STRUCTURES.into()) } else { self.list(Self::choice) }
    }
}

impl FamilyParameters {
    fn split(self, parts: Vec<Self>) -> (Option<Array>, Details) {
        let Self { covariances, categories, probabilities, degrees_of_freedom } = self;
        let parts = parts.into_iter().map(|part| part.split(vec![])).collect();
        (covariances, Details { categories, probabilities, degrees_of_freedom, parts })
    }
}

impl Start {
    pub fn split(self, name_of_means: &str) -> Result<(mixscope::Start, Rest)> {
        let Self {
            weights,
            covariances,
            categories,
            probabilities,
            degreesOfFreedom: degrees_of_freedom,
            ..
        } = self;
        // Categories have no means, so any numbers will do for them.
        let zeros = |chances: &Array| {
            Vec::from_iter(chances.items().iter().map(|own| vec![0.0; own.items().len()])).into()
        };
        let means = self.means.or_else(|| probabilities.as_ref().map(zeros));
        let means = means.ok_or_else(|| Error::option(name_of_means, text!(option::required)))?;
        let own = FamilyParameters { covariances, categories, probabilities, degrees_of_freedom };
        let (covariances, details) = own.split(self.parts.unwrap_or_default());
        Ok((
            mixscope::Start { weights, means, covariances },
            Rest(self.ignoredColumns.unwrap_or_default(), details),
        ))
    }
}

impl Rest {
    pub fn applied(self, em: Em) -> Em {
        em.ignored_columns(self.0).details(self.1)
    }
}

pub fn em_of(family: Option<Families>, k: usize) -> Em {
    match family {
        None => Em::gaussian(k),
        Some(Families::One(family)) => Em::of(family.kind(), k),
        Some(Families::List(families)) => Em::mixed(k, &families),
    }
}

/// Sets an option if it is given.
fn with<T>(em: Em, value: Option<T>, set: fn(Em, T) -> Em) -> Em {
    value.into_iter().fold(em, set)
}

impl RunOptions {
    pub fn applied(self, em: Em) -> Em {
        let Beginning(init, rest) = self.init.unwrap_or_default();
        let em = with(rest.applied(em.init(init)), self.chance.seed, Em::seed);
        let em = with(with(em, self.allowMissing, Em::allow_missing), self.rowWeights, Em::row_weights);
        with(with(em, self.starts, Em::starts), self.maxIterations, Em::max_iterations)
    }
}

impl EmOptions {
    pub fn with_k(self, k: usize) -> Em {
        let em = with(self.run.applied(em_of(self.family, k)), self.degreesOfFreedom, Em::degrees_of_freedom);
        with(with(em, self.tolerance, Em::tolerance), self.regularization, Em::regularization)
    }
}

impl TableOptions {
    pub fn reading(self) -> Reading {
        let Self { separator, decimal, header, skip } = self;
        Reading { separator, decimal, header, skip, ..Reading::default() }
    }
}
