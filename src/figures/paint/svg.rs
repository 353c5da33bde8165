//! Paints a Scene as SVG, with real text, in the plain subset that slide programs also read.

use plotters::prelude::IntoDrawingArea;
use plotters_svg::SVGBackend;

use super::chart;
use crate::scene::{Align, Chart, Font, Mark, Pen, Point, Rect, Scene};
use crate::theme::{Colour, Ink};

/// plotters has only whole-number coordinates, so its charts are drawn this much larger and scaled back.
const CHART_ZOOM: f64 = 8.0;
/// Its SVG back end divides every font size by this.
const PLOTTERS_FONT_DIVISOR: f64 = 1.24;
/// From the middle of a line of text to its baseline, in ems. Few programs besides browsers can centre text.
const BASELINE: f64 = 0.3;

/// The scene, as large as fits in the middle of a sheet of this size. `title` is the text alternative, and `image_url`
/// encodes rows of so many pixels as a data URL.
pub fn paint(
    scene: &Scene,
    [width, height]: [f64; 2],
    [title, language]: [&str; 2],
    image_url: &dyn Fn(&[Colour], usize) -> String,
) -> String {
    let unit = (scene.width / width).max(scene.height / height);
    let sheet =
        Rect::from_center_size((scene.width / 2.0, scene.height / 2.0), (width * unit, height * unit));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" \
         height=\"{height}\" viewBox=\"{:.2} {:.2} {:.2} {:.2}\" font-family=\"{}\" stroke-linejoin=\"round\" \
         xml:lang=\"{language}\">\n\
         <title>{}</title>\n<rect {}{}/>\n",
        sheet.x0,
        sheet.y0,
        sheet.width(),
        sheet.height(),
        Font::FAMILY,
        escaped(title),
        place(&sheet),
        colour("fill", scene.colour(Ink::Paper))
    );
    for (index, mark) in scene.marks.iter().enumerate() {
        svg += &match mark {
            Mark::Path { points, closed, pen } => {
                path(&(polyline(points) + if *closed { "Z" } else { "" }), pen)
            }
            Mark::Circle { centre: [x, y], radius, pen } => {
                format!("<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius:.2}\"{}/>", style(pen))
            }
            Mark::Text { at: [x, y], text, font, align } => {
                let anchor = match align {
                    Align::Left => "start",
                    Align::Centre => "middle",
                    Align::Right => "end",
                };
                let (y, size, weight) =
                    (y + BASELINE * font.size, font.size, if font.bold { 600 } else { 400 });
                let (fill, text) = (colour("fill", scene.colour(font.ink)), escaped(text));
                let font = format!("font-size=\"{size}\" font-weight=\"{weight}\" text-anchor=\"{anchor}\"");
                format!("<text x=\"{x:.2}\" y=\"{y:.2}\" {font}{fill}>{text}</text>")
            }
            Mark::Image { rect, columns, pixels } => {
                let rendering = if rect.width() < 2.0 * *columns as f64 { "auto" } else { "pixelated" };
                let (place, url) = (place(rect), image_url(pixels, *columns));
                format!(
                    "<image {place} preserveAspectRatio=\"none\" style=\"image-rendering:{rendering}\" xlink:href=\"{url}\"/>"
                )
            }
            Mark::Chart(chart) => chart_group(chart, scene),
            Mark::Clip(Some(rect)) => {
                format!(
                    "<clipPath id=\"plot{index}\"><rect {}/></clipPath><g clip-path=\"url(#plot{index})\">",
                    place(rect)
                )
            }
            Mark::Clip(None) => "</g>".into(),
        };
        svg.push('\n');
    }
    svg + "</svg>\n"
}

fn chart_group(chart: &Chart, scene: &Scene) -> String {
    let mut document = String::new();
    let size = ((scene.width * CHART_ZOOM) as u32, (scene.height * CHART_ZOOM) as u32);
    let root = SVGBackend::with_string(&mut document, size).into_drawing_area();
    chart::draw(&root, chart, scene.look.theme, [CHART_ZOOM, CHART_ZOOM * PLOTTERS_FONT_DIVISOR])
        .expect("a string takes any text");
    drop(root);
    let inside = document.split_once('>').map_or("", |(_, rest)| rest).trim_end().trim_end_matches("</svg>");
    format!("<g transform=\"scale({})\">{inside}</g>", 1.0 / CHART_ZOOM)
}

fn polyline(points: &[Point]) -> String {
    points
        .iter()
        .enumerate()
        .map(|(at, [x, y])| format!("{}{x:.2} {y:.2}", if at == 0 { 'M' } else { 'L' }))
        .collect()
}

fn path(commands: &str, pen: &Pen) -> String {
    format!("<path d=\"{commands}\"{}/>", style(pen))
}

fn place(rect: &Rect) -> String {
    let (x, y, width, height) = (rect.x0, rect.y0, rect.width(), rect.height());
    format!("x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\"")
}

fn style(pen: &Pen) -> String {
    let mut style = colour("fill", pen.fill);
    if pen.width > 0.0 {
        style += &format!("{} stroke-width=\"{}\"", colour("stroke", pen.stroke), pen.width);
    }
    if pen.dashed {
        style += &format!(" stroke-dasharray=\"{}\"", Pen::DASH);
    }
    style
}

fn colour(attribute: &str, Colour([red, green, blue, opacity]): Colour) -> String {
    let solid = format!(" {attribute}=\"#{red:02x}{green:02x}{blue:02x}\"");
    match opacity {
        0 => format!(" {attribute}=\"none\""),
        255 => solid,
        _ => format!("{solid} {attribute}-opacity=\"{:.3}\"", f64::from(opacity) / 255.0),
    }
}

/// A column's name comes from the user, and must stay text. XML has no way to write a control character.
fn escaped(text: &str) -> String {
    let is_allowed = |letter: &char| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.chars()
        .filter(is_allowed)
        .collect::<String>()
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
