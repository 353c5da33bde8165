//! Fits a picture to a box, such as a slide. Its type keeps the size that is asked for, and its plots give way.

/// A single plot needs this width.
const LEAST_WIDTH: f64 = 160.0;
/// A plot may have from 0.4 to 1.6 of its usual height, in these fiftieths.
const STRETCHES: std::ops::RangeInclusive<u8> = 20..=80;

/// How a picture is laid out.
#[derive(Clone, Copy)]
pub struct Fit {
    pub width: f64,
    /// The box's pixels for each unit of that width.
    pub zoom: f64,
    pub stretch: f64,
}

/// The tallest layout that fits at this `zoom`, or else at the largest zoom that has one.
/// `height` gives the picture's height at a width and a stretch.
pub fn fill([box_width, box_height]: [f64; 2], zoom: f64, height: &dyn Fn(f64, f64) -> f64) -> Fit {
    let mut width = (box_width / zoom).max(LEAST_WIDTH);
    loop {
        let zoom = box_width / width;
        let layout = |fiftieths: u8| Fit { width, zoom, stretch: f64::from(fiftieths) / 50.0 };
        let fits = |fit: &Fit| zoom * height(width, fit.stretch) <= box_height;
        // Any height fits in the end, since the zoom falls to 0.
        if fits(&layout(*STRETCHES.start())) || zoom < 0.01 {
            let (mut low, mut high) = STRETCHES.into_inner();
            while low < high {
                let middle = (low + high).div_ceil(2);
                (low, high) = if fits(&layout(middle)) { (middle, high) } else { (low, middle - 1) };
            }
            return layout(low);
        }
        width *= 1.06;
    }
}
