//! `kmeans`: k-means and EM from one start, in step.

use mixscope::Covariance;
use mixscope::em::Assignment;

use crate::part::history::when;
use crate::part::shared::POINT_SETS;
use crate::part::start::{MEANS, add_start_handles, moved_start, starting_means};
use crate::prelude::*;

const HEIGHT: Height = Height { share: 0.85, least: 240.0, most: 400.0 };

settings! {
    Settings {
        data: String = DATA.among(|| &POINT_SETS).or("unequal"),
        means: Vec<f64> = MEANS,
        spread: Spread = choice::<Spread>().or("learned").refits().resets(&["sigma"]),
        sigma: f64 = settings::number([0.01, 100.0]).or("1").refits(),
    }
    with { fit: Fit }
    but [Fit::k.within(1.0, 10.0).or("3"), Fit::init.or("random"), Fit::starts.unused(), POINTS, SRC]
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spread {
    Learned,
    Shared,
}

facts!(KMeansFacts { centers: Vec<Vec<f64>>, accuracies: Vec<f64>, distortion: Option<f64> });

pub struct KMeans {
    table: PointTable,
    hard: History,
    soft: History,
    /// That of k-means after each of its half-steps, from step 1.
    distortions: Vec<f64>,
}

impl KMeans {
    /// J = Σₙ ‖xₙ − μₖ₍ₙ₎‖², where k(n) is the centre that row n was last given to. Both half-steps lower it.
    fn distortion(&self, step: usize) -> Result<f64> {
        let (sides, centres) = (self.hard.at(step - 1).predict(&self.table)?, self.hard.at(step).means());
        let pairs = self.table.rows().zip(sides).flat_map(|(row, k)| row.iter().zip(&centres[k]));
        Ok(pairs.map(|(x, centre)| (x - centre).powi(2)).sum())
    }

    fn distortion_panel(&self, step: usize) -> Panel {
        let curve: Vec<Point> =
            (1..).zip(&self.distortions).map(|(step, &value)| [f64::from(step) / 2.0, value]).collect();
        let x =
            Axis::new(0.0, (curve.len() as f64 / 2.0).max(1.0), &say!(run::iteration)).ticks(Ticks::Whole);
        let y = Axis::around(&self.distortions, 0.1, "");
        let mut plot = Plot::new(x, y, Height { share: 0.0, least: 130.0, most: 130.0 });
        let so_far = curve[..step.min(curve.len())].to_vec();
        let now = so_far.last().copied();
        plot.line(Stroke::Series, Ink::Faint, curve);
        plot.line(Stroke::Series, Ink::Text, so_far);
        let value = now.map(|now| number::fixed(plot.mark(Symbol::Dot, Ink::Text, now).at[1], 1));
        Panel::new("distortion", say!(kmeans::distortion), plot)
            .note(say!(kmeans::distortion_note))
            .value(value.unwrap_or_default())
    }
}

impl Figure for KMeans {
    type Settings = Settings;
    type Facts = KMeansFacts;

    fn open(input: &Input, settings: &Settings) -> Result<Self> {
        let table = PointTable::open(input.rows, input.names, &settings.data)?;
        let options = settings.fit.gaussian().starts(1);
        let means = starting_means(&options, &settings.means, &table)?;
        let from_means =
            |covariances| options.clone().init(start_at(&means, table.column_count, covariances));
        let round = |deviation: f64| {
            from_means(Some(vec![deviation * deviation; options.k()].into()))
                .covariance(Covariance::Spherical)
        };

        // k-means does not depend on the size of its circles, and goes on until no point changes sides.
        let hard = History::new(&round(table.axes[0].span()).tolerance(1e-12), Rules::K_MEANS, &table)?;
        let soft = match settings.spread {
            Spread::Shared => History::new(
                &round(settings.sigma),
                Rules { assignment: Assignment::Soft, ..Rules::K_MEANS },
                &table,
            )?,
            Spread::Learned => History::new(&from_means(None), Rules::default(), &table)?,
        };
        Ok(Self { table, hard, soft, distortions: vec![] })
    }

    fn advance(&mut self) -> Result<Status> {
        let (hard, soft) = (self.hard.advance()?, self.soft.advance()?);
        for step in self.distortions.len() + 1..=hard.last_step.unwrap_or(0) {
            self.distortions.push(self.distortion(step)?);
        }
        Ok(Status {
            last_step: hard.last_step.and(soft.last_step).and(hard.last_step.max(soft.last_step)),
            ended: hard.ended && soft.ended,
        })
    }

    fn show(&self, step: usize, settings: &Settings) -> Result<(Shown, KMeansFacts)> {
        let (table, centres, mixture) = (&self.table, self.hard.at(step), self.soft.at(step));
        let (k, mut shown) = (mixture.k(), self.soft.shown(step));
        let nearest = self.hard.scorer(step).map_or(Ok(vec![]), |centres| centres.predict(table))?;
        let (sides, shares) = (certain(&nearest, k), self.soft.responsibilities(step, table)?);

        let rows: Vec<&[f64]> = table.rows().collect();
        let [mut left, mut right] =
            [&sides, &shares].map(|shares| plane::shared(table, &rows, shares, k, HEIGHT));
        // With more columns, the borders do not lie in the plane that is drawn.
        if table.column_count == 2 {
            left.layers.push(Layer::Gaussians(Gaussians(Style::Cells, table.blobs(centres))));
        }
        plane::add_shapes(&mut right, table, &table.blobs(mixture));
        add_start_handles(&mut left, table, &self.hard);
        shown.summary = say!(kmeans::summary, when = when(step));
        let note = if settings.spread == Spread::Shared {
            say!(kmeans::shared_note)
        } else {
            say!(kmeans::free_note)
        };
        let (mut panels, mut accuracies) = (vec![], vec![]);
        for (mut plot, history, shares, name, note) in [
            (left, &self.hard, &sides, say!(kmeans::hard), say!(kmeans::hard_note)),
            (right, &self.soft, &shares, say!(kmeans::soft), note),
        ] {
            plane::add_trails(&mut plot, table, &history.course(step));
            plane::add_badges(&mut plot, table, history.at(step).means());
            // Made-up points have no units to show.
            plot.bare = table.one_scale;
            let accuracy = Confusion::of_small_labels(&assign(shares, k), &table.labels, k).accuracy();
            let score = accuracy.map(|share| say!(run::right, share = number::percent(share)));
            let centres =
                Argument::from_iter(history.at(step).means().iter().map(|mean| number::point(mean)));
            shown.summary += &match score.as_deref() {
                Some(score) => say!(kmeans::scored_side, name = &*name, centres, score),
                None => say!(kmeans::side, name = &*name, centres),
            };
            panels.push(Panel::new("points", name, plot).note(note).value(score.unwrap_or_default()));
            accuracies.extend(accuracy.or((!table.labels.is_empty()).then_some(0.0)));
        }
        shown.frame.even_row(280.0, panels);
        shown.frame.whole(self.distortion_panel(step));
        let distortion = self.distortions.iter().take(step).next_back().copied();
        Ok((shown, KMeansFacts { centers: centres.means().into(), accuracies, distortion }))
    }

    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Vec<Change> {
        vec![moved_start(&self.table, &self.hard, gesture)]
    }
}
