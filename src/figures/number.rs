//! Numbers as people read them.

use std::f64::consts::LN_10;

use thousands::Separable;

/// With the language's marks and a true minus sign: `−1,130.26`.
pub fn fixed(value: f64, decimals: usize) -> String {
    marked(value, &format!("{:.decimals$}", value.abs()))
}

/// The same, without the zeros at its end.
fn trimmed(value: f64, decimals: usize) -> String {
    marked(value, format!("{:.decimals$}", value.abs()).trim_end_matches('0').trim_end_matches('.'))
}

fn marked(value: f64, digits: &str) -> String {
    let sign = if value < 0.0 && digits.bytes().any(|byte| byte > b'0') { "−" } else { "" };
    let mark = |letter: char| match letter {
        '.' => say!(number::decimal),
        ',' => say!(number::thousands),
        digit => digit.into(),
    };
    sign.chars().chain(digits.separate_with_commas().chars()).map(mark).collect()
}

pub fn count(value: usize) -> String {
    fixed(value as f64, 0)
}

pub fn percent(share: f64) -> String {
    // Only all of them is 100%.
    say!(run::percent, number = fixed(if share < 1.0 { (100.0 * share).min(99.0) } else { 100.0 }, 0))
}

/// Three significant digits, and a power of ten if the number is very large or small.
pub fn short(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        size @ 1e-3..1e7 => fixed(value, (2.0 - magnitude(size)).max(0.0) as usize),
        size => format!("{}{}", if value < 0.0 { "−" } else { "" }, scientific(size.ln(), 2)),
    }
}

/// A number as it was typed, if that had no more than six places.
pub fn exact(value: f64) -> String {
    trimmed(value, 6)
}

/// So many significant digits of a positive number that is known by its logarithm, and may be too small for an f64.
pub fn from_log(log: f64, digits: usize) -> String {
    match log {
        ..-1e9 => "0".into(),
        -6.9..16.0 => fixed(log.exp(), (digits as f64 - 1.0 - magnitude(log.exp())).max(0.0) as usize),
        _ => scientific(log, digits),
    }
}

fn scientific(log: f64, digits: usize) -> String {
    // The nudge keeps 9.99 from being printed as 10.0.
    let power = (log / LN_10 + 0.22 / 10f64.powi(digits as i32)).floor();
    let raised =
        |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10).unwrap_or(10) as usize).unwrap_or('⁻');
    let exponent: String = (power as i32).to_string().chars().map(raised).collect();
    format!("{} × 10{exponent}", fixed((log - power * LN_10).exp(), digits - 1))
}

/// The power of ten of a positive number's first digit.
pub fn magnitude(size: f64) -> f64 {
    (size.ln() / LN_10 + 1e-9).floor()
}

/// A value to the digit that matters when `resolution` is the least step, for a short link.
pub fn rounded(value: f64, resolution: f64) -> f64 {
    match magnitude(resolution.abs()) as i32 {
        power @ ..0 => (value * 10f64.powi(-power)).round() / 10f64.powi(-power),
        power => (value / 10f64.powi(power)).round() * 10f64.powi(power),
    }
}

/// A tick's label, on an axis whose values lie in `range`.
pub fn tick(value: f64, [low, high]: [f64; 2]) -> String {
    let (size, span) = (low.abs().max(high.abs()), high - low);
    let (unit, suffix) = match size {
        _ if value.abs() < span * 1e-9 => return "0".into(),
        ..1e-3 | 1e12.. => (10f64.powi(magnitude(size) as i32), format!("e{}", magnitude(size) as i32)),
        1e6.. if span > 1e4 => (1e6, "M".into()),
        1e4.. if span > 1e3 => (1e3, "k".into()),
        _ => (1.0, String::new()),
    };
    let decimals = (2.0 - magnitude(span / unit)).clamp(1.0, 12.0) as usize;
    trimmed(value / unit, decimals) + &suffix
}

/// A log-likelihood, with the digits that change as a run ends.
pub fn likelihood(value: f64) -> String {
    match value.abs() {
        ..1e4 => fixed(value, 2),
        ..1e12 => fixed(value, 0),
        _ => short(value),
    }
}

/// A row or a mean. Only its first numbers are written out.
pub fn point(row: &[f64]) -> String {
    let parts = row.iter().take(4).map(|&value| short(value)).chain((row.len() > 4).then(|| "…".into()));
    if let [only] = row {
        short(*only)
    } else {
        say!(run::tuple, parts = Vec::from_iter(parts).join(&say!(number::separator)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_rounded_and_signed() {
        assert_eq!([fixed(-1130.264, 2), fixed(-0.004, 2), count(60000)], ["−1,130.26", "0.00", "60,000"]);
        assert_eq!([short(0.012345), short(-79.96), short(1.5e-7)], ["0.0123", "−80.0", "1.5 × 10⁻⁷"]);
        assert_eq!([from_log(-1000.0, 4), from_log(9.99e-5f64.ln(), 2)], ["5.076 × 10⁻⁴³⁵", "1.0 × 10⁻⁴"]);
        assert_eq!([rounded(1.23456, 0.02), rounded(12345.0, 30.0)], [1.23, 12350.0]);
    }

    #[test]
    fn ticks_show_only_the_digits_that_differ() {
        assert_eq!(
            [tick(2.5, [1.0, 5.0]), tick(100.0, [40.0, 100.0]), tick(1e-17, [-1.0, 1.0])],
            ["2.5", "100", "0"]
        );
        assert_eq!([tick(-95500.0, [-99e3, -94e3]), tick(2e-6, [0.0, 5e-6])], ["−95.5k", "2e-6"]);
    }
}
