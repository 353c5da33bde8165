//! `covariance`: the same points under each shape of covariance.

use std::cell::Cell;

use mixscope::Covariance;
use mixscope::math::random::Random;
use mixscope::math::sin_cos;
use mixscope::model::select::Selection;

use crate::prelude::*;
use crate::view::View;
use crate::view::matrices::Matrices;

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

settings! {
    Settings {
        stretch: f64 = settings::number([1.0, MOST_STRETCH]).or("5").refits(),
        rotate: f64 = settings::number([-180.0, 180.0]).or("40").refits(),
    }
    with { fit: Fit, display: Display }
    but [Fit::k.within(1.0, 10.0), Fit::tolerance.or("1e-4"), Fit::covariance.unused()]
}

facts!(ShapeFacts { log_likelihoods: Vec<f64>, parameter_counts: Vec<usize>, microseconds: Vec<f64> });

/// For each shape, the microseconds that an iteration takes in two columns and in many.
type Times = [[f64; 2]; 4];

thread_local! {
    /// With their K. They do not depend on the stretch or the angle, so a drag does not wait for new ones.
    static LAST_TIMES: Cell<Option<(usize, Times)>> = const { Cell::new(None) };
}

pub struct Shapes {
    table: PointTable,
    options: Em,
    clock: fn() -> f64,
    /// One fit for each shape.
    selection: Selection,
    times: Times,
    timings_left: usize,
}

impl Shapes {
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

impl Figure for Shapes {
    type Settings = Settings;
    type Facts = ShapeFacts;

    fn open(input: &Input, settings: &Settings) -> Result<Self> {
        let (stretch, degrees) = (settings.stretch, settings.rotate);
        let groups =
            [(200, CENTRE, [NARROW * stretch, NARROW], degrees), (70, [3.6, -1.9], [0.5, 0.45], 0.0)];
        let axes = [Axis::new(-6.0, 5.6, ""), Axis::new(-4.4, 4.4, "")];
        let table = PointTable { axes, ..PointTable::generated(from_groups(&groups)) };
        let options = settings.fit.gaussian();
        let (times, timings_left) = match LAST_TIMES.get() {
            Some((k, times)) if k == options.k() => (times, 0),
            _ => ([[f64::INFINITY; 2]; 4], 8 * TIMINGS),
        };
        let selection = Selection::new(Covariance::ALL.map(|shape| options.clone().covariance(shape)).into());
        Ok(Self { table, options, clock: input.clock, selection, times, timings_left })
    }

    fn advance(&mut self) -> Result<Status> {
        if !self.selection.has_ended() {
            self.selection.advance(&self.table)?;
        } else if self.timings_left > 0 {
            self.timings_left -= 1;
            let (shape, width) = (self.timings_left % 4, self.timings_left / 4 % 2);
            let time = self.time_iteration(Covariance::ALL[shape], [2, MANY_COLUMNS][width])?;
            self.times[shape][width] = self.times[shape][width].min(time);
        } else {
            LAST_TIMES.set(Some((self.options.k(), self.times)));
            return Ok(Status::STILL);
        }
        Ok(Status::BUSY)
    }

    fn show(&self, _step: usize, settings: &Settings) -> Result<(Shown, ShapeFacts)> {
        let fits = self.selection.models(0..Covariance::ALL.len());
        let mut shown = Shown::of(fits[0]);
        let (sin, cos) = sin_cos(settings.rotate.to_radians());
        let reach = HANDLE * NARROW * settings.stretch;
        let tip = [CENTRE[0] + reach * cos, CENTRE[1] + reach * sin];
        let (mut panels, is_slide) = (vec![], settings.display.layout == Layout::Slide);
        let names = [
            say!(covariance::full),
            say!(covariance::tied),
            say!(covariance::diag),
            say!(covariance::spherical),
        ];
        for (index, (mixture, name)) in fits.iter().zip(names).enumerate() {
            let mut plot =
                plane::fitted(&self.table, mixture, Height { share: 0.76, least: 130.0, most: 300.0 })?;
            plane::add_contours(&mut plot, &self.table, &self.table.blobs(mixture));
            plot.bare = true;
            if index == 0 {
                plot.line(Stroke::Dashed, Ink::Text, vec![CENTRE, tip]);
                plot.mark(Symbol::Knob, Ink::Text, tip).grip =
                    Grip::new(Use::Handle, Settings::stretch, 0, say!(covariance::stretch));
            }
            let many = mixture.k() - 1 + Covariance::ALL[index].parameter_count(mixture.k(), MANY_COLUMNS);
            let [here, wide] = [(mixture.parameter_count(), 0), (many, 1)].map(|(count, width)| {
                say!(
                    covariance::cost,
                    parameters = number::count(count),
                    time = number::fixed(self.times[index][width], 0)
                )
            });
            let costs = say!(covariance::costs, here, wide, columns = MANY_COLUMNS);
            let total = number::likelihood(mixture.log_likelihood());
            shown.summary +=
                &say!(covariance::summary, shape = &*name, likelihood = &*total, costs = &*costs);
            let matrices = Matrices(self.table.blobs(mixture).iter().map(|blob| blob.covariance).collect());
            let matrices = Panel::new("matrices", String::new(), View::Matrices(matrices));
            // A slide has no room for the costs as well.
            let is_brief = is_slide && settings.display.shows("matrices");
            let note = if is_brief { String::new() } else { costs };
            panels.push((1.0, vec![Panel::new("shapes", name, plot).note(note).value(total), matrices]));
        }
        // A slide is wide and low.
        let across = if is_slide { 4 } else { 2 };
        panels.chunks(across).for_each(|row| shown.frame.row(140.0, row.to_vec()));
        let (log_likelihoods, parameter_counts) =
            fits.iter().map(|fit| (fit.log_likelihood(), fit.parameter_count())).unzip();
        Ok((
            shown,
            ShapeFacts {
                log_likelihoods,
                parameter_counts,
                microseconds: self.times.map(|[two, _]| two).into(),
            },
        ))
    }

    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Vec<Change> {
        let (x, y) = (gesture.at[0] - CENTRE[0], gesture.at[1] - CENTRE[1]);
        let stretch = ((x * x + y * y).sqrt() / (HANDLE * NARROW)).clamp(1.0, MOST_STRETCH);
        let degrees = y.atan2(x).to_degrees().round();
        vec![Settings::stretch.to(vec![number::rounded(stretch, 0.01)]), Settings::rotate.to(vec![degrees])]
    }
}
