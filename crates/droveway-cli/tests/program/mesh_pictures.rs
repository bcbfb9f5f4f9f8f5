//! Pictures of 3D levels, decoded again by other libraries.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbaImage;

use crate::court::{COURT, ROUND_THE_WALL, UP_TO_THE_DECK, court, obj};
use crate::folder::Folder;
use crate::pictures::{BLUE, GREEN, pixels_of, png};

/// An SVG, taken apart.
struct Svg {
    /// With where each starts.
    words: Vec<(String, [f32; 2])>,
    /// The shaded level, and its top left corner.
    image: RgbaImage,
    corner: [f32; 2],
}

impl Svg {
    #[track_caller]
    fn new(folder: &Folder, arguments: &str, status: i32) -> Self {
        folder.json(&format!("{arguments} --width 640 --out any.svg"), status);
        Self::parse(&folder.read("any.svg"))
    }

    fn parse(text: &str) -> Self {
        let document = roxmltree::Document::parse(text).unwrap();
        let all = |tag| document.descendants().filter(move |it| it.has_tag_name(tag));
        let at =
            |it: roxmltree::Node| ["x", "y"].map(|key| it.attribute(key).unwrap().parse().unwrap());
        let image = all("image").next().unwrap();
        let data = image.attribute("href").unwrap().strip_prefix("data:image/png;base64,").unwrap();
        Self {
            words: all("text").map(|it| (it.text().unwrap().to_owned(), at(it))).collect(),
            image: image::load_from_memory(&BASE64_STANDARD.decode(data).unwrap()).unwrap().into(),
            corner: at(image),
        }
    }

    fn says(&self, words: &str) -> bool {
        self.words.iter().any(|(text, _)| text.contains(words))
    }

    /// The colour at a place in a picture of the whole court from above, which is centred.
    fn colour(&self, [x, z]: [f32; 2]) -> &'static str {
        let scale = 0.92 * self.image.width() as f32 / 20.0;
        let [x, y] = [(self.image.width(), x), (self.image.height(), z)]
            .map(|(side, at)| (side as f32 / 2.0 + at * scale) as u32);
        hue(self.image[(x, y)].0)
    }

    fn share_of(&self, colour: &str) -> f32 {
        let count = self.image.pixels().filter(|it| hue(it.0) == colour).count();
        count as f32 / self.image.pixels().len() as f32
    }
}

fn hue(pixel: [u8; 4]) -> &'static str {
    let [red, green, blue, _] = pixel.map(i32::from);
    match () {
        () if blue > red + 45 && green > red => "blue",
        () if red > blue + 70 => "orange",
        () if red > green + 45 => "pink",
        () => "grey",
    }
}

#[test]
fn from_above_the_mesh_lies_where_the_coordinates_say() {
    let picture = Svg::new(&court(), "bake court.obj --view above", 0);
    let places = [[-5.0, 0.3], [8.0, -4.0], [0.0, -3.0], [0.0, 4.0], [-9.8, 0.0]];
    assert_eq!(places.map(|at| picture.colour(at)), ["blue", "blue", "grey", "blue", "grey"]);
    let zero = picture.words.iter().find(|(text, _)| text == "0").unwrap().1;
    assert!((zero[0] - picture.corner[0] - 320.0).abs() < 5.0, "x = 0 is in the middle");
}

#[test]
fn a_path_runs_from_its_start_round_the_end_of_the_wall() {
    let folder = court();
    folder.json(
        &format!("path court.obj {ROUND_THE_WALL} --view above --frame all --out path.png"),
        0,
    );
    let picture = png(&folder, "path.png");
    assert!(picture.pixels().all(|pixel| pixel[3] == 255));
    // The legend is further down. A unit is 44 pixels, and the wall's end is 5 along and 6.5 down.
    let on_map = |colour| pixels_of(&picture, colour).filter(|at| at[1] < picture.height() - 60);
    let start = on_map(BLUE).next().unwrap();
    let lowest = on_map(GREEN).last().unwrap();
    assert!(lowest[0].abs_diff(start[0] + 220) < 50 && lowest[1].abs_diff(start[1] + 294) < 15);
}

#[test]
fn islands_are_coloured_on_request_and_when_a_path_is_not_complete() {
    let folder = court();
    let colours = |picture: &Svg| [[-5.0, 0.3], [8.0, -4.0]].map(|at| picture.colour(at));
    let why = Svg::new(&folder, &format!("path court.obj {UP_TO_THE_DECK} --view above"), 1);
    assert_eq!(colours(&why), ["blue", "orange"]);
    assert!(why.says("start's island") && why.says("goal's island"));
    let asked = Svg::new(&folder, "bake court.obj --islands --view above", 0);
    assert!(colours(&asked) == ["blue", "pink"] && asked.says("1 other island"));
    let areas = Svg::new(&folder, "bake court.obj --area deck=1 --view above", 0);
    assert!(
        colours(&areas) == ["blue", "pink"] && areas.says("area 1") && !areas.says("island of")
    );
}

#[test]
fn each_stage_is_drawn_with_its_legend() {
    let folder = court();
    for (stage, entry, at_the_edge) in [
        ("geometry", "stage 1 of 7", "grey"),
        ("voxels", "floor", "blue"),
        ("floors", "ledge", "blue"),
        ("eroded", "within the radius of an edge", "orange"),
        ("sheets", "sheets", "grey"),
        ("outlines", "edge of the mesh", "grey"),
        ("polygons", "walkable", "grey"),
    ] {
        let picture = Svg::new(&folder, &format!("bake court.obj --view above --stage {stage}"), 0);
        assert!(picture.words.iter().any(|(text, _)| text.starts_with(entry)), "{stage}");
        assert_eq!(picture.colour([-0.75, -3.0]), at_the_edge, "{stage}");
    }
}

#[test]
fn a_stage_shows_why_nothing_is_walkable() {
    let folder = court();
    let outcome =
        folder.run("bake court.obj --radius 7 --cell-size 0.25 --stage eroded --out why.svg");
    assert!(
        outcome.status == 0 && outcome.err.starts_with("warning: nothing is walkable"),
        "{}",
        outcome.err
    );
    assert!(Svg::parse(&folder.read("why.svg")).share_of("orange") > 0.2);
}

#[test]
fn a_roof_over_a_path_is_cut_away_or_else_the_path_is_dotted() {
    let folder = Folder::new();
    let roof = ("roof", [-20.0, 4.0, -16.0], [20.0, 5.0, 16.0]);
    folder.write("hall.obj", &obj(&[&COURT[..], &[roof]].concat(), |corner| corner));
    let draw = |flags| {
        Svg::new(&folder, &format!("path hall.obj --unwalkable roof {ROUND_THE_WALL} {flags}"), 0)
    };
    let (cut, whole) = (draw("--view above"), draw("--view above --cut none"));
    assert!(cut.says("cut 1.5") && cut.share_of("blue") > 0.1 && !cut.says("out of sight"));
    assert!(!whole.says("cut") && whole.share_of("blue") == 0.0 && whole.says("path out of sight"));
}

#[test]
fn the_camera_turns_and_frames_a_short_path_on_a_wide_plain() {
    let folder = Folder::new();
    folder.write(
        "plain.obj",
        &obj(&[("", [-150.0, -1.0, -150.0], [150.0, 0.0, 150.0]), COURT[1]], |it| it),
    );
    let path = "path plain.obj --cell-size 0.5 --from -1.5,0,-4 --to -1.5,0,0";
    let chosen = Svg::new(&folder, path, 0);
    assert!(chosen.says("frame") && !chosen.says("out of sight"));
    assert!(Svg::new(&folder, &format!("{path} --view 90,30 --cut none"), 0).says("out of sight"));
    assert!(!Svg::new(&folder, &format!("{path} --frame all"), 0).says("frame"));
}

#[test]
fn any_view_of_any_outcome_can_be_drawn() {
    let folder = court();
    folder.json("bake court.obj --jump-down 3 --out court.droveway", 0);
    folder.write("few.txt", "-5 0 -4 3 0 -4\n-5 0 -4 8 2.5 -4\n");
    folder.write("many.txt", &"-5 0 -4 3 0 -4\n".repeat(30));
    folder.write("none.txt", "");
    for (arguments, status) in [
        ("path court.droveway --from 8,2.5,-4 --to 8,0,4", 0),
        ("path court.obj --from -5,0,0 --to -5,0,0 --view -720,0", 0),
        ("path court.obj --from -3e38,0,0 --to 3e38,1e20,0 --view above", 1),
        ("path court.obj --queries few.txt --islands", 0),
        ("path court.obj --queries many.txt", 0),
        ("path court.obj --queries none.txt", 0),
        ("bake court.obj --cut -1e30", 0),
        ("bake court.obj --frame 1,0,1:1,0,1 --view above", 0),
        ("bake court.obj --frame -3e38,-3e38,-3e38:3e38,3e38,3e38 --view above", 0),
        ("bake court.obj --frame 1e30,0,0:2e30,1,1", 0),
        ("bake court.obj --tile 50,50", 0),
    ] {
        let picture = Svg::new(&folder, arguments, status);
        assert!(picture.image.width() == 640 && picture.says("court."), "{arguments}");
        assert!(!picture.says("NaN") && !picture.says("inf"), "{arguments}");
    }
}
