//! The values inside a chunk. Whole numbers take seven bits a byte, and floats are little-endian.

use super::{COMPRESSION, unreadable};
use crate::error::Error;
use crate::hash::StateHash;

pub(crate) struct Writer(Vec<u8>);

impl Writer {
    pub(crate) fn bytes_of(fill: impl FnOnce(&mut Self)) -> Vec<u8> {
        let mut writer = Self(Vec::new());
        fill(&mut writer);
        writer.0
    }

    /// A hash of all that `fill` writes: what is saved is what counts as state.
    pub(crate) fn hash_of(fill: impl FnOnce(&mut Self)) -> u64 {
        let mut hash = StateHash::default();
        hash.bytes(&Self::bytes_of(fill));
        hash.finish()
    }

    #[inline]
    pub(crate) fn number(&mut self, value: impl Into<u64>) -> &mut Self {
        let mut value = value.into();
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
        self
    }

    /// With the sign in the lowest bit, so that small numbers are short.
    #[inline]
    pub(crate) fn signed(&mut self, value: i32) -> &mut Self {
        self.number(((value << 1) ^ (value >> 31)) as u32)
    }

    pub(crate) fn floats(&mut self, values: &[f32]) -> &mut Self {
        self.0.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.number(bytes.len() as u64).0.extend(bytes);
        self
    }

    pub(crate) fn list<T>(&mut self, items: &[T], write: impl Fn(&T, &mut Self)) -> &mut Self {
        self.number(items.len() as u64);
        items.iter().for_each(|item| write(item, self));
        self
    }

    /// What `fill` writes, compressed by DEFLATE.
    pub(crate) fn packed(&mut self, fill: impl FnOnce(&mut Self)) -> &mut Self {
        self.bytes(&miniz_oxide::deflate::compress_to_vec(&Self::bytes_of(fill), COMPRESSION))
    }
}

/// Reads what a [`Writer`] wrote. It allocates only for bytes that are there, whatever a count claims.
pub(crate) struct Reader<'a>(&'a [u8]);

fn ends_early() -> Error {
    unreadable("it ends in the middle of a value")
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// Has `read` take all that is left.
    pub(super) fn whole<T>(
        mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let value = read(&mut self)?;
        if self.0.is_empty() { Ok(value) } else { Err(unreadable("it has bytes left over")) }
    }

    #[inline]
    pub(crate) fn number(&mut self) -> Result<u64, Error> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let byte = *self.0.split_off_first().ok_or_else(ends_early)?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(unreadable("a number has over 64 bits"))
    }

    /// A number that must fit the type.
    #[inline]
    pub(crate) fn narrow<T: TryFrom<u64>>(&mut self) -> Result<T, Error> {
        let value = self.number()?;
        T::try_from(value).map_err(|_| unreadable(format!("the number {value} is too large")))
    }

    pub(crate) fn below(&mut self, limit: usize) -> Result<usize, Error> {
        let value = self.narrow()?;
        let refused = || unreadable(format!("the number {value} should be below {limit}"));
        if value < limit { Ok(value) } else { Err(refused()) }
    }

    pub(crate) fn flag(&mut self) -> Result<bool, Error> {
        Ok(self.below(2)? == 1)
    }

    #[inline]
    pub(crate) fn signed(&mut self) -> Result<i32, Error> {
        self.narrow().map(|bits: u32| (bits >> 1) as i32 ^ -((bits & 1) as i32))
    }

    pub(crate) fn float(&mut self) -> Result<f32, Error> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or_else(ends_early)?;
        self.0 = rest;
        Ok(f32::from_le_bytes(*bytes))
    }

    pub(crate) fn floats<const N: usize>(&mut self) -> Result<[f32; N], Error> {
        let mut values = [0.0; N];
        values.iter_mut().try_for_each(|value| self.float().map(|read| *value = read))?;
        Ok(values)
    }

    pub(crate) fn bytes(&mut self) -> Result<&'a [u8], Error> {
        let length = self.narrow()?;
        self.0.split_off(..length).ok_or_else(ends_early)
    }

    pub(crate) fn list<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        (0..self.number()?).map(|_| read(self)).collect()
    }

    /// Reads compressed values, which may come to at most `limit` bytes.
    pub(crate) fn packed<T>(
        &mut self,
        limit: usize,
        read: impl FnOnce(&mut Reader) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(self.bytes()?, limit);
        Reader(&bytes.map_err(|_| unreadable("its compressed part is broken"))?).whole(read)
    }
}
