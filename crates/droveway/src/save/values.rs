//! The values inside a chunk. Whole numbers take seven bits a byte, and floats are little-endian.

use super::inflate::inflate;
use super::{Record, unreadable};
use crate::error::{Error, require};
use crate::hash::StateHash;

/// The level of DEFLATE, from 0 to 10. A reader need not know it.
const COMPRESSION: u8 = 6;

#[derive(Default)]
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
        Self::default().digest(&mut hash, fill);
        hash.finish()
    }

    /// Adds what `fill` writes to a hash, and keeps only the memory.
    pub(crate) fn digest(&mut self, hash: &mut StateHash, fill: impl FnOnce(&mut Self)) {
        fill(self);
        hash.bytes(&self.0);
        self.0.clear();
    }

    #[inline]
    pub(crate) fn put<T: Record>(&mut self, value: &T) -> &mut Self {
        value.write(self);
        self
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

    pub(super) fn double(&mut self, value: f64) {
        self.0.extend(value.to_le_bytes());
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

/// Reads what a [`Writer`] wrote. A count that is more than the bytes left is refused, not allocated.
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    /// The most that a float may be from 0.
    largest: f64,
    /// The bytes of memory that its lists may still take.
    room: usize,
}

fn ends_early() -> Error {
    unreadable("it ends in the middle of a value")
}

#[inline]
fn with_sign(bits: u32) -> i32 {
    (bits >> 1) as i32 ^ -((bits & 1) as i32)
}

#[cold]
fn too_large(number: u64) -> Error {
    unreadable(format!("the number {number} is too large"))
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, largest: f64::INFINITY, room: usize::MAX }
    }

    #[inline]
    pub(crate) fn get<T: Record>(&mut self) -> Result<T, Error> {
        T::read(self)
    }

    /// Has `read` take values among which no float may be farther from 0 than `largest`.
    pub(crate) fn within<T>(
        &mut self,
        largest: f64,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let outer = std::mem::replace(&mut self.largest, largest);
        read(self).inspect(|_| self.largest = outer)
    }

    /// Makes sure that so many bytes are left, before memory is set aside for what they hold.
    pub(crate) fn expect(&self, bytes: usize) -> Result<(), Error> {
        if bytes <= self.rest.len() { Ok(()) } else { Err(ends_early()) }
    }

    /// Counts memory against the limit of a [`packed`](Self::packed) part, before it is set aside.
    pub(crate) fn claim<T>(&mut self, count: usize) -> Result<(), Error> {
        let left = self.room.checked_sub(count.saturating_mul(size_of::<T>()));
        left.map(|left| self.room = left).ok_or_else(|| unreadable("it unpacks to over the limit"))
    }

    /// The bytes that may still be [claimed](Self::claim).
    pub(crate) fn room(&self) -> usize {
        self.room
    }

    /// The bytes that are still to be read.
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Passes over some of the [`rest`](Self::rest).
    pub(crate) fn skip(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    /// Has `read` take all that is left.
    pub(super) fn whole<T>(
        mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let value = read(&mut self)?;
        if self.rest.is_empty() { Ok(value) } else { Err(unreadable("it has bytes left over")) }
    }

    #[inline]
    pub(crate) fn number(&mut self) -> Result<u64, Error> {
        let [byte @ ..0x80, rest @ ..] = self.rest else { return self.long_number() };
        self.rest = rest;
        Ok((*byte).into())
    }

    fn long_number(&mut self) -> Result<u64, Error> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let byte = *self.rest.split_off_first().ok_or_else(ends_early)?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 && (shift < 63 || byte < 2) {
                return Ok(value);
            }
        }
        Err(unreadable("a number has over 64 bits"))
    }

    /// A number that must fit the type.
    #[inline]
    pub(crate) fn narrow<T: TryFrom<u64>>(&mut self) -> Result<T, Error> {
        let value = self.number()?;
        T::try_from(value).map_err(|_| too_large(value))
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
        self.narrow().map(with_sign)
    }

    /// The [`signed`](Self::signed) number that starts with this byte, if it has no other.
    #[inline]
    pub(crate) fn short_signed(byte: u8) -> Option<i32> {
        (byte < 0x80).then(|| with_sign(byte.into()))
    }

    #[inline]
    fn take<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(ends_early)?;
        self.rest = rest;
        Ok(*bytes)
    }

    #[inline]
    fn admit<T: Copy + Into<f64>>(&self, float: T) -> Result<T, Error> {
        let value = float.into();
        let refused = || unreadable(format!("the number {value:e} is out of range"));
        if value.abs() <= self.largest { Ok(float) } else { Err(refused()) }
    }

    /// It is never NaN.
    #[inline]
    pub(crate) fn float(&mut self) -> Result<f32, Error> {
        self.take().and_then(|bytes| self.admit(f32::from_le_bytes(bytes)))
    }

    pub(super) fn double(&mut self) -> Result<f64, Error> {
        self.take().and_then(|bytes| self.admit(f64::from_le_bytes(bytes)))
    }

    /// The seconds that something has been stepped for.
    pub(crate) fn clock(&mut self) -> Result<f64, Error> {
        let clock = self.double()?;
        require((0.0..=1e30).contains(&clock), "the clock", clock, "a time").map(|()| clock)
    }

    pub(crate) fn floats<const N: usize>(&mut self) -> Result<[f32; N], Error> {
        let mut values = [0.0; N];
        values.iter_mut().try_for_each(|value| self.float().map(|read| *value = read))?;
        Ok(values)
    }

    pub(crate) fn bytes(&mut self) -> Result<&'a [u8], Error> {
        let length = self.narrow()?;
        self.rest.split_off(..length).ok_or_else(ends_early)
    }

    pub(crate) fn list<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let count = self.narrow()?;
        self.expect(count)?;
        self.claim::<T>(count)?;
        // Short lists are the many, and threads that grow theirs wait for each other in the allocator.
        let mut items = Vec::with_capacity(count.min(1024));
        (0..count).try_for_each(|_| read(self).map(|it| items.push(it))).map(|()| items)
    }

    /// Reads compressed values. Neither their bytes nor what is made of them may take over `limit` bytes.
    pub(crate) fn packed<T>(
        &mut self,
        limit: usize,
        read: impl FnOnce(&mut Reader) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let bytes = inflate(self.bytes()?, limit)?;
        Reader { room: limit, ..Reader::new(&bytes) }.whole(read)
    }
}
