//! `generator`: images of one digit pile up into their average, which then generates new ones.

use crate::number::fixed;
use crate::part::handwriting::SIDE;
use crate::part::images::{PIXELS, RECORD};
use crate::prelude::*;

/// The number of images that are shown, of the pile and of the samples.
const SHOWN: usize = 12;
const SMALL: [f64; 2] = [44.0, 80.0];
const LARGE: [f64; 2] = [100.0, 224.0];

settings! {
    Settings {
        samples: usize = whole(1, 5000).or("12"),
        draw: u32 = SEED,
        pixel: usize = whole(0, PIXELS as u32 - 1).or("376"),
    }
    but [whole(0, 9).or("3").refits().named("digit"), COUNT.within(1.0, 5000.0).or("150"), Display::step.or("end")]
}

facts!(GeneratorFacts { sample_mean: Vec<f64>, chance: f64 });

pub struct Generator {
    records: Vec<u8>,
    /// The number of images in the pile at each step: one more at first, and then ever more.
    counts: Vec<usize>,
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
        Axis::new(0.0, 1.0, &say!(generator::chance)),
        y,
        Height { share: 0.5, least: 150.0, most: 224.0 },
    );
    plot.line(Stroke::Thick, Ink::Component(1), (0..=300).map(point).collect());
    plot.line(Stroke::Dashed, Ink::Muted, vec![[best, 0.0], [best, 1.0]]);
    let fraction = format!("{} / {} = {}", fixed(inked, 0), fixed(count, 0), fixed(best, 2));
    plot.mark(Symbol::Dot, Ink::Text, [best, 1.0]).text = fraction;
    Panel::new("pixel", say!(generator::pixel), plot).note(say!(generator::pixel_note))
}

impl Figure for Generator {
    type Settings = Settings;
    type Facts = GeneratorFacts;

    fn open(input: &Input, _: &Settings) -> Result<Self> {
        let all = Images::unpack(input.digits)?.count();
        let counts =
            std::iter::successors(Some(1), |&count| (count < all).then(|| all.min(count + 1 + count / 5)));
        Ok(Self { records: input.digits.to_vec(), counts: counts.collect() })
    }

    fn advance(&mut self) -> Result<Status> {
        Ok(Status { last_step: Some(self.counts.len() - 1), ended: true })
    }

    fn show(&self, step: usize, settings: &Settings) -> Result<(Shown, GeneratorFacts)> {
        let count = self.counts[step];
        let pile = Images::unpack(&self.records[..count * RECORD])?;
        // With one component and no smoothing, EM's first M step is the plain average.
        let average = Em::bernoulli(1).regularization(0.0).max_iterations(1);
        let generator = average.fit(&pile.bits)?;
        let sample = generator.sample_row_by_row(settings.samples, settings.draw.into())?;
        let again = average.fit(&Flat::new(&sample.values, PIXELS)?)?;
        let (master, pixel) = (&generator.means()[0], settings.pixel);
        let mut shown = Shown::of(&generator);

        let outline = Some([(pixel % SIDE) as f64, (pixel / SIDE) as f64, 1.0, 1.0]);
        let gallery = |mut tiles: Vec<Tile>| {
            tiles.resize(SHOWN, Tile::default());
            Tiles::loose(tiles, SMALL)
        };
        let large = |tile: Tile| Tiles::loose(vec![tile], LARGE);
        let latest = (count.saturating_sub(SHOWN)..count).map(|row| Tile::new(&pile.row(row))).collect();
        let images = say!(digits::images, number = number::count(count), count);
        shown.frame.whole(Panel::new("pile", say!(generator::pile), gallery(latest)).value(images.clone()));
        let tile = Tile {
            outline,
            grip: Grip::new(Use::Hover, Settings::pixel, 0, say!(generator::pick)),
            ..Tile::new(master)
        };
        let average =
            Panel::new("average", say!(generator::average), large(tile)).note(say!(generator::average_note));
        let sample_mean = again.means()[0].clone();
        let again = Panel::new("samples", say!(generator::sample_mean), large(Tile::new(&sample_mean)))
            .value(number::count(sample.labels.len()));
        let likelihood = pixel_panel((master[pixel] * count as f64).round(), count as f64);
        shown.frame.row(200.0, vec![(1.0, vec![average]), (1.6, vec![likelihood]), (1.0, vec![again])]);
        let samples = gallery(sample.values.chunks(PIXELS).take(SHOWN).map(Tile::new).collect());
        shown
            .frame
            .whole(Panel::new("samples", say!(digits::samples), samples).note(say!(generator::samples_note)));
        shown.summary =
            say!(generator::summary, images, digit = pile.labels[0], share = number::percent(master[pixel]));
        Ok((shown, GeneratorFacts { sample_mean, chance: master[pixel] }))
    }

    fn act(&self, gesture: &Gesture, _settings: &Settings) -> Vec<Change> {
        let [column, row] = gesture.at.map(|at| (at as usize).min(SIDE - 1));
        vec![Settings::pixel.to(vec![(row * SIDE + column) as f64])]
    }
}
