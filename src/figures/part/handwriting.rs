//! From pen strokes to an image that looks like MNIST's.

/// The side of an MNIST image, and of the box that its digit is scaled to fit, in pixels.
pub const SIDE: usize = 28;
const BOX: f64 = 20.0;
/// Half the width of a typical MNIST stroke.
const PEN: f64 = 1.35;

/// Pen positions. One with a negative coordinate lifts the pen.
pub type Strokes = [[f64; 2]];

/// How much of each pixel of a square the strokes cover, with a round pen.
pub fn trace(strokes: &Strokes, side: usize, radius: f64, place: &dyn Fn([f64; 2]) -> [f64; 2]) -> Vec<f64> {
    let mut cover = vec![0.0; side * side];
    for (at, &point) in strokes.iter().enumerate().filter(|(_, point)| point[0] >= 0.0) {
        let before = at.checked_sub(1).map(|before| strokes[before]).filter(|before| before[0] >= 0.0);
        let (a, b) = (place(before.unwrap_or(point)), place(point));
        let near = |axis: usize| {
            (a[axis].min(b[axis]) - radius - 1.0) as usize
                ..side.min((a[axis].max(b[axis]) + radius + 2.0) as usize)
        };
        let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
        for row in near(1) {
            for column in near(0) {
                let (x, y) = (column as f64 + 0.5 - a[0], row as f64 + 0.5 - a[1]);
                let along = ((x * dx + y * dy) / (dx * dx + dy * dy + 1e-9)).clamp(0.0, 1.0);
                let distance = ((x - along * dx).powi(2) + (y - along * dy).powi(2)).sqrt();
                let pixel: &mut f64 = &mut cover[row * side + column];
                *pixel = pixel.max((radius + 0.5 - distance).min(1.0));
            }
        }
    }
    cover
}

/// The strokes as 784 bits. Like MNIST's digits, they are scaled to fit a box of 20 pixels without changing
/// shape, and then moved so that their centre of mass is the middle pixel.
pub fn as_mnist(strokes: &Strokes) -> Vec<f64> {
    let (mut low, mut high) = ([f64::MAX; 2], [f64::MIN; 2]);
    for point in strokes.iter().filter(|point| point[0] >= 0.0) {
        (low, high) =
            ([0, 1].map(|axis| low[axis].min(point[axis])), [0, 1].map(|axis| high[axis].max(point[axis])));
    }
    let zoom = (BOX - 2.0 * PEN) / (high[0] - low[0]).max(high[1] - low[1]).max(1.0);
    let draw = |corner: [f64; 2]| {
        trace(strokes, SIDE, PEN, &|point| [0, 1].map(|axis| corner[axis] + zoom * (point[axis] - low[axis])))
    };

    let corner = (SIDE as f64 - BOX) / 2.0 + PEN;
    let (mut mass, mut moment) = (1e-9, [0.0; 2]);
    for (pixel, ink) in draw([corner; 2]).into_iter().enumerate() {
        mass += ink;
        moment = [moment[0] + ink * (pixel % SIDE) as f64, moment[1] + ink * (pixel / SIDE) as f64];
    }
    let centred = moment.map(|moment| corner + ((SIDE / 2) as f64 - moment / mass).round());
    draw(centred).iter().map(|&ink| f64::from(ink > 0.5)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_of_any_size_and_place_ends_up_twenty_pixels_tall_and_centred() {
        for (left, top, size) in [(0.0, 0.0, 100.0), (70.0, 60.0, 20.0)] {
            let seven = [[0.0, 0.0], [0.6, 0.0], [0.2, 1.0]].map(|[x, y]| [left + size * x, top + size * y]);
            let image = as_mnist(&seven);
            let inked: Vec<usize> = (0..SIDE * SIDE).filter(|&pixel| image[pixel] == 1.0).collect();
            assert_eq!(inked[inked.len() - 1] / SIDE - inked[0] / SIDE + 1, 20);
            for coordinate in [|pixel: usize| pixel % SIDE, |pixel| pixel / SIDE] {
                let centre =
                    inked.iter().map(|&pixel| coordinate(pixel)).sum::<usize>() as f64 / inked.len() as f64;
                assert!((centre - 14.0).abs() < 0.7, "{centre}");
            }
        }
    }
}
