//! Points with their Gaussians: a plane for two columns, and a histogram for one.

use crate::prelude::*;
use crate::view::bytes;
use crate::view::points::Points;

/// More points than this add nothing to a picture, so an even sample of them is drawn.
const MOST_POINTS: usize = 100_000;

pub const LARGE: Height = Height { share: 0.82, least: 290.0, most: 470.0 };
pub const SMALL: Height = Height { share: 0.75, least: 90.0, most: 260.0 };

/// The rows alone, coloured by the responsibilities that `scorer` gives them.
pub fn data(table: &PointTable, scorer: Option<&Mixture>, k: usize, height: Height) -> Result<Plot> {
    let stride = if table.is_line() { 1 } else { table.row_count().div_ceil(MOST_POINTS).max(1) };
    let drawn: Vec<&[f64]> = table.rows().step_by(stride).collect();
    let shares = scorer.map_or(Ok(vec![]), |mixture| mixture.predict_proba(&drawn))?;
    Ok(shared(table, &drawn, &shares, k, height))
}

/// Some rows of the table, coloured by K `shares` each, if there are any.
pub fn shared(table: &PointTable, rows: &[&[f64]], shares: &[f64], k: usize, height: Height) -> Plot {
    if table.is_line() {
        let values: Vec<f64> = rows.iter().map(|row| row[table.shown[0]]).collect();
        return histogram(&values, shares, k, table.axes[0].clone(), height);
    }
    let [x, y] = table.axes.clone();
    let mut plot = Plot { one_scale: table.one_scale, ..Plot::new(x, y, height) };
    add_dots(&mut plot, rows.iter().map(|row| table.place(row)), shares);
    plot
}

/// Adds points, coloured by K `shares` each, if there are any.
pub fn add_dots(plot: &mut Plot, points: impl Iterator<Item = Point>, shares: &[f64]) {
    let fraction = |axis: &Axis, value: f64| ((value - axis.range[0]) / axis.span()) as f32;
    let places = points.map(|[x, y]| [fraction(&plot.axes[0], x), fraction(&plot.axes[1], y)]).collect();
    plot.layers.push(Layer::Points(Points { places, shares: bytes(shares) }));
}

/// Bars whose areas sum to 1, each divided among the components in proportion to `shares`, if there are any.
pub fn histogram(values: &[f64], shares: &[f64], k: usize, axis: Axis, size: Height) -> Plot {
    let bins = ((3.0 * (values.len() as f64).sqrt()) as usize).clamp(20, 70);
    let (left, width) = (axis.range[0], axis.span() / bins as f64);
    // The last of each bin's k + 1 parts is for rows that have no responsibilities yet.
    let mut parts = vec![0.0; bins * (k + 1)];
    let height = 1.0 / (width * values.len() as f64);
    for (row, value) in values.iter().enumerate().filter(|(_, value)| (left..axis.range[1]).contains(value)) {
        let bin = &mut parts[(((value - left) / width) as usize).min(bins - 1) * (k + 1)..];
        match shares.get(row * k..(row + 1) * k).filter(|shares| !shares.is_empty()) {
            Some(shares) => bin.iter_mut().zip(shares).for_each(|(part, share)| *part += share * height),
            None => bin[k] += height,
        }
    }
    let mut tops = vec![0.0; bins];
    let layer = |part: usize| {
        let bar = |(bin, top): (usize, &mut f64)| {
            let (x, bottom) = (left + width * bin as f64, *top);
            *top += parts[bin * (k + 1) + part];
            [[x, bottom], [x + width, *top]]
        };
        Layer::Bars(
            if part < k { Ink::Component(part) } else { Ink::Neutral },
            tops.iter_mut().enumerate().map(bar).collect(),
        )
    };
    let layers = (0..=k).map(layer).collect();
    let tallest = tops.into_iter().fold(0.5 / axis.span(), f64::max);
    Plot { layers, ..Plot::new(axis, Axis::new(0.0, 1.25 * tallest, "").ticks(Ticks::None), size) }
}

/// Adds ellipses, or curves if there is one column.
pub fn add_shapes(plot: &mut Plot, table: &PointTable, blobs: &[Blob]) {
    let style = if table.is_line() { Style::Curves } else { Style::Ellipses };
    plot.layers.push(Layer::Gaussians(Gaussians(style, blobs.into())));
}

/// Puts the contours of the whole density under everything else.
pub fn add_contours(plot: &mut Plot, table: &PointTable, blobs: &[Blob]) {
    if !table.is_line() {
        plot.layers.insert(0, Layer::Gaussians(Gaussians(Style::Contours, blobs.into())));
    }
}

/// Adds the path that each mean has taken, and more faintly the path that it will take.
pub fn add_trails(plot: &mut Plot, table: &PointTable, &Course { ref all, now }: &Course) {
    for k in (0..all[0].means.len()).filter(|_| !table.is_line()) {
        let path: Vec<Point> = all.iter().map(|mixture| table.place(&mixture.means[k])).collect();
        plot.line(Stroke::Dashed, Ink::Component(k), path.clone());
        plot.line(Stroke::Thick, Ink::Component(k), path[..=now].to_vec());
    }
}

pub fn add_badges(plot: &mut Plot, table: &PointTable, means: &[Vec<f64>]) {
    for (k, mean) in means.iter().enumerate() {
        plot.mark(Symbol::Badge, Ink::Component(k), table.place(mean));
    }
}

/// A finished fit, with no trails.
pub fn fitted(table: &PointTable, mixture: &Mixture, height: Height) -> Result<Plot> {
    let mut plot = data(table, Some(mixture), mixture.k(), height)?;
    add_shapes(&mut plot, table, &table.blobs(mixture));
    Ok(plot)
}

/// The points alone, small.
pub fn thumbnail(table: &PointTable) -> Result<Frame> {
    let (mut frame, height) = (Frame::default(), Height { share: 0.75, least: 0.0, most: f64::MAX });
    frame.whole(Panel::new("", String::new(), Plot { bare: true, ..data(table, None, 0, height)? }));
    Ok(frame)
}
