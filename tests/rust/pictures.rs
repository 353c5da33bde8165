//! Every figure against its reference pictures in `tests/data/pictures`, at a few steps and widths.
//!
//! After a change that is meant to show, run with `MIXSCOPE_PICTURES=update` and look at the files that changed.

use std::io::{Read, Write};

use base64::prelude::*;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use mixscope::figure::scene::{Font, Look};
use mixscope::figure::settings::Settings;
use mixscope::figure::theme::{Colour, Theme};
use mixscope::figure::workbench::Bench;
use mixscope::figure::{self, Figure, Input};
use mixscope::paint::svg;
use mixscope::{Reading, Table};

use crate::support::*;

/// A page in light colours, and a phone in dark ones.
const SCREENS: [(f64, &Theme); 2] = [(760.0, &Theme::LIGHT), (340.0, &Theme::DARK)];

const END: usize = usize::MAX;

/// A name, settings as attributes, and the steps to draw.
const CASES: &[(&str, &str, &[usize])] = &[
    (
        "density",
        "figure=density means=-1.2,0.4,2,4 deviations=1.1,0.7,1.5,2 weights=0.2,0.3,0.3,0.2 probe=1 samples=50",
        &[0],
    ),
    ("covariance", "figure=covariance k=2 stretch=5 rotate=40 tolerance=1e-4", &[0]),
    ("gaussian", "figure=gaussian data=faithful k=2 init=random row=3", &[0, 1, END]),
    ("gaussian-line", "figure=gaussian data=galaxies k=3 init=random", &[END]),
    ("generator", "figure=generator samples=12 pixel=376", &[0, END]),
    ("digits", "figure=digits k=3 seed=7 init=random hide=bottom row=5", &[0, 3, END]),
    ("kmeans", "figure=kmeans data=unequal k=3 init=random spread=learned sigma=1", &[0, END]),
    ("select", "figure=select data=faithful", &[0]),
    ("bound", "figure=bound start=0.6", &[0, 1, 2]),
    ("collapse", "figure=pitfalls pitfall=collapse", &[END]),
    ("optimum", "figure=pitfalls pitfall=optimum remedy=on", &[END]),
    ("underflow", "figure=pitfalls pitfall=underflow", &[1]),
    ("workbench", "figure=workbench data=penguins k=3 starts=1", &[END]),
];

#[test]
fn every_figure_looks_as_it_should() {
    let mut changed = vec![];
    for &(name, attributes, steps) in CASES {
        let settings = settings(attributes);
        let mut figure = open(&settings);
        let last = loop {
            let status = figure.advance().unwrap();
            if status.ended {
                break status.last_step.unwrap();
            }
        };
        for (&step, (width, theme)) in steps.iter().flat_map(|step| SCREENS.map(|screen| (step, screen))) {
            let frame = figure.show(step.min(last), &settings).unwrap().frame;
            let picture = svg::paint(
                &frame.scene(width, Look { theme, ratio: 1.0, measure: &measure }),
                name,
                &png_url,
            );
            let step = if step == END { "end".into() } else { step.to_string() };
            let path = format!("tests/data/pictures/{name}-{step}-{width}.svgz");
            if !matches_reference(&picture, &path) {
                changed.push(path);
            }
        }
    }
    assert!(changed.is_empty(), "these pictures have changed: {changed:#?}");
}

fn settings(attributes: &str) -> Settings {
    let mut settings = Settings::default();
    for (name, value) in attributes.split(' ').filter_map(|attribute| attribute.split_once('=')) {
        settings.push(name.into(), value.into(), value.split(',').flat_map(str::parse).collect());
    }
    settings
}

fn open(settings: &Settings) -> Box<dyn Figure> {
    let (name, data) = (settings.text("figure"), settings.text("data"));
    if name == "workbench" {
        return Bench::read(read(&format!("www/data/{data}.csv")), &Reading::default())
            .unwrap()
            .figure(settings)
            .unwrap();
    }
    let names: Vec<String> = match data {
        "faithful" => vec!["eruptions".into(), "waiting".into()],
        "galaxies" => vec!["velocity".into()],
        _ => vec![],
    };
    let rows = (!names.is_empty()).then(|| table(&format!("{data}.csv"), &names));
    let digits = match name {
        "digits" | "pitfalls" => book_records(),
        "generator" => {
            book_records().chunks(99).filter(|record| record[0] == 3).take(150).flatten().copied().collect()
        }
        _ => vec![],
    };
    let rows = rows.as_ref().map(|rows| rows as &dyn Table);
    figure::open(&Input { settings, rows, names: &names, digits: &digits, clock }).unwrap()
}

/// Moves on by the same time at each reading, so that the timings in a picture are always the same.
fn clock() -> f64 {
    thread_local!(static NOW: std::cell::Cell<f64> = const { std::cell::Cell::new(0.0) });
    NOW.replace(NOW.get() + 5.0)
}

/// As in a font with letters of one width, so that no picture depends on the machine's fonts.
fn measure(text: &str, font: Font) -> f64 {
    0.55 * font.size * text.chars().count() as f64
}

fn png_url(pixels: &[Colour], columns: usize) -> String {
    let mut file = vec![];
    let mut encoder = png::Encoder::new(&mut file, columns as u32, (pixels.len() / columns) as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(bytemuck::cast_slice(pixels)).unwrap();
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file))
}

/// When updating, a picture that differs becomes the reference.
fn matches_reference(picture: &str, path: &str) -> bool {
    let mut reference = String::new();
    if let Ok(file) = std::fs::File::open(path) {
        GzDecoder::new(file).read_to_string(&mut reference).unwrap();
    }
    let is_update = std::env::var("MIXSCOPE_PICTURES").is_ok_and(|mode| mode == "update");
    if is_update && picture != reference {
        let mut file = GzEncoder::new(std::fs::File::create(path).unwrap(), Compression::best());
        file.write_all(picture.as_bytes()).unwrap();
    }
    is_update || picture == reference
}
