//! A run to bytes, and back into the scene that it was a run of.
//!
//! The file holds the map, the crowd and the flocks. Which name means which id is not in it: ids follow from the
//! order of additions and removals, so they are found by applying the past events again, without stepping.

use droveway::internal::SavedRun;
use droveway::{Crowd, Flock};

use crate::error::Error;
use crate::map::Map;
use crate::runner::Runner;
use crate::simulation::{Simulation, Stage};

type Parts<'a> = std::slice::Iter<'a, Vec<u8>>;

/// What is no longer as it was when a run was saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// The scene's text or overrides. Only its later events can have an effect.
    Scene,
    /// The map that the same scene gives, from another level file or in another release. The saved one is used.
    Level,
}

impl Simulation {
    /// The run so far, as the content of a `.droveway` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut parts = match &self.stage {
            Stage::Bare => Vec::new(),
            Stage::Grid(runner, _) => runner.parts(),
            Stage::Mesh(runner, _) => runner.parts(),
        };
        parts.extend(self.flocks().iter().map(|it| it.flock().to_bytes()));
        SavedRun { steps: self.steps, rate: self.rate(), scene: self.checksum, parts }.to_bytes()
    }

    /// Takes a scene that has not been stepped to where a saved run of it had got.
    pub fn resume(mut self, bytes: &[u8]) -> Result<(Self, Option<Change>), Error> {
        let SavedRun { steps, rate, scene, parts } = SavedRun::from_bytes(bytes)?;
        if rate != self.rate() {
            let message = format!("it was saved at a rate of {rate}, and not of {}", self.rate());
            return Err(Error {
                message,
                help: Some(format!("give `--rate {rate}`")),
                offset: None,
            });
        } else if steps > self.total_steps() {
            let [saved, end] = [steps, self.total_steps()].map(|it| it as f64 / rate);
            let message = format!("it was saved at {saved} s, and this run ends at {end} s");
            let help = "`--seconds` counts from the start of the scene".to_owned();
            return Err(Error { message, help: Some(help), offset: None });
        }
        let has_level = !matches!(self.stage, Stage::Bare);
        require(
            parts.len() == 2 * usize::from(has_level) + self.flocks().len(),
            "level or flocks",
        )?;
        let parts = &mut parts.iter();
        let is_same_map = match &mut self.stage {
            Stage::Bare => true,
            Stage::Grid(runner, _) => runner.resume(steps, parts)?,
            Stage::Mesh(runner, _) => runner.resume(steps, parts)?,
        };
        let is_same_scene = scene == self.checksum;
        // Its names would otherwise stand for other obstacles and links, or for none.
        require(is_same_scene || is_same_map, "level or its edits so far")?;
        self.sky.act_before(steps)?;
        for (own, part) in self.sky.flocks.iter_mut().zip(parts) {
            let (flock, own) = (Flock::from_bytes(part)?, &mut own.flock);
            require(flock.boids().map(|it| it.id()).eq(own.boids().map(|it| it.id())), "boids")?;
            require(same_ids(flock.obstacles(), own.obstacles()), "flocks' obstacles")?;
            require(same_ids(flock.beacons(), own.beacons()), "targets or predators")?;
            *own = flock;
        }
        self.steps = steps;
        let change = (!is_same_scene).then_some(Change::Scene);
        Ok((self, change.or((!is_same_map).then_some(Change::Level))))
    }
}

impl<S: Map> Runner<S> {
    fn parts(&self) -> Vec<Vec<u8>> {
        vec![self.world.map.save(), self.world.crowd.to_bytes()]
    }

    /// Returns whether the saved map is the one that the scene has made by then.
    fn resume(&mut self, steps: u64, parts: &mut Parts) -> Result<bool, Error> {
        self.act_before(steps)?;
        let mut part = || parts.next().map_or(&[][..], Vec::as_slice);
        let (saved, world) = (part(), &mut self.world);
        let (map, crowd) = (S::load(saved)?, Crowd::from_bytes(part())?);
        // Another release may have written the same map in other bytes.
        let own = world.map.save();
        let is_same_map = own == saved || own == map.save();
        require(same_ids(crowd.agents(), world.crowd.agents()), "agents")?;
        require(same_ids(crowd.obstacles(), world.crowd.obstacles()), "moving obstacles")?;
        (world.map, world.crowd) = (map, crowd);
        world.clicks.clear();
        world.teleported.clear();
        Ok(is_same_map)
    }
}

fn same_ids<K: PartialEq, T>(
    saved: impl Iterator<Item = (K, T)>,
    own: impl Iterator<Item = (K, T)>,
) -> bool {
    saved.map(|it| it.0).eq(own.map(|it| it.0))
}

fn require(agrees: bool, what: &str) -> Result<(), Error> {
    let refusal = || Error {
        message: format!("it is a run of another scene: the two differ in their {what}"),
        help: Some("give the scene and the `--set` flags that it was saved with".to_owned()),
        offset: None,
    };
    if agrees { Ok(()) } else { Err(refusal()) }
}

/// Of all that makes a scene what it is. Its length is no part of that, and its rate is saved by itself.
pub(crate) fn checksum(text: &str, overrides: &[String]) -> u32 {
    let overrides = overrides
        .iter()
        .map(String::as_str)
        .filter(|it| !matches!(it.split_once('=').map(|it| it.0.trim()), Some("seconds" | "rate")));
    crc32fast::hash(overrides.chain([text]).collect::<Vec<_>>().join("\n").as_bytes())
}
