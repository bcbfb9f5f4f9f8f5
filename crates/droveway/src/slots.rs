//! Storage under generational ids: the id of a removed item never names another one.

use std::fmt;

use crate::copy::clone_in_place;
use crate::error::{Error, ErrorKind};
use crate::hash::StateHash;
use crate::save::{Reader, Writer, record, unreadable};

/// Names an obstacle of one grid or mesh. Once the obstacle is removed, its id is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(pub(crate) Key);

/// Names an area volume of one mesh. Once the volume is removed, its id is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AreaVolumeId(pub(crate) Key);

/// Names a link of one mesh. Once the link is removed, its id is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub(crate) Key);

record!(LinkId { 0 });

impl LinkId {
    /// What stands in a hash for a link, or for a jump, which has no id.
    pub(crate) fn word(link: Option<Self>) -> u64 {
        link.map_or(u64::MAX, |id| id.0.bits())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    index: u32,
    generation: u32,
}

record!(Key { index, generation });

/// As errors name it.
impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl Key {
    /// The number of its slot.
    #[inline]
    pub(crate) fn index(self) -> u32 {
        self.index
    }

    pub(crate) fn bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// What users know it by. No slot has the last index, so it is never 0.
    pub(crate) fn number(self) -> u64 {
        self.bits().wrapping_add(1)
    }

    pub(crate) fn numbered(number: u64) -> Self {
        let bits = number.wrapping_sub(1);
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// The error for the key of something that is gone, such as an "agent".
pub(crate) fn stale(name: &str, key: Key) -> Error {
    stale_number(name, key.number())
}

pub(crate) fn stale_number(name: &str, number: u64) -> Error {
    Error::new(ErrorKind::StaleId, format!("{name} {number} was removed, or never added"))
}

/// The most slots that a saved file may hold, and the name of their items in the plural.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub(crate) most: usize,
    pub(crate) name: &'static str,
}

impl Limit {
    pub(crate) fn read_count(self, from: &mut Reader) -> Result<u64, Error> {
        let (Self { most, name }, count) = (self, from.number()?);
        if count > most as u64 {
            return Err(unreadable(format!("it has {count} {name}, and the limit is {most}")));
        }
        Ok(count)
    }
}

#[derive(Debug)]
pub(crate) struct Slot<T> {
    generation: u32,
    item: Option<T>,
}

clone_in_place!(Slot<T: Clone> { generation, item });

impl<T> Slot<T> {
    /// Its item, given its own place among [all](Slots::all_mut).
    #[inline]
    pub(crate) fn entry(&mut self, index: usize) -> Option<(Key, &mut T)> {
        Some((Key { index: index as u32, generation: self.generation }, self.item.as_mut()?))
    }
}

#[derive(Debug)]
pub(crate) struct Slots<T> {
    slots: Vec<Slot<T>>,
    free: Vec<u32>,
    /// How many are in use.
    len: usize,
}

clone_in_place!(Slots<T: Clone> { slots, free, len });

impl<T> Slots<T> {
    pub(crate) fn new() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), len: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn insert(&mut self, item: T) -> Key {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, item: None });
            (self.slots.len() - 1) as u32
        });
        let slot = &mut self.slots[index as usize];
        slot.item = Some(item);
        self.len += 1;
        Key { index, generation: slot.generation }
    }

    /// Whether one more item would take it past so many slots.
    pub(crate) fn is_full(&self, most: usize) -> bool {
        self.free.is_empty() && self.slots.len() >= most
    }

    pub(crate) fn remove(&mut self, key: Key) -> Option<T> {
        let slot = self.slot_mut(key)?;
        let item = slot.item.take()?;
        // A slot that has used up its generations is retired, or an old id would come back to life.
        if let Some(next) = slot.generation.checked_add(1) {
            slot.generation = next;
            self.free.push(key.index);
        }
        self.len -= 1;
        Some(item)
    }

    pub(crate) fn get(&self, key: Key) -> Option<&T> {
        let slot = self.slots.get(key.index as usize)?;
        slot.item.as_ref().filter(|_| slot.generation == key.generation)
    }

    /// The item in a slot, whatever its generation.
    #[inline]
    pub(crate) fn at(&self, index: u32) -> Option<&T> {
        self.slots.get(index as usize)?.item.as_ref()
    }

    /// Makes room for so many items in all.
    pub(crate) fn reserve(&mut self, capacity: usize) {
        self.slots.reserve_exact(capacity.saturating_sub(self.slots.len()));
    }

    pub(crate) fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        self.slot_mut(key)?.item.as_mut()
    }

    fn slot_mut(&mut self, key: Key) -> Option<&mut Slot<T>> {
        self.slots.get_mut(key.index as usize).filter(|slot| slot.generation == key.generation)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        (0..).zip(&self.slots).filter_map(|(index, slot)| {
            Some((Key { index, generation: slot.generation }, slot.item.as_ref()?))
        })
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (Key, &mut T)> {
        self.slots.iter_mut().enumerate().filter_map(|(index, slot)| slot.entry(index))
    }

    /// Every slot, the free ones too, for work that is split by index.
    pub(crate) fn all_mut(&mut self) -> &mut [Slot<T>] {
        &mut self.slots
    }

    /// Writes the items with their generations, so that ids outlast a save.
    pub(crate) fn write(&self, out: &mut Writer, write_item: impl Fn(&T, &mut Writer)) {
        out.list(&self.slots, |slot, out| {
            out.number(slot.generation).number(slot.item.is_some());
            slot.item.iter().for_each(|item| write_item(item, out));
        });
        out.list(&self.free, |&index, out| _ = out.number(index));
    }

    pub(crate) fn read(
        from: &mut Reader,
        read_item: impl Fn(&mut Reader) -> Result<T, Error>,
    ) -> Result<Self, Error> {
        Self::read_at_most(from, Limit { most: u32::MAX as usize, name: "ids" }, read_item)
    }

    /// The same for items that have a limit.
    pub(crate) fn read_at_most(
        from: &mut Reader,
        limit: Limit,
        read_item: impl Fn(&mut Reader) -> Result<T, Error>,
    ) -> Result<Self, Error> {
        let count = limit.read_count(from)?;
        // An empty slot is a few bytes in a file and as large as an item in memory, so they get their
        // room only when all has been read and found sound.
        let (mut slots, mut empty) = (Vec::new(), Vec::new());
        for index in 0..count as u32 {
            let generation = from.narrow()?;
            match from.flag()? {
                true => slots.push(Slot { generation, item: Some(read_item(from)?) }),
                false => empty.push(Key { index, generation }),
            }
        }
        let free = read_free(from, count as usize, &empty)?;
        Ok(Self { len: slots.len(), slots: with_gaps(slots, &empty), free })
    }

    /// Hashes the items, and the free slots too: they decide which ids come next.
    pub(crate) fn hash(&self, hash: &mut StateHash, mut hash_item: impl FnMut(&T, &mut StateHash)) {
        for (key, item) in self.iter() {
            hash.word(key.bits());
            hash_item(item, hash);
        }
        for &index in &self.free {
            hash.word(Key { index, generation: self.slots[index as usize].generation }.bits());
        }
    }
}

/// Reads the free ones among `count` slots. They must be those that are `empty`, but for the retired.
fn read_free(from: &mut Reader, count: usize, empty: &[Key]) -> Result<Vec<u32>, Error> {
    let mut unlisted = vec![false; count];
    empty.iter().for_each(|key| unlisted[key.index as usize] = true);
    let free = from.list(|from| match from.below(count)? {
        index if std::mem::take(&mut unlisted[index]) => Ok(index as u32),
        _ => Err(unreadable("a free id is in use")),
    })?;
    let is_lost = |key: &Key| unlisted[key.index as usize] && key.generation != u32::MAX;
    if empty.iter().any(is_lost) {
        Err(unreadable("an id is neither in use nor free"))
    } else {
        Ok(free)
    }
}

/// Moves full slots apart, in place, to put empty ones among them. Those are sorted.
fn with_gaps<T>(mut slots: Vec<Slot<T>>, empty: &[Key]) -> Vec<Slot<T>> {
    let mut end = slots.len() + empty.len();
    slots.reserve_exact(empty.len());
    slots.resize_with(end, || Slot { generation: 0, item: None });
    for (before, key) in empty.iter().enumerate().rev() {
        let index = key.index as usize;
        (index + 1..end).rev().for_each(|place| slots.swap(place, place - before - 1));
        (slots[index].generation, end) = (key.generation, index);
    }
    slots
}
