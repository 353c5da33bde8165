//! Nested lists of numbers.

use std::fmt;

use serde::de::{Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

/// Nested lists of numbers, for parameters whose depth depends on the covariance shape.
///
/// ```
/// use mixscope::Array;
///
/// let variances = Array::from([[1.0, 2.0], [3.0, 4.0]]);
/// assert_eq!(variances.flatten(&[2, 2]), Some(vec![1.0, 2.0, 3.0, 4.0]));
/// assert_eq!(variances.flatten(&[4]), None);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Array {
    /// One entry.
    Number(f64),
    /// One level of nesting.
    List(Vec<Array>),
}

impl Array {
    /// Nests row-major values. The sizes must multiply to the number of values, and none may be 0.
    #[doc(hidden)]
    pub fn nest(values: &[f64], sizes: &[usize]) -> Self {
        match sizes {
            [] => Self::Number(values[0]),
            [count, inner @ ..] => {
                Self::List(values.chunks(values.len() / count).map(|part| Self::nest(part, inner)).collect())
            }
        }
    }

    /// The entries in row-major order, if the nesting has exactly these sizes and every entry is finite.
    pub fn flatten(&self, sizes: &[usize]) -> Option<Vec<f64>> {
        let mut values = vec![];
        self.gather(sizes, &mut values).then_some(values)
    }

    fn gather(&self, sizes: &[usize], values: &mut Vec<f64>) -> bool {
        match (self, sizes) {
            (Self::Number(value), []) => {
                values.push(*value);
                value.is_finite()
            }
            (Self::List(items), [count, inner @ ..]) => {
                items.len() == *count && items.iter().all(|item| item.gather(inner, values))
            }
            _ => false,
        }
    }

    /// Like `flatten`, with a refusal that completes a sentence about the array.
    pub(crate) fn expect_sizes(&self, sizes: &[usize]) -> Result<Vec<f64>, crate::Message> {
        self.flatten(sizes).ok_or_else(|| {
            let sizes: Vec<String> = sizes.iter().map(usize::to_string).collect();
            text!(option::sizes, sizes = sizes.join(" × "))
        })
    }

    /// The same for K lists of one length.
    pub(crate) fn expect_rows(&self, k: usize, length: usize) -> Result<Vec<Vec<f64>>, crate::Message> {
        Ok(self.expect_sizes(&[k, length])?.chunks(length).map(<[f64]>::to_vec).collect())
    }

    /// The length of the first inner list, and at least 1.
    pub(crate) fn row_length(&self) -> usize {
        self.items().first().map_or(0, |row| row.items().len()).max(1)
    }

    /// The items of the outermost list.
    #[doc(hidden)]
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Number(_) => &[],
            Self::List(items) => items,
        }
    }
}

impl From<f64> for Array {
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}

impl<T: Into<Array>> From<Vec<T>> for Array {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Array>, const N: usize> From<[T; N]> for Array {
    fn from(items: [T; N]) -> Self {
        Vec::from(items).into()
    }
}

// Written out, because serde's untagged enums buffer their whole input and give no useful message.
impl<'de> Deserialize<'de> for Array {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ArrayVisitor)
    }
}

struct ArrayVisitor;

impl<'de> Visitor<'de> for ArrayVisitor {
    type Value = Array;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number or an array of numbers")
    }

    fn visit_f64<E>(self, value: f64) -> Result<Array, E> {
        Ok(Array::Number(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Array, E> {
        Ok(Array::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Array, E> {
        Ok(Array::Number(value as f64))
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut sequence: S) -> Result<Array, S::Error> {
        let mut items = vec![];
        while let Some(item) = sequence.next_element()? {
            items.push(item);
        }
        Ok(Array::List(items))
    }
}
