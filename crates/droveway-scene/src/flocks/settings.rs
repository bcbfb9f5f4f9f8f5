//! The keys that set how a flock flies.

use droveway::{Flock, FlockPlane, FlockRule, FlockSettings};

use super::keys::{PlaneName, Preset, SettingKeys};
use super::shapes::Space;
use crate::error::Fault;
use crate::spanned::Spanned;
use crate::values::value;

/// A flock's settings, with the shape of the bounds, which the library does not give back.
#[derive(Clone)]
pub(super) struct Style {
    pub(super) settings: FlockSettings,
    pub(super) bounds: Option<Space>,
}

impl Style {
    /// The same, but for what the keys in a table give.
    pub(super) fn changed<T>(
        &self,
        table: &Spanned<T>,
        keys: &SettingKeys<'_>,
    ) -> Result<Self, Fault> {
        let new = self.without(keys, None)?;
        let refusal = |style: &Self| Flock::new(&style.settings).err().map(|it| it.to_string());
        let Some(message) = refusal(&new) else { return Ok(new) };
        // Speeds limit each other, so keys cannot be tried one at a time. The culprit is the first without
        // which the error would be another.
        let places =
            keys.knobs.iter().map(|it| it.0.span()).chain(keys.bounds.iter().map(Spanned::span));
        let culprit = places.enumerate().find(|(index, _)| {
            self.without(keys, Some(*index)).is_ok_and(|it| refusal(&it).as_ref() != Some(&message))
        });
        Err(Fault::at(culprit.map_or(table.span(), |it| it.1).start, message))
    }

    /// With all the keys but one. The bounds are counted after the knobs.
    fn without(&self, keys: &SettingKeys<'_>, left_out: Option<usize>) -> Result<Self, Fault> {
        let Self { mut settings, mut bounds } = self.clone();
        for (index, (key, set)) in keys.knobs.iter().enumerate() {
            if left_out != Some(index) {
                set(&mut settings, *key.get_ref());
            }
        }
        settings.plane = value(keys.plane).map_or(settings.plane, |name| match name {
            PlaneName::Xy => Some(FlockPlane::Xy),
            PlaneName::Xz => Some(FlockPlane::Xz),
            PlaneName::Yz => Some(FlockPlane::Yz),
            PlaneName::None => None,
        });
        settings.rule = value(keys.rule).map_or(settings.rule, |name| match name {
            Preset::Birds => FlockRule::Birds,
            Preset::Classic => FlockRule::Classic,
        });
        if let Some(table) = keys.bounds.as_ref().filter(|_| left_out != Some(keys.knobs.len())) {
            bounds = Space::read(&settings, table)?;
        }
        Ok(Self { settings: settings.with_bounds(bounds.map(Space::bounds)), bounds })
    }
}
