//! A picture as a list of marks, in CSS pixels. The canvas, PNG, SVG and GIF all come from it.

use kurbo::Insets;
pub use kurbo::Rect;
use serde::{Deserialize, Serialize};

use tsify::Tsify;

use super::settings::Setting;
use super::theme::{Colour, Ink, Theme};

#[tsify::declare]
pub type Point = [f64; 2];

/// How a shape is filled and outlined. A clear colour or a width of 0 draws nothing.
#[derive(Clone, Copy, Default)]
pub struct Pen {
    pub fill: Colour,
    pub stroke: Colour,
    pub width: f64,
    pub dashed: bool,
}

impl Pen {
    /// The length of a dash, and of the gap after it.
    pub const DASH: f64 = 4.0;

    pub fn fill(fill: Colour) -> Self {
        Self { fill, ..Self::default() }
    }

    pub fn stroke(stroke: Colour, width: f64) -> Self {
        Self { stroke, width, ..Self::default() }
    }

    pub fn filled(self, fill: Colour) -> Self {
        Self { fill, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub bold: bool,
    pub ink: Ink,
}

impl Font {
    pub const FAMILY: &str = "system-ui, sans-serif";
    pub const TITLE: Self = Self { size: 15.0, bold: true, ink: Ink::Text };
    pub const HEADING: Self = Self { ink: Ink::Muted, ..Self::TITLE };
    pub const BODY: Self = Self { size: 14.0, bold: false, ink: Ink::Text };
    pub const SMALL: Self = Self { size: 12.5, bold: false, ink: Ink::Muted };
    pub const BADGE: Self = Self { size: 12.0, bold: true, ink: Ink::Paper };
}

/// Axes, with the lines and bars that plotters draws on them. These are in the data's units.
pub struct Chart {
    /// Where the data go. The axes' labels lie outside it.
    pub area: Rect,
    pub ranges: [[f64; 2]; 2],
    /// For each axis, the most ticks, and their kind.
    pub ticks: [(usize, Ticks); 2],
    pub lines: Vec<(Vec<Point>, Pen)>,
    /// Opposite corners.
    pub bars: Vec<([Point; 2], Colour)>,
}

impl Chart {
    /// The room that the labels take to the left of the area and below it.
    pub const MARGIN: Point = [50.0, 22.0];
}

pub enum Mark {
    Path {
        points: Vec<Point>,
        closed: bool,
        pen: Pen,
    },
    Circle {
        centre: Point,
        radius: f64,
        pen: Pen,
    },
    /// One line of text. `at` is on its middle line.
    Text {
        at: Point,
        text: String,
        font: Font,
        align: Align,
    },
    /// Rows of `columns` pixels, stretched over `rect`.
    Image {
        rect: Rect,
        columns: usize,
        pixels: Vec<Colour>,
    },
    Chart(Chart),
    /// Confines the marks that follow to a rectangle, or with `None` frees them again.
    Clip(Option<Rect>),
}

/// What the reader can do to a part of the picture.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Use {
    /// Press it.
    Button,
    /// Drag it.
    Handle,
    /// Tap a place in it.
    Pick,
    /// Tap a place in it, or hover there.
    Hover,
    /// Draw in it.
    Brush,
}

/// A part of a figure that answers to the reader. The name of its setting and its index come back in a `Gesture`.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct Grip {
    pub kind: Use,
    pub name: String,
    pub index: usize,
    pub label: String,
}

impl Grip {
    #[inline(always)]
    pub fn new(kind: Use, setting: Setting, index: usize, label: String) -> Option<Self> {
        Some(Self { kind, name: setting.name.into(), index, label })
    }
}

/// From pixels to a view's own units: value = origin + pixel × unit.
#[derive(Clone, Copy, Default, Serialize, Tsify)]
pub struct Scale {
    pub origin: Point,
    pub unit: Point,
}

impl Scale {
    /// The scale that puts `first` at the top left of `rect` and `last` at its bottom right.
    pub fn across(rect: Rect, first: Point, last: Point) -> Self {
        let unit = [(last[0] - first[0]) / rect.width(), (last[1] - first[1]) / rect.height()];
        Self { origin: [first[0] - rect.x0 * unit[0], first[1] - rect.y0 * unit[1]], unit }
    }

    pub fn pixel(self, value: Point) -> Point {
        [(value[0] - self.origin[0]) / self.unit[0], (value[1] - self.origin[1]) / self.unit[1]]
    }
}

/// A grip, and where it is. The page lays a real control over each, for keyboards and screen readers.
#[derive(Serialize, Tsify)]
pub struct Target {
    pub grip: Grip,
    #[tsify(type = "{ x0: number; y0: number; x1: number; y1: number }")]
    pub rect: Rect,
    pub scale: Scale,
}

/// What a picture depends on besides its frame and its width.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub theme: &'static Theme,
    /// Device pixels per CSS pixel.
    pub ratio: f64,
    /// Plots and images take this share of their usual height, so that a picture can fill a box.
    pub stretch: f64,
    /// The width of a line of text.
    pub measure: &'a dyn Fn(&str, Font) -> f64,
}

impl Look<'_> {
    /// A text in lines of at most this width.
    pub fn wrapped(&self, text: &str, font: Font, width: f64) -> Vec<String> {
        let mut lines = vec![];
        for mut rest in text.lines().map(str::trim_ascii) {
            while !rest.is_empty() {
                let pairs = rest.char_indices().skip(1).zip(rest.chars());
                let breaks =
                    pairs.filter(|&((_, after), before)| may_break(before, after)).map(|pair| pair.0.0);
                let mut ends = breaks.chain([rest.len()]);
                let first = ends.next().unwrap_or(0);
                let fits = |&end: &usize| (self.measure)(&rest[..end], font) <= width;
                let end =
                    Some(rest.len()).filter(fits).or_else(|| ends.take_while(fits).last()).unwrap_or(first);
                lines.push(rest[..end].into());
                rest = rest[end..].trim_ascii_start();
            }
        }
        lines
    }
}

/// Japanese has no spaces. Its lines break beside any of its letters, unless that would part a mark from its word.
fn may_break(before: char, after: char) -> bool {
    let is_wide = before.max(after) >= '\u{3000}';
    let is_among = |letter: char, marks: &str| marks.chars().any(|mark| mark == letter);
    after == ' '
        || (is_wide
            && !is_among(before, "「（( ")
            && !is_among(after, "、。」）：？！・ーっゃゅょッャュョァィェ),.%"))
}

pub struct Scene<'a> {
    pub look: Look<'a>,
    pub width: f64,
    pub height: f64,
    pub marks: Vec<Mark>,
    pub targets: Vec<Target>,
}

impl<'a> Scene<'a> {
    pub const BADGE_RADIUS: f64 = 10.0;

    pub fn new(look: Look<'a>, width: f64, height: f64) -> Self {
        Self { look, width, height, marks: vec![], targets: vec![] }
    }

    pub fn colour(&self, ink: Ink) -> Colour {
        self.look.theme.colour(ink)
    }

    pub fn path(&mut self, points: Vec<Point>, closed: bool, pen: Pen) {
        self.marks.push(Mark::Path { points, closed, pen });
    }

    /// Moves each edge to the nearest device pixel, so that it is sharp.
    pub fn snapped(&self, rect: Rect) -> Rect {
        let snap = |value: f64| (value * self.look.ratio).round() / self.look.ratio;
        Rect::new(snap(rect.x0), snap(rect.y0), snap(rect.x1), snap(rect.y1))
    }

    pub fn rect(&mut self, rect: Rect, pen: Pen) {
        let Rect { x0, y0, x1, y1 } = self.snapped(rect) + Insets::uniform(pen.width / 2.0);
        self.path(vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]], true, pen);
    }

    /// A track, filled from its left to this share of its length.
    pub fn bar(&mut self, track: Rect, ground: Ink, share: f64, component: usize) {
        self.rect(track, Pen::fill(self.colour(ground)));
        let filled = track.with_size((track.width() * share, track.height()));
        self.rect(filled, Pen::fill(self.colour(Ink::Component(component))));
    }

    pub fn circle(&mut self, centre: Point, radius: f64, pen: Pen) {
        self.marks.push(Mark::Circle { centre, radius, pen });
    }

    pub fn text(&mut self, at: Point, text: &str, font: Font, align: Align) {
        if !text.is_empty() {
            self.marks.push(Mark::Text { at, text: text.into(), font, align });
        }
    }

    /// A component's number on its colour, so that nobody has to tell components apart by colour alone.
    pub fn badge(&mut self, centre: Point, component: usize) {
        let pen = Pen::stroke(self.colour(Ink::Paper), 1.5).filled(self.colour(Ink::Component(component)));
        self.circle(centre, Self::BADGE_RADIUS, pen);
        self.text([centre[0], centre[1] + 0.5], &(component + 1).to_string(), Font::BADGE, Align::Centre);
    }

    pub fn target(&mut self, grip: &Option<Grip>, rect: Rect, scale: Scale) {
        if let Some(grip) = grip {
            self.targets.push(Target { grip: grip.clone(), rect, scale });
        }
    }
}

/// Which values an axis marks.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Ticks {
    Round,
    /// Only whole numbers, for counts.
    Whole,
    None,
    /// None, but their room is kept, so that the plot lines up with one above it.
    Blank,
}
