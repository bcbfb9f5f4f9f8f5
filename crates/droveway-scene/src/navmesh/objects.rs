//! The objects of a scene's level: those of its file, its shapes and its markers.

use std::collections::BTreeSet;
use std::path::Path;

use droveway::{Level, Object, ObjectId};
use droveway_import::{ErrorKind, LevelFormat, LevelSettings, Up, load_level};

use super::keys::{Axis, MeshKeys};
use super::shapes;
use crate::error::{Fault, suggest};
use crate::spanned::Spanned;
use crate::values::value;

/// The floor of a scene that describes none. Its top is at height 0.
const DEFAULT_GROUND: [f32; 3] = [20.0, 1.0, 20.0];

pub(super) fn build(table: &Spanned<MeshKeys>, file: Option<&Path>) -> Result<Level, Fault> {
    let keys = table.get_ref();
    let settings = file_settings(keys, file)?;
    let mut level = match file.zip(keys.file.as_ref()) {
        Some((path, key)) => load_level(path, &settings).map_err(|error| {
            let number = keys.scale.as_ref().filter(|_| error.to_string().contains("the scale"));
            match number.or(keys.height_range.as_ref()) {
                Some(key) if error.kind() == ErrorKind::InvalidValue => Fault::blame(key)(error),
                _ => Fault::blame(key)(error),
            }
        })?,
        None => Level::new(),
    };
    shapes::add_all(&mut level, &keys.shapes)?;
    if level.triangle_count() == 0 {
        let ground = Object::cuboid(DEFAULT_GROUND).at([0.0, -DEFAULT_GROUND[1] / 2.0, 0.0]);
        level.add(ground.with_name("ground")).map_err(Fault::blame(table))?;
    }
    for (name, at) in &keys.markers {
        level.add(Object::empty().with_name(name).at(at.get_ref().0)).map_err(Fault::blame(at))?;
    }
    check_names(&level, keys)?;
    mark(&mut level, keys)?;
    Ok(level)
}

/// Refuses a key that would have no effect.
fn file_settings(keys: &MeshKeys, file: Option<&Path>) -> Result<LevelSettings, Fault> {
    let mut settings = LevelSettings::default();
    if file.is_none() {
        let places = keys.scale.iter().map(Spanned::span).chain(keys.up.iter().map(Spanned::span));
        if let Some(place) = places.min_by_key(|span| span.start) {
            let message = "`scale` and `up` apply to a `file`, and the scene names none";
            return Err(Fault::at(place.start, message));
        }
    }
    if let Some(key) = &keys.height_range {
        if file.and_then(LevelFormat::of) != Some(LevelFormat::HeightMap) {
            return Err(Fault::of(key, "`height_range` applies only to a `file` that is an image"));
        }
        settings.height_range = *key.get_ref();
    }
    settings.scale = value(&keys.scale).unwrap_or(settings.scale);
    if let Some(Axis::Z) = value(&keys.up) {
        settings.up = Up::Z;
    }
    Ok(settings)
}

fn check_names(level: &Level, keys: &MeshKeys) -> Result<(), Fault> {
    let known: BTreeSet<&str> =
        level.objects().map(|it| it.1).filter(|it| !it.is_empty()).collect();
    let numbered = keys.area.iter().chain(&keys.layer).map(|(name, key)| (name, key.span()));
    let lists = keys.node.iter().chain(&keys.unwalkable);
    let listed = lists.flat_map(|key| key.get_ref().0.iter().map(|name| (name, key.span())));
    let unknown = numbered.chain(listed).find(|(name, _)| !known.contains(name.as_str()));
    unknown.map_or(Ok(()), |(name, span)| {
        let fault = Fault::at(span.start, format!("no object is named {name:?}"));
        Err(fault.with_help(suggest(name, known)))
    })
}

/// Parents come first, so of two names that cover an object the nearer one decides.
fn mark(level: &mut Level, keys: &MeshKeys) -> Result<(), Fault> {
    let objects: Vec<(ObjectId, String)> = level.objects().map(|it| (it.0, it.1.into())).collect();
    for (id, name) in objects {
        if let Some(key) = keys.layer.get(&name) {
            level.set_layer(id, *key.get_ref()).map_err(Fault::blame(key))?;
        }
        if let Some(key) = keys.area.get(&name) {
            level.set_area(id, Some(*key.get_ref())).map_err(Fault::blame(key))?;
        }
        if let Some(key) = keys.unwalkable.as_ref().filter(|key| key.get_ref().0.contains(&name)) {
            level.set_area(id, None).map_err(Fault::blame(key))?;
        }
    }
    Ok(())
}
