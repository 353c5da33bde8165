//! What one cell holds: a number, nothing, or a word.

use std::borrow::Cow;

/// The mark before a number's fraction. The other one may then group its thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Decimal {
    /// `1,234.5`
    #[serde(rename = ".")]
    Point,
    /// `1.234,5`
    #[serde(rename = ",")]
    Comma,
}

impl Decimal {
    pub(crate) fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

/// What programs write for false and for true, in the languages of their menus.
const FLAGS: [[&str; 6]; 2] = [
    ["false", "falsch", "faux", "falso", "onwaar", "falskt"],
    ["true", "wahr", "vrai", "verdadero", "vero", "waar"],
];

/// What programs and people write for "no value", in lower case.
#[rustfmt::skip]
const MISSING: [&str; 28] = [
    "na", "n/a", "n.a.", "nan", "-nan", "nat", "null", "none", "nil", "missing", "<na>", "\\n", "?", ".", "-", "--",
    "–", "—", "#n/a", "#na", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!", "#nv", "#wert!",
];

const CURRENCIES: [char; 6] = ['$', '€', '£', '¥', '￥', '₹'];

/// For each byte, whether one of those begins with it.
const MAY_BE_MISSING: [bool; 256] = {
    let (mut initials, mut at) = ([false; 256], 0);
    while at < MISSING.len() {
        initials[MISSING[at].as_bytes()[0] as usize] = true;
        at += 1;
    }
    initials
};

pub fn is_missing(cell: &str) -> bool {
    cell.bytes().next().is_none_or(|first| {
        MAY_BE_MISSING[usize::from(first.to_ascii_lowercase())]
            && MISSING.iter().any(|marker| marker.eq_ignore_ascii_case(cell))
    })
}

pub fn are_bits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte == b'0' || byte == b'1')
}

/// The same among words, where "none" and a minus sign are answers.
pub fn is_gap(cell: &str) -> bool {
    is_missing(cell) && !["none", "nil", "nat", "-"].iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// The cell's value with either mark, for when the mark is not known yet.
pub fn any_number(cell: &str) -> Option<f64> {
    number(cell, Decimal::Point).or_else(|| number(cell, Decimal::Comma))
}

pub fn is_word(cell: &str) -> bool {
    any_number(cell).is_none() && !is_missing(cell)
}

/// Whether it is like `2024-01-31`, `1/2/24 10:30` or `12:05`.
pub fn is_date(cell: &str) -> bool {
    let is_part = |letter: char| letter.is_ascii_digit() || "-/.:+ TZAPM年月日".contains(letter);
    let groups = cell.split(|letter: char| !letter.is_ascii_digit()).filter(|group| !group.is_empty());
    cell.chars().all(is_part) && groups.count() >= if cell.contains(':') { 2 } else { 3 }
}

/// The cell's value, if it is a finite number with this mark.
pub fn number(cell: &str, decimal: Decimal) -> Option<f64> {
    match cell.as_bytes() {
        [] => None,
        [first, ..] if first.is_ascii_alphabetic() => flag(cell),
        _ => plain_number(cell, decimal).or_else(|| formatted_number(cell, decimal)),
    }
}

/// As a program writes it, with any number of digits and perhaps an exponent.
fn plain_number(cell: &str, decimal: Decimal) -> Option<f64> {
    // The longest that a program needs has 26 bytes. Others are left to `formatted_number`.
    let mut copy = [0; 32];
    let with_point = if decimal == Decimal::Point {
        cell
    } else {
        let copy = copy.get_mut(..cell.len()).filter(|_| !cell.contains('.'))?;
        copy.iter_mut()
            .zip(cell.bytes())
            .for_each(|(own, byte)| *own = if byte == b',' { b'.' } else { byte });
        str::from_utf8(copy).ok()?
    };
    with_point.parse().ok().filter(|value: &f64| value.is_finite())
}

/// 0 or 1, for a cell like `TRUE`.
pub fn flag(cell: &str) -> Option<f64> {
    FLAGS
        .iter()
        .position(|words| words.iter().any(|word| word.eq_ignore_ascii_case(cell)))
        .map(|bit| bit as f64)
}

fn formatted_number(cell: &str, decimal: Decimal) -> Option<f64> {
    // Dates and times fill whole columns, and can be spared the rest.
    let is_joint = |three: &[u8]| matches!(three, [b'0'..=b'9', b'-' | b'/' | b':', b'0'..=b'9']);
    if cell.starts_with(char::is_alphabetic) || cell.as_bytes().windows(3).take(4).any(is_joint) {
        return None;
    }
    // Accounts have a dash for 0, and a negative amount in brackets or with its sign behind it.
    let bare = cell.trim_start_matches(CURRENCIES).trim_end_matches(CURRENCIES).trim();
    if bare == "-" && cell.contains(CURRENCIES) {
        return Some(0.0);
    }
    if let Some(amount) = bare.strip_prefix('(').map_or(bare.strip_suffix('-'), |rest| rest.strip_suffix(')'))
    {
        let is_amount =
            amount.trim_start_matches(CURRENCIES).starts_with(|letter: char| letter.is_ascii_digit());
        return without_formatting(amount, decimal)?
            .parse()
            .ok()
            .filter(|size: &f64| is_amount && size.is_finite())
            .map(|size| 0.0 - size);
    }
    without_formatting(cell, decimal)?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// The number as a program would write it, or `None` if its digits are not grouped as thousands are.
fn without_formatting(cell: &str, decimal: Decimal) -> Option<String> {
    if cell.is_empty() {
        return None;
    }
    let cell: Cow<str> = if cell.is_ascii() { cell.into() } else { cell.chars().map(to_ascii).collect() };
    let (sign, rest) = cell.split_at(usize::from(cell.starts_with(['-', '+'])));
    let rest = rest.trim_start_matches(CURRENCIES).trim_end_matches(CURRENCIES).trim_end_matches('%').trim();
    let (mark, grouper) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    let (whole, fraction) = rest.split_once(mark).map_or((rest, None), |(whole, rest)| (whole, Some(rest)));

    let mut plain = String::with_capacity(cell.len()) + sign;
    match whole.chars().find(|letter| [grouper, ' ', '\''].contains(letter)) {
        Some(grouper) if is_grouped(whole, grouper) => plain.extend(whole.split(grouper)),
        Some(_) => return None,
        None => plain.push_str(whole),
    }
    plain.extend(fraction.into_iter().flat_map(|fraction| [".", fraction]));
    Some(plain)
}

/// Groups have three digits. With commas, India's inner groups of two count too: `12,34,567`.
fn is_grouped(whole: &str, grouper: char) -> bool {
    let mut sizes = whole.split(grouper).map(str::len);
    let (Some(1..=3), Some(3)) = (sizes.next(), sizes.next_back()) else { return false };
    let are_all = |size: usize| sizes.clone().all(|other| other == size);
    (are_all(3) || (grouper == ',' && are_all(2)))
        && whole.chars().all(|letter| letter.is_ascii_digit() || letter == grouper)
        && !whole.starts_with('0')
}

/// Undoes typography: full-width forms, the true minus sign, and spaces that do not break.
fn to_ascii(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((letter as u32 - 0xfee0) as u8),
        '−' | '–' => '-',
        '\u{a0}' | '\u{202f}' | '\u{2009}' => ' ',
        '’' => '\'',
        _ => letter,
    }
}
