//! Scenes, and the library's limits as a flag or a scene reaches them.

use crate::case::{Case, Content, MIB, once};

/// The longest scene.
const SCENE: u64 = 8 * MIB;

pub(crate) fn cases() -> Vec<Case> {
    scenes().into_iter().chain(settings()).collect()
}

fn scenes() -> Vec<Case> {
    const AGENT: &str = "[[agents]]\nat = [1, 1]\n";
    let case = |title: &str, content: Content, words| {
        Case::new(format!("Scene: {title}"), "run a.toml", words).with("a.toml", content)
    };
    let (grid, tables) = (|| once("[grid]\n"), "limit of 100,000 tables");
    let army = || grid().then("[[agents]]\ncount = 1000000\nspawn.circle = 1\n");
    let stairs = "{ stairs = [1, 1, 1], steps = 10000 },";
    let mesh = || once("[navmesh]\nshapes = [{ box = [9, 1, 9] },");
    let bodies: String =
        (0..33).map(|it| format!("[[navmesh.bodies]]\nname = 'b{it}'\n")).collect();
    let kinds: String =
        (1..=9).map(|it| format!("[[agents]]\nat = [50, 50]\nradius = {it}\n")).collect();
    let prepared = |side| {
        grid().then(format!("prepare = true\ncell_size = 1\nsize = [{side}, {side}]\n{kinds}"))
    };
    let cells = "[[grid.cells]]\nat = [0, 0]\nsize = [2001, 2000]\nblocked = true";
    vec![
        case("one table too many", grid().repeat(AGENT, 100_000), tables),
        case("the longest file of tables", grid().fill(AGENT, SCENE), tables),
        case(
            "the longest file of inline tables",
            once("agents=[").fill("{a=1},", SCENE).then("]"),
            tables,
        ),
        case(
            "the longest file of dotted keys",
            grid().fill("[[a]]\nb.c.d.e.f.g=1\n", SCENE),
            "400,000 lists",
        ),
        case("too long a file", grid().repeat(AGENT, SCENE / 20), "limit of 8 MiB"),
        case("nesting 100,000 deep", once("a = ").repeat("[", 100_000), "limit of 80 levels"),
        case("the longest file of nesting", once("a = ").fill("[", SCENE), "limit of 80 levels"),
        case("orders", army().repeat("[[events]]\nstop = true\n", 11), "10,000,000 orders"),
        case(
            "orders, by 99,000 events",
            grid()
                .then("[[agents]]\ncount = 1000\nspawn.circle = 1\n")
                .repeat("[[events]]\ntime = 1.5\nstop = true\n", 99_000),
            "10,000,000 orders",
        ),
        case(
            "agents, by 99,000 tables",
            grid().repeat("[[agents]]\ncount = 11\nat = [1, 1]\n", 99_000),
            "1,000,000 agents",
        ),
        case("a group's name", army().then("name = '").repeat("a", 101).then("'"), "100 bytes"),
        case("painted cells", grid().then("size = [3000, 3000]\n").then(cells), "4,000,000 cells"),
        case("triangles", mesh().repeat(stairs, 1250).then("]"), "100,000,000 triangles"),
        case(
            "steps of stairs",
            mesh().then(stairs.replace("10000", "10001")).then("]"),
            "from 1 to 10,000",
        ),
        case("nine prepared sets on 1,600 × 1,600", prepared(1600), "at most 8 kinds"),
        case("prepared sets of over 1 GiB on 4,000 × 4,000", prepared(4000), "cap of 1 GiB"),
        case("a prepared set of over 1 GiB on 8,000 × 8,000", prepared(8000), "cap of 1 GiB"),
        case("an object's layer", mesh().then("{ box = [1, 1, 1], layer = 32 }]"), "from 0 to 31"),
        case("bodies", mesh().then("]\n").then(bodies), "from 1 to 32"),
    ]
}

/// A floor of 600 m square with 9,000 thin posts, from each of which many others can be seen.
fn posts() -> Content {
    let post = |index: u32| {
        // Steps by these two irrational numbers fill the square evenly.
        let [x, z] =
            [0.754_877_7, 0.569_840_3].map(|it: f64| (it * f64::from(index)).fract() * 600.0);
        format!("v {x} 0 {z}\nv {} 0 {z}\nv {x} 3 {z}\nf -1 -2 -3\n", x + 0.2)
    };
    once("v 0 0 0\nv 0 0 600\nv 600 0 600\nv 600 0 0\nf 1 2 3 4\n")
        .then((0..9000).map(post).collect::<String>())
}

fn settings() -> Vec<Case> {
    let floor = |side: u32, faces| {
        once(format!("v 0 0 0\nv 0 0 {side}\nv {side} 0 0\n")).repeat("f 1 2 3\n", faces)
    };
    let bake = |title: &str, level, flags: &str, words| {
        let arguments = format!("bake a.obj --out a.glb {flags}");
        Case::new(format!("Bake: {title}"), &arguments, words).with("a.obj", level)
    };
    let small = |flags: &str, words| bake(flags, floor(9, 1), flags, words);
    let run =
        |flags: &str, words| Case::new(format!("Run: {flags}"), &format!("run {flags}"), words);
    let mut prepared = Case::new(
        "Mesh: prepared tables of over 256 MiB",
        "path a.droveway --queries a.txt --prepare",
        "over the cap",
    )
    .with("a.obj", posts())
    .with("a.txt", once("1 0 1 2 0 2\n"));
    // Only the first run bakes, and that is not timed.
    prepared.feed = "test -e a.droveway || \"$0\" bake a.obj --out a.droveway > log 2>&1;".into();
    vec![
        bake("100 km square", floor(100_000, 1), "", "limit of 4,294,967,296"),
        bake("1,000 km from the origin", floor(1_000_000, 1), "", "apart only out to"),
        bake("5,000 triangles of 10 km", floor(10_000, 5000), "", "536,870,912 tiles touched"),
        bake(
            "1,000,000 km up",
            once("v 0 1e9 0\nv 0 1e9 9\nv 9 1e9 0\nf 1 2 3"),
            "",
            "apart only out to",
        ),
        bake(
            "100 km square, of 20 million triangles",
            floor(100_000, 20_000_000),
            "",
            "limit of 4,294,967,296",
        ),
        prepared,
        bake(
            "--tile-size 15, for 60 million triangles",
            floor(9, 60_000_000),
            "--tile-size 15",
            "from 16 to 240",
        ),
        run("army --set moving_obstacles=[{at=[0,0],velocity=[2e9,0]}]", "10⁹"),
        run("birds --rate 0.0009", "to 100000"),
        small("--height 1 --climb 2", "climb"),
        small("--tile-size 15", "from 16 to 240"),
        small("--tile-size 241", "from 16 to 240"),
        small("--cell-size 1e-7", "from 0.000001 to 1,000,000"),
        small("--cell-height 1e7", "from 0.000001 to 1,000,000"),
        small("--radius 0.1 --cell-size 1", "at least the cell size"),
        small("--radius 99 --cell-size 1", "at most 64 times"),
        small("--height 9999 --cell-height 1", "from 1 to 4,096 times"),
        small("--area a=32", "from 0 to 31"),
        run("army --set grid.areas=[{area=32,circle=1}]", "area is 32"),
        run("army --set grid.obstacles=[{layer=32,circle=1}]", "layer is 32"),
        run("army --set moving_obstacles=[{at=[2e9,0]}]", "within 10⁹ of 0"),
        run("army --set agents.0.radius=2e9", "to 10⁹"),
        run("army --set grid.size=[9000,9000]", "limit of 64,000,000 cells"),
        run("army --set grid.origin=[3e6,0]", "apart only out to"),
        run("army --set grid.cell_size=9e3 --set grid.origin=[2e9,0]", "apart only out to"),
        run("army --set grid.cell_size=1e-7", "at least 0.000001"),
        run("army --set agents.0.count=1000001", "limit of 1,000,000 agents"),
        run("army --set agents.0.speed=2e9", "at most 10⁹"),
        run("birds --set flocks.0.count=16000001", "limit of 16,000,000 boids"),
        run("birds --set flocks.0.spawn.at=[2e9,0,0]", "within 10⁹ of 0"),
        run("birds --seconds 1e8", "at most 1,000,000,000"),
        run("birds --rate 100001", "to 100000"),
    ]
}
