//! `digits`: EM on handwritten digits.

use crate::number::count;
use crate::part::handwriting::{self, SIDE};
use crate::part::images::PIXELS;
use crate::prelude::*;

/// The number of misfits, and of samples, that are shown.
const GALLERY: usize = 16;
/// The side of the drawing pad, in its own pixels.
const PAD: usize = 140;

settings! {
    Settings {
        row: Option<usize> = ROW,
        drawing: Vec<f64> = settings::number([-1.0, PAD as f64]).list_of(8000),
        hide: Half = choice::<Half>().or("bottom"),
        draw: u32 = SEED,
    }
    with { fit: Fit, display: Display }
    but [
        whole(0, 9).list_of(10).or("0,3,6").refits().resets(&["row"]).named("digits"),
        COUNT,
        Fit::k.or("3"),
        Fit::covariance.unused(),
        // A run that is good to watch: it ends with a clear 0, 3 and 6, in that order. About one seed in four does worse.
        Fit::seed.or("7"),
        // Choosing a start also leaves the textbook's other choices behind.
        Fit::init.among(|| &["random", "kmeans++", "book"]).or("random").resets(&["iterations", "tolerance", "regularization"]),
        Fit::regularization.or("0.1"),
    ]
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Half {
    Bottom,
    Top,
    Left,
    Right,
}

facts!(DigitFacts {
    accuracy: Option<f64>,
    image: Option<Vec<f64>>,
    image_responsibilities: Option<Vec<f64>>,
    filled: Option<Vec<f64>>,
});

pub struct Digits {
    images: Images,
    history: History,
}

impl Digits {
    fn labels_panel(&self, confusion: &Confusion) -> Panel {
        let digits: Vec<usize> = (0..10).filter(|digit| self.images.labels.contains(digit)).collect();
        let counts =
            confusion.clusters().flat_map(|counts| digits.iter().map(|&digit| counts[digit])).collect();
        let grid = Grid { headings: digits.iter().map(usize::to_string).collect(), counts };
        let accuracy = confusion
            .accuracy()
            .map_or(String::new(), |share| say!(run::right, share = number::percent(share)));
        Panel::new("labels", say!(digits::labels), grid).note(say!(digits::labels_note)).value(accuracy)
    }

    fn misfits_panel(&self, clusters: &[usize], confusion: &Confusion, picked: Option<usize>) -> Panel {
        let names: Vec<usize> = confusion.names().iter().map(|name| name.unwrap_or(0)).collect();
        let misfits: Vec<usize> =
            (0..clusters.len()).filter(|&row| self.images.labels[row] != names[clusters[row]]).collect();
        let tile = |&row: &usize| {
            self.images.member(row, clusters[row], picked).caption(say!(
                digits::mistaken,
                digit = self.images.labels[row],
                taken_for = names[clusters[row]]
            ))
        };
        let mut tiles: Vec<Tile> = misfits.iter().take(GALLERY).map(tile).collect();
        // The blank caption keeps its room.
        tiles.resize(GALLERY, Tile::default().caption(" "));
        let panel = Panel::new("misfits", say!(digits::misfits), Tiles::loose(tiles, [40.0, 64.0]));
        let share = say!(run::share_of, part = count(misfits.len()), whole = count(clusters.len()));
        panel.note(say!(digits::misfits_note)).value(if clusters.is_empty() { String::new() } else { share })
    }

    /// A drawn or picked image: how the mixture shares it, and how it fills in a hidden half.
    fn try_panels(
        &self,
        mixture: &Mixture,
        settings: &Settings,
        facts: &mut DigitFacts,
    ) -> Result<Vec<(f64, Vec<Panel>)>> {
        let strokes = settings.drawing.as_chunks().0;
        let row = self.images.picked(settings.row).unwrap_or(0);
        let (image, caption) = match strokes {
            [] => (self.images.row(row), say!(digits::image, number = count(row + 1))),
            _ => (handwriting::as_mnist(strokes), say!(digits::seen)),
        };
        let (whole, half) = (SIDE as f64, SIDE as f64 / 2.0);
        let veil @ [left, top, width, height] = match settings.hide {
            Half::Top => [0.0, 0.0, whole, half],
            Half::Left => [0.0, 0.0, half, whole],
            Half::Right => [half, 0.0, half, whole],
            Half::Bottom => [0.0, half, whole, half],
        };
        let is_hidden = |pixel: usize| {
            (left..left + width).contains(&((pixel % SIDE) as f64))
                && (top..top + height).contains(&((pixel / SIDE) as f64))
        };
        let halved: Vec<f64> =
            (0..PIXELS).map(|pixel| if is_hidden(pixel) { f64::NAN } else { image[pixel] }).collect();
        let (shares, filled) = (mixture.predict_proba(&[&image[..]])?, mixture.impute(&[&halved[..]])?);
        let pad = Tile::new(&handwriting::trace(strokes, PAD, 4.5, &|point| point));
        let tiles = vec![
            Tile {
                grip: Grip::new(Use::Brush, Settings::drawing, 0, say!(digits::draw)),
                selected: true,
                ..pad
            }
            .caption(say!(digits::pad)),
            Tile::new(&image).caption(caption),
            Tile { veil: Some(veil), ..Tile::new(&halved) }.caption(say!(digits::hidden)),
            Tile::new(&filled).caption(say!(digits::filled)),
        ];
        let tiles = Panel::new("draw", say!(digits::try_one), Tiles::loose(tiles, [116.0, 170.0]));
        let bars = Panel::new("draw", say!(run::responsibilities), Bars::new(&shares));
        (facts.image, facts.image_responsibilities, facts.filled) = (Some(image), Some(shares), Some(filled));
        Ok(vec![(2.2, vec![tiles.note(say!(digits::try_note))]), (1.0, vec![bars])])
    }
}

fn samples_panel(mixture: &Mixture, settings: &Settings) -> Result<Panel> {
    let sample = mixture.sample_row_by_row(GALLERY, settings.draw.into())?;
    let tile = |(image, &k): (&[f64], &usize)| {
        // A number under it would read as its digit. The blank keeps it level with the misfits.
        Tile { ink: Ink::Component(k), ..Tile::new(image) }.caption(" ")
    };
    let tiles = sample.values.chunks(PIXELS).zip(&sample.labels).map(tile).collect();
    Ok(Panel::new("samples", say!(digits::samples), Tiles::loose(tiles, [40.0, 64.0]))
        .note(say!(digits::samples_note)))
}

impl Figure for Digits {
    type Settings = Settings;
    type Facts = DigitFacts;

    fn open(input: &Input, settings: &Settings) -> Result<Self> {
        let (images, options) =
            (Images::unpack(input.digits)?, settings.fit.applied(Em::bernoulli(settings.fit.k)));
        let history = History::new(&replaying(options, input.found.first()), Rules::default(), &images.bits)?;
        Ok(Self { images, history })
    }

    fn advance(&mut self) -> Result<Status> {
        self.history.advance()
    }

    fn show(&self, step: usize, settings: &Settings) -> Result<(Shown, DigitFacts)> {
        let (images, history) = (&self.images, &self.history);
        let (mixture, picked) = (history.at(step), images.picked(settings.row));
        let clusters = assign(&history.responsibilities(step, &images.bits)?, mixture.k());
        let confusion = Confusion::of_small_labels(&clusters, &images.labels, mixture.k());
        let (mut shown, course) = (history.shown(step), history.course(step));
        let mut facts = DigitFacts { accuracy: confusion.accuracy(), ..DigitFacts::default() };
        if let Some(row) = picked {
            shown.explain_step(history, step, &images.row(row), &|_, master| {
                master.map_or(say!(digits::image, number = count(row + 1)), |k| {
                    say!(digits::master, number = k + 1)
                })
            })?;
        }

        let least = images::least_width(mixture.k());
        let masters = images::masters(mixture.into(), settings.fit.init == Beginning::Book);
        let (members, climb) =
            (images.members(mixture.into(), &clusters, picked), likelihood::panel(&course));
        let (share, labels) = (if mixture.k() > 4 { 1.3 } else { 1.5 }, self.labels_panel(&confusion));
        // On a slide, what the M step changes stands beside what the E step changes.
        if settings.display.layout == Layout::Slide && settings.display.shows("masters") {
            shown.frame.row(least, vec![(1.0, vec![masters]), (1.0, vec![members])]);
            shown.frame.row(least, vec![(1.9, vec![images::filmstrip(&course)]), (1.0, vec![climb])]);
            shown.frame.whole(labels);
        } else {
            shown.frame.row(least, vec![(1.9, vec![masters]), (1.0, vec![climb])]);
            shown.frame.whole(images::filmstrip(&course));
            shown.frame.row(least, vec![(share, vec![members]), (1.0, vec![labels])]);
        }
        shown.frame.even_row(
            350.0,
            vec![self.misfits_panel(&clusters, &confusion, picked), samples_panel(mixture, settings)?],
        );
        if settings.display.shows("draw") {
            let stacks = self.try_panels(mixture, settings, &mut facts)?;
            shown.frame.row(least.max(360.0), stacks);
        }
        let (rows, progress) = (count(images.count()), history.progress(step));
        shown.summary = say!(digits::summary, k = mixture.k(), rows, progress);
        for (k, name) in confusion.names().into_iter().enumerate() {
            shown.summary.extend(name.map(|digit| say!(digits::claims, number = k + 1, digit)));
        }
        Ok((shown, facts))
    }

    fn act(&self, gesture: &Gesture, settings: &Settings) -> Vec<Change> {
        if !gesture.is_on(Settings::drawing) {
            return vec![gesture.chooses()];
        }
        let lift: &[f64] = if gesture.first { &[-1.0, -1.0] } else { &[] };
        let place = gesture.at.map(|at| at.round().clamp(0.0, PAD as f64));
        vec![Settings::drawing.to([&settings.drawing, lift, &place].concat())]
    }
}
