//! Made-up points. Each set makes one point about mixtures, and is the same every time.

use std::f64::consts::PI;

use mixscope::math::random::Random;
use mixscope::math::sin_cos;

/// A Gaussian group: its number of rows, its centre, its deviations along and across its long axis, and
/// that axis's angle in degrees.
pub type Group = (usize, [f64; 2], [f64; 2], f64);

/// Rows of two columns, and the group that made each.
#[derive(Default)]
pub struct Generated {
    pub values: Vec<f64>,
    pub labels: Vec<usize>,
}

pub fn named(name: &str) -> Option<Generated> {
    let groups: &[Group] = match name {
        "overlapping" => &[
            (150, [-1.6, -0.6], [1.2, 0.7], 30.0),
            (150, [1.5, -0.5], [1.1, 0.8], -35.0),
            (120, [0.1, 1.5], [1.2, 0.6], 0.0),
        ],
        "elongated" => &[
            (130, [-0.5, 1.7], [2.2, 0.3], 20.0),
            (130, [0.0, 0.0], [2.2, 0.3], 20.0),
            (130, [0.5, -1.7], [2.2, 0.3], 20.0),
        ],
        "unequal" => &[
            (340, [0.0, -0.4], [1.35, 1.25], 0.0),
            (60, [-2.9, 2.3], [0.35, 0.35], 0.0),
            (60, [2.9, 2.3], [0.35, 0.35], 0.0),
        ],
        "nested" => &[(220, [0.0, 0.0], [2.2, 1.6], 15.0), (180, [0.0, 0.0], [0.45, 0.4], 0.0)],
        "groups" => &[
            (130, [-3.8, 1.6], [0.9, 0.5], 40.0),
            (110, [-2.2, -2.0], [0.9, 0.55], -20.0),
            (120, [1.6, 1.9], [0.65, 0.6], 0.0),
            (120, [3.8, -1.5], [1.0, 0.5], 60.0),
        ],
        "moons" => return Some(moons()),
        _ => return None,
    };
    Some(from_groups(groups))
}

pub fn from_groups(groups: &[Group]) -> Generated {
    let (mut random, mut points) = (Random::new(1), Generated::default());
    for (label, &(count, [x, y], [along, across], degrees)) in groups.iter().enumerate() {
        let (sin, cos) = sin_cos(degrees.to_radians());
        for _ in 0..count {
            let (u, v) = (along * random.normal(), across * random.normal());
            points.values.extend([x + cos * u - sin * v, y + sin * u + cos * v]);
            points.labels.push(label);
        }
    }
    points
}

/// Two interlocking arcs, which no two Gaussians can describe.
fn moons() -> Generated {
    let (mut random, mut points) = (Random::new(1), Generated::default());
    for (label, side) in [1.0, -1.0].into_iter().enumerate() {
        for _ in 0..200 {
            let (sin, cos) = sin_cos(PI * random.uniform());
            points.values.extend(
                [2.0 * cos - 1.0, 2.0 * sin - 0.5].map(|value| side * value + 0.17 * random.normal()),
            );
            points.labels.push(label);
        }
    }
    points
}
