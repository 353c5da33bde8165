//! Lines of equal height.

use contour::ContourBuilder;

use crate::scene::Point;

/// The closed lines at these levels, of heights in a grid with so many columns. They close along the grid's edge.
/// `place` says where a column and a row of the grid lie.
pub fn rings(
    heights: &[f64],
    columns: usize,
    levels: &[f64],
    place: &dyn Fn(Point) -> Point,
) -> Vec<Vec<Point>> {
    let lines = ContourBuilder::new(columns, heights.len() / columns, true).lines(heights, levels);
    let mut rings = vec![];
    for line in lines.iter().flatten() {
        // It puts each value in the middle of a cell.
        rings.extend(
            line.geometry()
                .iter()
                .map(|ring| ring.coords().map(|at| place([at.x - 0.5, at.y - 0.5])).collect()),
        );
    }
    rings
}
