//! The tables of flocks and their events, checked and turned into actions.

use droveway::{Beacon, Flock, FlockSettings};

use super::fixtures::Fixture;
use super::keys::{
    BeaconKeys, FlockEventKeys, FlockKeys, ObstacleKeys, Preset, ShiftKeys, SpaceKeys,
};
use super::settings::Style;
use super::shapes::{Space, vector};
use super::{Action, OBSTACLES, PREDATORS, SceneFlock, Sky, TARGETS};
use crate::error::Fault;
use crate::register::Register;
use crate::spanned::Spanned;
use crate::timeline::in_order;
use crate::values::{Key, value, whole};

const MOST: i64 = Flock::MAX_BOIDS as i64;

pub(crate) fn set_up(
    tables: &[Spanned<FlockKeys>],
    events: &[Spanned<FlockEventKeys>],
    seed: u64,
    rate: f64,
) -> Result<Sky, Fault> {
    let (mut sky, mut scripts, mut names) =
        (Sky::default(), Vec::new(), Register::new(["a", "flock"]));
    let (mut room, mut openings) = (MOST, Vec::new());
    for (number, table) in tables.iter().enumerate() {
        let keys = table.get_ref();
        let name = keys
            .name
            .clone()
            .unwrap_or_else(|| Spanned::new(table.span(), format!("flock-{number}")));
        names.add(&Some(name.clone()), ())?;
        // Flocks that share a seed would share their boids.
        let seed = seed ^ (number as u64).rotate_right(32);
        let mut script = Script::new(table, name.into_inner(), seed)?;
        sky.flocks.push(script.stand_in.clone());
        script.open(table, &mut room)?;
        openings.push(std::mem::take(&mut script.actions));
        scripts.push(script);
    }
    for (step, event) in in_order(events, |it| &it.time, rate)? {
        let number = match &event.get_ref().flock {
            Some(name) => names.find(name)?.0,
            None if scripts.len() == 1 => 0,
            None => {
                return Err(Fault::of(event, "this event is for a flock, but names no `flock`"));
            }
        };
        scripts[number].read(event, &mut room)?;
        sky.schedule.extend(scripts[number].actions.drain(..).map(|it| (step, number, it)));
    }
    for ((flock, script), table) in sky.flocks.iter_mut().zip(&scripts).zip(tables) {
        let watch = table
            .get_ref()
            .watch
            .as_ref()
            .map(|key| whole("watch", key, 0..=script.most.max(1) - 1));
        flock.watch = watch.transpose()?.map(|it| it as usize);
        flock.has = script.names.each_ref().map(Register::was_used);
    }
    // Last, so that no refusal waits for millions of boids.
    for ((flock, opening), table) in sky.flocks.iter_mut().zip(openings).zip(tables) {
        opening.iter().try_for_each(|it| flock.act(it)).map_err(Fault::blame(table))?;
        let fixtures =
            opening.iter().filter_map(|it| if let Action::Add(it) = it { Some(it) } else { None });
        fixtures
            .zip(&flock.fixtures)
            .for_each(|(fixture, &id)| flock.listed[fixture.kind()].push(id));
    }
    Ok(sky)
}

/// Follows one flock through the run before that starts.
struct Script {
    /// A copy with no boids, on which each action is tried.
    stand_in: SceneFlock,
    style: Style,
    /// How many boids it has, and the most that it has had.
    count: i64,
    most: i64,
    /// Where its first boids spawn, if the scene says.
    nest: Option<Space>,
    /// The numbers of its obstacles, its targets and its predators.
    names: [Register<usize>; 3],
    actions: Vec<Action>,
}

impl Script {
    fn new(table: &Spanned<FlockKeys>, name: String, seed: u64) -> Result<Self, Fault> {
        let preset = match value(&table.get_ref().preset) {
            Some(Preset::Classic) => FlockSettings::classic(),
            Some(Preset::Birds) | None => FlockSettings::birds(),
        };
        let plain = Style { settings: preset.with_seed(seed), bounds: None };
        let style = plain.changed(table, &table.get_ref().settings())?;
        let flock = Flock::new(&style.settings).map_err(Fault::blame(table))?;
        let stand_in = SceneFlock {
            name,
            flock,
            boids: Vec::new(),
            watch: None,
            fixtures: Vec::new(),
            listed: Default::default(),
            nest: None,
            has: [false; 3],
        };
        let names = [["an", "obstacle"], ["a", "target"], ["a", "predator"]].map(Register::new);
        Ok(Self { stand_in, style, count: 0, most: 0, nest: None, names, actions: Vec::new() })
    }

    /// Reads what a flock starts with. `room` is how many more boids the scene may have.
    fn open(&mut self, table: &Spanned<FlockKeys>, room: &mut i64) -> Result<(), Fault> {
        let keys = table.get_ref();
        keys.obstacles.iter().try_for_each(|it| self.add_obstacle(it))?;
        keys.targets.iter().try_for_each(|it| self.add_beacon(TARGETS, it))?;
        keys.predators.iter().try_for_each(|it| self.add_beacon(PREDATORS, it))?;
        let count = keys.count.clone().unwrap_or(Spanned::new(table.span(), 100));
        self.nest = self.add_boids("count", &count, &keys.spawn, room)?;
        Ok(())
    }

    fn read(&mut self, event: &Spanned<FlockEventKeys>, room: &mut i64) -> Result<(), Fault> {
        let (keys, settings) = (event.get_ref(), event.get_ref().settings());
        if !settings.is_empty() {
            self.style = self.style.changed(event, &settings)?;
            self.rehearse(event, Action::Settings(self.style.settings.clone()))?;
        }
        for (kind, name) in [&keys.remove_obstacle, &keys.remove_target, &keys.remove_predator]
            .into_iter()
            .enumerate()
        {
            if let Some(name) = name {
                let number = *self.names[kind].find(name)?.1;
                self.names[kind].remove(name)?;
                self.rehearse(name, Action::Remove(number))?;
            }
        }
        keys.add_obstacle.iter().try_for_each(|it| self.add_obstacle(it))?;
        keys.add_target.iter().try_for_each(|it| self.add_beacon(TARGETS, it))?;
        keys.add_predator.iter().try_for_each(|it| self.add_beacon(PREDATORS, it))?;
        for (kind, table) in
            [&keys.move_obstacle, &keys.move_target, &keys.move_predator].into_iter().enumerate()
        {
            table.iter().try_for_each(|it| self.shift(kind, it))?;
        }
        if let Some(key) = &keys.remove_boids {
            let count = whole("remove_boids", key, 0..=self.count)?;
            (self.count, *room) = (self.count - count, *room + count);
            self.actions.push(Action::RemoveBoids(count as usize));
        }
        match (&keys.add_boids, &keys.spawn) {
            (Some(count), spawn) => _ = self.add_boids("add_boids", count, spawn, room)?,
            (None, Some(key)) => return Err(Fault::of(key, "`spawn` needs `add_boids`")),
            (None, None) => {}
        }
        if self.actions.is_empty() {
            let help = "give it a setting such as `cohesion`, or a change such as `add_predator`";
            return Err(Fault::of(event, "this event does nothing").with_help(help.to_owned()));
        }
        Ok(())
    }

    fn rehearse<T>(&mut self, key: &Spanned<T>, action: Action) -> Result<(), Fault> {
        self.stand_in.act(&action).map_err(Fault::blame(key))?;
        self.actions.push(action);
        Ok(())
    }

    /// Returns the space that `spawn` gives.
    fn add_boids(
        &mut self,
        name: &str,
        key: &Spanned<i64>,
        spawn: &Key<SpaceKeys>,
        room: &mut i64,
    ) -> Result<Option<Space>, Fault> {
        if *key.get_ref() > *room {
            return Err(Fault::of(key, "the scene is over the limit of 16,000,000 boids"));
        }
        let count = whole(name, key, 0..=MOST)?;
        (self.count, *room) = (self.count + count, *room - count);
        self.most = self.most.max(self.count);
        let (settings, mut given) = (&self.style.settings, None);
        if let Some(table) = spawn {
            if let Some(key) = &table.get_ref().wrap {
                return Err(Fault::of(key, "`wrap` is for `bounds`"));
            }
            given = Space::read(settings, table)?;
        }
        let space = given.or(self.nest).or(self.style.bounds);
        let volume = space.unwrap_or_else(|| Space::roomy(settings, count as usize)).volume();
        let place = spawn.as_ref().map_or(key.span(), Spanned::span);
        self.stand_in.flock.spawn(0, &volume).map_err(Fault::blame(&Spanned::new(place, ())))?;
        self.actions.push(Action::AddBoids(count as usize, volume));
        Ok(given)
    }

    fn add_obstacle(&mut self, table: &Spanned<ObstacleKeys>) -> Result<(), Fault> {
        self.names[OBSTACLES].add(&table.get_ref().name, self.stand_in.fixtures.len())?;
        self.rehearse(table, Action::Add(Fixture::obstacle(&self.style.settings, table)?))
    }

    fn add_beacon(&mut self, kind: usize, table: &Spanned<BeaconKeys>) -> Result<(), Fault> {
        self.names[kind].add(&table.get_ref().name, self.stand_in.fixtures.len())?;
        let make = if kind == TARGETS { Beacon::target } else { Beacon::predator };
        self.rehearse(table, Action::Add(Fixture::beacon(&self.style.settings, table, make)?))
    }

    fn shift(&mut self, kind: usize, table: &Spanned<ShiftKeys>) -> Result<(), Fault> {
        let (ShiftKeys { name, at, velocity }, settings) = (table.get_ref(), &self.style.settings);
        let number = *self.names[kind].meant(table, name)?.1;
        let read =
            |key: &Key<_>, across| key.as_ref().map(|it| vector(settings, it, across)).transpose();
        match [read(at, settings.plane_offset)?, read(velocity, 0.0)?] {
            [None, None] => Err(Fault::of(table, "a move needs `at` or `velocity`")),
            motion => self.rehearse(table, Action::Move(number, motion)),
        }
    }
}
