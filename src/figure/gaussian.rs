//! `gaussian`: EM on points.

use super::frame::Panel;
use super::history::History;
use super::part::start::{add_start_handles, moved_start, with_given_means};
use super::part::table::PointTable;
use super::part::{likelihood, plane};
use super::scene::{Grip, Use};
use super::settings::{Patch, Settings};
use super::theme::Ink;
use super::view::View;
use super::view::bars::Bars;
use super::view::plot::{Plot, Symbol};
use super::{Figure, Gesture, Input, Shown, Status, number, set, text};
use crate::em::Rules;
use crate::{Em, Error, Result};

/// In pixels: the radius of the brush, and how near a tap must be to pick a point.
const BRUSH: f64 = 18.0;
const REACH: f64 = 30.0;

pub struct GaussianFigure {
    table: PointTable,
    /// `None` while too few points are left to fit, so that the reader can paint some more.
    history: Option<History>,
    /// Whether the reader may move the start and change the points.
    editable: bool,
}

impl GaussianFigure {
    pub fn open(input: &Input) -> Result<Self> {
        let (settings, mut table) = (input.settings, PointTable::open(input)?);
        table.edit(settings);
        let em = with_given_means(settings.em(Em::gaussian), settings, &table)?;
        let history = match History::new(&em, Rules::default(), &table) {
            Err(Error::TooFewRows { .. } | Error::BadRows(_)) if !settings.list("edits").is_empty() => None,
            history => Some(history?),
        };
        Ok(Self { table, history, editable: true })
    }

    /// A run that the reader can only watch.
    pub fn fixed(table: PointTable, options: &Em) -> Result<Self> {
        Ok(Self { history: Some(History::new(options, Rules::default(), &table)?), table, editable: false })
    }

    fn points_panel(&self, mut plot: Plot, settings: &Settings) -> Panel {
        let tool = if self.editable && self.table.column_count <= 2 { settings.text("tool") } else { "" };
        plot.grip = match tool {
            "paint" => Grip::new(Use::Brush, tool, 0, text::PAINT),
            "erase" => Grip::new(Use::Brush, tool, 0, text::ERASE),
            _ => Grip::new(Use::Pick, "row", 0, text::PICK_POINT),
        };
        Panel::new("points", ["", ""], View::Plot(plot))
    }
}

impl Figure for GaussianFigure {
    fn advance(&mut self) -> Result<Status> {
        self.history.as_mut().map_or(Ok(Status::STILL), History::advance)
    }

    fn show(&self, step: usize, settings: &Settings) -> Result<Shown> {
        let table = &self.table;
        let Some(history) = &self.history else {
            let mut shown = Shown {
                summary: text::TOO_FEW_POINTS.into(),
                trouble: text::TOO_FEW_POINTS.into(),
                ..Shown::default()
            };
            shown.number("rowCount", table.row_count() as f64);
            let points = self.points_panel(plane::data(table, None, 0, plane::LARGE)?, settings);
            shown.frame.row(
                290.0,
                vec![
                    (1.9, vec![points]),
                    (1.0, vec![Panel::new("weights", text::WEIGHTS, View::Bars(Bars::new(&[])))]),
                ],
            );
            return Ok(shown);
        };
        let mixture = history.at(step);
        let mut shown = Shown { trouble: history.trouble(step), ..Shown::of(mixture) };
        let mut plot = plane::data(table, history.scorer(step), mixture.k(), plane::LARGE)?;
        plane::add_contours(&mut plot, table, mixture);
        plane::add_shapes(&mut plot, table, mixture);
        plane::add_trails(&mut plot, table, history, step);
        if self.editable {
            add_start_handles(&mut plot, table, history);
        }
        plane::add_badges(&mut plot, table, mixture);
        if let Some(row) = settings.focus(table.row_count()) {
            plot.marker(Symbol::Ring, Ink::Text, table.place(table.row(row)), "", None);
            shown.explain_step(history, step, table.row(row), &|row, _| text::point(row))?;
        }

        let weights = Panel::new("weights", text::WEIGHTS, View::Bars(Bars::new(mixture.weights())));
        let side = vec![weights, likelihood::panel(history, step)];
        shown.frame.row(290.0, vec![(1.9, vec![self.points_panel(plot, settings)]), (1.0, side)]);
        shown.summary = text::gaussian_summary(table.row_count(), mixture, step);
        Ok(shown)
    }

    fn act(&self, gesture: &Gesture, settings: &Settings) -> Patch {
        let table = &self.table;
        if gesture.name == "row" {
            let distances: Vec<f64> = table
                .values
                .chunks(table.column_count)
                .map(|row| -table.distance(row, gesture.at, gesture.unit))
                .collect();
            let nearest = super::part::clusters::most_likely(&distances);
            let is_near = distances.get(nearest).is_some_and(|distance| -distance < REACH * REACH);
            return set("row", if is_near { vec![nearest as f64] } else { vec![] });
        }
        // Painting pins the start too. A seeded start would jump with every new point.
        let mut patch = self.history.as_ref().map_or(vec![], |history| moved_start(table, history, gesture));
        if gesture.name != "means" {
            let radius = |axis: usize| number::rounded(BRUSH * gesture.unit[axis].abs(), gesture.unit[axis]);
            let sign = if gesture.name == "erase" { -1.0 } else { 1.0 };
            let dab = [gesture.along(0), gesture.along(1), sign * radius(0), radius(1)];
            patch.extend(set("edits", [settings.list("edits"), &dab].concat()));
        }
        patch
    }
}
