//! Squared distances from a block of rows to one centre. A block is one [`Lanes`] per column.

use super::Lanes;

/// Σⱼ (xⱼ − centreⱼ)².
#[inline(always)]
pub fn plain(block: &[Lanes], centre: &[f64]) -> Lanes {
    let mut total = Lanes::ZERO;
    for (&x, &centre) in block.iter().zip(centre) {
        let difference = x - centre;
        total += difference * difference;
    }
    total
}

/// Σⱼ (scaleⱼ (xⱼ − centreⱼ))².
#[inline(always)]
pub fn scaled(block: &[Lanes], centre: &[f64], scales: &[f64]) -> Lanes {
    let mut total = Lanes::ZERO;
    for ((&x, &centre), &scale) in block.iter().zip(centre).zip(scales) {
        let z = (x - centre) * scale;
        total += z * z;
    }
    total
}

/// |W (x − centre)|², for a lower triangular W stored as a row-major square.
#[inline(always)]
pub fn whitened(block: &[Lanes], centre: &[f64], whitener: &[f64], differences: &mut [Lanes]) -> Lanes {
    let columns = block.len();
    let (whitener, differences) = (&whitener[..columns * columns], &mut differences[..columns]);
    let mut total = Lanes::ZERO;
    for (i, (&x, &centre)) in block.iter().zip(centre).enumerate() {
        let row = &whitener[i * columns..][..=i];
        let difference = x - centre;
        differences[i] = difference;
        let mut z = difference * row[i];
        for (&difference, &weight) in differences[..i].iter().zip(row) {
            z += difference * weight;
        }
        total += z * z;
    }
    total
}

/// Writes W (x − centre), for the same W.
pub fn whiten(block: &[Lanes], centre: &[f64], whitener: &[f64], out: &mut [Lanes]) {
    out.iter_mut().zip(block).zip(centre).for_each(|((out, &x), &centre)| *out = x - centre);
    // From the back, so that each difference is used before its place is taken.
    for (i, row) in whitener.chunks_exact(block.len()).enumerate().rev() {
        let mut z = Lanes::ZERO;
        for (&difference, &weight) in out[..=i].iter().zip(row) {
            z += difference * weight;
        }
        out[i] = z;
    }
}
