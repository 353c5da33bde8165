//! Axes, series and bars, drawn by plotters on any of its back ends.

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::number;
use crate::scene::{Chart, Font, Point, Ticks};
use crate::theme::{Colour, Ink, Theme};

/// Draws a chart on `root`, which covers the whole Scene at `zoom` units to a CSS pixel. plotters has only
/// whole-number coordinates, so those should be device pixels or finer. `font_zoom` is the same for text.
pub fn draw<B: DrawingBackend>(
    root: &DrawingArea<B, Shift>,
    chart: &Chart,
    theme: &Theme,
    [zoom, font_zoom]: [f64; 2],
) -> Result<(), DrawingAreaErrorKind<B::ErrorType>> {
    let units = |pixels: f64| (pixels * zoom).round() as i32;
    let stroke = |colour: Colour, width: f64| rgba(colour).stroke_width(units(width).max(1) as u32);
    let (area, [x, y]) = (chart.area, chart.ranges);
    let (left, right, top, bottom) = (units(area.x0), units(area.x1), units(area.y0), units(area.y1));
    let axes = Cartesian2d::<RangedCoordf64, RangedCoordf64>::new(
        x[0]..x[1],
        y[0]..y[1],
        (left..right, bottom..top),
    );
    let place = |[x, y]: Point| axes.translate(&(x, y));
    let line = |points: Vec<(i32, i32)>, style: ShapeStyle| root.draw(&PathElement::new(points, style));
    let font = FontDesc::new(FontFamily::Name(Font::FAMILY), Font::SMALL.size * font_zoom, FontStyle::Normal)
        .color(&rgba(theme.colour(Ink::Muted)));
    let label = |value: f64, range, at, across, down| {
        root.draw_text(&number::tick(value, range), &font.pos(Pos::new(across, down)), at)
    };
    let rule = |corner: (i32, i32), across: (i32, i32), ink: Ink| {
        let thickness = units(1.0).max(1);
        let far = (corner.0 + across.0.max(thickness), corner.1 + across.1.max(thickness));
        root.draw(&Rectangle::new([corner, far], rgba(theme.colour(ink)).filled()))
    };

    for value in ticks(axes.x_spec(), chart.ticks[0]) {
        let at = place([value, y[0]]).0;
        rule((at, bottom), (0, units(5.0)), Ink::Neutral)?;
        label(value, x, (at, bottom + units(14.0)), HPos::Center, VPos::Center)?;
    }
    for value in ticks(axes.y_spec(), chart.ticks[1]) {
        let at = place([x[0], value]).1;
        rule((left, at), (right - left, 0), Ink::Well)?;
        label(value, y, (left - units(6.0), at), HPos::Right, VPos::Center)?;
    }
    for &([low, high], colour) in &chart.bars {
        let (low, high) = (place(low), place(high));
        let gap = units(1.0).min((high.0 - low.0) / 4);
        root.draw(&Rectangle::new([(low.0, high.1), (high.0 - gap, low.1)], rgba(colour).filled()))?;
    }
    rule((left, bottom), (right - left, 0), Ink::Neutral)?;
    for (points, pen) in &chart.lines {
        line(points.iter().map(|&point| place(point)).collect(), stroke(pen.stroke, pen.width))?;
    }
    Ok(())
}

/// At most `most` values along an axis.
fn ticks(axis: &RangedCoordf64, (most, kind): (usize, Ticks)) -> Vec<f64> {
    let mut values = axis.key_points(most.max(2));
    values.retain(|value| match kind {
        Ticks::Round => true,
        Ticks::Whole => (value - value.round()).abs() < 1e-6,
        Ticks::None | Ticks::Blank => false,
    });
    values
}

fn rgba(Colour([red, green, blue, opacity]): Colour) -> RGBAColor {
    RGBAColor(red, green, blue, f64::from(opacity) / 255.0)
}
