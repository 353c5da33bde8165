//! `density`: what a mixture is, in one dimension.

use crate::prelude::*;

const RANGE: [f64; 2] = [-4.0, 10.0];
const TOP: f64 = 0.34;
const PLACES: usize = 400;
/// In pixels.
const LANE: f64 = 25.0;
/// What a drag can reach.
const DEVIATIONS: [f64; 2] = [0.2, 4.0];
const WEIGHTS: [f64; 2] = [0.02, 0.9];

settings! {
    Settings {
        means: Vec<f64> = settings::number([-100.0, 100.0]).list_of(10).or("-1.2,0.4,2,4").refits(),
        deviations: Vec<f64> = settings::number([0.05, 100.0]).list_of(10).or("1.1,0.7,1.5,2").refits(),
        weights: Vec<f64> = settings::number([0.001, 1000.0]).list_of(10).or("0.2,0.3,0.3,0.2").refits(),
        probe: f64 = settings::number(RANGE).or("1"),
        samples: usize = whole(0, 5000).or("0"),
        draw: u32 = SEED,
    }
}

facts!(DensityFacts { samples: Vec<f64> });

pub struct Density;

/// The means, the standard deviations and the weights, which are scaled to sum to 1.
fn parameters(Settings { means, deviations, weights, .. }: &Settings) -> [Vec<f64>; 3] {
    let total: f64 = weights.iter().sum();
    [means.clone(), deviations.clone(), weights.iter().map(|weight| weight / total).collect()]
}

/// The height of a weighted component's peak, for a weight of 1.
fn peak(deviation: f64) -> f64 {
    Blob { weight: 1.0, mean: [0.0; 2], covariance: [deviation * deviation, 0.0, 0.0] }.peak()
}

/// A badge's height against its weight. It sits on its peak until that nears the top of the plot, and then climbs
/// just fast enough to reach the top at a weight of 1. So each height stands for one weight, which a drag can keep.
fn badge_course(deviation: f64) -> [Point; 3] {
    let bend = (0.75 * TOP / peak(deviation)).min(0.999);
    [[0.0; 2], [bend, bend * peak(deviation)], [1.0, peak(deviation).min(TOP)]]
}

/// The other coordinate of the place on a course that has this value along `axis`.
fn along(course: [Point; 3], axis: usize, value: f64) -> f64 {
    let [from, to] = if value < course[1][axis] { [course[0], course[1]] } else { [course[1], course[2]] };
    from[1 - axis] + (to[1 - axis] - from[1 - axis]) * (value - from[axis]) / (to[axis] - from[axis])
}

fn axis() -> Axis {
    Axis::new(RANGE[0], RANGE[1], "")
}

/// K values at each of `xs`, as bands one on top of another.
fn stacked(xs: &[f64], values: &[f64], top: f64) -> Plot {
    let k = values.len() / xs.len();
    let mut plot =
        Plot::new(axis(), Axis::new(0.0, top, ""), Height { share: 0.36, least: 130.0, most: 170.0 });
    let mut lower: Vec<Point> = xs.iter().map(|&x| [x, 0.0]).collect();
    for component in 0..k {
        let upper: Vec<Point> =
            lower.iter().zip(values.chunks(k)).map(|(&[x, y], values)| [x, y + values[component]]).collect();
        lower.reverse();
        plot.line(Stroke::Area, Ink::Component(component), [&upper[..], &lower].concat());
        lower = upper;
    }
    plot
}

/// A bar for each component, one standard deviation to each side of its mean. Each has a lane to itself,
/// because on the curves a finger could not tell its handle from the others.
fn widths(means: &[f64], deviations: &[f64]) -> Plot {
    let lanes = means.len() as f64;
    // Ticks that are never shown keep this plot's axis under the one above.
    let y = Axis::new(0.5, lanes + 0.5, "").ticks(Ticks::Blank);
    let height = LANE * lanes + 28.0;
    let mut plot =
        Plot::new(axis().ticks(Ticks::None), y, Height { share: 0.0, least: height, most: height });
    for (k, (mean, deviation)) in means.iter().zip(deviations).enumerate() {
        let [left, right] = [mean - deviation, mean + deviation].map(|x| [x, lanes - k as f64]);
        plot.line(Stroke::Thick, Ink::Component(k), vec![left, right]);
        plot.mark(Symbol::Dot, Ink::Component(k), [*mean, left[1]]);
        let grip = Grip::new(Use::Handle, Settings::deviations, k, say!(density::width, number = k + 1));
        plot.mark(Symbol::Knob, Ink::Component(k), right).grip = grip;
    }
    plot
}

impl Figure for Density {
    type Settings = Settings;
    type Facts = DensityFacts;

    fn open(_: &Input, _: &Settings) -> Result<Self> {
        Ok(Self)
    }

    fn show(&self, _step: usize, settings: &Settings) -> Result<(Shown, DensityFacts)> {
        let [means, deviations, weights] = parameters(settings);
        let (k, probe) = (means.len(), settings.probe);
        let variances: Vec<_> = deviations.iter().map(|deviation| vec![deviation * deviation]).collect();
        let is_whole = k > 0 && deviations.len() == k && weights.len() == k;
        let mixture = is_whole.then(|| {
            Mixture::of_gaussians(weights.clone(), means.iter().map(|&mean| vec![mean]).collect(), &variances)
        });
        let mixture = mixture
            .flatten()
            .ok_or_else(|| Error::option(Settings::means.name, mixscope::text!(density::same_lengths)))?;
        let mut shown = Shown::of(&mixture);
        let at_probe = shown.explain(&mixture, &[probe], number::fixed(probe, 2))?;

        let xs: Vec<f64> =
            (0..=PLACES).map(|place| RANGE[0] + axis().span() * place as f64 / PLACES as f64).collect();
        let rows = Flat::new(&xs, 1)?;
        let (shares, log_totals) = (mixture.predict_proba(&rows)?, mixture.score_samples(&rows)?);
        let parts: Vec<f64> =
            shares.iter().enumerate().map(|(at, share)| share * log_totals[at / k].exp()).collect();

        let sample = mixture.sample_row_by_row(settings.samples, settings.draw.into())?;
        let mut curves = plane::histogram(
            &sample.values,
            &certain(&sample.labels, k),
            k,
            axis(),
            Height { share: 0.36, least: 250.0, most: 280.0 },
        );
        // The top stays put while anything is dragged, so that a handle stays under the pointer.
        curves.axes[1] = Axis::new(0.0, TOP, "");
        for layer in &mut curves.layers {
            if let Layer::Bars(_, bars) = layer {
                bars.as_flattened_mut().iter_mut().for_each(|corner| corner[1] = corner[1].min(TOP));
            }
        }
        curves.layers.push(Layer::Gaussians(Gaussians(Style::Curves, Blob::of(&mixture, [0, 0]))));
        let (mut stack, mut bands) = (stacked(&xs, &parts, TOP), stacked(&xs, &shares, 1.0));
        for plot in [&mut curves, &mut stack, &mut bands] {
            plot.rule(Stroke::Dashed, Ink::Text, probe);
            plot.grip = Grip::new(Use::Pick, Settings::probe, 0, say!(density::probe));
        }
        for component in 0..k {
            let (ink, height) = (
                Ink::Component(component),
                along(badge_course(deviations[component]), 0, weights[component]),
            );
            curves.mark(Symbol::Badge, ink, [means[component], height]).grip = Grip::new(
                Use::Handle,
                Settings::means,
                component,
                say!(density::peak, number = component + 1),
            );
        }
        let label = say!(density::probe_at, x = number::fixed(probe, 2));
        curves.mark(Symbol::Knob, Ink::Text, [probe, 0.9 * TOP]).labelled(label.clone()).grip =
            Grip::new(Use::Handle, Settings::probe, 0, say!(density::probe));

        shown
            .frame
            .whole(Panel::new("curves", say!(density::curves), curves).note(say!(density::curves_note)));
        shown.frame.whole(Panel::new("curves", String::new(), widths(&means, &deviations)));
        let stack = Panel::new("stack", say!(density::stack), stack).note(say!(density::stack_note));
        let bands = Panel::new("shares", say!(run::responsibilities), bands).note(say!(density::shares_note));
        shown.frame.even_row(290.0, vec![stack, bands]);
        let shares = Argument::from_iter(at_probe.into_iter().map(number::percent));
        shown.summary = say!(density::summary, k, probe = label, shares);
        Ok((shown, DensityFacts { samples: sample.values }))
    }

    fn act(&self, gesture: &Gesture, settings: &Settings) -> Vec<Change> {
        let ([mut means, mut deviations, mut weights], k) = (parameters(settings), gesture.index);
        let x = gesture.along(0).clamp(RANGE[0], RANGE[1]);
        match k < means.len() {
            true if gesture.is_on(Settings::deviations) => {
                deviations[k] = number::rounded((x - means[k]).clamp(DEVIATIONS[0], DEVIATIONS[1]), 0.01);
                vec![Settings::deviations.to(deviations)]
            }
            true if gesture.is_on(Settings::means) => {
                means[k] = x;
                // The others share what is left in their old proportions.
                let wanted =
                    along(badge_course(deviations[k]), 1, gesture.at[1]).clamp(WEIGHTS[0], WEIGHTS[1]);
                let others = (1.0 - wanted) / (1.0 - weights[k]).max(1e-9);
                for (component, weight) in weights.iter_mut().enumerate() {
                    *weight = number::rounded(if component == k { wanted } else { *weight * others }, 0.001)
                        .max(0.001);
                }
                vec![Settings::means.to(means), Settings::weights.to(weights)]
            }
            _ => vec![Settings::probe.to(vec![x])],
        }
    }
}
