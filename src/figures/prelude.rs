//! What figures and their shared parts are written with.

pub(crate) use mixscope::em::Rules;
pub(crate) use mixscope::text::Argument;
pub(crate) use mixscope::{Em, Error, Flat, Init, Mixture, Result, Table};
pub(crate) use serde::Deserialize;

pub(crate) use crate::figure::{Figure, Gesture, Input, Shown, Status};
pub(crate) use crate::frame::{Frame, Panel};
pub(crate) use crate::number;
pub(crate) use crate::part::clusters::{Confusion, assign, certain, most_likely};
pub(crate) use crate::part::course::{Course, Sketch};
pub(crate) use crate::part::found::replaying;
pub(crate) use crate::part::generate::from_groups;
pub(crate) use crate::part::history::History;
pub(crate) use crate::part::images::{self, Images};
pub(crate) use crate::part::shared::*;
pub(crate) use crate::part::table::PointTable;
pub(crate) use crate::part::{likelihood, plane};
pub(crate) use crate::scene::{Grip, Point, Ticks, Use};
pub(crate) use crate::settings::{self, ANY, Change, FLAG, SEED, choice, whole};
pub(crate) use crate::theme::Ink;
pub(crate) use crate::view::gaussians::{Blob, Gaussians, Style};
pub(crate) use crate::view::plot::{Axis, Height, Layer, Plot, Stroke, Symbol};
pub(crate) use crate::view::tiles::{Tile, Tiles};
pub(crate) use crate::view::{bars::Bars, grid::Grid};
