//! The library's limits, as a flag, a level or a scene reaches them.

use crate::bad_input::assert_refused;
use crate::folder::Folder;

#[test]
fn each_limit_is_named() {
    let folder = Folder::new();
    let floor = |side: u32| format!("v 0 0 0\nv 0 0 {side}\nv {side} 0 0\n");
    folder.write("wide.obj", &(floor(100_000) + "f 1 2 3\n"));
    folder.write("stacked.obj", &(floor(10_000) + &"f 1 2 3\n".repeat(5000)));
    folder.write("hills.pgm", "P5 8000 8000 255 ");
    folder.write("wide.toml", "[navmesh]\nfile = 'wide.obj'");
    let cases = [
        ("inspect army --cell-size 0.001", "limit of 64,000,000 cells"),
        ("run army --set grid.size=[9000,9000]", "limit of 64,000,000 cells"),
        ("run army --set grid.origin=[3e6,0]", "apart only out to"),
        ("bake hills.pgm --out a.glb", "triangles are over the limit of 100,000,000"),
        ("bake wide.obj --out a.glb", "limit of 4,294,967,296 in one bake"),
        ("run wide.toml", "limit of 4,294,967,296 in one bake"),
        ("bake wide.obj --out a.glb --scale 10", "apart only out to"),
        ("bake stacked.obj --out a.glb", "limit of 536,870,912 tiles touched"),
        ("run army --set agents.0.count=1000001", "limit of 1,000,000 agents"),
        ("run birds --set flocks.0.count=16000001", "limit of 16,000,000 boids"),
        ("run birds --set flocks.0.spawn={at=[2e9,0,0],sphere=1}", "within 10⁹ of 0"),
        ("run birds --seconds 1e8", "at most 1,000,000,000"),
    ];
    assert_refused(&folder, &cases);
}

/// Elsewhere, such a file may really take its space on the disk.
#[cfg(target_os = "linux")]
#[test]
fn a_huge_file_is_refused_by_its_length() {
    let folder = Folder::new();
    for (name, limit) in [
        ("a.toml", "8 MiB"),
        ("a.obj", "4 GiB"),
        ("a.csv", "256 MiB"),
        ("a.txt", "128 MiB"),
        ("a.tmx", "256 MiB\n  help: in the map"),
        ("a.ldtk", "256 MiB\n  help: in the project"),
        ("a.glb", "4 GiB"),
    ] {
        std::fs::File::create(folder.path(name)).unwrap().set_len(5 << 30).unwrap();
        let outcome = folder.run(&format!("inspect {name}"));
        assert!(
            outcome.status == 2 && outcome.err.contains(&format!("limit of {limit}")),
            "{}",
            outcome.err
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_held_in_memory_has_a_lower_limit() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("/dev/zero", folder.path("endless.obj")).unwrap();
    for name in ["a.gltf", "a.png"] {
        std::fs::File::create(folder.path(name)).unwrap().set_len((256 << 20) + 1).unwrap();
    }
    let cases = [
        ("bake endless.obj --out a.glb", "limit of 256 MiB\n  help: a pipe"),
        ("bake a.gltf --out a.glb", "limit of 256 MiB\n  help: export as GLB"),
        ("bake a.png --out a.glb", "limit of 256 MiB"),
    ];
    for (command, words) in cases {
        let outcome = folder.run(command);
        assert!(outcome.status == 2 && outcome.err.contains(words), "{}", outcome.err);
    }
}
