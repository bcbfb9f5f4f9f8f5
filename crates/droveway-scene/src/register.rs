//! Named things that events add, change and remove, followed through the run before it starts.

use std::collections::BTreeMap;

use crate::error::{Fault, suggest};
use crate::keys::MoveKeys;
use crate::map::{Map, Site, Spatial};
use crate::spanned::Spanned;
use crate::values::Key;

/// Things go by their numbers, in the order in which they are added.
#[derive(Clone)]
pub(crate) enum Change<T> {
    Add(T),
    Set(usize, T),
    Remove(usize),
}

pub(crate) struct Register<T> {
    /// What it holds, such as `["an", "obstacle"]`.
    noun: [&'static str; 2],
    named: BTreeMap<String, (usize, T)>,
    added: usize,
}

impl<T> Register<T> {
    pub(crate) fn new(noun: [&'static str; 2]) -> Self {
        Self { noun, named: BTreeMap::new(), added: 0 }
    }

    pub(crate) fn add(&mut self, name: &Key<String>, thing: T) -> Result<(), Fault> {
        if let Some(name) = name
            && self.named.insert(name.get_ref().clone(), (self.added, thing)).is_some()
        {
            let noun = self.noun.join(" ");
            return Err(Fault::of(name, format!("{noun} is already named {:?}", name.get_ref())));
        }
        self.added += 1;
        Ok(())
    }

    pub(crate) fn was_used(&self) -> bool {
        self.added > 0
    }

    pub(crate) fn find(&mut self, name: &Spanned<String>) -> Result<(usize, &mut T), Fault> {
        let (noun, word) = (self.noun[1], name.get_ref());
        let help = (!self.named.contains_key(word))
            .then(|| suggest(word, self.named.keys().map(String::as_str)));
        self.named.get_mut(word).map(|(number, thing)| (*number, thing)).ok_or_else(|| {
            Fault::of(name, format!("no {noun} is named {word:?} at that time"))
                .with_help(help.unwrap_or_default())
        })
    }

    /// The one that a table means by its `name`.
    pub(crate) fn meant<K>(
        &mut self,
        table: &Spanned<K>,
        name: &Key<String>,
    ) -> Result<(usize, &mut T), Fault> {
        let nameless = || Fault::of(table, format!("give the {}'s `name`", self.noun[1]));
        self.find(name.as_ref().ok_or_else(nameless)?)
    }

    pub(crate) fn remove(&mut self, name: &Spanned<String>) -> Result<usize, Fault> {
        let (number, _) = self.find(name)?;
        self.named.remove(name.get_ref());
        Ok(number)
    }
}

/// The keys of an obstacle or an area volume.
pub(crate) trait Solid: Clone {
    fn name(&self) -> &Key<String>;
    fn put(&mut self, at: Spatial);
    fn turn(&mut self, degrees: &Spanned<f32>);
}

impl<K: Solid> Register<K> {
    /// What an event's keys to remove, add and move one of these come to.
    pub(crate) fn changes<S: Map, T>(
        &mut self,
        site: &Site<'_, S>,
        (remove, add, shift): (&Key<String>, &Key<K>, &Key<MoveKeys>),
        build: impl Fn(&Spanned<K>) -> Result<T, Fault>,
    ) -> Result<Vec<Change<T>>, Fault> {
        let mut changes = Vec::new();
        if let Some(name) = remove {
            changes.push(Change::Remove(self.remove(name)?));
        }
        if let Some(table) = add {
            self.add(table.get_ref().name(), table.get_ref().clone())?;
            changes.push(Change::Add(build(table)?));
        }
        if let Some(table) = shift {
            let MoveKeys { name, at, rotation } = table.get_ref();
            let (number, solid) = self.meant(table, name)?;
            if let Some(at) = at {
                solid.put(site.place(at)?);
            } else if rotation.is_none() {
                return Err(Fault::of(table, "a move needs `at` or `rotation`"));
            }
            rotation.iter().for_each(|degrees| solid.turn(degrees));
            // Its size was accepted before, so whatever is wrong lies in the move.
            let moved = build(&Spanned::new(table.span(), solid.clone()));
            let moved = moved.map_err(|fault| Fault { offset: table.span().start, ..fault })?;
            changes.push(Change::Set(number, moved));
        }
        Ok(changes)
    }
}
