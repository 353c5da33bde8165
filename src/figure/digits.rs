//! `digits`: EM on handwritten digits.

use super::frame::Panel;
use super::history::History;
use super::part::clusters::{Confusion, assign};
use super::part::images::{self, Images, PIXELS};
use super::part::likelihood;
use super::scene::{Grip, Use};
use super::settings::{Patch, Settings};
use super::theme::Ink;
use super::view::View;
use super::view::bars::Bars;
use super::view::grid::Grid;
use super::view::tiles::{Tile, Tiles};
use super::{Figure, Gesture, Input, Shown, Status, number, set, text};
use crate::data::handwriting::{self, SIDE};
use crate::em::Rules;
use crate::{Em, Init, Mixture, Result};

/// The number of misfits, and of samples, that are shown.
const GALLERY: usize = 16;
/// The side of the drawing pad, in its own pixels.
const PAD: usize = 140;

pub struct DigitsFigure {
    images: Images,
    history: History,
    /// Whether the start is the textbook's, which is drawn stretched.
    from_book: bool,
}

impl DigitsFigure {
    pub fn open(input: &Input) -> Result<Self> {
        let (images, options) = (Images::unpack(input.digits)?, input.settings.em(Em::bernoulli));
        let history = History::new(&options, Rules::default(), &images.bits)?;
        Ok(Self { images, history, from_book: options.init == Init::Book })
    }

    fn labels_panel(&self, confusion: &Confusion) -> Panel {
        let digits: Vec<usize> = (0..10).filter(|digit| self.images.labels.contains(digit)).collect();
        let counts =
            confusion.clusters().flat_map(|counts| digits.iter().map(|&digit| counts[digit])).collect();
        let grid = Grid { headings: digits.iter().map(usize::to_string).collect(), counts };
        let accuracy = confusion.accuracy().map_or(String::new(), text::right);
        Panel::new("labels", text::LABELS, View::Grid(grid)).value(accuracy)
    }

    fn misfits_panel(&self, clusters: &[usize], confusion: &Confusion, picked: Option<usize>) -> Panel {
        let names: Vec<usize> = confusion.names().iter().map(|name| name.unwrap_or(0)).collect();
        let misfits: Vec<usize> =
            (0..clusters.len()).filter(|&row| self.images.labels[row] != names[clusters[row]]).collect();
        let tile = |&row: &usize| {
            self.images
                .member(row, clusters[row], picked)
                .caption(text::mistaken(self.images.labels[row], names[clusters[row]]))
        };
        let mut tiles: Vec<Tile> = misfits.iter().take(GALLERY).map(tile).collect();
        // The blank caption keeps its room.
        tiles.resize(GALLERY, Tile::default().caption(" "));
        let count =
            if clusters.is_empty() { String::new() } else { text::share_of(misfits.len(), clusters.len()) };
        Panel::new("misfits", text::MISFITS, View::Tiles(Tiles::loose(tiles, [40.0, 64.0]))).value(count)
    }

    /// A drawn or picked image: how the mixture shares it, and how it fills in a hidden half.
    fn try_panels(
        &self,
        mixture: &Mixture,
        settings: &Settings,
        shown: &mut Shown,
    ) -> Result<Vec<(f64, Vec<Panel>)>> {
        let strokes = settings.list("drawing").as_chunks().0;
        let image = match strokes {
            [] => self.images.row(settings.focus(self.images.count()).unwrap_or(0)),
            _ => handwriting::as_mnist(strokes),
        };
        let (whole, half) = (SIDE as f64, SIDE as f64 / 2.0);
        let veil @ [left, top, width, height] = match settings.text("hide") {
            "top" => [0.0, 0.0, whole, half],
            "left" => [0.0, 0.0, half, whole],
            "right" => [half, 0.0, half, whole],
            _ => [0.0, half, whole, half],
        };
        let is_hidden = |pixel: usize| {
            (left..left + width).contains(&((pixel % SIDE) as f64))
                && (top..top + height).contains(&((pixel / SIDE) as f64))
        };
        let halved: Vec<f64> =
            (0..PIXELS).map(|pixel| if is_hidden(pixel) { f64::NAN } else { image[pixel] }).collect();
        let (shares, filled) = (mixture.predict_proba(&[&image[..]])?, mixture.impute(&[&halved[..]])?);
        shown.list("image", &image);
        shown.list("imageResponsibilities", &shares);
        shown.list("filled", &filled);

        let pad = Tile::new(&handwriting::trace(strokes, PAD, 4.5, &|point| point));
        let [draw, seen, hidden, guessed] = text::TRY_CAPTIONS;
        let tiles = vec![
            Tile { grip: Grip::new(Use::Brush, "drawing", 0, text::DRAW), selected: true, ..pad }
                .caption(draw),
            Tile::new(&image).caption(seen),
            Tile { veil: Some(veil), ..Tile::new(&halved) }.caption(hidden),
            Tile::new(&filled).caption(guessed),
        ];
        let tiles = Panel::new("draw", text::TRY, View::Tiles(Tiles::loose(tiles, [116.0, 170.0])));
        Ok(vec![
            (2.2, vec![tiles]),
            (1.0, vec![Panel::new("draw", text::RESPONSIBILITIES, View::Bars(Bars::new(&shares)))]),
        ])
    }
}

fn samples_panel(mixture: &Mixture, settings: &Settings) -> Result<Panel> {
    let sample = mixture.sample(GALLERY, settings.count("draw") as u64)?;
    let tile = |(image, &k): (&[f64], &usize)| {
        Tile { ink: Ink::Component(k), ..Tile::new(image) }.caption(number::count(k + 1))
    };
    let tiles = sample.values.chunks(PIXELS).zip(&sample.labels).map(tile).collect();
    Ok(Panel::new("samples", text::MIXTURE_SAMPLES, View::Tiles(Tiles::loose(tiles, [40.0, 64.0]))))
}

impl Figure for DigitsFigure {
    fn advance(&mut self) -> Result<Status> {
        self.history.advance()
    }

    fn show(&self, step: usize, settings: &Settings) -> Result<Shown> {
        let (images, history) = (&self.images, &self.history);
        let (mixture, picked) = (history.at(step), settings.focus(images.count()));
        let clusters = assign(&history.responsibilities(step, &images.bits)?, mixture.k());
        let confusion = Confusion::of_small_labels(&clusters, &images.labels, mixture.k());
        let mut shown = Shown { trouble: history.trouble(step), ..Shown::of(mixture) };
        if let Some(accuracy) = confusion.accuracy() {
            shown.number("accuracy", accuracy);
        }
        if let Some(row) = picked {
            shown.explain_step(history, step, &images.row(row), &|_, master| {
                master.map_or(text::image(row), text::master)
            })?;
        }

        // Many components need the whole width.
        let least = if mixture.k() > 10 { f64::INFINITY } else { 290.0 };
        let masters =
            images::masters(mixture, if self.from_book { text::BOOK_MASTERS } else { text::MASTERS });
        shown.frame.row(least, vec![(1.9, vec![masters]), (1.0, vec![likelihood::panel(history, step)])]);
        shown.frame.even_row(0.0, vec![images::filmstrip(history, step)]);
        let members = images.members(mixture, &clusters, picked);
        let share = if mixture.k() > 4 { 1.3 } else { 1.5 };
        shown.frame.row(least, vec![(share, vec![members]), (1.0, vec![self.labels_panel(&confusion)])]);
        shown.frame.even_row(
            350.0,
            vec![self.misfits_panel(&clusters, &confusion, picked), samples_panel(mixture, settings)?],
        );
        if settings.shows("draw") {
            let stacks = self.try_panels(mixture, settings, &mut shown)?;
            shown.frame.row(least.max(360.0), stacks);
        }
        shown.summary = text::digits_summary(images.count(), mixture, step, &confusion.names());
        Ok(shown)
    }

    fn act(&self, gesture: &Gesture, settings: &Settings) -> Patch {
        if gesture.name != "drawing" {
            return gesture.chooses();
        }
        let lift: &[f64] = if gesture.first { &[-1.0, -1.0] } else { &[] };
        set(
            "drawing",
            [settings.list("drawing"), lift, &gesture.at.map(|at| at.round().clamp(0.0, PAD as f64))]
                .concat(),
        )
    }
}
