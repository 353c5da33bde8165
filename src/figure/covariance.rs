//! `covariance`: the same points under each shape of covariance.

use std::cell::Cell;

use super::frame::Panel;
use super::part::plane;
use super::part::table::PointTable;
use super::scene::{Grip, Use};
use super::settings::{Patch, Settings};
use super::theme::Ink;
use super::view::View;
use super::view::plot::{Axis, Height, Stroke, Symbol};
use super::{Figure, Gesture, Input, Shown, Status, number, set, text};
use crate::data::generate::from_groups;
use crate::math::random::Random;
use crate::math::sin_cos;
use crate::model::select::Selection;
use crate::{Covariance, Em, Flat, Init, Result};

/// The long group's centre, its deviation across, and how many deviations from the centre its handle is.
const CENTRE: [f64; 2] = [-1.0, 0.0];
const NARROW: f64 = 0.33;
const HANDLE: f64 = 2.0;
const MOST_STRETCH: f64 = 6.0;

/// In two columns the shapes cost much the same, so they are also timed on as many rows of this many.
const MANY_COLUMNS: usize = 32;
/// Browsers round their clocks, so each timing lasts this many milliseconds. The best of several counts.
const LEAST_TIME: f64 = 2.0;
const TIMINGS: usize = 4;

/// For each shape, the microseconds that an iteration takes in two columns and in many.
type Times = [[f64; 2]; 4];

thread_local! {
    /// With their K. They do not depend on the stretch or the angle, so a drag does not wait for new ones.
    static LAST_TIMES: Cell<Option<(usize, Times)>> = const { Cell::new(None) };
}

pub struct CovarianceFigure {
    table: PointTable,
    options: Em,
    clock: fn() -> f64,
    /// One fit for each shape.
    selection: Selection,
    times: Times,
    timings_left: usize,
}

impl CovarianceFigure {
    pub fn open(input: &Input) -> Result<Self> {
        let (stretch, degrees) = (input.settings.number("stretch"), input.settings.number("rotate"));
        let groups =
            [(200, CENTRE, [NARROW * stretch, NARROW], degrees), (70, [3.6, -1.9], [0.5, 0.45], 0.0)];
        let axes = [Axis::new(-6.0, 5.6, ""), Axis::new(-4.4, 4.4, "")];
        let table = PointTable { axes, ..PointTable::generated(from_groups(&groups)) };
        let options = input.settings.em(Em::gaussian);
        let (times, timings_left) = match LAST_TIMES.get() {
            Some((k, times)) if k == options.k => (times, 0),
            _ => ([[f64::INFINITY; 2]; 4], 8 * TIMINGS),
        };
        let selection = Selection::new(Covariance::ALL.map(|shape| options.clone().covariance(shape)).into());
        Ok(Self { table, options, clock: input.clock, selection, times, timings_left })
    }

    fn time_iteration(&self, shape: Covariance, columns: usize) -> Result<f64> {
        let mut random = Random::new(0);
        let noise: Vec<f64> = (0..self.table.row_count() * columns).map(|_| random.normal()).collect();
        let options =
            self.options.clone().covariance(shape).init(Init::Random).tolerance(0.0).max_iterations(100_000);
        let mut job = options.starts(1).job(&Flat::new(&noise, columns)?)?;
        let mut next_iteration = || {
            let before = job.progress().iteration;
            while job.advance().is_none() && !job.is_done() && job.progress().iteration == before {}
            ((self.clock)(), job.progress().iteration)
        };
        let first = next_iteration();
        let mut last = next_iteration();
        while last.0 - first.0 < LEAST_TIME && last.1 < 100_000 {
            last = next_iteration();
        }
        Ok(1000.0 * (last.0 - first.0) / (last.1 - first.1).max(1) as f64)
    }
}

impl Figure for CovarianceFigure {
    fn advance(&mut self) -> Result<Status> {
        if !self.selection.has_ended() {
            self.selection.advance(&self.table);
            self.selection.check()?;
        } else if self.timings_left > 0 {
            self.timings_left -= 1;
            let (shape, width) = (self.timings_left % 4, self.timings_left / 4 % 2);
            let time = self.time_iteration(Covariance::ALL[shape], [2, MANY_COLUMNS][width])?;
            self.times[shape][width] = self.times[shape][width].min(time);
        } else {
            LAST_TIMES.set(Some((self.options.k, self.times)));
            return Ok(Status::STILL);
        }
        Ok(Status::BUSY)
    }

    fn show(&self, _step: usize, settings: &Settings) -> Result<Shown> {
        let fits = self.selection.models(0..Covariance::ALL.len());
        let mut shown = Shown::of(fits[0]);
        let (sin, cos) = sin_cos(settings.number("rotate").to_radians());
        let reach = HANDLE * NARROW * settings.number("stretch");
        let tip = [CENTRE[0] + reach * cos, CENTRE[1] + reach * sin];
        let mut panels = vec![];
        for (index, (mixture, name)) in fits.iter().zip(text::SHAPES).enumerate() {
            let mut plot =
                plane::fitted(&self.table, mixture, Height { share: 0.76, least: 130.0, most: 300.0 })?;
            plane::add_contours(&mut plot, &self.table, mixture);
            plot.bare = true;
            if index == 0 {
                plot.line(Stroke::Dashed, Ink::Text, vec![CENTRE, tip]);
                plot.marker(
                    Symbol::Knob,
                    Ink::Text,
                    tip,
                    "",
                    Grip::new(Use::Handle, "stretch", 0, text::STRETCH),
                );
            }
            let (k, shape) = (mixture.k(), Covariance::ALL[index].shape());
            let many = k - 1 + k * MANY_COLUMNS + shape.parameter_count(k, MANY_COLUMNS);
            let note = text::shape_costs([mixture.parameter_count(), many], self.times[index], MANY_COLUMNS);
            let total = number::likelihood(mixture.log_likelihood());
            shown.summary += &format!("{name}: {total}, {note} ");
            panels.push(Panel::new("shapes", [name, &note], View::Plot(plot)).value(total));
        }
        // A slide is wide and low.
        let across = if settings.text("layout") == "slide" { 4 } else { 2 };
        panels.chunks(across).for_each(|row| shown.frame.even_row(140.0, row.to_vec()));
        shown.list("logLikelihoods", &fits.iter().map(|fit| fit.log_likelihood()).collect::<Vec<_>>());
        shown.list(
            "parameterCounts",
            &fits.iter().map(|fit| fit.parameter_count() as f64).collect::<Vec<_>>(),
        );
        shown.list("microseconds", &self.times.map(|[two, _]| two));
        Ok(shown)
    }

    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Patch {
        let (x, y) = (gesture.at[0] - CENTRE[0], gesture.at[1] - CENTRE[1]);
        let stretch = ((x * x + y * y).sqrt() / (HANDLE * NARROW)).clamp(1.0, MOST_STRETCH);
        [
            set("stretch", vec![number::rounded(stretch, 0.01)]),
            set("rotate", vec![y.atan2(x).to_degrees().round()]),
        ]
        .concat()
    }
}
