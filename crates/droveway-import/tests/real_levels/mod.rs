//! The 3D levels in `$DROVEWAY_DATA/meshes`, each with its mesh.

#![allow(dead_code, reason = "each test program bakes only some")]

use std::path::PathBuf;

use droveway::{BakeSettings, Body, Level, NavMesh};
use droveway_import::{LevelSettings, load_level};

pub type Baked = (Level, NavMesh);

/// From the cell size and height, and the body's radius, height and climb.
fn settings([cell_size, cell_height, radius, height, climb]: [f32; 5]) -> BakeSettings {
    BakeSettings::default()
        .with_body(Body::default().with_radius(radius).with_height(height).with_climb(climb))
        .with_cell_size(cell_size)
        .with_cell_height(cell_height)
        .with_smallest_region(0.0)
}

fn outdoor() -> BakeSettings {
    settings([0.3, 0.2, 0.6, 2.0, 0.9])
}

fn human() -> BakeSettings {
    settings([0.2, 0.1, 0.4, 1.8, 0.5])
}

fn bake(file: &str, scale: f32, settings: BakeSettings) -> Baked {
    let data = PathBuf::from(std::env::var_os("DROVEWAY_DATA").expect("DROVEWAY_DATA is not set"));
    let reading = LevelSettings::default().with_scale(scale);
    let mut level = load_level(data.join("meshes").join(file), &reading).unwrap();
    let ready_made = level.objects().find(|(_, name)| *name == "navmesh").map(|(id, _)| id);
    ready_made.into_iter().for_each(|id| level.remove(id).unwrap());
    let mesh = NavMesh::bake(&level, &settings).unwrap();
    (level, mesh)
}

pub fn nav_test() -> Baked {
    bake("nav_test.obj", 1.0, outdoor())
}

pub fn pandora() -> Baked {
    bake("pandora.obj", 0.125, human())
}

pub fn resoforge() -> Baked {
    bake("lowpoly__fps__tdm__game__map_by_resoforge.glb", 1.0, human())
}

pub fn tower() -> Baked {
    bake("tower-big.glb", 1.0, settings([0.05, 0.025, 0.1, 0.5, 0.2]))
}

pub fn town() -> Baked {
    let volume = Some([[-120.0, -50.0, -120.0], [120.0, 50.0, 120.0]]);
    bake("town_model.gltf", 1.0, outdoor().with_volume(volume))
}

pub fn undulating() -> Baked {
    bake("undulating.obj", 1.0, outdoor())
}

pub fn whole_town() -> Baked {
    bake("town_model.gltf", 1.0, outdoor().with_cell_size(0.5))
}

pub fn zdm2() -> Baked {
    bake("zdm2.glb", 1.0, human())
}
