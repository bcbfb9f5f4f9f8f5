//! Moving obstacles: the tables that describe them, and the events that change them.

use droveway::{Crowd, CrowdSettings, MovingObstacle};

use crate::error::Fault;
use crate::keys::{EventKeys, MoverKeys};
use crate::map::{Map, Site, Spatial};
use crate::register::{Change, Register};
use crate::spanned::Spanned;
use crate::values::{value, whole};

#[derive(Clone, Copy)]
pub(crate) struct Mover {
    /// `None` leaves it where it has got to.
    at: Option<Spatial>,
    velocity: Spatial,
    radius: f32,
    pub(crate) height: f32,
    layer: u8,
}

impl Mover {
    const DEFAULT: Self = Self { at: None, velocity: [0.0; 3], radius: 0.5, height: 2.0, layer: 0 };

    /// `now` is where it is, if it exists.
    pub(crate) fn obstacle<S: Map>(&self, now: Option<S::Point>) -> MovingObstacle<S> {
        let position = self.at.map(S::point).or(now).unwrap_or(S::point([0.0; 3]));
        MovingObstacle::new(position, self.radius)
            .with_velocity(S::point(self.velocity))
            .with_height(self.height)
            .with_layer(self.layer)
    }

    /// The same, but for what a table gives.
    fn with<S: Map>(self, site: &Site<'_, S>, table: &Spanned<MoverKeys>) -> Result<Self, Fault> {
        let keys = table.get_ref();
        let layer = keys.layer.as_ref().map(|key| whole("layer", key, 0..=31)).transpose()?;
        let mover = Self {
            at: keys.at.as_ref().map(|key| site.place(key)).transpose()?,
            velocity: keys.velocity.as_ref().map_or(Ok(self.velocity), |key| site.vector(key))?,
            radius: value(&keys.radius).unwrap_or(self.radius),
            height: value(&keys.height).unwrap_or(self.height),
            layer: layer.map_or(self.layer, |layer| layer as u8),
        };
        let mut trial = Crowd::<S>::new(&CrowdSettings::default());
        trial.add_obstacle(&mover.obstacle(None)).map_err(Fault::blame(table))?;
        Ok(mover)
    }
}

impl Register<Mover> {
    pub(crate) fn add_mover<S: Map>(
        &mut self,
        site: &Site<'_, S>,
        table: &Spanned<MoverKeys>,
    ) -> Result<Change<Mover>, Fault> {
        let mover = Mover::DEFAULT.with(site, table)?;
        self.add(&table.get_ref().name, mover).map(|()| Change::Add(mover))
    }

    pub(crate) fn change_movers<S: Map>(
        &mut self,
        site: &Site<'_, S>,
        event: &EventKeys<S::Obstacle>,
    ) -> Result<Vec<Change<Mover>>, Fault> {
        let mut changes = Vec::new();
        if let Some(name) = &event.remove_moving_obstacle {
            changes.push(Change::Remove(self.remove(name)?));
        }
        if let Some(table) = &event.add_moving_obstacle {
            changes.push(self.add_mover(site, table)?);
        }
        if let Some(table) = &event.set_moving_obstacle {
            let (number, mover) = self.meant(table, &table.get_ref().name)?;
            *mover = mover.with(site, table)?;
            changes.push(Change::Set(number, *mover));
        }
        Ok(changes)
    }
}
