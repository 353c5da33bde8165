//! The workbench's own panels.

use super::dataset::{Dataset, Labels};
use super::picture::Moment;
use super::text;
use crate::figure::frame::{Frame, Panel};
use crate::figure::part::clusters::Confusion;
use crate::figure::part::plane;
use crate::figure::part::table::PointTable;
use crate::figure::scene::{Point, Ticks};
use crate::figure::theme::Ink;
use crate::figure::view::View;
use crate::figure::view::grid::Grid;
use crate::figure::view::plot::{Axis, Height, Plot, Stroke, Symbol};
use crate::{Mixture, Result, Table};

/// More points add nothing to a picture, and would slow every step of it.
const MOST_POINTS: usize = 50_000;
const MOST_MATRIX_POINTS: usize = 8_000;
/// A wider matrix has cells too small to read.
const MOST_MATRIX_COLUMNS: usize = 4;
const CELL_HEIGHT: Height = Height { share: 0.8, least: 140.0, most: 220.0 };

/// The rows that are drawn, and the columns that they are drawn in.
pub struct Drawn {
    table: PointTable,
    names: Vec<String>,
    /// Empty unless a matrix of pairs is drawn.
    matrix: Vec<usize>,
    /// A title and a note, if something is not drawn.
    caption: [String; 2],
}

impl Drawn {
    pub fn new(data: &Dataset) -> Self {
        let width = data.column_count();
        let is_matrix = width > 2 && data.plan.pair.is_none();
        let most = if width > 2 { MOST_MATRIX_POINTS } else { MOST_POINTS };
        let names: Vec<String> =
            data.names.iter().map(|name| text::cut(name, if is_matrix { 22 } else { 44 })).collect();
        let mut table = PointTable::new(data.sample(most), width, &names);
        if let Some(pair) = data.plan.pair {
            let place = |column| data.choice.columns.iter().position(|&other| other == column).unwrap_or(0);
            table.look_at(pair.map(place), &names);
        }
        // A constant column has nothing to show, so it is the first to give up its place.
        let mut matrix: Vec<usize> = (0..width).filter(|_| is_matrix).collect();
        matrix.sort_by_key(|&at| {
            let [least, most] = data.sheet.columns[data.choice.columns[at]].range;
            least == most
        });
        matrix.truncate(MOST_MATRIX_COLUMNS);
        let caption = text::what_is_drawn([table.row_count(), data.row_count()], [matrix.len(), width]);
        Self { table, names, matrix, caption }
    }

    fn caption(&self) -> [&str; 2] {
        self.caption.each_ref().map(String::as_str)
    }

    /// Adds the points, and the `side` panels beside or below them.
    pub fn add_panels(&self, frame: &mut Frame, moment: &Moment, side: Vec<Panel>) -> Result<()> {
        let (table, mixture) = (&self.table, moment.mixture);
        if !self.matrix.is_empty() {
            self.add_matrix(frame, moment)?;
            frame.even_row(230.0, side);
            return Ok(());
        }
        let mut plot = plane::data(table, moment.scorer, mixture.k(), plane::LARGE)?;
        plane::add_contours(&mut plot, table, mixture);
        plane::add_shapes(&mut plot, table, mixture);
        if let Some((history, step)) = moment.run {
            plane::add_trails(&mut plot, table, history, step);
        }
        plane::add_badges(&mut plot, table, mixture);
        frame.row(
            290.0,
            vec![(1.9, vec![Panel::new("points", self.caption(), View::Plot(plot))]), (1.0, side)],
        );
        Ok(())
    }

    /// Every pair of the first columns, with each column's histogram on the diagonal.
    fn add_matrix(&self, frame: &mut Frame, &Moment { mixture, scorer, .. }: &Moment) -> Result<()> {
        let mut table = self.table.clone();
        let shares = scorer.map_or(Ok(vec![]), |scorer| scorer.predict_proba(&table))?;
        let rows: Vec<&[f64]> = self.table.values.chunks(table.column_count).collect();
        for &y in &self.matrix {
            let cell = |&x: &usize| {
                table.look_at([x, y], &self.names);
                let mut plot = match table.is_line() {
                    true => plane::histogram(
                        &table.column(x),
                        &shares,
                        mixture.k(),
                        table.axes[0].clone(),
                        CELL_HEIGHT,
                    ),
                    false => plane::scatter(&table, &rows, &shares, CELL_HEIGHT),
                };
                plane::add_shapes(&mut plot, &table, mixture);
                if x == y {
                    plane::add_badges(&mut plot, &table, mixture);
                }
                Panel::new(
                    "points",
                    if [x, y] == [self.matrix[0]; 2] { self.caption() } else { ["", ""] },
                    View::Plot(plot),
                )
            };
            frame.even_row(140.0, self.matrix.iter().map(cell).collect());
        }
        Ok(())
    }
}

/// Clusters against labels, and the share of rows whose label is their cluster's most common one.
pub fn labels(labels: &Labels, clusters: &[usize], k: usize) -> (Panel, Option<f64>) {
    let width = labels.names.len();
    let labelled = |(&cluster, label): (&usize, &Option<u8>)| Some((cluster, usize::from((*label)?)));
    let confusion = Confusion::new(clusters.iter().zip(&labels.of_rows).filter_map(labelled), k, width);
    let accuracy = confusion.accuracy();
    let headings = labels.names.iter().map(|name| text::cut(name, (30 / width).clamp(2, 12))).collect();
    let panel = Panel::new("labels", text::LABELS, View::Grid(Grid { headings, counts: confusion.counts }));
    (panel.value(accuracy.map_or(String::new(), text::agreement)), accuracy)
}

/// For bits that are not images: a line through each component's chances of a 1.
pub fn chances(mixture: &Mixture) -> Panel {
    let x = Axis::new(0.5, mixture.column_count() as f64 + 0.5, text::CHOSEN_COLUMN).ticks(Ticks::Whole);
    let mut plot = Plot::new(x, Axis::new(-0.05, 1.05, ""), Height { share: 0.5, least: 220.0, most: 340.0 });
    for (k, chances) in mixture.means().iter().enumerate() {
        let line: Vec<Point> =
            (1..).zip(chances).map(|(column, &chance)| [f64::from(column), chance]).collect();
        plot.marker(Symbol::Badge, Ink::Component(k), line[k % line.len()], "", None);
        plot.line(Stroke::Thick, Ink::Component(k), line);
    }
    Panel::new("masters", text::CHANCES, View::Plot(plot))
}
