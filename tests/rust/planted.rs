//! Tables of three planted groups, for any families.

use mixscope::Family::{Bernoulli, Categorical, Gaussian, Poisson, Student};
use mixscope::{Covariance, Em, Family};

use crate::support::*;

/// Row n belongs to group n mod 3.
#[derive(Debug)]
pub struct Planted {
    pub name: String,
    pub rows: Rows,
    pub families: Vec<Family>,
    pub weights: Vec<f64>,
    pub options: Em,
    seed: u64,
}

/// The family of each column, and the structure.
pub fn every_kind() -> Vec<(Vec<Family>, Covariance)> {
    let list =
        vec![Categorical, Gaussian, Student, Poisson, Gaussian, Bernoulli, Student, Gaussian, Categorical];
    let bells = Covariance::STRUCTURES
        .into_iter()
        .flat_map(|shape| [(vec![Gaussian; 6], shape), (vec![Student; 6], shape)]);
    let others = [vec![Bernoulli; 36], vec![Categorical; 18], vec![Poisson; 9], list.clone()];
    bells
        .chain(others.map(|families| (families, Covariance::Full)))
        .chain([(list, Covariance::Vev)])
        .collect()
}

impl Planted {
    /// Measurements of different groups lie `apart` by this many deviations in each column.
    pub fn new(seed: u64, families: &[Family], shape: Covariance, count: usize, apart: f64) -> Self {
        let mut dice = Dice::new(seed);
        let row = |index: usize| {
            let shared = dice.normals(1)[0];
            let cell = |(column, family): (usize, &Family)| {
                let level = ((index * (1 + column % 2) + column / 2) % 3) as f64;
                let noise = (0.8 * dice.normals(1)[0] + 0.5 * shared) * (1.0 + 0.1 * (index % 3) as f64);
                match family {
                    Gaussian => apart * level + noise,
                    Student => apart * level + noise / dice.between(0.3, 1.7).sqrt(),
                    Bernoulli => f64::from(dice.between(0.0, 1.0) < [0.1, 0.9, 0.9][level as usize]),
                    Poisson => dice.draw(rand_distr::Poisson::new(1.0 + apart * level * level).unwrap()),
                    Categorical if dice.between(0.0, 1.0) < 0.75 => 10.0 * level,
                    Categorical => 10.0 * dice.between(0.0, 4.0).floor(),
                }
            };
            families.iter().enumerate().map(cell).collect()
        };
        let is_one = families.iter().all(|&family| family == Student);
        let options =
            if is_one { Em::student(3) } else { Em::mixed(3, families) }.covariance(shape).seed(seed);
        let (name, rows) =
            (format!("{:?} {shape:?}, seed {seed}", &families[..2]), (0..count).map(row).collect());
        Self { name, rows, families: families.into(), weights: vec![1.0; count], options, seed }
    }

    pub fn with_gaps(mut self, share: f64) -> Self {
        let mut dice = Dice::new(self.seed + 1000);
        self.rows
            .iter_mut()
            .flatten()
            .filter(|_| dice.between(0.0, 1.0) < share)
            .for_each(|cell| *cell = f64::NAN);
        Self { name: self.name + ", gaps", options: self.options.allow_missing(true), ..self }
    }

    /// Each row gets one of these.
    pub fn with_weights(self, choices: &[f64]) -> Self {
        let mut dice = Dice::new(self.seed + 2000);
        let weights: Vec<f64> =
            self.rows.iter().map(|_| choices[dice.between(0.0, choices.len() as f64) as usize]).collect();
        Self {
            name: self.name + ", weights",
            options: self.options.row_weights(weights.clone()),
            weights,
            ..self
        }
    }

    pub fn labels(&self) -> Vec<usize> {
        (0..self.rows.len()).map(|row| row % 3).collect()
    }
}
