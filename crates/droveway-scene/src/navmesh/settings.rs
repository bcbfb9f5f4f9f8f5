//! The keys of `[navmesh]` that say how to bake.

use droveway::{BakeSettings, Body, NavMesh};

use super::check_names_differ;
use super::keys::{BodyKeys, MeshKeys};
use crate::error::Fault;
use crate::spanned::Spanned;
use crate::values::{Key, layer_mask, not_negative, value};

/// The settings without their area volumes, and a mesh with those settings and no tiles.
pub(super) fn build(table: &Spanned<MeshKeys>) -> Result<(BakeSettings, NavMesh), Fault> {
    let keys = table.get_ref();
    let mut settings = BakeSettings::default()
        .with_bodies(bodies(keys)?)
        .with_cell_size(value(&keys.cell_size))
        .with_cell_height(value(&keys.cell_height))
        .with_keep_inside_solids(keys.keep_inside_solids)
        .with_volume(keys.volume.as_ref().map(volume).transpose()?)
        .with_nodes(keys.node.as_ref().map_or(Vec::new(), |names| names.get_ref().0.clone()));
    if let Some(size) = value(&keys.tile_size) {
        settings.tile_size = size.try_into().unwrap_or(u32::MAX);
    }
    let region =
        not_negative("smallest_region", &keys.smallest_region, settings.smallest_region.into());
    settings.smallest_region = region? as f32;
    if let Some(layers) = &keys.layers {
        settings.layers = layer_mask(layers)?;
    }
    let empty = NavMesh::empty(&settings).map_err(|error| {
        let offset = culprit(keys, &settings.bodies, &error.to_string());
        Fault { offset: offset.unwrap_or(table.span().start), error: error.into() }
    })?;
    Ok((settings, empty))
}

/// What a body leaves out, it takes from `[navmesh]`.
fn bodies(keys: &MeshKeys) -> Result<Vec<Body>, Fault> {
    let body = |own: &BodyKeys| {
        let mut body = Body::default();
        let fields = [
            &mut body.radius,
            &mut body.height,
            &mut body.climb,
            &mut body.slope,
            &mut body.jump_down,
        ];
        for (field, (_, key)) in fields.into_iter().zip(measures(own, keys)) {
            *field = value(key).unwrap_or(*field);
        }
        body
    };
    if keys.bodies.is_empty() {
        return Ok(vec![body(&BodyKeys::default())]);
    }
    let name = |(index, table): (usize, &Spanned<BodyKeys>)| {
        let unnamed = || Some(Spanned::new(table.span(), format!("body-{index}")));
        table.get_ref().name.clone().or_else(unnamed)
    };
    let names: Vec<Key<String>> = keys.bodies.iter().enumerate().map(name).collect();
    check_names_differ("a body", names.iter())?;
    let named = keys.bodies.iter().zip(names.into_iter().flatten());
    Ok(named.map(|(table, name)| body(table.get_ref()).with_name(name.into_inner())).collect())
}

/// The key in force for each measure of a body, with the library's words for it.
fn measures<'a>(own: &'a BodyKeys, all: &'a MeshKeys) -> [(&'static str, &'a Key<f32>); 5] {
    [
        ("the radius", &own.radius, &all.radius),
        ("the height", &own.height, &all.height),
        ("the climb", &own.climb, &all.climb),
        ("the slope", &own.slope, &all.slope),
        ("jump down", &own.jump_down, &all.jump_down),
    ]
    .map(|(words, own, shared)| (words, if own.is_some() { own } else { shared }))
}

/// The place of the key that an error of the library speaks of. The settings limit each other, so
/// they cannot be tried one at a time.
fn culprit(keys: &MeshKeys, bodies: &[Body], message: &str) -> Option<usize> {
    fn place<T>(key: &Key<T>) -> Option<usize> {
        key.as_ref().map(|key| key.span().start)
    }
    let is_meant = |Body { name, radius, .. }: &Body| {
        let starts = [format!("in the body {name:?},"), format!("the radius is {radius:?},")];
        starts.iter().any(|start| message.starts_with(start))
    };
    let named = bodies.iter().position(is_meant);
    let (table, shared) = (keys.bodies.get(named.unwrap_or(0)), BodyKeys::default());
    let of_body = measures(table.map_or(&shared, Spanned::get_ref), keys);
    let of_mesh = [
        ("the cell size", place(&keys.cell_size)),
        ("the cell height", place(&keys.cell_height)),
        ("the tile size", place(&keys.tile_size)),
    ];
    let mut places = of_body.map(|(words, key)| (words, place(key))).into_iter().chain(of_mesh);
    let found = places.find(|(words, _)| message.contains(&format!("{words} is ")));
    found.and_then(|(_, place)| place).or(named.and(table).map(|table| table.span().start))
}

/// Two opposite corners, written as for `--volume`, as the least and the greatest.
fn volume(key: &Spanned<String>) -> Result<[[f32; 3]; 2], Fault> {
    let corner = |text: &str| {
        let finite = |it: &str| it.trim().parse().ok().filter(|number: &f32| number.is_finite());
        <[f32; 3]>::try_from(text.split(',').map(finite).collect::<Option<Vec<_>>>()?).ok()
    };
    let corners = key.get_ref().split_once(':').and_then(|(a, b)| corner(a).zip(corner(b)));
    let (a, b) =
        corners.filter(|(a, b)| (0..3).all(|axis| a[axis] != b[axis])).ok_or_else(|| {
            let message = format!("the volume is {:?}, not two opposite corners", key.get_ref());
            Fault::of(key, message).with_help("write it as \"-10,0,-10:10,5,10\"".to_owned())
        })?;
    Ok([f32::min, f32::max].map(|pick| [0, 1, 2].map(|axis| pick(a[axis], b[axis]))))
}
