//! The workbench's picture. The library fits and scores the table; only plain numbers come here, so no family does.

use mixscope::data::{Bits, Gaps, Input};
use tsify::Tsify;

use crate::number::{count, percent};
use crate::prelude::*;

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
    /// All that were fitted, drawn or not.
    pub row_count: usize,
    pub column_count: usize,
    pub label_names: Vec<String>,
    pub iterations: Vec<Iteration>,
    /// A saved model has one iteration and no run.
    pub is_run: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Drawing {
    /// One column or two.
    Plane,
    /// Every pair of the columns, with each column's histogram on the diagonal.
    Matrix,
    Images,
    /// For bits that are not images.
    Chances,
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
    pub fn new(mut run: TableRun, rows: &dyn Table, labels: Vec<u8>) -> Result<Self> {
        let most = if run.drawing == Drawing::Matrix { 22 } else { 44 };
        run.names.iter_mut().for_each(|name| *name = cut(name, most));
        let rows = match run.drawing {
            Drawing::Plane | Drawing::Matrix => Rows::Points(PointTable::open(Some(rows), &run.names, "")?),
            Drawing::Images => {
                Rows::Images(Images { bits: Bits::read(Input::new(rows, Gaps::Refused))?, labels: vec![] })
            }
            Drawing::Chances => Rows::None,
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
        row: Option<usize>,
    ) -> (Frame, Option<f64>) {
        let course = Course { all: self.run.iterations.iter().map(Iteration::sketch).collect(), now };
        let (mixture, mut frame, mut side, mut accuracy) = (course.all[now], Frame::default(), vec![], None);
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
                plane::add_contours(&mut plot, table, &self.run.iterations[now].blobs(table.shown));
                if self.run.is_run {
                    plane::add_trails(&mut plot, table, &course);
                }
                plane::add_badges(&mut plot, table, mixture.means);
                frame.main_and_side(self.captioned(table, plot), side);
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
            Rows::None => frame.main_and_side(chances(mixture.means), side),
        }
        (frame, accuracy)
    }

    /// The rows of `all`, in the columns that `view` shows.
    fn plot(&self, all: &PointTable, view: &PointTable, now: usize, shares: &[f64], height: Height) -> Plot {
        let mixture = &self.run.iterations[now];
        let mut plot =
            plane::shared(view, &all.rows().collect::<Vec<_>>(), shares, mixture.weights.len(), height);
        plane::add_shapes(&mut plot, view, &mixture.blobs(view.shown));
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
                    self.captioned(table, plot)
                } else {
                    Panel::new("points", String::new(), plot)
                }
            };
            frame.even_row(140.0, (0..table.column_count).map(cell).collect());
        }
    }

    /// It says what is not drawn.
    fn captioned(&self, table: &PointTable, plot: Plot) -> Panel {
        let (drawn, rows, shown, columns) =
            (table.row_count(), self.run.row_count, table.column_count, self.run.column_count);
        let sample =
            (drawn < rows).then(|| say!(table::sample_note, drawn = count(drawn), rows = count(rows)));
        let (title, note) = match sample {
            note if self.run.drawing == Drawing::Matrix && shown < columns => {
                (say!(table::some_columns, shown, columns), note.unwrap_or(say!(table::some_columns_note)))
            }
            Some(note) => (say!(table::sample), note),
            None => Default::default(),
        };
        Panel::new("points", title, plot).note(note)
    }

    fn labels_panel(&self, clusters: &[usize], k: usize) -> (Panel, Option<f64>) {
        let (names, labels) = (&self.run.label_names, self.labels.iter().map(|&label| usize::from(label)));
        let labelled = clusters.iter().copied().zip(labels).filter(|&(_, label)| label < names.len());
        let confusion = Confusion::new(labelled, k, names.len());
        let accuracy = confusion.accuracy();
        let headings = names.iter().map(|name| cut(name, (30 / names.len()).clamp(2, 12))).collect();
        let panel = Panel::new("labels", say!(table::labels), Grid { headings, counts: confusion.counts });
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

/// A line through each component's chances of a 1.
fn chances(means: &[Vec<f64>]) -> Panel {
    let x = Axis::new(0.5, means[0].len() as f64 + 0.5, &say!(table::column)).ticks(Ticks::Whole);
    let mut plot = Plot::new(x, Axis::new(-0.05, 1.05, ""), Height { share: 0.5, least: 220.0, most: 340.0 });
    for (k, chances) in means.iter().enumerate() {
        let line: Vec<Point> =
            (1..).zip(chances).map(|(column, &chance)| [f64::from(column), chance]).collect();
        plot.mark(Symbol::Badge, Ink::Component(k), line[k % line.len()]);
        plot.line(Stroke::Thick, Ink::Component(k), line);
    }
    Panel::new("masters", say!(table::chances), plot)
}

/// A name in at most this many letters, on one line.
fn cut(name: &str, most: usize) -> String {
    let letters = name.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    if name.chars().count() > most {
        letters.take(most - 1).chain(['…']).collect()
    } else {
        letters.collect()
    }
}
