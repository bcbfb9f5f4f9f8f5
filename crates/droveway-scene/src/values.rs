//! The kinds of value that keys of several tables share.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::error::Fault;
use crate::spanned::Spanned;

/// A key that may be absent, and knows its place for errors.
pub(crate) type Key<T> = Option<Spanned<T>>;

pub(crate) fn value<T: Copy>(key: &Key<T>) -> Option<T> {
    key.as_ref().map(|key| *key.get_ref())
}

/// The key, if it is there and `true`.
pub(crate) fn switched_on(key: &Key<bool>) -> Option<&Spanned<bool>> {
    key.as_ref().filter(|key| *key.get_ref())
}

/// A whole number that must lie in a range.
pub(crate) fn whole(
    name: &str,
    key: &Spanned<i64>,
    range: RangeInclusive<i64>,
) -> Result<i64, Fault> {
    let (number, least, most) = (*key.get_ref(), range.start(), range.end());
    let fault =
        || Fault::of(key, format!("`{name}` is {number}, but must be from {least} to {most}"));
    range.contains(&number).then_some(number).ok_or_else(fault)
}

pub(crate) fn not_negative(name: &str, key: &Key<f64>, default: f64) -> Result<f64, Fault> {
    let Some(key) = key else { return Ok(default) };
    match *key.get_ref() {
        value if value.is_finite() && value >= 0.0 => Ok(value),
        value => {
            Err(Fault::of(key, format!("`{name}` is {value}, but must be finite and at least 0")))
        }
    }
}

/// A key that holds a layer or an area, which is 0 if it is absent.
pub(crate) fn below_32(name: &str, key: &Key<u8>) -> Result<u8, Fault> {
    match key.as_ref().map(|key| (key, *key.get_ref())) {
        None => Ok(0),
        Some((_, number @ ..32)) => Ok(number),
        Some((key, number)) => {
            Err(Fault::of(key, format!("the {name} is {number}, but must be from 0 to 31")))
        }
    }
}

pub(crate) fn layer_mask(layers: &[Spanned<u32>]) -> Result<u32, Fault> {
    mask("a layer", layers)
}

pub(crate) fn mask(what: &str, numbers: &[Spanned<u32>]) -> Result<u32, Fault> {
    numbers.iter().try_fold(0, |mask, number| {
        let bit = 1_u32.checked_shl(*number.get_ref());
        bit.map(|bit| mask | bit)
            .ok_or_else(|| Fault::of(number, format!("{what} is from 0 to 31")))
    })
}

/// Exactly `N` finite numbers. A plain array would drop any more in silence.
#[derive(Clone, Copy)]
pub(crate) struct Numbers<const N: usize>(pub(crate) [f32; N]);

pub(crate) type Pair = Numbers<2>;
pub(crate) type Triple = Numbers<3>;

impl<const N: usize> Numbers<N> {
    pub(crate) const EXPECTED: &str =
        if N == 2 { "two numbers, [x, y]" } else { "three numbers, [x, y, z]" };
}

impl<const N: usize> Default for Numbers<N> {
    fn default() -> Self {
        Self([0.0; N])
    }
}

impl<'de, const N: usize> Deserialize<'de> for Numbers<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de, const N: usize> Visitor<'de> for Numbers<N> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::EXPECTED)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        let wrong = |numbers| A::Error::custom(format!("{numbers:?} is not {}", Self::EXPECTED));
        finite(items)?.try_into().map(Self).map_err(wrong)
    }
}

/// A point on either kind of level, or the name of something that stands for one.
pub(crate) enum Place {
    Numbers(Vec<f32>),
    Name(String),
}

impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::Numbers(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Place {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of coordinates, or a name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self, E> {
        Ok(Self::Name(name.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        finite(items).map(Self::Numbers)
    }
}

fn finite<'de, A: SeqAccess<'de>>(items: A) -> Result<Vec<f32>, A::Error> {
    let numbers: Vec<f32> = all(items)?;
    if numbers.iter().all(|it| it.is_finite()) {
        return Ok(numbers);
    }
    let numbers: Vec<String> = numbers.iter().map(f32::to_string).collect();
    Err(A::Error::custom(format!("[{}] is not finite", numbers.join(", "))))
}

/// One name, or a list of them.
pub(crate) struct Names(pub(crate) Vec<String>);

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Names {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name, or a list of names")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self, E> {
        Ok(Self(vec![name.to_owned()]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        all(items).map(Self)
    }
}

fn all<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(mut items: A) -> Result<Vec<T>, A::Error> {
    std::iter::from_fn(|| items.next_element().transpose()).collect()
}
