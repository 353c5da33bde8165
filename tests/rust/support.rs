use std::io::Read;

use mixscope::{Covariance, Em, Mixture};
use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

pub type Rows = Vec<Vec<f64>>;

pub fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap()
}

pub fn json(path: &str) -> Value {
    serde_json::from_str(&read(path)).unwrap()
}

pub fn parse<T: serde::de::DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

/// The named columns of a built-in table, without the rows that have a gap.
pub fn table(file: &str, columns: &[String]) -> Rows {
    let text = read(&format!("www/data/{file}"));
    let mut lines = text.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = lines.next().unwrap();
    let places: Vec<_> =
        columns.iter().map(|name| header.iter().position(|head| head == name).unwrap()).collect();
    lines.filter_map(|cells| places.iter().map(|&place| cells[place].parse().ok()).collect()).collect()
}

/// The textbook's 600 digits, in 99 bytes each: the label, and then the pixels.
pub fn book_records() -> Vec<u8> {
    let mut bytes = vec![];
    flate2::read::GzDecoder::new(std::fs::File::open("www/data/mnist-book.gz").unwrap())
        .read_to_end(&mut bytes)
        .unwrap();
    bytes
}

/// Those digits as rows, and their labels.
pub fn book_digits() -> (Rows, Vec<usize>) {
    let image =
        |record: &[u8]| (0..784).map(|pixel| f64::from(record[1 + pixel / 8] >> (pixel % 8) & 1)).collect();
    book_records()
        .chunks(99)
        .map(|record| (image(record), usize::from(record[0])))
        .unzip::<Vec<f64>, _, _, _>()
}

/// Every number in a JSON value, in order.
pub fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        _ => vec![value.as_f64().unwrap()],
    }
}

#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], what: &str) {
    assert_eq!(found.len(), expected.len(), "{what}");
    for (found, expected) in found.iter().zip(expected) {
        assert!(
            (found - expected).abs() <= 1e-8 * expected.abs() + 1e-12,
            "{what}: {found} is not {expected}"
        );
    }
}

pub fn options(family: &str, k: usize, covariance: Covariance) -> Em {
    if family == "bernoulli" { Em::bernoulli(k) } else { Em::gaussian(k).covariance(covariance) }
}

/// The number of rows with each pair of labels.
pub fn contingency(a: &[usize], b: &[usize]) -> Vec<Vec<f64>> {
    let size = |labels: &[usize]| labels.iter().max().unwrap() + 1;
    let mut counts = vec![vec![0.0; size(b)]; size(a)];
    a.iter().zip(b).for_each(|(&a, &b)| counts[a][b] += 1.0);
    counts
}

pub fn adjusted_rand(a: &[usize], b: &[usize]) -> f64 {
    let pairs = |count: f64| count * (count - 1.0) / 2.0;
    let within = |a, b| contingency(a, b).iter().flatten().map(|&count| pairs(count)).sum::<f64>();
    let (both, first, second) = (within(a, b), within(a, a), within(b, b));
    let chance = first * second / pairs(a.len() as f64);
    (both - chance) / ((first + second) / 2.0 - chance)
}

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..high)
    }

    pub fn draw(&mut self, distribution: impl rand::distr::Distribution<f64>) -> f64 {
        self.0.sample(distribution)
    }

    pub fn normals(&mut self, count: usize) -> Vec<f64> {
        (0..count).map(|_| self.0.sample(rand_distr::StandardNormal)).collect()
    }

    /// Correlated groups whose centres are about `apart` standard deviations from one another.
    pub fn blobs(&mut self, rows: usize, columns: usize, k: usize, apart: f64) -> Rows {
        let centres: Rows = (0..k).map(|_| self.normals(columns)).collect();
        let row = |index: usize| {
            let shared = self.normals(1)[0];
            let noise = self.normals(columns);
            noise
                .iter()
                .zip(&centres[index % k])
                .map(|(noise, centre)| apart * centre + noise + 0.7 * shared)
                .collect()
        };
        (0..rows).map(row).collect()
    }

    pub fn bits(&mut self, rows: usize, columns: usize, k: usize) -> Rows {
        let masters: Rows = (0..k).map(|_| (0..columns).map(|_| self.between(0.1, 0.9)).collect()).collect();
        let row = |index: usize| {
            masters[index % k].iter().map(|&chance| f64::from(self.between(0.0, 1.0) < chance)).collect()
        };
        (0..rows).map(row).collect()
    }
}

/// Each component's covariance over some columns.
pub fn covariances_of(model: &Mixture, columns: &[usize]) -> Vec<DMatrix<f64>> {
    let whole = |entries| DMatrix::from_vec(model.column_count(), model.column_count(), entries);
    model.covariances().map(|entries| whole(entries).select_rows(columns).select_columns(columns)).collect()
}

/// As columns, the narrowest first.
pub fn principal_axes(covariance: &DMatrix<f64>) -> DMatrix<f64> {
    let eigen = covariance.clone().symmetric_eigen();
    let mut order = Vec::from_iter(0..covariance.nrows());
    order.sort_by(|&a, &b| eigen.eigenvalues[a].total_cmp(&eigen.eigenvalues[b]));
    eigen.eigenvectors.select_columns(&order)
}

/// That the volumes, shapes and orientations are as mclust's three letters say.
pub fn assert_has_structure(letters: &str, covariances: &[DMatrix<f64>], name: &str) {
    let size = covariances[0].nrows();
    let volume = |own: &DMatrix<f64>| own.determinant().powf(1.0 / size as f64);
    let shape = |own: &DMatrix<f64>| match &letters[2..] {
        "V" => principal_axes(own).transpose() * own * principal_axes(own) / volume(own),
        _ => own / volume(own),
    };
    let first = &covariances[0];
    for own in covariances {
        let near = |a: DMatrix<f64>, b: DMatrix<f64>| (&a - b).amax() < 1e-7 * a.amax();
        let holds = |part: (usize, char)| match part {
            (0, 'E') => (volume(own) / volume(first) - 1.0).abs() < 1e-7,
            (1, 'E') => near(shape(own), shape(first)),
            (1, 'I') => near(shape(own), DMatrix::identity(size, size)),
            (2, 'E') => near(own * first, first * own),
            (2, 'I') => *own == DMatrix::from_diagonal(&own.diagonal()),
            _ => true,
        };
        assert!(letters.chars().enumerate().all(holds), "{name} is not {letters}: {own} {first}");
    }
}
