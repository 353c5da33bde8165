//! The lesson's figures.

use mixscope::Result;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::figure::{Figure, Gesture, Input, Shown, Status};
use crate::part::shared::Display;
use crate::settings::{Change, Declared, Setting, Values};

macro_rules! figures {
    ($($(#[$meta:meta])* $name:ident: $module:ident::{$figure:ident, $facts:ident},)*) => {
        $(pub mod $module;)*

        /// What the `figure` attribute calls each.
        #[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
        #[serde(rename_all = "lowercase")]
        pub enum FigureName { $($(#[$meta])* $name,)* }

        #[derive(Serialize, Tsify)]
        #[serde(untagged)]
        pub enum OwnFacts { $($name($module::$facts),)* }

        pub enum AnyFigure { $($name(Box<$module::$figure>),)* }

        impl FigureName {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn settings(self) -> Vec<Setting> {
                match self { $(Self::$name => table_of::<<$module::$figure as Figure>::Settings>(),)* }
            }

            pub fn open(self, input: &Input, values: &Values) -> Result<AnyFigure> {
                Ok(match self {
                    $(Self::$name => AnyFigure::$name(Box::new(Figure::open(input, &Declared::read(values)?)?)),)*
                })
            }
        }

        impl AnyFigure {
            pub fn advance(&mut self) -> Result<Status> {
                match self { $(Self::$name(figure) => figure.advance(),)* }
            }

            pub fn show(&self, step: usize, values: &Values) -> Result<(Shown, OwnFacts)> {
                match self {
                    $(Self::$name(figure) => {
                        figure.show(step, &Declared::read(values)?).map(|(shown, facts)| (shown, OwnFacts::$name(facts)))
                    })*
                }
            }

            pub fn act(&self, gesture: &Gesture, values: &Values) -> Result<Vec<Change>> {
                Ok(match self { $(Self::$name(figure) => figure.act(gesture, &Declared::read(values)?),)* })
            }
        }
    };
}

figures! {
    Density: density::{Density, DensityFacts},
    Covariance: covariance::{Shapes, ShapeFacts},
    Gaussian: gaussian::{Points, PointFacts},
    Generator: generator::{Generator, GeneratorFacts},
    Digits: digits::{Digits, DigitFacts},
    KMeans: kmeans::{KMeans, KMeansFacts},
    Select: select::{Select, SelectFacts},
    Bound: bound::{Bound, BoundFacts},
    Pitfalls: pitfalls::{Pitfalls, PitfallFacts},
    #[serde(rename = "by-hand")]
    ByHand: by_hand::{ByHand, HandFacts},
    Landscape: landscape::{Landscape, LandscapeFacts},
    Gaps: gaps::{Gaps, GapFacts},
}

/// A figure's own settings, after those that all figures have.
pub fn table_of<S: Declared>() -> Vec<Setting> {
    let mut table = vec![];
    Display::declare(&mut table);
    S::declare(&mut table);
    table
}
