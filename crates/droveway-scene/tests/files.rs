//! Scene files as people write them, as they get them wrong, and past their limits.

use droveway_scene::{Error, Scene, Simulation};

const CLEAN: &str = "seed = 7\n# café\n[navmesh]\nshapes = [{ box = [20, 1, 20], area = 1 }]\n\
                     [[agents]]\nat = [0, 0.5, 0]\ncount = 10\nspawn.circle = 5\nmovement = 'forward'\n\
                     go_to = [8, 0.5, 8]\n[[flocks]]\npreset = 'classic'\ncount = 100\n";

fn start(content: impl AsRef<[u8]>) -> Result<Simulation, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("첫 장면.TOML");
    std::fs::write(&path, content).unwrap();
    Simulation::new(&Scene::load(&path)?, &[])
}

fn hash(content: impl AsRef<[u8]>) -> u64 {
    let mut simulation = start(content).unwrap();
    simulation.step().unwrap();
    simulation.state_hash()
}

#[track_caller]
fn check_errors(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let error = start(text).unwrap_err();
        let told = format!("{error}; {}", error.help().unwrap_or_default());
        assert!(told.contains(expected), "{told}");
    }
}

#[test]
fn encodings_line_ends_and_spellings_change_nothing() {
    let (marked, expected) = (format!("\u{feff}{CLEAN}"), hash(CLEAN));
    for saved in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        CLEAN.chars().map(|it| it as u8).collect(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', " \n\n\t").replace(" = ", "=").into(),
        CLEAN.replace("forward", "Forward").replace("classic", "CLASSIC").into(),
        CLEAN.replace("= 7", "= 7.0").replace("= 100", "= 1e2").replace("= 1 ", "= +1.00 ").into(),
        CLEAN.replace("20", "2_0.0").replace("0.5", "5E-1").into(),
    ] {
        assert_eq!(hash(&saved), expected, "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn the_cause_of_a_slip_is_named() {
    check_errors(&[
        ("", "the scene is empty: it has no [grid], [navmesh] or [[flocks]]"),
        ("# to do\nseconds = 3", "the scene is empty"),
        ("[Grid]", "did you mean `grid`?"),
        (
            "[[flocks]]\ncount = 2.5",
            ":2: invalid type: floating point `2.5`, expected a whole number",
        ),
        ("[[flocks]]\nname = “crows”", "straight quotes"),
        ("seconds\u{a0}= 3", "no-break space"),
        ("[grid]\norigin = [−3, 0]", "a plain `-`"),
        ("[grid]\nfile = \"maps\\yard.txt\"", "write a path with `/`"),
        ("[grid]\nfile = \"maps\\town.tmx\"", "write a path with `/`"),
        ("\"\\u001b[2J\\n\" = 1", r"unknown key `\u{1b}[2J\n`"),
    ]);
}

#[test]
fn deep_nesting_is_refused() {
    let (keys, limit) = (["a"; 100_000].join("."), "nested deeper than the limit of 80 levels");
    check_errors(&[
        (&format!("a = {}", "[".repeat(100_000)), limit),
        (&format!("a = {}", "{ a = ".repeat(100_000)), limit),
        (&format!("{keys} = 1"), limit),
        (&format!("[{keys}]"), limit),
    ]);
}

#[test]
fn a_count_past_its_limit_is_refused_before_anything_is_built() {
    // These do not fit, so to place them would be another error.
    let army = "[grid]\n[[agents]]\ncount = 1000000\nspawn.circle = 1\n";
    let stairs = "{ stairs = [1, 1, 1], steps = 10000 },".repeat(1250);
    check_errors(&[
        (&format!("{army}[[agents]]"), ":5: the scene is over the limit of 1,000,000 agents"),
        (
            &format!("{army}name = '{}'", "a".repeat(101)),
            ":5: the group's name is over the limit of 100 bytes",
        ),
        (
            &format!("{army}{}", "[[events]]\nstop = true\n".repeat(11)),
            ":25: the events are over the limit of 10,000,000 orders",
        ),
        (
            "[[flocks]]\ncount = 16e6\n[[flocks]]",
            ":3: the scene is over the limit of 16,000,000 boids",
        ),
        (
            "[[flocks]]\ncount = 16e6\n[[events]]\nadd_boids = 1",
            ":4: the scene is over the limit of 16,000,000",
        ),
        (
            &format!("[navmesh]\nshapes = [{stairs}]"),
            ":2: the level is over the limit of 100,000,000 triangles",
        ),
    ]);
}

#[test]
fn tables_and_lists_are_counted_however_they_are_written() {
    let lists = ":400001: the scene is over the limit of 400,000 lists and dots in keys";
    check_errors(&[
        (
            &"[[grid.cells]]\n".repeat(100_001),
            ":100001: the scene is over the limit of 100,000 tables",
        ),
        (&format!("agents = [{}]", "{},\n".repeat(100_001)), ":100001: the scene is over"),
        (&"a.b = 1.5\n".repeat(400_001), lists),
        (&format!("agents = [\n{}]", "[],\n".repeat(400_000)), lists),
        (&format!("a = {}", "[".repeat(300_000)), "nested deeper than the limit of 80 levels"),
    ]);
    assert_eq!(hash(format!("{CLEAN}# {}", "[{.".repeat(100_000))), hash(CLEAN));
}

#[test]
fn a_scene_with_any_one_number_changed_runs_or_is_refused_in_one_line() {
    const NUMBERS: [&str; 8] =
        ["0", "-1", "0.5", "1e-30", "3e38", "9223372036854775807", "nan", "inf"];
    let seeds = [
        include_str!("../../../fuzz/seeds/scene/flock.toml"),
        include_str!("../../../fuzz/seeds/scene/grid.toml"),
        include_str!("../../../fuzz/seeds/scene/mesh.toml"),
    ];
    let mut counts = [0; 2];
    for text in seeds {
        let in_number = |it: char| it.is_ascii_digit() || "-.".contains(it);
        let starts = text.match_indices([' ', '[']).map(|(at, _)| at + 1);
        for (turn, at) in starts.filter(|&at| text[at..].starts_with(in_number)).enumerate() {
            for number in NUMBERS.iter().skip(turn % 2).step_by(2) {
                let changed =
                    [&text[..at], number, text[at..].trim_start_matches(in_number)].concat();
                let outcome = Simulation::new(&Scene::new("a.toml", &changed), &[]);
                counts[usize::from(outcome.is_err())] += 1;
                match outcome.map_err(|error| error.to_string()) {
                    Ok(mut simulation) => (0..6).for_each(|_| simulation.step().expect(&changed)),
                    Err(error) => {
                        assert!(error.starts_with("a.toml:") && !error.contains('\n'), "{error}")
                    }
                }
            }
        }
    }
    assert!(counts.iter().all(|&it| it > 200), "{counts:?}");
}
