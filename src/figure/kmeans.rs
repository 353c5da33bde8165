//! `kmeans`: k-means and EM from one start, in step.

use super::frame::Panel;
use super::history::History;
use super::part::clusters::{Confusion, assign};
use super::part::plane;
use super::part::start::{add_start_handles, moved_start, with_given_means};
use super::part::table::PointTable;
use super::settings::{Patch, Settings, start_at};
use super::view::View;
use super::view::gaussians::{Blob, Gaussians, Style};
use super::view::plot::{Height, Layer};
use super::{Figure, Gesture, Input, Shown, Status, text};
use crate::em::{Assignment, Rules};
use crate::{Covariance, Em, Result};

const HEIGHT: Height = Height { share: 0.85, least: 240.0, most: 400.0 };

pub struct KMeansFigure {
    table: PointTable,
    hard: History,
    soft: History,
}

impl KMeansFigure {
    pub fn open(input: &Input) -> Result<Self> {
        let (settings, table) = (input.settings, PointTable::open(input)?);
        let options = with_given_means(settings.em(Em::gaussian), settings, &table)?;
        let means = options.clone().starts(1).max_iterations(0).fit(&table)?.means().concat();
        let from_means =
            |covariances| options.clone().init(start_at(&means, table.column_count, covariances));
        let round = |deviation: f64| {
            from_means(Some(vec![deviation * deviation; options.k].into())).covariance(Covariance::Spherical)
        };

        // k-means does not depend on the size of its circles, and goes on until no point changes sides.
        let hard = History::new(&round(table.axes[0].span()).tolerance(1e-12), Rules::K_MEANS, &table)?;
        let soft = match settings.text("spread") {
            "shared" => History::new(
                &round(settings.number("sigma")),
                Rules { assignment: Assignment::Soft, ..Rules::K_MEANS },
                &table,
            )?,
            _ => History::new(&from_means(None), Rules::default(), &table)?,
        };
        Ok(Self { table, hard, soft })
    }
}

impl Figure for KMeansFigure {
    fn advance(&mut self) -> Result<Status> {
        let (hard, soft) = (self.hard.advance()?, self.soft.advance()?);
        Ok(Status {
            last_step: hard.last_step.and(soft.last_step).and(hard.last_step.max(soft.last_step)),
            ended: hard.ended && soft.ended,
        })
    }

    fn show(&self, step: usize, settings: &Settings) -> Result<Shown> {
        let (table, centres, mixture) = (&self.table, self.hard.at(step), self.soft.at(step));
        let (k, mut shown) = (mixture.k(), Shown { trouble: self.soft.trouble(step), ..Shown::of(mixture) });
        let nearest = self.hard.scorer(step).map_or(Ok(vec![]), |centres| centres.predict(table))?;
        let mut sides = vec![0.0; nearest.len() * k];
        nearest.iter().enumerate().for_each(|(row, &cluster)| sides[row * k + cluster] = 1.0);
        let shares = self.soft.responsibilities(step, table)?;

        let rows: Vec<&[f64]> = table.values.chunks(table.column_count).collect();
        let (mut left, mut right) =
            (plane::scatter(table, &rows, &sides, HEIGHT), plane::scatter(table, &rows, &shares, HEIGHT));
        left.layers.push(Layer::Gaussians(Gaussians(Style::Cells, Blob::all(centres, table.shown))));
        plane::add_shapes(&mut right, table, mixture);
        add_start_handles(&mut left, table, &self.hard);
        shown.summary = text::when(step) + ".";
        let is_shared = settings.text("spread") == "shared";
        let (mut panels, mut accuracies) = (vec![], vec![]);
        for (mut plot, history, shares, words) in [
            (left, &self.hard, &sides, text::K_MEANS),
            (right, &self.soft, &shares, if is_shared { text::SHARED_EM } else { text::FREE_EM }),
        ] {
            plane::add_trails(&mut plot, table, history, step);
            plane::add_badges(&mut plot, table, history.at(step));
            plot.bare = true;
            let accuracy = Confusion::of_small_labels(&assign(shares, k), &table.labels, k).accuracy();
            let value = accuracy.map_or(String::new(), text::right);
            shown.summary += &text::side_summary(words[0], history.at(step), &value);
            panels.push(Panel::new("points", words, View::Plot(plot)).value(value));
            accuracies.push(accuracy.unwrap_or(0.0));
        }
        shown.frame.even_row(280.0, panels);
        shown.facts.push(("centers", centres.means().to_vec().into()));
        shown.list("accuracies", &accuracies);
        Ok(shown)
    }

    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Patch {
        moved_start(&self.table, &self.hard, gesture)
    }
}
