//! Small 3D levels for the tests.

use serde_json::Value;

use crate::folder::Folder;

/// A name, and the least and the greatest corner.
pub type Block = (&'static str, [f32; 3], [f32; 3]);

/// The wall is passed only at its +Z end, and nothing leads up to the deck.
pub const COURT: [Block; 5] = [
    ("ground", [-10.0, -1.0, -6.0], [10.0, 0.0, 6.0]),
    ("wall", [-0.5, 0.0, -6.0], [0.5, 3.0, 2.0]),
    ("deck", [5.0, 0.0, -6.0], [10.0, 2.5, -1.0]),
    ("west", [-5.1, 0.0, -4.1], [-4.9, 0.01, -3.9]),
    ("east", [2.9, 0.0, -4.1], [3.1, 0.01, -3.9]),
];

pub const ROUND_THE_WALL: &str = "--from -5,0,-4 --to 3,0,-4";
pub const UP_TO_THE_DECK: &str = "--from -5,0,-4 --to 8,2.5,-4";

/// Closed boxes as an OBJ, with each corner moved by `place`.
pub fn obj(blocks: &[Block], place: fn([f32; 3]) -> [f32; 3]) -> String {
    const FACES: &str = "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\n\
                         f -8 -6 -5 -7\nf -4 -3 -1 -2\n";
    let mut text = String::new();
    for (name, low, high) in blocks {
        text += &format!("o {name}\n");
        for corner in 0..8 {
            let [x, y, z] = place([0, 1, 2].map(|axis| [low, high][corner >> axis & 1][axis]));
            text += &format!("v {x} {y} {z}\n");
        }
        text += FACES;
    }
    text
}

/// A folder with `court.obj` in it.
pub fn court() -> Folder {
    let folder = Folder::new();
    folder.write("court.obj", &obj(&COURT, |corner| corner));
    folder
}

#[track_caller]
pub fn assert_within(value: &Value, low: f64, high: f64) {
    assert!(
        value.as_f64().is_some_and(|it| (low..=high).contains(&it)),
        "{value}: not {low} to {high}"
    );
}
