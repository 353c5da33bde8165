//! The climbing curve.

use crate::figure::frame::Panel;
use crate::figure::history::History;
use crate::figure::scene::{Point, Ticks};
use crate::figure::theme::Ink;
use crate::figure::view::View;
use crate::figure::view::plot::{Axis, Height, Plot, Stroke, Symbol};
use crate::figure::{number, text};

/// A first gain this many times all the later ones would flatten them, so its start is left off the chart.
const STEEPEST: f64 = 6.0;

pub fn panel(history: &History, step: usize) -> Panel {
    let values: Vec<f64> = history.mixtures.iter().map(|mixture| mixture.objective()).collect();
    let (now, last) = (history.clamp(step) / 2, values.len() - 1);
    let later_gain = values[last] - values[1.min(last)];
    let is_cut = last > 2 && later_gain > 0.5 && values[1] - values[0] > STEEPEST * later_gain;
    let y = Axis::around(&values[usize::from(is_cut)..], if is_cut { 0.14 } else { 0.08 }, "");

    let mut curve: Vec<Point> =
        values.iter().enumerate().map(|(iteration, &value)| [iteration as f64, value]).collect();
    if is_cut {
        curve[0] = [(y.range[0] - values[0]) / (values[1] - values[0]), y.range[0]];
    }
    let mut plot = Plot::new(
        Axis::new(0.0, last.max(1) as f64, text::ITERATION).ticks(Ticks::Whole),
        y,
        Height { share: 0.3, least: 150.0, most: 190.0 },
    );
    plot.line(Stroke::Series, Ink::Faint, curve.clone());
    plot.line(Stroke::Series, Ink::Text, curve[..=now].to_vec());
    let off_chart = if is_cut && now == 0 { text::OFF_THE_CHART } else { "" };
    plot.marker(Symbol::Dot, Ink::Text, curve[now], off_chart, None);

    let mixture = history.at(step);
    let words =
        if mixture.objective() == mixture.log_likelihood() { text::LIKELIHOOD } else { text::OBJECTIVE };
    Panel::new("likelihood", words, View::Plot(plot)).value(number::likelihood(values[now]))
}
