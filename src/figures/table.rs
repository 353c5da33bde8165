//! The workbench's picture. The library fits and scores the table; only plain numbers come here, so no family does.

use std::mem::take;

use mixscope::data::{Bits, Gaps, Input};
use tsify::Tsify;

use crate::number::{count, percent};
use crate::prelude::*;
use crate::settings::TEXT;
pub use crate::view::profile::Line;
use crate::view::profile::Profile;

const CELL_HEIGHT: Height = Height { share: 0.8, least: 140.0, most: 220.0 };

settings! {
    Settings {
        row: Option<usize> = ROW,
    }
    with { fit: Fit, display: Display }
    but [
        DATA.among(|| &["penguins", "faithful", "iris", "galaxies"]).or("penguins"),
        POINTS,
        SRC,
        TEXT.named("table").refits(),
        Fit::covariance.among(|| {
            &["full", "tied", "diag", "spherical", "EII", "EEI", "VEI", "EVI", "VEE", "EVE", "VVE", "EEV", "VEV", "EVV"]
        }),
        Fit::k.or("3"),
        Fit::starts.or("10"),
        Display::step.or("end"),
    ]
}

/// What is known of a table and its run at every step.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableRun {
    pub drawing: Drawing,
    /// Of the columns that are drawn.
    pub names: Vec<String>,
    /// Above the points: what they show, and what they leave out.
    pub caption: [String; 2],
    /// Whether Gaussian curves and contours are the density of the points.
    pub has_density: bool,
    /// The points that fit no component.
    pub misfits: Vec<usize>,
    pub label_names: Vec<String>,
    pub iterations: Vec<Iteration>,
    /// A saved model has one iteration and no run.
    pub is_run: bool,
    /// The models that BIC has compared, as a line of K and BIC for each structure. And the names and places of the best
    /// and of this one.
    pub comparison: Vec<Vec<Point>>,
    pub compared: Vec<(String, Point)>,
}

/// The components at one step, across the columns: one or two tables, and a note.
#[derive(Default, Deserialize, Tsify)]
pub struct Profiles(pub Vec<Vec<Line>>, pub String);

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Drawing {
    /// One column or two.
    Plane,
    /// Every pair of the columns, with each column's histogram on the diagonal.
    Matrix,
    Images,
    /// For a table with no measurements.
    Profiles,
}

/// A mixture, in the columns that are drawn.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Iteration {
    pub weights: Vec<f64>,
    pub means: Vec<Vec<f64>>,
    /// Row-major squares. Bits have none.
    pub covariances: Vec<Vec<f64>>,
    pub log_likelihood: f64,
    pub objective: f64,
    pub iterations: usize,
}

enum Rows {
    Points(PointTable),
    Images(Images),
    None,
}

pub struct TablePicture {
    run: TableRun,
    rows: Rows,
    /// For each row, an index into the names of the labels, or a larger number if it has none.
    labels: Vec<u8>,
}

impl TablePicture {
    /// `rows` are the points that are drawn, or all the images.
    pub fn new(run: TableRun, rows: &dyn Table, labels: Vec<u8>) -> Result<Self> {
        let rows = match run.drawing {
            Drawing::Plane | Drawing::Matrix => Rows::Points(PointTable::open(Some(rows), &run.names, "")?),
            Drawing::Images => {
                Rows::Images(Images { bits: Bits::read(Input::new(rows, Gaps::Refused))?, labels: vec![] })
            }
            Drawing::Profiles => Rows::None,
        };
        Ok(Self { run, rows, labels })
    }

    /// The frame of an iteration, and the share of rows whose label is their cluster's most common one. The latest E
    /// step, if there was one, gave `shares` to the points that are drawn, and `clusters` to all the rows.
    pub fn show(
        &self,
        now: usize,
        shares: &[f64],
        clusters: &[usize],
        profiles: Profiles,
        row: Option<usize>,
    ) -> (Frame, Option<f64>) {
        let course = Course { all: self.run.iterations.iter().map(Iteration::sketch).collect(), now };
        let (mixture, mut frame, mut side, mut accuracy) = (course.all[now], Frame::default(), vec![], None);
        self.add_comparison(&mut frame);
        side.extend((self.run.drawing != Drawing::Images).then(|| likelihood::weights(mixture.weights)));
        side.extend(self.run.is_run.then(|| likelihood::panel(&course)));
        if !self.run.label_names.is_empty() {
            let (panel, share) = self.labels_panel(clusters, mixture.weights.len());
            side.push(panel);
            accuracy = share;
        }
        match &self.rows {
            Rows::Points(table) if self.run.drawing == Drawing::Matrix => {
                self.add_matrix(&mut frame, table, now, shares);
                frame.even_row(230.0, side);
            }
            Rows::Points(table) => {
                let mut plot = self.plot(table, table, now, shares, plane::LARGE);
                if self.run.has_density {
                    plane::add_contours(&mut plot, table, &self.run.iterations[now].blobs(table.shown));
                }
                if self.run.is_run {
                    plane::add_trails(&mut plot, table, &course);
                }
                plane::add_badges(&mut plot, table, mixture.means);
                frame.main_and_side(self.captioned(plot), side);
            }
            Rows::Images(images) => {
                let (least, mut side) = (images::least_width(mixture.weights.len()), side.into_iter());
                for panel in [images::masters(mixture, false), images.members(mixture, clusters, row)] {
                    frame.row(least, vec![(1.7, vec![panel]), (1.0, side.next().into_iter().collect())]);
                }
                if self.run.is_run {
                    frame.whole(images::filmstrip(&course));
                }
            }
            Rows::None => frame.even_row(230.0, side),
        }
        let (Profiles(tables, mut note), mut title, k) =
            (profiles, say!(table::profiles), mixture.weights.len());
        let panel =
            |lines| Panel::new("masters", take(&mut title), Profile { k, lines }).note(take(&mut note));
        frame.even_row(150.0 + 45.0 * k as f64, tables.into_iter().map(panel).collect());
        (frame, accuracy)
    }

    /// The rows of `all`, in the columns that `view` shows.
    fn plot(&self, all: &PointTable, view: &PointTable, now: usize, shares: &[f64], height: Height) -> Plot {
        let mixture = &self.run.iterations[now];
        let mut plot =
            plane::shared(view, &all.rows().collect::<Vec<_>>(), shares, mixture.weights.len(), height);
        if self.run.has_density || !view.is_line() {
            plane::add_shapes(&mut plot, view, &mixture.blobs(view.shown));
        }
        for &row in &self.run.misfits {
            plot.mark(Symbol::Ring, Ink::Muted, view.place(all.row(row)));
        }
        plot
    }

    fn add_matrix(&self, frame: &mut Frame, table: &PointTable, now: usize, shares: &[f64]) {
        let mut view = table.clone();
        for y in 0..table.column_count {
            let cell = |x: usize| {
                view.look_at([x, y], &self.run.names);
                let mut plot = self.plot(table, &view, now, shares, CELL_HEIGHT);
                if x == y {
                    plane::add_badges(&mut plot, &view, &self.run.iterations[now].means);
                }
                if [x, y] == [0, 0] {
                    self.captioned(plot)
                } else {
                    Panel::new("points", String::new(), plot)
                }
            };
            frame.even_row(140.0, (0..table.column_count).map(cell).collect());
        }
    }

    fn captioned(&self, plot: Plot) -> Panel {
        let [title, note] = self.run.caption.clone();
        Panel::new("points", title, plot).note(note)
    }

    /// BIC against K. Poor models would flatten the good ones, so the worst third are off the chart.
    fn add_comparison(&self, frame: &mut Frame) {
        let TableRun { comparison, compared, .. } = &self.run;
        let Some((_, [_, best])) = compared.first() else { return };
        let (ks, mut scores): (Vec<f64>, Vec<f64>) =
            comparison.iter().flatten().map(|&[k, score]| (k, score)).unzip();
        scores.sort_unstable_by(f64::total_cmp);
        let ends = [*best, scores[scores.len() * 2 / 3], compared[compared.len() - 1].1[1]];
        let x = Axis::around(&ks, 0.04, "K").ticks(Ticks::Whole);
        let mut plot =
            Plot::new(x, Axis::around(&ends, 0.14, ""), Height { share: 0.36, least: 220.0, most: 300.0 });
        plot.grip = Grip::new(Use::Pick, Fit::k, 0, say!(table::pick));
        let is_this = |line: &Vec<Point>| compared.last().is_some_and(|this| line.contains(&this.1));
        for line in comparison
            .iter()
            .filter(|line| !is_this(line))
            .chain(comparison.iter().filter(|line| is_this(line)))
        {
            let (stroke, ink) =
                if is_this(line) { (Stroke::Thick, Ink::Text) } else { (Stroke::Dashed, Ink::Neutral) };
            plot.line(stroke, ink, line.clone());
            line.iter().for_each(|&model| _ = plot.mark(Symbol::Speck, ink, model));
        }
        for (at, (name, model)) in compared.iter().enumerate() {
            let symbol = if at + 1 == compared.len() { Symbol::Ring } else { Symbol::Dot };
            plot.mark(symbol, Ink::Text, *model).text = name.clone();
        }
        frame.whole(Panel::new("bic", say!(table::bic), plot).note(say!(table::bic_note)));
    }

    fn labels_panel(&self, clusters: &[usize], k: usize) -> (Panel, Option<f64>) {
        let (names, labels) = (&self.run.label_names, self.labels.iter().map(|&label| usize::from(label)));
        let labelled = clusters.iter().copied().zip(labels).filter(|&(_, label)| label < names.len());
        let confusion = Confusion::new(labelled, k, names.len());
        let accuracy = confusion.accuracy();
        let line = |(at, label): (usize, &String)| {
            let counts = Vec::from_iter(confusion.clusters().map(|counts| counts[at]));
            let bar =
                |&own: &usize| (0.0, own as f64 / counts.iter().sum::<usize>().max(1) as f64, count(own));
            Line { label: label.clone(), bars: counts.iter().map(bar).collect() }
        };
        let panel = Panel::new(
            "labels",
            say!(table::labels),
            Profile { k, lines: names.iter().enumerate().map(line).collect() },
        );
        let agreement = accuracy.map(|share| say!(table::agree, share = percent(share)));
        (panel.note(say!(table::labels_note)).value(agreement.unwrap_or_default()), accuracy)
    }
}

impl Iteration {
    fn sketch(&self) -> Sketch<'_> {
        let Self { ref weights, ref means, log_likelihood, objective, iterations, .. } = *self;
        Sketch { weights, means, log_likelihood, objective, iterations }
    }

    fn blobs(&self, shown: [usize; 2]) -> Vec<Blob> {
        Blob::all(&self.weights, &self.means, &self.covariances, shown)
    }
}
