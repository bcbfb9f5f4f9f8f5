//! What the characters, fields or colours of a plain map stand for.

use crate::GridSettings;
use crate::cells::{BLOCKED, Cell, OPEN};
use crate::error::{Error, quoted};

pub(super) struct Legend<V>(Vec<(V, Cell)>);

impl<V: PartialEq> Legend<V> {
    /// The values that the settings name. `expected` says what `read` accepts.
    pub(super) fn new<'a>(
        settings: &'a GridSettings,
        expected: &str,
        read: impl Fn(&'a str) -> Option<V>,
    ) -> Result<Self, Error> {
        let costly = settings.costs.iter().map(|(name, _)| name).zip(1..);
        let blocked = settings.block.iter().map(|name| (name, BLOCKED));
        let open = settings.open.iter().map(|name| (name, OPEN));
        let entries = costly.chain(open).chain(blocked).map(|(name, cell)| {
            let message = || format!("the value {} is not {expected}", quoted(name));
            Ok((read(name).ok_or_else(|| Error::settings(message()))?, cell))
        });
        entries.collect::<Result<_, _>>().map(Self)
    }

    /// With what the format means by a value, unless the settings name it.
    pub(super) fn or(mut self, value: V, cell: Cell) -> Self {
        self.0.push((value, cell));
        self
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn get(&self, value: &V) -> Option<Cell> {
        self.0.iter().find(|(known, _)| known == value).map(|&(_, cell)| cell)
    }
}
