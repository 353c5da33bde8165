//! Every figure against its reference pictures in `tests/data/pictures`, at a few steps and widths.
//!
//! After a change that is meant to show, run with `MIXSCOPE_PICTURES=update` and look at the files that changed.

use std::io::Write;

use base64::prelude::*;
use flate2::{Compression, write::GzEncoder};
use mixscope::{Em, Flat, Phase};
use mixscope_figures::frame::Frame;
use mixscope_figures::lesson::FigureName::*;
use mixscope_figures::paint::svg;
use mixscope_figures::scene::{Font, Look};
use mixscope_figures::table::{Drawing, Iteration, Line, Profiles, TablePicture, TableRun};
use mixscope_figures::theme::{Colour, Theme};
use serde_json::json;

use crate::support::*;

/// A page in light colours, and a phone in dark ones.
const SCREENS: [(f64, &Theme); 2] = [(760.0, &Theme::LIGHT), (340.0, &Theme::DARK)];

#[test]
fn every_figure_looks_as_it_should() {
    let cases = [
        ("density", Density, json!({ "samples": 50 }), &[0][..]),
        ("covariance", Covariance, json!({}), &[0]),
        ("gaussian", Gaussian, json!({ "init": "random", "row": 3 }), &[0, 1, END]),
        ("gaussian-line", Gaussian, json!({ "data": "galaxies", "k": 3, "init": "random" }), &[END]),
        ("generator", Generator, json!({}), &[0, END]),
        ("digits", Digits, json!({ "row": 5 }), &[0, 3, END]),
        ("kmeans", KMeans, json!({}), &[0, END]),
        ("select", Select, json!({ "data": "faithful" }), &[0]),
        ("bound", Bound, json!({}), &[0, 1, 2]),
        ("collapse", Pitfalls, json!({}), &[END]),
        ("optimum", Pitfalls, json!({ "pitfall": "optimum", "remedy": true }), &[END]),
        ("outliers", Pitfalls, json!({ "pitfall": "outliers", "remedy": true }), &[END]),
        ("by-hand", ByHand, json!({}), &[2]),
        ("landscape", Landscape, json!({}), &[12]),
        ("gaps", Gaps, json!({ "pattern": "high" }), &[0, END]),
        ("underflow", Pitfalls, json!({ "pitfall": "underflow" }), &[1]),
    ];
    let mut changed = differences("workbench", END, &workbench());
    for (name, figure, settings, steps) in cases {
        let opened = open(figure, settings);
        changed.extend(steps.iter().flat_map(|&step| differences(name, step, &opened.shown(step).frame)));
    }
    assert!(changed.is_empty(), "these pictures have changed: {changed:#?}");
}

/// The end of a run on the penguins, against their species. Four of the five columns are drawn.
fn workbench() -> Frame {
    let table =
        table("penguins", &["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g", "year"]);
    let rows = Flat::new(&table.values, 5).unwrap();
    let steps = Em::gaussian(3).starts(1).steps(&rows).unwrap().map(Result::unwrap);
    let mixtures: Vec<_> = steps.filter(|step| step.phase() != Phase::E).map(|step| step.mixture).collect();
    let iterations = mixtures.iter().map(|mixture| Iteration {
        weights: mixture.weights().into(),
        means: mixture.means().into(),
        covariances: mixture.covariances().collect(),
        log_likelihood: mixture.log_likelihood(),
        objective: mixture.objective(),
        iterations: mixture.iterations(),
    });
    let species = ["Adelie", "Chinstrap", "Gentoo"];
    let label = |name: &String| species.iter().position(|other| other == name).unwrap() as u8;
    let run = TableRun {
        drawing: Drawing::Matrix,
        names: table.columns.clone(),
        caption: ["4 of 5 columns".into(), "One pair can show any.".into()],
        has_density: true,
        misfits: vec![13],
        comparison: vec![
            vec![[1.0, 900.0], [2.0, 700.0], [3.0, 650.0]],
            vec![[1.0, 950.0], [2.0, 680.0], [3.0, 690.0]],
        ],
        compared: vec![("best".into(), [3.0, 650.0]), ("this".into(), [2.0, 680.0])],
        label_names: species.map(String::from).into(),
        iterations: iterations.collect(),
        is_run: true,
    };
    let drawn: Vec<&[f64]> = table.values.chunks(5).map(|row| &row[..4]).collect();
    let picture =
        TablePicture::new(run, &drawn, table.text_columns[0].values.iter().map(label).collect()).unwrap();
    let (last, scorer) = (mixtures.len() - 1, &mixtures[mixtures.len() - 2]);
    let line = |label: &str, bars: &[[f64; 2]]| Line {
        label: label.into(),
        bars: bars.iter().map(|&[from, to]| (from, to, to.to_string())).collect(),
    };
    let lines = vec![
        line("island", &[]),
        line("a name that is far too long for the room it has", &[[0.0, 0.2], [0.6, 0.9], [0.0, 0.0]]),
    ];
    let (shares, clusters) = (scorer.predict_proba(&rows).unwrap(), scorer.predict(&rows).unwrap());
    picture.show(last, &shares, &clusters, Profiles(vec![lines], "A note.".into()), None).0
}

/// The references that a frame differs from.
fn differences(name: &str, step: usize, frame: &Frame) -> Vec<String> {
    let step = if step == END { "end".into() } else { step.to_string() };
    let check = |(width, theme)| {
        let scene = frame.scene(width, Look { theme, ratio: 1.0, stretch: 1.0, measure: &measure });
        let picture = svg::paint(&scene, [scene.width, scene.height], [name, "en"], &png_url);
        Some(format!("tests/data/pictures/{name}-{step}-{width}.svgz"))
            .filter(|file| !matches_reference(&picture, file))
    };
    SCREENS.into_iter().filter_map(check).collect()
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
fn matches_reference(picture: &str, file: &str) -> bool {
    let is_same = unzipped(file).is_ok_and(|reference| reference == picture.as_bytes());
    let is_update = std::env::var("MIXSCOPE_PICTURES").is_ok_and(|mode| mode == "update");
    if is_update && !is_same {
        let mut file = GzEncoder::new(std::fs::File::create(path(file)).unwrap(), Compression::best());
        file.write_all(picture.as_bytes()).unwrap();
    }
    is_update || is_same
}
