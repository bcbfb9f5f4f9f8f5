//! Who is in a scene, at some time of its run. Agents go by their numbers, in the order of the file.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use droveway::AgentSettings;

use super::changed;
use crate::error::{Fault, suggest};
use crate::keys::AgentKeys;
use crate::map::Map;
use crate::spanned::Spanned;
use crate::values::value;
use crate::world::Group;

pub(crate) struct Roster {
    /// One for each table.
    pub(crate) groups: Vec<Group>,
    pub(crate) names: Vec<String>,
    /// `None` once an agent is removed.
    pub(crate) settings: Vec<Option<Arc<AgentSettings>>>,
    /// Each name, of an agent or of a group, with whom it means.
    index: BTreeMap<String, Range<usize>>,
}

impl Roster {
    /// The tables have passed [`check_counts`](super::check_counts).
    pub(crate) fn new<S: Map>(
        map: &S,
        default: &AgentSettings,
        tables: &[Spanned<AgentKeys>],
    ) -> Result<Self, Fault> {
        let mut roster = Self {
            groups: Vec::new(),
            names: Vec::new(),
            settings: Vec::new(),
            index: BTreeMap::new(),
        };
        for (number, table) in tables.iter().enumerate() {
            let (keys, first) = (table.get_ref(), roster.names.len());
            let count = value(&keys.count);
            let place = keys.name.as_ref().map_or(table.span(), Spanned::span);
            let key = Spanned::new(place, keys.name_at(number));
            let (name, members) = (key.get_ref(), first..first + count.unwrap_or(1) as usize);
            roster.claim(name, members.clone(), &key)?;
            if count.is_none() {
                roster.names.push(name.clone());
            }
            for index in 0..count.unwrap_or(0) as usize {
                let name = format!("{name}-{index}");
                roster.claim(&name, first + index..first + index + 1, &key)?;
                roster.names.push(name);
            }
            let settings = changed(map, default, &keys.conduct())?;
            roster.settings.resize(members.end, Some(Arc::new(settings)));
            roster.groups.push(Group { name: name.clone(), members });
        }
        Ok(roster)
    }

    fn claim(
        &mut self,
        name: &str,
        whom: Range<usize>,
        key: &Spanned<String>,
    ) -> Result<(), Fault> {
        match self.index.insert(name.to_owned(), whom) {
            None => Ok(()),
            Some(_) => Err(Fault::of(key, format!("an agent is already named {name:?}"))),
        }
    }

    pub(crate) fn knows(&self, name: &str) -> bool {
        self.index.contains_key(name)
    }

    /// The agent with this name, or those that are left of the group.
    pub(crate) fn find(&self, name: &Spanned<String>) -> Result<Vec<usize>, Fault> {
        let word = name.get_ref();
        let members = self.index.get(word).ok_or_else(|| {
            // The members of a group would crowd out the other names.
            let groups = self.groups.iter().map(|group| group.name.as_str());
            Fault::of(name, format!("no agent is named {word:?}")).with_help(suggest(word, groups))
        })?;
        let left: Vec<usize> = members.clone().filter(|&it| self.settings[it].is_some()).collect();
        if left.is_empty() && !members.is_empty() {
            return Err(Fault::of(name, format!("{word:?} has been removed by that time")));
        }
        Ok(left)
    }

    /// The settings of an agent that has not been removed.
    pub(crate) fn settings_of(&self, agent: usize) -> &Arc<AgentSettings> {
        self.settings[agent].as_ref().expect("only agents that are present are found")
    }
}
