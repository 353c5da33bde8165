//! The climbing curve, and the weights that go above it.

use crate::prelude::*;

/// A first gain this many times all the later ones would flatten them, so its start is left off the chart.
const STEEPEST: f64 = 6.0;

/// The last gains of a run that began near its end are no climb, and their ticks would need many places.
const LEAST_SPAN: f64 = 0.2;

pub fn panel(&Course { ref all, now }: &Course) -> Panel {
    let values: Vec<f64> = all.iter().map(|mixture| mixture.objective).collect();
    let last = values.len() - 1;
    let later_gain = values[last] - values[1.min(last)];
    let is_cut = last > 2 && later_gain > 0.5 && values[1] - values[0] > STEEPEST * later_gain;
    let mut y = Axis::around(&values[usize::from(is_cut)..], if is_cut { 0.14 } else { 0.08 }, "");
    let least = LEAST_SPAN.max(1e-6 * values[last].abs());
    if y.span() < least {
        y.range = [y.range[0].min(y.range[1] - 0.8 * least), y.range[1] + 0.2 * least];
    }

    let mut curve: Vec<Point> =
        values.iter().enumerate().map(|(iteration, &value)| [iteration as f64, value]).collect();
    if is_cut {
        curve[0] = [(y.range[0] - values[0]) / (values[1] - values[0]), y.range[0]];
    }
    let mut plot = Plot::new(
        Axis::new(0.0, last.max(1) as f64, &say!(run::iteration)).ticks(Ticks::Whole),
        y,
        Height { share: 0.3, least: 150.0, most: 190.0 },
    );
    plot.line(Stroke::Series, Ink::Faint, curve.clone());
    plot.line(Stroke::Series, Ink::Text, curve[..=now].to_vec());
    let off_chart = if is_cut && now == 0 { say!(run::off_the_chart) } else { String::new() };
    plot.mark(Symbol::Dot, Ink::Text, curve[now]).text = off_chart;

    let panel = match all[now].objective == all[now].log_likelihood {
        true => Panel::new("likelihood", say!(run::likelihood), plot),
        false => Panel::new("likelihood", say!(run::objective), plot).note(say!(run::objective_note)),
    };
    panel.value(number::likelihood(values[now]))
}

pub fn weights(weights: &[f64]) -> Panel {
    Panel::new("weights", say!(run::weights), Bars::new(weights))
}
