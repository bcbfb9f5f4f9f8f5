//! Pictures, decoded again by other libraries.

use std::fs::File;
use std::io::BufReader;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Frame, RgbaImage};

use crate::folder::Folder;

const WHITE: [u8; 3] = [0xff, 0xff, 0xff];
const RED: [u8; 3] = [0xee, 0xb0, 0xa8];
const BLACK: [u8; 3] = [0x35, 0x3a, 0x43];
pub const GREEN: [u8; 3] = [0x2f, 0xb8, 0x72];
pub const BLUE: [u8; 3] = [0x35, 0x79, 0xd8];
const CLOSED: [u8; 3] = [0xcf, 0xe1, 0xf6];

pub fn png(folder: &Folder, name: &str) -> RgbaImage {
    image::open(folder.path(name)).unwrap().into_rgba8()
}

pub fn gif(folder: &Folder, name: &str) -> Vec<Frame> {
    let file = BufReader::new(File::open(folder.path(name)).unwrap());
    GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap()
}

pub fn pixels_of(picture: &RgbaImage, colour: [u8; 3]) -> impl Iterator<Item = [u32; 2]> {
    picture.enumerate_pixels().filter(move |(.., it)| it.0[..3] == colour).map(|(x, y, _)| [x, y])
}

#[test]
fn a_path_is_drawn_in_the_conventional_colours_where_its_cells_are() {
    const CELL: u32 = 64;
    let folder = Folder::new();
    folder.json("path yard.txt --from 0,0 --to 2,2 --out path.PNG", 0);
    let picture = png(&folder, "path.PNG");
    // The path's first cell is the map's top left one.
    let [left, top] = pixels_of(&picture, BLACK).next().unwrap();
    let colour =
        |x: u32, y: u32| <[u8; 3]>::try_from(&picture[(left + x, top + y)].0[..3]).unwrap();
    for (y, row) in (0..).zip(["xxx#.", ".#x##", ".#x.."]) {
        for (x, symbol) in (0..).zip(row.chars()) {
            let expected = [WHITE, RED, BLACK][".#x".find(symbol).unwrap()];
            assert_eq!(colour(x * CELL + 8, y * CELL + 8), expected, "at {x},{y}");
        }
    }
    assert_eq!([colour(CELL / 2, CELL / 2), colour(3 * CELL / 2, CELL / 2)], [BLUE, GREEN]);
}

#[test]
fn maps_of_any_shape_and_queries_of_any_outcome_can_be_drawn() {
    let folder = Folder::new();
    folder.write("dot.txt", ".");
    folder.write("wide.txt", &".".repeat(50_000));
    folder.write("tall.txt", &".\n".repeat(5_000));
    folder.write("queries.txt", "0 0 2 2\n0 0 4 0");
    for (arguments, status) in [
        ("dot.txt --from 0,0 --to 0,0", 0),
        ("wide.txt --from 0,0 --to 49999,0", 0),
        ("tall.txt --from 0,0 --to 0,4999 --show-search", 0),
        ("yard.txt --from -1e30,0 --to 3e38,1e20", 1),
        ("yard.txt --queries queries.txt", 0),
    ] {
        folder.json(&format!("path {arguments} --out any.png"), status);
        let picture = png(&folder, "any.png");
        assert!(picture.width() < 2300 && picture.height() < 2300, "{arguments}");
        assert!(picture.pixels().all(|pixel| pixel[3] == 255), "{arguments} has holes");
    }
}

#[test]
fn a_film_lasts_as_long_as_its_run_and_leaves_no_ghosts() {
    let folder = Folder::new();
    folder.write(
        "scene.toml",
        "seconds = 2\n[grid]\n[[agents]]\nat = [1.5, 5.5]\ngo_to = [18.5, 5.5]",
    );
    folder.json("run scene.toml --out film.gif", 0);
    let frames = gif(&folder, "film.gif");
    let milliseconds: u32 = frames.iter().map(|frame| frame.delay().numer_denom_ms().0).sum();
    assert_eq!((frames.len(), milliseconds), (41, 3000), "two seconds, and one on the last frame");

    // Leaving out the legend, the blue is one agent, 48 pixels wide, that has moved right.
    let blue = |frame: &Frame| {
        pixels_of(frame.buffer(), BLUE).filter(|at| at[1] < 600).map(|at| at[0]).collect()
    };
    let [first, last]: [Vec<u32>; 2] = [&frames[0], &frames[40]].map(blue);
    assert!(last.iter().max().unwrap() - last.iter().min().unwrap() <= 48);
    assert!(last[0] > first[0] + 5 * 48);
}

#[test]
fn a_film_of_a_star_grows_to_its_still() {
    let folder = Folder::new();
    for out in ["search.gif", "search.png"] {
        folder.json(
            &format!(
                "path yard.txt --from 2,0 --to 4,2 --heuristic none --show-search --out {out}"
            ),
            0,
        );
    }
    let (frames, still) = (gif(&folder, "search.gif"), png(&folder, "search.png"));
    let [first, last] = [&frames[0], &frames[frames.len() - 1]].map(Frame::buffer);
    assert!(
        pixels_of(first, CLOSED).count() < 64 * 64 && pixels_of(last, CLOSED).count() > 2 * 64 * 64
    );
    assert!(last.iter().zip(still.iter()).all(|(a, b)| a.abs_diff(*b) < 64));
}

#[test]
fn an_svg_is_well_formed_and_its_names_stay_text() {
    let folder = Folder::new();
    folder.write(
        "scene.toml",
        "seconds = 1\n[grid]\n[[agents]]\nname = \"<b>&\\u0001\"\ngo_to = [9, 9]",
    );
    folder.json("run scene.toml --out end.svg", 0);
    let svg = folder.read("end.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let words: Vec<_> = document
        .descendants()
        .filter(|it| it.has_tag_name("text"))
        .filter_map(|it| it.text())
        .collect();
    assert!(
        ["scene.toml", "<b>&\\u{1}", "blocked"].iter().all(|it| words.contains(it)),
        "{words:?}"
    );
    assert!(document.descendants().any(|it| it.attribute("stroke") == Some("#2fb872")));
}
