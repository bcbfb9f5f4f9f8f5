//! Runs a scene, and reads its trace.

use droveway_scene::{Error, Scene, Simulation, TraceLine};
use serde_json::Value;

/// An open floor around the origin, as each kind of level. Whole numbers are the centres of cells.
pub const GRID: &str = "grid = { origin = [-10.5, -10.5], size = [21, 21] }";
pub const MESH: &str = "navmesh = {}";

pub fn start(text: &str) -> Result<Simulation, Error> {
    Simulation::new(&Scene::new("test.toml", text), &[])
}

/// A scene on a grid and on a mesh. In its text, `<x, y>` is a point of the floor.
pub fn on_both(text: &str) -> [Run; 2] {
    [GRID, MESH].map(|level| {
        let mut scene = format!("{level}\n");
        for (index, part) in text.split(['<', '>']).enumerate() {
            scene += &match (index % 2, level) {
                (0, _) => part.to_owned(),
                (_, GRID) => format!("[{part}]"),
                _ => format!("[{}]", part.replace(',', ", 0,")),
            };
        }
        Run::new(&scene)
    })
}

/// The state at the start and after every step.
pub struct Run {
    pub lines: Vec<Value>,
    pub end: Simulation,
}

impl Run {
    #[track_caller]
    pub fn new(text: &str) -> Self {
        let line = |it: &Simulation| serde_json::to_value(TraceLine::new(it, it.events())).unwrap();
        let mut end = start(text).unwrap();
        let mut lines = vec![line(&end)];
        while !end.is_finished() {
            end.step().unwrap();
            lines.push(line(&end));
        }
        Self { lines, end }
    }

    pub fn agents(&self, time: f64) -> &[Value] {
        self.lines[(time * self.end.rate()).round() as usize]["agents"].as_array().unwrap()
    }

    #[track_caller]
    pub fn agent(&self, name: &str, time: f64) -> &Value {
        self.agents(time).iter().find(|it| it["name"] == name).unwrap()
    }

    /// Seen from above.
    #[track_caller]
    pub fn position(&self, name: &str, time: f64) -> [f64; 2] {
        flat(&self.agent(name, time)["position"])
    }

    pub fn events(&self, kind: &str) -> Vec<&Value> {
        let all = self.lines.iter().flat_map(|line| line["events"].as_array().unwrap());
        all.filter(|event| event["kind"] == kind).collect()
    }

    pub fn visits(&self, name: &str) -> Vec<u64> {
        let own = self.events("patrol-point").into_iter().filter(|it| it["agent"] == name);
        own.map(|event| event["index"].as_u64().unwrap()).collect()
    }
}

pub fn flat(vector: &Value) -> [f64; 2] {
    let numbers = vector.as_array().unwrap();
    [&numbers[0], &numbers[numbers.len() - 1]].map(|it| it.as_f64().unwrap())
}

pub fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[track_caller]
pub fn assert_near(found: [f64; 2], expected: [f64; 2], within: f64) {
    assert!(
        distance(found, expected) <= within,
        "{found:?} is not within {within} of {expected:?}"
    );
}
