//! A tower defence on a grid: `cargo run -p droveway --example tower_defence`.
//!
//! The player builds towers while the creeps walk, and the creeps find their way round by
//! themselves. A tower that would seal any of them off is refused.

use droveway::{
    AgentId, AgentSettings, Crowd, CrowdSettings, Error, EventKind, Grid, Order, PathOptions,
    Pathfinder,
};

const STEPS_A_SECOND: u32 = 30;
const GATE: [f32; 2] = [0.5, 2.5];
const BASE: [f32; 2] = [15.5, 2.5];
const CREEPS: u32 = 10;
/// In shots. Each tower fires one a second.
const HEALTH: u32 = 3;
const TOWER_RANGE: f32 = 2.0;

/// The player builds on one of these cells each second. The fifth would close the first wall.
const CLICKS: [[u32; 2]; 8] = [[6, 0], [6, 1], [6, 2], [6, 3], [6, 4], [12, 2], [12, 3], [12, 4]];

struct Creep {
    id: AgentId,
    health: u32,
}

struct Game {
    grid: Grid,
    finder: Pathfinder<Grid>,
    crowd: Crowd<Grid>,
    creeps: Vec<Creep>,
    towers: Vec<[f32; 2]>,
}

#[derive(Debug, Default)]
struct Score {
    refused: Vec<[u32; 2]>,
    killed: u32,
    leaked: u32,
}

impl Game {
    fn spawn(&mut self) -> Result<(), Error> {
        let settings = AgentSettings::default().with_speed(2.0).with_radius(0.3);
        let id = self.crowd.add(&self.grid, GATE, &settings)?;
        self.creeps.push(Creep { id, health: HEALTH });
        self.crowd.order(id, Order::go_to(BASE))
    }

    /// Builds a tower, unless the gate or a creep would be left with no way to the base.
    fn try_build(&mut self, cell: [u32; 2]) -> Result<bool, Error> {
        let Some(centre) = self.grid.centre_of(cell).filter(|_| !self.grid.is_blocked(cell)) else {
            return Ok(false);
        };
        let creeps: Vec<_> = self.crowd.agents().map(|(_, creep)| creep.position()).collect();
        // Try it and take it back: `connected` takes no search.
        self.grid.set_blocked(cell, true)?;
        let (mut open, options) = (true, PathOptions::default());
        for start in creeps.into_iter().chain([GATE]) {
            open &= self.grid.cell_at(start) != Some(cell)
                && self.finder.connected(&self.grid, start, BASE, &options)?;
        }
        if open {
            self.towers.push(centre);
        } else {
            self.grid.set_blocked(cell, false)?;
        }
        Ok(open)
    }

    /// Each tower fires at the oldest creep in its range. Returns how many died.
    fn fire(&mut self) -> Result<u32, Error> {
        for tower in &self.towers {
            for creep in self.creeps.iter_mut().filter(|creep| creep.health > 0) {
                let [x, y] = self.crowd.agent(creep.id)?.position();
                if (x - tower[0]).hypot(y - tower[1]) <= TOWER_RANGE {
                    creep.health -= 1;
                    break;
                }
            }
        }
        let mut killed = 0;
        for dead in self.creeps.extract_if(.., |creep| creep.health == 0) {
            self.crowd.remove(dead.id)?;
            killed += 1;
        }
        Ok(killed)
    }

    fn print(&self) {
        let [columns, rows] = self.grid.size_in_cells();
        for row in 0..rows {
            let glyph = |column| {
                let cell = [column, row];
                let mut creeps = self.crowd.agents();
                if creeps.any(|(_, creep)| self.grid.cell_at(creep.position()) == Some(cell)) {
                    'o'
                } else if self.grid.is_blocked(cell) {
                    '#'
                } else {
                    '.'
                }
            };
            println!("    {}", (0..columns).map(glyph).collect::<String>());
        }
    }
}

fn play() -> Result<Score, Error> {
    let mut game = Game {
        grid: Grid::covering([0.0, 0.0], [16.0, 5.0], 1.0)?,
        finder: Pathfinder::new(),
        crowd: Crowd::new(&CrowdSettings::default()),
        creeps: Vec::new(),
        towers: Vec::new(),
    };
    let (mut score, mut events, mut clicks) = (Score::default(), Vec::new(), CLICKS.into_iter());

    for second in 0..30 {
        if second < CREEPS {
            game.spawn()?;
        }
        if let Some(cell) = clicks.next()
            && !game.try_build(cell)?
        {
            println!("{second:2} s: no tower at {cell:?}, which would block the way");
            score.refused.push(cell);
        }
        for _ in 0..game.fire()? {
            println!("{second:2} s: a creep dies");
            score.killed += 1;
        }
        for _ in 0..STEPS_A_SECOND {
            game.crowd.step(&game.grid, 1.0 / STEPS_A_SECOND as f32, &mut events)?;
            // A creep that was cut off would also arrive, as near as it could get. None ever is.
            for event in events.iter().filter(|event| event.kind == EventKind::Arrived) {
                println!("{second:2} s: a creep reaches the base");
                game.crowd.remove(event.agent)?;
                game.creeps.retain(|creep| creep.id != event.agent);
                score.leaked += 1;
            }
        }
        if second == CREEPS - 1 {
            game.print();
        }
    }
    Ok(score)
}

fn main() -> Result<(), Error> {
    let Score { refused, killed, leaked } = play()?;
    println!("killed: {killed}, leaked: {leaked}, towers refused: {}", refused.len());
    Ok(())
}

#[test]
fn the_sealing_tower_is_refused_and_no_creep_is_stranded() {
    let score = play().unwrap();
    assert_eq!(score.refused, [[6, 4]]);
    assert_eq!(score.killed + score.leaked, CREEPS);
    assert!(score.killed > 0 && score.leaked > 0);
}
