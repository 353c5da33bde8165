//! The factorisations against nalgebra's, at sizes on both sides of a band's width.

use mixscope::math::eigen::Eigen;
use mixscope::math::{linear, low_rank};
use nalgebra::{DMatrix, DVector};

use crate::support::Dice;

const SIZES: [usize; 9] = [1, 2, 7, 15, 16, 17, 24, 25, 61];

fn matrix(entries: &[f64]) -> DMatrix<f64> {
    DMatrix::from_row_slice(entries.len().isqrt(), entries.len().isqrt(), entries)
}

fn noise(dice: &mut Dice, rows: usize, columns: usize) -> DMatrix<f64> {
    DMatrix::from_vec(rows, columns, dice.normals(rows * columns))
}

fn covariance_of_rank(dice: &mut Dice, size: usize, rank: usize) -> DMatrix<f64> {
    let root = noise(dice, size, rank);
    &root * root.transpose()
}

#[track_caller]
fn assert_near(found: &DMatrix<f64>, expected: &DMatrix<f64>, tolerance: f64) {
    let gap = (found - expected).norm() / expected.norm();
    assert!(gap < tolerance, "at size {} they are {gap} apart", found.nrows());
}

/// With its eigenvalues raised to 1, in units where each floor is 1.
fn floored(covariance: &DMatrix<f64>, floors: &[f64]) -> DMatrix<f64> {
    let unit = |i: usize, j: usize| (floors[i] * floors[j]).sqrt();
    let mut eigen = covariance.map_with_location(|i, j, entry| entry / unit(i, j)).symmetric_eigen();
    eigen.eigenvalues.apply(|value| *value = value.max(1.0));
    eigen.recompose().map_with_location(|i, j, entry| entry * unit(i, j))
}

#[test]
fn factors_and_products_agree_with_nalgebra() {
    for size in SIZES {
        let dice = &mut Dice::new(size as u64);
        let [covariance, other] = [0; 2].map(|_| covariance_of_rank(dice, size, 2 * size + 3));
        let whitener = linear::whitener(covariance.as_slice()).unwrap();
        let expected = covariance.clone().cholesky().unwrap().l().try_inverse().unwrap();
        assert_near(&matrix(&whitener), &expected, 1e-13);
        assert_near(&matrix(&linear::covariance(&whitener)), &covariance, 1e-13);

        let precision = covariance.clone().try_inverse().unwrap();
        assert_near(&matrix(&linear::gram(&whitener)), &precision, 1e-13);
        for (found, expected) in [
            (linear::precisions(&whitener), precision),
            ((0..size).map(|j| linear::variance(&whitener, j)).collect(), covariance),
            (
                linear::whitened_variances(&whitener, other.as_slice()),
                &expected * other * expected.transpose(),
            ),
        ] {
            assert!((DVector::from_vec(found) - expected.diagonal()).amax() < 1e-13 * expected.amax());
        }

        let tall = noise(dice, size + 5, size);
        let upper = linear::upper_triangle(size + 5, size, &|i, j| tall[(i, j)]);
        assert_near(&matrix(&upper), &tall.qr().r(), 1e-13);
    }
}

#[test]
fn eigenvectors_are_orthonormal_and_give_the_matrix_back() {
    for size in [32, 37, 60, 131] {
        let dice = &mut Dice::new(size as u64);
        let (random, identity) = (noise(dice, size, size), DMatrix::identity(size, size));
        let scales =
            DMatrix::from_diagonal(&DVector::from_fn(size, |_, _| 10f64.powf(dice.between(-7.0, 7.0))));
        let kinds = [
            &random + random.transpose(),
            covariance_of_rank(dice, size, 3) * 1e10,
            covariance_of_rank(dice, size, 5) - covariance_of_rank(dice, size, 2) + &identity,
            &scales * covariance_of_rank(dice, size, size) * &scales,
            covariance_of_rank(dice, size, 4) * 1e-161 + &identity,
            DMatrix::from_fn(size, size, |i, j| f64::from(i.abs_diff(j) == 1)),
            DMatrix::from_fn(size, size, |i, j| f64::from(i % 3 == j % 3 && i % 3 > 0)),
            identity.clone(),
        ];
        for given in kinds {
            let Eigen { values, vectors } = Eigen::of(given.as_slice()).unwrap();
            let (values, vectors) = (DMatrix::from_diagonal(&values.into()), matrix(&vectors));
            assert_near(&(&vectors * vectors.transpose()), &identity, 1e-13);
            assert_near(&(vectors.transpose() * values * vectors), &given, 1e-13);
        }
        assert!(Eigen::of(&vec![f64::NAN; size * size]).is_none());
    }
}

#[test]
fn a_singular_covariance_has_no_whitener() {
    for size in SIZES {
        let covariance = covariance_of_rank(&mut Dice::new(1), size, size / 2);
        assert_eq!(linear::whitener(covariance.as_slice()), None);
    }
}

#[test]
fn the_floor_raises_the_eigenvalues_at_any_rank() {
    for size in SIZES {
        for rank in [0, 1, size / 4, size / 2, size - 1, size + 2] {
            let dice = &mut Dice::new((100 * size + rank) as u64);
            // These floors lie among the eigenvalues that are not 0.
            let floors: Vec<f64> = (0..size).map(|_| size as f64 * dice.between(0.2, 2.0)).collect();
            let covariance = covariance_of_rank(dice, size, rank);
            let (once, after_leap) =
                (floored(&covariance, &floors), &covariance - covariance_of_rank(dice, size, 1));
            for given in [covariance, once, after_leap] {
                let (whitener, _) = linear::floored_whitener(given.as_slice(), &floors).unwrap();
                let expected = floored(&given, &floors).cholesky().unwrap().l().try_inverse().unwrap();
                assert_near(&matrix(&whitener), &expected, 1e-11);
            }
        }
    }
}

#[test]
fn a_low_floor_keeps_its_digits_beside_wide_directions() {
    for (size, rank) in [(16, 3), (50, 13), (97, 40)] {
        let dice = &mut Dice::new(size as u64);
        let axes = noise(dice, size, size).qr().q();
        let widths =
            DVector::from_fn(size, |i, _| if i < rank { 1e10 * dice.between(0.01, 1.0) } else { 0.0 });
        let above_floor = widths.map(|width| width.max(1.0));
        for given in [&widths, &above_floor] {
            let covariance = &axes * DMatrix::from_diagonal(given) * axes.transpose();
            let whitener = low_rank::floored_whitener(covariance.as_slice(), &vec![1.0; size]).unwrap();
            let white = matrix(&whitener) * &axes * DMatrix::from_diagonal(&above_floor.map(f64::sqrt));
            assert_near(&(&white * white.transpose()), &DMatrix::identity(size, size), 1e-9);
        }
    }
}

#[test]
fn a_matrix_is_not_of_low_rank_for_having_an_empty_diagonal() {
    let mut given = DMatrix::zeros(30, 30);
    (given[(3, 20)], given[(20, 3)]) = (5.0, 5.0);
    assert_eq!(low_rank::floored_whitener(given.as_slice(), &[1.0; 30]), None);
}
