//! Layers of marks on a pair of axes.

use serde::{Deserialize, Serialize};

use super::gaussians::Gaussians;
use super::points::Points;
use super::{ease, ease_bytes};
use crate::number;
use crate::scene::{Align, Chart, Font, Grip, Mark, Pen, Point, Rect, Scale, Scene, Ticks};
use crate::theme::Ink;

/// The side of a handle's target: large enough for a finger.
const HANDLE: f64 = 32.0;
const AXIS_TITLE: f64 = 18.0;
/// A narrower plot is a thumbnail, and needs no box.
const LEAST_BOXED: f64 = 80.0;
/// A lower plot would be little but its labels.
const LEAST_WITH_AXES: f64 = 100.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Axis {
    pub range: [f64; 2],
    pub title: String,
    pub ticks: Ticks,
}

impl Axis {
    pub fn new(low: f64, high: f64, title: &str) -> Self {
        // plotters hangs on an infinite range, and panics on NaN.
        let range = if (high - low).is_finite() { [low, high] } else { [0.0, 1.0] };
        Self { range, title: title.into(), ticks: Ticks::Round }
    }

    /// An axis that holds these values, with this share of their span to spare at each end.
    pub fn around(values: &[f64], spare: f64, title: &str) -> Self {
        let (low, high) =
            values.iter().fold((f64::MAX, f64::MIN), |(low, high), &value| (low.min(value), high.max(value)));
        let (low, high) = if low > high { (0.0, 0.0) } else { (low, high) };
        // plotters hangs on a span that is lost in the rounding of its ends.
        let margin = if low == high {
            low.abs().max(1.0) * 0.01
        } else {
            (spare * (high - low)).max(1e-11 * low.abs())
        };
        Self::new(low - margin, high + margin, title)
    }

    pub fn ticks(self, ticks: Ticks) -> Self {
        Self { ticks, ..self }
    }

    pub fn span(&self) -> f64 {
        self.range[1] - self.range[0]
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stroke {
    /// A chart's series, which plotters draws. It must stay inside the axes.
    Series,
    Thick,
    Dashed,
    /// A filled polygon.
    Area,
    /// A contour, with all that lies above it a little darker.
    Terrace,
    Hair,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Symbol {
    Dot,
    /// A small one, of many.
    Speck,
    /// A circle around something.
    Ring,
    /// Something to drag.
    Knob,
    Badge,
    /// Only the text, ending at the place.
    Label,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Marker {
    pub at: Point,
    pub symbol: Symbol,
    pub ink: Ink,
    pub text: String,
    pub grip: Option<Grip>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Layer {
    Points(Points),
    Gaussians(Gaussians),
    Line(Stroke, Ink, Vec<Point>),
    /// Opposite corners of each bar.
    Bars(Ink, Vec<[Point; 2]>),
    Marker(Marker),
}

/// The height that a plot asks for: a share of its width, but between two sizes in pixels.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Height {
    pub share: f64,
    pub least: f64,
    pub most: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Plot {
    pub axes: [Axis; 2],
    pub height: Height,
    /// Gives both axes one scale, so that circles look round.
    pub one_scale: bool,
    /// A plain box in place of the axes.
    pub bare: bool,
    pub layers: Vec<Layer>,
    pub grip: Option<Grip>,
}

impl Plot {
    pub fn new(x: Axis, y: Axis, height: Height) -> Self {
        Self { axes: [x, y], height, one_scale: false, bare: false, layers: vec![], grip: None }
    }

    pub fn line(&mut self, stroke: Stroke, ink: Ink, points: Vec<Point>) {
        self.layers.push(Layer::Line(stroke, ink, points));
    }

    /// A line from the bottom of the plot to its top.
    pub fn rule(&mut self, stroke: Stroke, ink: Ink, x: f64) {
        self.line(stroke, ink, vec![[x, self.axes[1].range[0]], [x, self.axes[1].range[1]]]);
    }

    /// It has no text and no grip until they are set.
    pub fn mark(&mut self, symbol: Symbol, ink: Ink, at: Point) -> &mut Marker {
        self.layers.push(Layer::Marker(Marker { at, symbol, ink, text: String::new(), grip: None }));
        let Some(Layer::Marker(marker)) = self.layers.last_mut() else { unreachable!() };
        marker
    }

    pub fn height(&self, width: f64, stretch: f64) -> f64 {
        let usual = (self.height.share * width).clamp(self.height.least, self.height.most);
        (usual * stretch).max(usual.min(if self.bare { LEAST_BOXED } else { LEAST_WITH_AXES }))
    }

    pub fn ease_from(&mut self, from: &Self, t: f64) {
        for pair in self.layers.iter_mut().zip(&from.layers) {
            match pair {
                (Layer::Points(points), Layer::Points(from)) => {
                    ease_bytes(&mut points.shares, &from.shares, t)
                }
                (Layer::Gaussians(gaussians), Layer::Gaussians(from)) => gaussians.ease_from(from, t),
                (Layer::Marker(marker), Layer::Marker(from)) => ease(&mut marker.at, &from.at, t),
                (Layer::Bars(_, bars), Layer::Bars(_, from)) => {
                    ease(bars.as_flattened_mut().as_flattened_mut(), from.as_flattened().as_flattened(), t)
                }
                // A line that has gained points grows from its old end.
                (Layer::Line(_, _, points), Layer::Line(_, _, from)) if !from.is_empty() => {
                    points
                        .iter_mut()
                        .enumerate()
                        .for_each(|(at, point)| ease(point, &from[at.min(from.len() - 1)], t));
                }
                _ => {}
            }
        }
    }

    pub fn draw(&self, rect: Rect, scene: &mut Scene) {
        let area = self.draw_titles(rect, scene);
        let [[left, right], [bottom, top]] = self.ranges(area);
        let scale = Scale::across(area, [left, top], [right, bottom]);
        let chart = self.chart(area, scene);
        if !self.bare || !chart.bars.is_empty() {
            scene.marks.push(Mark::Chart(chart));
        } else if area.width() > LEAST_BOXED {
            scene.rect(area.inflate(-1.0, -1.0), Pen::stroke(scene.colour(Ink::Faint), 1.0));
        }
        scene.target(&self.grip, area, scale);
        scene.marks.push(Mark::Clip(Some(area)));
        for layer in &self.layers {
            match layer {
                Layer::Points(points) => {
                    let corner = |end: usize| scale.pixel([self.axes[0].range[end], self.axes[1].range[end]]);
                    points.draw(area, [corner(0), corner(1)], scene);
                }
                Layer::Gaussians(gaussians) => gaussians.draw(area, scale, scene),
                Layer::Line(stroke, ink, points) if *stroke != Stroke::Series && points.len() > 1 => {
                    let pixels = points.iter().map(|&point| scale.pixel(point)).collect();
                    scene.path(
                        pixels,
                        matches!(stroke, Stroke::Area | Stroke::Terrace),
                        pen(*stroke, *ink, scene),
                    );
                }
                _ => {}
            }
        }
        scene.marks.push(Mark::Clip(None));
        for layer in &self.layers {
            if let Layer::Marker(marker) = layer {
                marker.draw(area, scale, scene);
            }
        }
    }

    /// Returns what is left for the data.
    fn draw_titles(&self, rect: Rect, scene: &mut Scene) -> Rect {
        if self.bare {
            return scene.snapped(rect);
        }
        let [x, y] = &self.axes;
        let room = |axis: &Axis| if axis.title.is_empty() { 0.0 } else { AXIS_TITLE };
        let longest = number::tick(number::rounded(y.range[0], y.span() / 10.0), y.range);
        let labels = Chart::MARGIN[0].max((scene.look.measure)(&longest, Font::SMALL) + 4.0);
        let (left, top) = (if y.ticks == Ticks::None { 8.0 } else { labels }, room(y) + 6.0);
        let area = Rect::from_origin_size(
            (rect.x0 + left, rect.y0 + top),
            (rect.width() - left - 10.0, rect.height() - top - room(x) - Chart::MARGIN[1]),
        );
        scene.text([area.center().x, rect.y1 - 8.0], &x.title, Font::SMALL, Align::Centre);
        scene.text([rect.x0, rect.y0 + 7.0], &y.title, Font::SMALL, Align::Left);
        scene.snapped(area)
    }

    fn ranges(&self, area: Rect) -> [[f64; 2]; 2] {
        let [x, y] = &self.axes;
        let unit = (x.span() / area.width()).max(y.span() / area.height());
        let widen = |axis: &Axis, pixels: f64| {
            let extra = if self.one_scale { (unit * pixels - axis.span()) / 2.0 } else { 0.0 };
            [axis.range[0] - extra, axis.range[1] + extra]
        };
        [widen(x, area.width()), widen(y, area.height())]
    }

    fn chart(&self, area: Rect, scene: &Scene) -> Chart {
        // Counts have short labels.
        let pitch = if self.axes[0].ticks == Ticks::Whole { 36.0 } else { 52.0 };
        let ticks = [
            ((area.width() / pitch) as usize + 1, self.axes[0].ticks),
            ((area.height() / 36.0) as usize + 2, self.axes[1].ticks),
        ];
        let ticks = if self.bare { [(0, Ticks::None); 2] } else { ticks };
        let mut chart = Chart { area, ranges: self.ranges(area), ticks, lines: vec![], bars: vec![] };
        for layer in &self.layers {
            match layer {
                Layer::Line(Stroke::Series, ink, points) => {
                    chart.lines.push((points.clone(), pen(Stroke::Series, *ink, scene)))
                }
                Layer::Bars(ink, bars) => {
                    let strength = if *ink == Ink::Neutral { 190 } else { 105 };
                    let colour = scene.colour(Ink::Paper).toward(scene.colour(*ink), strength);
                    chart
                        .bars
                        .extend(bars.iter().filter(|[low, high]| low[1] < high[1]).map(|&bar| (bar, colour)));
                }
                _ => {}
            }
        }
        chart
    }
}

fn pen(stroke: Stroke, ink: Ink, scene: &Scene) -> Pen {
    let colour = scene.colour(ink);
    match stroke {
        Stroke::Series | Stroke::Thick => Pen::stroke(colour, 2.25),
        Stroke::Dashed => Pen { dashed: true, ..Pen::stroke(colour, 1.25) },
        Stroke::Area => Pen::fill(colour.faded(0.7)),
        Stroke::Terrace => Pen::stroke(colour.faded(0.6), 0.75).filled(colour.faded(0.045)),
        Stroke::Hair => Pen::stroke(colour.faded(0.55), 1.0),
    }
}

impl Marker {
    pub fn labelled(&mut self, text: String) -> &mut Self {
        self.text = text;
        self
    }

    fn draw(&self, area: Rect, scale: Scale, scene: &mut Scene) {
        let (mut at, colour, paper) =
            (scale.pixel(self.at), scene.colour(self.ink), scene.colour(Ink::Paper));
        if self.grip.is_some() {
            // A handle must never be out of reach.
            at = [at[0].clamp(area.x0, area.x1), at[1].clamp(area.y0, area.y1)];
        } else if !area.inflate(1.0, 1.0).contains((at[0], at[1])) {
            return;
        }
        match (self.symbol, self.ink) {
            (Symbol::Badge, Ink::Component(k)) => scene.badge(at, k),
            (Symbol::Ring, _) => scene.circle(at, 8.0, Pen::stroke(colour, 2.0)),
            (Symbol::Knob, _) => scene.circle(at, 6.5, Pen::stroke(colour, 2.5).filled(paper)),
            (Symbol::Speck, _) => scene.circle(at, 2.5, Pen::fill(colour)),
            (Symbol::Label, _) => {}
            _ => scene.circle(at, 5.0, Pen::stroke(paper, 1.5).filled(colour)),
        }
        // Text goes on whichever side has the room.
        let (align, offset) = if at[0] > area.center().x { (Align::Right, -9.0) } else { (Align::Left, 9.0) };
        let font = Font { bold: true, ink: self.ink, ..Font::SMALL };
        let lift = if self.symbol == Symbol::Label { 0.0 } else { -13.0 };
        scene.text([at[0] + offset, at[1] + lift], &self.text, font, align);
        scene.target(&self.grip, Rect::from_center_size((at[0], at[1]), (HANDLE, HANDLE)), scale);
    }
}
