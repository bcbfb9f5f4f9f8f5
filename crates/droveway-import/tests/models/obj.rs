use std::collections::BTreeMap;

use droveway::Level;
use droveway_import::{LevelFormat, LevelSettings, Up, parse_level};
use glam::Vec3;

use crate::{check_bounds, floor_area, names, normals, triangles, triangles_under};

const CORNERS: &str = "v 0 0 0\nv 0 0 2\nv 3 0 2\nv 3 0 0\n";
pub const FLOOR: &str = "o floor\nv 0 0 0\nv 0 0 2\nv 3 0 2\nv 3 0 0\nf 1 2 3 4\n";
const CUBE: &str = "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nv 0 1 0\nv 0 1 1\nv 1 1 1\nv 1 1 0\n";
const LID: &str = "f 5 6 7 8\n";
const TUB: &str = "f 4 3 2 1\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Level {
    parse_level(file.as_ref(), LevelFormat::Obj, &LevelSettings::default()).unwrap()
}

#[test]
fn a_line_in_another_encoding_spoils_none_beside_it() {
    let joined: [&[u8]; 4] = [
        b"\xef\xbb\xbf# made\no T\xfcr\n\xef\xbb\xbf# joined\n",
        CORNERS.as_bytes(),
        "g Süd\nf 1 2 3\ng Süd\n".as_bytes(),
        b"usemtl b\xe9ton\nf 1 3 4\n",
    ];
    let level = read(joined.concat());
    assert_eq!((names(&level), triangles_under(&level, "Süd")), (vec!["Tür", "Süd"], 2));
}

#[test]
fn every_way_to_write_a_quad_gives_the_same_triangles() {
    let expected = triangles(&read(FLOOR));
    assert_eq!(floor_area(&read(FLOOR)), 6.0);
    for file in [
        format!("{CORNERS}f -4 -3 -2 -1\nv 9 9 9\n"),
        format!("{CORNERS}vt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1 4/1/1 # the floor\n"),
        format!("mtllib C:\\gone\\\n{CORNERS}usemtl gone\ns off\nl 1 2\np 3\nf 1 2 3 4"),
        format!("# made in C:\\\n{CORNERS}f 1 2 \\\n  3\\\n4\n"),
        format!("f 1 2 3 4\n{CORNERS}\0\0"),
        FLOOR.replace(" 0\n", " 0 0.5 0.5 1\n").replace(" 2\n", " 2 1.0\n"),
        FLOOR.replace(' ', " \t").replace("3 \t0", "+30e-1 -0."),
        FLOOR.replace("v 3", "v 3,000"),
    ] {
        assert_eq!(triangles(&read(&file)), expected, "{file}");
    }
}

#[test]
fn line_ends_and_encodings_change_nothing() {
    let clean = FLOOR.replace("floor", "바닥 1");
    let marked = format!("\u{feff}{clean}");
    for saved in [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("{clean}\n \n\n").into_bytes(),
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        let level = read(saved);
        assert_eq!((names(&level), triangles(&level)), (vec!["바닥 1"], triangles(&read(FLOOR))));
    }
}

#[test]
fn a_file_of_many_blocks_loses_no_line() {
    let file = format!("{CORNERS}f -4 -3 \\\n-2 -1\n").replace('\n', "\r\n").repeat(50_000);
    assert_eq!(floor_area(&read(&file)), 300_000.0);
    let error = parse_level((file + "v").as_bytes(), LevelFormat::Obj, &LevelSettings::default());
    assert_eq!(error.unwrap_err().line(), Some(300_001));
}

fn face(corners: &[Vec3]) -> String {
    let vertices = corners.iter().map(|it| format!("v {} {} {}\n", it.x, it.y, it.z));
    let numbers = (1..=corners.len()).map(|number| format!(" {number}"));
    vertices.chain(["f".to_owned()]).chain(numbers).collect()
}

/// Skylines: concave, with many corners in line, from any corner, and facing any way.
#[test]
fn a_concave_face_is_covered_exactly_and_keeps_all_its_edges() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let heights: Vec<i8> = (0..random.usize(1..12)).map(|_| random.i8(1..4)).collect();
        let tops = (0..).zip(&heights).flat_map(|(x, &y)| [(x, y), (x + 1, y)]);
        let mut outline: Vec<(i8, i8)> =
            tops.chain((0..=heights.len() as i8).rev().map(|x| (x, 0))).collect();
        outline.dedup();
        let start = random.usize(..outline.len());
        outline.rotate_left(start);
        let [u, v] = [(); 2].map(|()| Vec3::from([(); 3].map(|()| f32::from(random.i8(-2..3)))));
        let normal = v.cross(u);
        if normal == Vec3::ZERO {
            continue;
        }
        let corners: Vec<Vec3> =
            outline.iter().map(|&(x, y)| u * f32::from(x) + v * f32::from(y)).collect();
        let level = read(face(&corners));

        let parts: Vec<f32> = normals(&level).iter().map(|it| it.dot(normal)).collect();
        let area = f32::from(heights.iter().sum::<i8>()) * normal.length_squared();
        assert!(parts.iter().all(|&part| part >= 0.0), "{outline:?}");
        assert_eq!(parts.iter().sum::<f32>(), area, "{outline:?}");

        let mut edges = BTreeMap::new();
        let mut run = |ring: &[Vec3], times: i32| {
            let ring: Vec<_> = ring.iter().map(|it| it.to_array().map(|it| it as i32)).collect();
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                *edges.entry((from, to)).or_insert(0) += times;
                *edges.entry((to, from)).or_insert(0) -= times;
            }
        };
        run(&corners, -1);
        triangles(&level).iter().for_each(|triangle| run(&triangle.map(Vec3::from), 1));
        assert!(edges.values().all(|&count| count == 0), "{outline:?}");
    }
}

#[test]
fn a_hole_cut_through_a_slit_stays_open() {
    let outer = [(0, 0), (0, 4), (4, 4), (4, 0), (0, 0)];
    let inner = [(1, 1), (3, 1), (3, 3), (1, 3), (1, 1)];
    let corners = outer.iter().chain(&inner).map(|&(x, z)| Vec3::new(x as f32, 0.0, z as f32));
    assert_eq!(floor_area(&read(face(&corners.collect::<Vec<_>>()))), 12.0);
}

#[test]
fn faces_with_no_area_or_that_cross_themselves_do_no_harm() {
    let level = read(format!("{FLOOR}f 1 1 1\nf 1 1 1 1\nf 1 2 1 2 1\nf 1 3 2 4\nf 1 3 2 4 3"));
    check_bounds(&level, [[0.0; 3], [3.0, 0.0, 2.0]]);
}

#[test]
fn materials_do_not_split_an_object() {
    let level = read(format!("o crate\n{CUBE}usemtl a\n{LID}usemtl b\n{TUB}"));
    assert_eq!((level.objects().count(), triangles_under(&level, "crate")), (1, 12));
}

#[test]
fn groups_are_objects_under_their_object() {
    let level = read(format!(
        "{CORNERS}g default\ng yard\nf 1 2 3\no house\nf 1 2 3\ng porch\nf 1 3 4\n\
         g north wall\nf 1 2 3 4\ng porch\nf 1 2 3 4\no unused"
    ));
    assert_eq!(names(&level), ["yard", "house", "porch", "north", "north wall", "wall"]);
    for (name, count) in [("yard", 1), ("house", 6), ("porch", 3), ("north wall", 2), ("wall", 2)] {
        assert_eq!(triangles_under(&level, name), count, "{name}");
    }
}

#[test]
fn groups_that_close_a_solid_together_stay_together() {
    let own_corners = "v 0 1 0\nv 0 1 1\nv 1 1 1\nv 1 1 -0\nf -4 -3 -2 -1\n";
    for lid in [LID, own_corners] {
        let ground = "g ground\nv 5 0 5\nv 5 0 6\nv 6 0 6\nf -3 -2 -1\n";
        let level = read(format!("{CUBE}g lid\n{lid}g tub\n{TUB}{ground}"));
        assert_eq!(["lid", "tub", "ground"].map(|name| triangles_under(&level, name)), [12, 12, 1]);
    }
    let open = read(format!("{CUBE}g lid\n{LID}g tub\n{}", TUB.replace("f 4 3 2 1\n", "")));
    assert_eq!(["lid", "tub"].map(|name| triangles_under(&open, name)), [2, 8]);
}

#[test]
fn scale_and_up_axis_leave_floors_facing_up() {
    let file = b"v 0 0 1\nv 3 0 1\nv 3 2 1\nv 0 2 1\ng floor\nf 1 2 3 4";
    let settings = LevelSettings::default().with_scale(2.0).with_up(Up::Z);
    let level = parse_level(file, LevelFormat::Obj, &settings).unwrap();
    check_bounds(&level, [[0.0, 2.0, -4.0], [6.0, 2.0, 0.0]]);
    assert_eq!(floor_area(&level), 24.0);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (rest, expected) in [
        ("f 1 2 5", "line 5: this face names vertex 5, but the file has 4"),
        ("f 1 2 4294967297", "line 5: this face names vertex 4294967297"),
        ("f 0 1 2", "line 5: this face names vertex 0, but they count from 1"),
        ("\nf -1 -2 \\\n-5", "line 6: this face names vertex -5, but only 4 come before it"),
        ("f 1 2 x/1", "line 5: \"x/1\" is not the number of a vertex"),
        ("f 1 2 \\", "line 5: a face needs 3 corners, but this has 2"),
        (
            &format!("f{}", " 1".repeat(10_001)),
            "line 5: a face is over the limit of 10,000 corners",
        ),
        ("v 1 2", "line 5: a vertex needs 3 numbers"),
        ("v 1 nan 2", "line 5: \"nan\" is not a finite number"),
        ("v 1 1e39 2", "line 5: \"1e39\" is not a finite number"),
        ("v1 2 3", "line 5: \"v1\" starts no statement"),
        ("cstype bspline\nsurf 0 1 0 1 1 2 3 4", "line 6: free-form surfaces are not read"),
        ("l 1 2 3", "there are no triangles in it"),
    ] {
        let file = format!("{CORNERS}{rest}");
        let error = parse_level(file.as_bytes(), LevelFormat::Obj, &LevelSettings::default());
        let error = error.unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

/// The reader would stop at its first line, so only a count made beforehand can name the limit.
#[test]
fn a_file_past_the_limit_of_triangles_is_refused_before_it_is_read() {
    let thousand = format!("f 1 2{}\n", " 3".repeat(1000));
    let mut file = format!("?\n{}", thousand.repeat(100_000));
    let refusal = |file: &str| {
        parse_level(file.as_bytes(), LevelFormat::Obj, &LevelSettings::default()).unwrap_err()
    };
    assert_eq!(refusal(&file).to_string(), "line 1: \"?\" starts no statement of an OBJ file");
    file.push_str("f 1 2 3");
    assert_eq!(refusal(&file).to_string(), "the file is over the limit of 100,000,000 triangles");
}

#[test]
fn a_long_file_with_too_large_a_face_is_refused_before_it_is_read() {
    let comment = "#".repeat(9 << 20);
    for (corners, expected) in
        [(10_000, "line 1: \"?\" starts"), (10_001, "a face is over the limit")]
    {
        let file = format!("?\n{comment}\nf{}", " 1".repeat(corners));
        let wide: Vec<u8> = file.bytes().flat_map(|it| [it, 0]).collect();
        for bytes in [file.as_bytes(), &wide] {
            let error =
                parse_level(bytes, LevelFormat::Obj, &LevelSettings::default()).unwrap_err();
            assert!(error.to_string().starts_with(expected), "{error}");
        }
    }
}

/// The count beforehand finds the first of these, and the reader the second.
#[test]
fn a_line_that_is_continued_has_the_limit_of_any_other() {
    for (end, place) in [("\\\r\n", ""), ("\\ \n", "line 7: ")] {
        let file = format!("{FLOOR}l {}1", ("1".repeat(1 << 20) + end).repeat(256));
        let error = parse_level(file.as_bytes(), LevelFormat::Obj, &LevelSettings::default());
        let expected = "a line, or a file in UTF-16, is over the limit of 256 MiB";
        assert_eq!(error.unwrap_err().to_string(), format!("{place}{expected}"));
    }
}
