//! The value of a Tiled property or an LDtk field.

use std::fmt::{self, Display};

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::error::{Error, quoted};
use crate::settings::check_cost;

/// Only a number or a text is of use. What a list or an object holds is not kept, as it could take sixteen times
/// the memory of the file.
#[derive(Clone, Default)]
pub(crate) enum Value {
    #[default]
    Null,
    Number(f64),
    Text(String),
    /// As an error shows it.
    Other(&'static str),
}

impl Value {
    /// The cost that the property of this name holds, as a number or as its digits.
    pub(crate) fn cost(&self, name: &str, owner: impl Display) -> Result<f32, Error> {
        let what = format!("the property {} of {owner}", quoted(name));
        let text = match self {
            Self::Null => "null",
            Self::Number(number) => &number.to_string(),
            Self::Text(text) => text,
            Self::Other(text) => *text,
        };
        let no_number = |_| Error::settings(format!("{what} is {}, not a number", quoted(text)));
        check_cost(&what, text.trim().parse().map_err(no_number)?)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self::Null)
    }
}

/// Inner values are read as such and not ignored, so that the limit of nesting holds.
impl<'de> Visitor<'de> for Value {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(Self::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Self, E> {
        Ok(Self::Other(if flag { "true" } else { "false" }))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self, E> {
        Ok(Self::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self, E> {
        Ok(Self::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self, E> {
        Ok(Self::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        while list.next_element::<Self>()?.is_some() {}
        Ok(Self::Other("[…]"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self, A::Error> {
        // This is how a fraction comes if any crate of a game turns on `serde_json/arbitrary_precision`.
        if let Some((Self::Text(key), Self::Text(digits))) = object.next_entry()?
            && key == "$serde_json::private::Number"
            && let Ok(number) = digits.parse()
        {
            return Ok(Self::Number(number));
        }
        while object.next_entry::<IgnoredAny, Self>()?.is_some() {}
        Ok(Self::Other("{…}"))
    }
}
