//! Every word that a figure draws or speaks. The controls' words are in `www/element/text.ts`.

use super::number::{self, count, fixed, percent};
use crate::{Error, Mixture, Phase, Warning};

/// A panel's title and its note.
type Words = [&'static str; 2];

// Any run.

pub const ITERATION: &str = "iteration";
pub const OFF_THE_CHART: &str = "starts far below";
pub const LIKELIHOOD: Words = ["Log-likelihood", ""];
pub const OBJECTIVE: Words = ["Objective", "Log-likelihood plus a smoothing term."];
pub const WEIGHTS: Words = ["Weights", ""];
pub const RESPONSIBILITIES: Words = ["Responsibilities", ""];

pub fn failure(error: &Error) -> String {
    match error {
        Error::Collapsed { component } => {
            format!(
                "Component {} has collapsed: its next variance is 0 and the likelihood is infinite, so the run ends here.",
                component + 1
            )
        }
        _ => error.to_string(),
    }
}

/// One sentence for the empty components, and one for the collapsed.
pub fn warnings(warnings: &[Warning]) -> String {
    let sentence = |code: &str, state: &str| {
        let of_kind = warnings.iter().filter(|warning| warning.code() == code);
        let numbers: Vec<String> =
            of_kind.filter_map(|warning| warning.component()).map(|k| count(k + 1)).collect();
        match &numbers[..] {
            [] => String::new(),
            [one] => format!("Component {one} is {state}. "),
            [others @ .., last] => format!("Components {} and {last} are {state}. ", others.join(", ")),
        }
    };
    sentence("empty", "left with no rows") + &sentence("collapsed", "as narrow as the variance floor allows")
}

pub fn when(step: usize) -> String {
    match Phase::of(step) {
        Phase::Start => "At the start".into(),
        Phase::E => format!("After E step {}", step.div_ceil(2)),
        Phase::M => format!("After M step {}", step / 2),
    }
}

fn progress(mixture: &Mixture, step: usize) -> String {
    format!("{}, the log-likelihood is {}.", when(step), number::likelihood(mixture.log_likelihood()))
}

pub fn right(accuracy: f64) -> String {
    percent(accuracy) + " right"
}

pub fn share_of(part: usize, whole: usize) -> String {
    format!("{} of {}", count(part), count(whole))
}

// Points.

pub const PICK_POINT: &str = "Pick a point";
pub const PAINT: &str = "Paint points";
pub const ERASE: &str = "Erase points";
pub const TOO_FEW_POINTS: &str = "There are too few points to fit. Paint some more, or lower K.";

pub fn starting_mean(k: usize) -> String {
    format!("Starting mean {}", k + 1)
}

pub fn means_needed(k: usize, columns: usize) -> String {
    format!("must have {columns} numbers for each of the {k} components")
}

/// The first parts of a row of `length` numbers.
pub fn tuple(parts: &[String], length: usize) -> String {
    match length {
        1 => parts.concat(),
        _ => format!("({}{})", parts.join(", "), if length > parts.len() { ", …" } else { "" }),
    }
}

pub fn gaussian_summary(rows: usize, mixture: &Mixture, step: usize) -> String {
    let mut summary =
        format!("{} points and {} Gaussians. {}", count(rows), mixture.k(), progress(mixture, step));
    for (k, mean) in mixture.means().iter().enumerate() {
        summary += &format!(
            " Number {} has weight {} and mean {}.",
            k + 1,
            fixed(mixture.weights()[k], 2),
            point(mean)
        );
    }
    summary
}

/// One side of the comparison with k-means. `score` may be empty.
pub fn side_summary(name: &str, mixture: &Mixture, score: &str) -> String {
    let centres: Vec<String> = mixture.means().iter().map(|mean| point(mean)).collect();
    let score = if score.is_empty() { String::new() } else { format!(", and is {score}") };
    format!(" {name} has its centres at {}{score}.", centres.join(", "))
}

/// A row or a mean, written out.
pub fn point(row: &[f64]) -> String {
    let parts: Vec<String> = row.iter().take(4).map(|&value| number::short(value)).collect();
    tuple(&parts, row.len())
}

// Digits.

pub const NO_DIGITS: &str = "The digits did not load whole. Try again.";
pub const MASTERS: Words = ["Masters", "Each pixel’s chance of ink, and each weight."];
pub const BOOK_MASTERS: Words =
    ["Masters", "The textbook’s start is too faint to see, so it is stretched to its own range."];
pub const FILMSTRIP: Words = ["Iteration by iteration", ""];
pub const MEMBERS: Words = ["Masters and members", "The first six images that each master claims."];
pub const LABELS: Words = ["True digits", "EM never sees these labels."];
pub const MISFITS: Words = ["Misfits", "Images in a cluster that is mostly another digit."];
pub const MIXTURE_SAMPLES: Words =
    ["Samples", "Pick a master by its weight, then flip a coin for each pixel."];
pub const TRY: Words = ["Try a digit", "Draw one, or tap an image above."];
pub const TRY_CAPTIONS: [&str; 4] = ["draw here", "as 784 bits", "half hidden", "filled in"];
pub const DRAW: &str = "Draw a digit";

pub fn image(row: usize) -> String {
    format!("image {}", count(row + 1))
}

pub fn images(number: usize) -> String {
    format!("{} image{}", count(number), if number == 1 { "" } else { "s" })
}

pub fn master(k: usize) -> String {
    format!("master {}", k + 1)
}

pub fn go_to_iteration(iteration: usize) -> String {
    format!("Go to iteration {iteration}")
}

pub fn mistaken(digit: usize, taken_for: usize) -> String {
    format!("{digit} as {taken_for}")
}

/// `names` has the most common digit in each cluster that has any.
pub fn digits_summary(rows: usize, mixture: &Mixture, step: usize, names: &[Option<usize>]) -> String {
    let mut summary =
        format!("{} master images for {} digits. {}", mixture.k(), count(rows), progress(mixture, step));
    for (k, name) in names.iter().enumerate() {
        if let Some(name) = name {
            summary += &format!(" Master {} claims mostly {name}s.", k + 1);
        }
    }
    summary
}

// density

pub const CURVES: Words = [
    "Weighted components and their sum",
    "Drag a number to move and weight its curve. The bars below span ± σ: drag a ring to widen one.",
];
pub const STACK: Words = ["Stacked", "The top edge is the mixture’s density."];
pub const SHARES: Words = ["Responsibilities", "The same stack, stretched to a height of 1."];
pub const PROBE: &str = "The probe";
pub const SAME_LENGTHS: &str = "must list as many numbers as \"deviations\" and \"weights\"";

pub fn peak_of(k: usize) -> String {
    format!("Mean and weight of component {}", k + 1)
}

pub fn width_of(k: usize) -> String {
    format!("Width of component {}", k + 1)
}

pub fn probe_at(x: f64) -> String {
    format!("x = {}", fixed(x, 2))
}

pub fn density_summary(probe: f64, shares: &[f64]) -> String {
    let shares: Vec<String> = shares.iter().map(|&share| percent(share)).collect();
    format!(
        "{} bell curves and their sum. At {}, their responsibilities are {}.",
        shares.len(),
        probe_at(probe),
        shares.join(", ")
    )
}

// covariance

pub const SHAPES: [&str; 4] = ["Full", "Tied", "Diagonal", "Isotropic"];
pub const STRETCH: &str = "Stretch and rotate the long group";

pub fn shape_costs(
    [parameters, wide_parameters]: [usize; 2],
    [time, wide_time]: [f64; 2],
    columns: usize,
) -> String {
    let costs =
        |parameters, time| format!("{}\u{a0}parameters, {}\u{a0}µs", count(parameters), fixed(time, 0));
    format!(
        "{}. In\u{a0}{columns}\u{a0}columns: {}.",
        costs(parameters, time),
        costs(wide_parameters, wide_time)
    )
}

// generator

pub const PILE: Words = ["The pile", ""];
pub const AVERAGE: Words = ["Their average", "Point at a pixel."];
pub const PIXEL: Words = ["That pixel’s likelihood", "It peaks at the share of images with ink there."];
pub const SAMPLE_MEAN: Words = ["The samples’ average", ""];
pub const SAMPLES: Words =
    ["Samples", "One coin flip for each pixel, with the average as its chance of ink."];
pub const CHANCE_OF_INK: &str = "chance of ink, μ";
pub const PICK_PIXEL: &str = "Pick a pixel";

pub fn fraction(part: f64, whole: f64) -> String {
    format!("{} / {} = {}", fixed(part, 0), fixed(whole, 0), fixed(part / whole, 2))
}

pub fn generator_summary(rows: usize, digit: usize, chance: f64) -> String {
    format!(
        "The average of {} of a {digit}, and samples from it. The chosen pixel has ink in {} of them.",
        images(rows),
        percent(chance)
    )
}

// kmeans

pub const K_MEANS: Words = ["k-means", "Each point goes wholly to the nearest mean."];
pub const FREE_EM: Words = ["EM", "Points are shared; weights and shapes are learned."];
pub const SHARED_EM: Words = ["EM", "Points are shared; the circles are fixed and equal."];

// select

pub const SCORES: [Words; 3] = [["BIC", ""], ["AIC", ""], ["Held out", ""]];
pub const K_AXIS: &str = "K";
pub const PICK_K: &str = "Pick a number of components";

pub fn lowest_at(k: usize) -> String {
    format!("lowest at {k}")
}

pub fn open_restart(index: usize) -> String {
    format!("Open restart {}", letter(index))
}

pub fn opened(k: usize, restart: usize) -> String {
    format!("K = {k}, restart {}", letter(restart))
}

pub fn letter(index: usize) -> &'static str {
    &"ABCDEF"[index..=index]
}

pub fn select_summary([bic, aic, held_out]: [usize; 3], opened: &str) -> String {
    format!(
        "BIC is lowest at K = {bic}, AIC at {aic}, and the held-out score at {held_out}. The open model has {opened}."
    )
}

// bound

pub const BOUND: Words = ["Likelihood and bound", "The blue bound never rises above the log-likelihood."];
pub const BOUND_DATA: Words = ["The data", "Only the first component’s mean is free."];
pub const FIRST_MEAN: &str = "μ₁";
pub const START: &str = "start";

pub fn gap(gap: Option<f64>) -> String {
    gap.map_or(String::new(), |gap| format!("gap {}", fixed(gap, 2)))
}

pub fn bound_summary(mean: f64, log_likelihood: &str, gap: Option<f64>) -> String {
    let bound = gap.map_or(String::new(), |gap| format!(" The bound is {} below it.", fixed(gap, 2)));
    format!("With the first mean at {}, the log-likelihood is {log_likelihood}.{bound}", number::short(mean))
}

// pitfalls

pub const PROBABILITIES: Words = ["How probable each image is", ""];
pub const FIRST_IMAGES: Words = ["The first images", "Under each is its largest responsibility."];
pub const POWER_OF_TEN: &str = "p(x), as a power of ten";
pub const SMALLEST_NUMBER: &str = "rounds to 0";
pub const ZERO_OVER_ZERO: &str = "0 / 0";

pub fn rows_lost(lost: usize, rows: usize) -> String {
    share_of(lost, rows) + " lost"
}

pub fn underflowed(lost: usize, rows: usize) -> String {
    format!(
        "For {} images every product rounded to 0, so their responsibilities are 0\u{a0}/\u{a0}0 and the run cannot go on.",
        share_of(lost, rows)
    )
}
