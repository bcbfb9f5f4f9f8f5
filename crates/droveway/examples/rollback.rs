//! Rollback netcode in small: `cargo run -p droveway --example rollback`.
//!
//! A client plays on without waiting for the other player's inputs. When one comes late, it goes back to its
//! snapshot of that tick and plays forward again. It then agrees, bit for bit, with a server that had every
//! input in time.

use droveway::{AgentId, AgentSettings, Crowd, CrowdSettings, Error, Grid, Order, Shape};

const DT: f32 = 1.0 / 30.0;
const TICKS: usize = 150;
/// The client keeps so many snapshots, so no input may be later than that.
const HISTORY: usize = 16;

#[derive(Clone, Copy, Debug)]
enum Input {
    Walk { player: usize, to: [f32; 2] },
    BuildWall { at: [f32; 2] },
}

/// Each with the tick that it is for, and the number of ticks by which it reaches the client late.
const INPUTS: [(usize, usize, Input); 3] = [
    (0, 0, Input::Walk { player: 0, to: [18.0, 6.0] }),
    (10, 6, Input::Walk { player: 1, to: [2.0, 7.0] }),
    (35, 12, Input::BuildWall { at: [10.0, 6.0] }),
];

#[derive(Clone)]
struct Game {
    grid: Grid,
    crowd: Crowd<Grid>,
    players: [AgentId; 2],
}

impl Game {
    fn new() -> Result<Self, Error> {
        let grid = Grid::covering([0.0, 0.0], [20.0, 12.0], 0.5)?;
        let (mut crowd, settings) =
            (Crowd::new(&CrowdSettings::default()), AgentSettings::default());
        let players =
            [crowd.add(&grid, [2.0, 6.0], &settings)?, crowd.add(&grid, [18.0, 7.0], &settings)?];
        Ok(Self { grid, crowd, players })
    }

    /// A derived `clone_from` would allocate; those of the grid and the crowd do not.
    fn copy_from(&mut self, other: &Self) {
        self.grid.clone_from(&other.grid);
        self.crowd.clone_from(&other.crowd);
    }

    /// Plays one tick, with those of its inputs that have come by the tick `now`.
    fn play(&mut self, tick: usize, now: usize) -> Result<(), Error> {
        for (.., input) in INPUTS.iter().filter(|(at, delay, _)| *at == tick && at + delay <= now) {
            match *input {
                Input::Walk { player, to } => {
                    self.crowd.order(self.players[player], Order::go_to(to))?
                }
                Input::BuildWall { at } => {
                    self.grid.add_obstacle(&Shape::rectangle(at, [1.0, 6.0], 0.0))?;
                }
            }
        }
        self.crowd.step(&self.grid, DT, &mut Vec::new())
    }

    fn hash(&self) -> u64 {
        self.grid.state_hash() ^ self.crowd.state_hash()
    }
}

fn main() -> Result<(), Error> {
    let (mut server, mut client) = (Game::new()?, Game::new()?);
    let mut snapshots = vec![client.clone(); HISTORY];
    for now in 0..TICKS {
        let late = INPUTS.iter().find(|(at, delay, _)| *delay > 0 && at + delay == now);
        if let Some((at, delay, input)) = late {
            println!("tick {now}: {input:?} comes {delay} ticks late");
            println!("  server {:016x}, client {:016x}", server.hash(), client.hash());
            client.copy_from(&snapshots[at % HISTORY]);
            for tick in *at..now {
                snapshots[tick % HISTORY].copy_from(&client);
                client.play(tick, now)?;
            }
            println!(
                "  server {:016x}, client {:016x} after the rollback",
                server.hash(),
                client.hash()
            );
        }
        snapshots[now % HISTORY].copy_from(&client);
        client.play(now, now)?;
        server.play(now, TICKS)?;
    }
    assert_eq!(client.hash(), server.hash());
    println!("tick {TICKS}: they agree");
    Ok(())
}

#[test]
fn the_client_ends_where_the_server_does() -> Result<(), Error> {
    main()
}
