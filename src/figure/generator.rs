//! `generator`: images of one digit pile up into their average, which then generates new ones.

use super::frame::Panel;
use super::part::images::{Images, PIXELS, RECORD};
use super::scene::{Grip, Point, Ticks, Use};
use super::settings::{Patch, Settings};
use super::theme::Ink;
use super::view::View;
use super::view::plot::{Axis, Height, Plot, Stroke, Symbol};
use super::view::tiles::{Tile, Tiles};
use super::{Figure, Gesture, Input, Shown, Status, number, set, text};
use crate::data::handwriting::SIDE;
use crate::{Em, Flat, Result};

/// The number of images that are shown, of the pile and of the samples.
const SHOWN: usize = 12;
const SMALL: [f64; 2] = [44.0, 80.0];
const LARGE: [f64; 2] = [100.0, 224.0];

pub struct GeneratorFigure {
    records: Vec<u8>,
    /// The number of images in the pile at each step: one more at first, and then ever more.
    counts: Vec<usize>,
}

impl GeneratorFigure {
    pub fn open(input: &Input) -> Result<Self> {
        let all = Images::unpack(input.digits)?.count();
        let counts =
            std::iter::successors(Some(1), |&count| (count < all).then(|| all.min(count + 1 + count / 5)));
        Ok(Self { records: input.digits.to_vec(), counts: counts.collect() })
    }
}

/// The likelihood of one pixel's chance μ when `inked` of `count` images have ink there, over its peak.
fn pixel_panel(inked: f64, count: f64) -> Panel {
    let times_log = |times: f64, chance: f64| if times > 0.0 { times * chance.ln() } else { 0.0 };
    let log_likelihood = |chance: f64| times_log(inked, chance) + times_log(count - inked, 1.0 - chance);
    let best = inked / count;
    let point = |step: u32| -> Point {
        let chance = f64::from(step) / 300.0;
        [chance, (log_likelihood(chance) - log_likelihood(best)).exp()]
    };
    let y = Axis::new(0.0, 1.2, "").ticks(Ticks::None);
    let mut plot = Plot::new(
        Axis::new(0.0, 1.0, text::CHANCE_OF_INK),
        y,
        Height { share: 0.5, least: 150.0, most: 224.0 },
    );
    plot.line(Stroke::Thick, Ink::Component(1), (0..=300).map(point).collect());
    plot.line(Stroke::Dashed, Ink::Muted, vec![[best, 0.0], [best, 1.0]]);
    plot.marker(Symbol::Dot, Ink::Text, [best, 1.0], &text::fraction(inked, count), None);
    Panel::new("pixel", text::PIXEL, View::Plot(plot))
}

impl Figure for GeneratorFigure {
    fn advance(&mut self) -> Result<Status> {
        Ok(Status { last_step: Some(self.counts.len() - 1), ended: true })
    }

    fn show(&self, step: usize, settings: &Settings) -> Result<Shown> {
        let count = self.counts[step];
        let pile = Images::unpack(&self.records[..count * RECORD])?;
        // With one component and no smoothing, EM's first M step is the plain average.
        let average = Em::bernoulli(1).regularization(0.0).max_iterations(1);
        let generator = average.fit(&pile.bits)?;
        let sample = generator.sample(settings.count("samples").max(1), settings.count("draw") as u64)?;
        let again = average.fit(&Flat::new(&sample.values, PIXELS)?)?;
        let (master, pixel) = (&generator.means()[0], settings.count("pixel"));
        let mut shown = Shown::of(&generator);
        shown.list("sampleMean", &again.means()[0]);
        shown.number("chance", master[pixel]);

        let outline = Some([(pixel % SIDE) as f64, (pixel / SIDE) as f64, 1.0, 1.0]);
        let gallery = |mut tiles: Vec<Tile>| {
            tiles.resize(SHOWN, Tile::default());
            View::Tiles(Tiles::loose(tiles, SMALL))
        };
        let large = |tile: Tile| View::Tiles(Tiles::loose(vec![tile], LARGE));
        let latest = (count.saturating_sub(SHOWN)..count).map(|row| Tile::new(&pile.row(row))).collect();
        let grip = Grip::new(Use::Hover, "pixel", 0, text::PICK_PIXEL);
        shown
            .frame
            .even_row(0.0, vec![Panel::new("pile", text::PILE, gallery(latest)).value(text::images(count))]);
        let average =
            Panel::new("average", text::AVERAGE, large(Tile { outline, grip, ..Tile::new(master) }));
        let again = Panel::new("samples", text::SAMPLE_MEAN, large(Tile::new(&again.means()[0])))
            .value(number::count(sample.labels.len()));
        let likelihood = pixel_panel((master[pixel] * count as f64).round(), count as f64);
        shown.frame.row(200.0, vec![(1.0, vec![average]), (1.6, vec![likelihood]), (1.0, vec![again])]);
        let samples = sample.values.chunks(PIXELS).take(SHOWN).map(Tile::new).collect();
        shown.frame.even_row(0.0, vec![Panel::new("samples", text::SAMPLES, gallery(samples))]);
        shown.summary = text::generator_summary(count, pile.labels[0], master[pixel]);
        Ok(shown)
    }

    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Patch {
        let [column, row] = gesture.at.map(|at| (at as usize).min(SIDE - 1));
        set("pixel", vec![(row * SIDE + column) as f64])
    }
}
