//! What the pointer does in three dimensions.

use droveway::internal::shifted;
use droveway::{Beacon, Collider, FlockPlane, MeshEdit, ObstacleId, Volume};
use droveway_scene::{Edit, Fixture, FixtureId, FlockEdit};
use eframe::egui::{CursorIcon, PointerButton, Pos2, Response, Ui};
use glam::Vec3;

use super::orbit::{Orbit, Ray};
use super::{Relief, cast};
use crate::deeds::{figures, tidy};
use crate::document::{Note, number, point, table};
use crate::session::Session;
use crate::tools::{Hand, Tool};

/// How near the pointer must be to something small, in points.
const REACH: f32 = 14.0;

/// Something that can be dragged, with the point by which it is held.
#[derive(Clone, Copy)]
pub enum Grip {
    Obstacle(ObstacleId, Vec3),
    /// With the number of its flock. It is held by its middle.
    Fixture(usize, FixtureId, Vec3),
}

pub struct Pointer<'a> {
    pub session: &'a mut Session,
    pub camera: &'a Orbit,
    pub relief: Option<&'a Relief>,
    pub cut: f32,
    pub body: usize,
}

impl Pointer<'_> {
    pub fn act(&mut self, ui: &Ui, response: &Response, hand: &mut Hand, grip: &mut Option<Grip>) {
        if response.drag_started_by(PointerButton::Primary) {
            *grip =
                ui.input(|it| it.pointer.press_origin()).and_then(|it| self.grip_at(it, hand.tool));
        } else if !response.dragged() {
            *grip = None;
        }
        let Some(at) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
        let under = self.grip_at(at, hand.tool);
        if let Some(held) = grip {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            self.drag(held, at);
        } else if let Some(under) = under.filter(|_| response.secondary_clicked()) {
            self.remove(under);
        } else if response.clicked()
            && (under.is_none() || matches!(hand.tool, Tool::Send | Tool::Boid))
        {
            self.click(ui, hand, at);
        } else if under.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
    }

    fn click(&mut self, ui: &Ui, hand: &mut Hand, at: Pos2) {
        let ground = self.relief.and_then(|it| it.hit(self.camera.ray(at), self.cut));
        match hand.tool {
            Tool::Crate => ground.into_iter().for_each(|it| self.drop_crate(it)),
            Tool::Boid => {
                (hand.flock, hand.boid) =
                    self.boid_at(at).map_or((hand.flock, None), |it| (it.0, Some(it.1)))
            }
            Tool::Rock | Tool::Target | Tool::Predator => self.add_fixture(hand, at),
            _ => hand.click(ui, self.session, self.agent_at(at), ground, self.body),
        }
    }

    fn agent_at(&self, at: Pos2) -> Option<usize> {
        let (simulation, ray) = (self.session.simulation(), self.camera.ray(at));
        let mesh = simulation.mesh()?;
        let hits = figures(simulation).filter_map(|it| {
            let half = Vec3::new(1.0, 0.0, 1.0) * it.radius.max(5.0 / self.camera.scale_at(it.at));
            Some((
                ray.into_box([it.at - half, it.at + half.with_y(cast::height(mesh, &it))])?,
                it.number,
            ))
        });
        nearest(hits)
    }

    fn boid_at(&self, at: Pos2) -> Option<(usize, droveway::BoidId)> {
        let (project, flocks) =
            (self.camera.projector(), 0..self.session.simulation().flocks().len());
        let boids = flocks
            .flat_map(|number| self.session.flock(number).boids().map(move |it| (number, it)));
        let gaps = boids.filter_map(|(number, it)| {
            Some((project(it.position().into())?.distance(at), (number, it.id())))
        });
        nearest(gaps.filter(|it| it.0 <= REACH))
    }

    /// Obstacles on a mesh are held only with their own tool, since they are large and the camera must still turn.
    fn grip_at(&self, at: Pos2, tool: Tool) -> Option<Grip> {
        let (ray, simulation) = (self.camera.ray(at), self.session.simulation());
        if let Some(mesh) = simulation.mesh().filter(|_| tool == Tool::Crate) {
            return nearest(mesh.obstacles().filter_map(|(id, volume)| {
                let distance = ray.into_box(cast::bounds(volume, mesh.cell_size()))?;
                Some((distance, Grip::Obstacle(id, ray.from + ray.way * distance)))
            }));
        }
        let fixtures = (0..simulation.flocks().len()).flat_map(|number| {
            let flock = self.session.flock(number);
            let obstacles = flock
                .obstacles()
                .map(|(id, it)| (FixtureId::Obstacle(id), it.position(), 2.0 * REACH));
            let beacons =
                flock.beacons().map(|(id, it)| (FixtureId::Beacon(id), it.position(), REACH));
            obstacles.chain(beacons).filter_map(move |(id, position, reach)| {
                let gap = self.camera.project(position.into())?.distance(at);
                (gap <= reach).then_some((gap, Grip::Fixture(number, id, position.into())))
            })
        });
        nearest(fixtures)
    }

    fn drag(&mut self, grip: &mut Grip, to: Pos2) -> Option<()> {
        match grip {
            Grip::Obstacle(id, held) => {
                let world = self.session.simulation().on_mesh()?;
                let volume = world.map().obstacles().find(|it| it.0 == *id)?.1;
                let by = tidy(self.camera.ray(to).on_plane(*held, Vec3::Y)? - *held).with_y(0.0);
                (by != Vec3::ZERO).then_some(())?;
                // It rides up stairs, and down from ledges.
                let [low, high] = cast::bounds(volume, world.map().cell_size());
                let down = Ray { from: low.midpoint(high).with_y(high.y) + by, way: Vec3::NEG_Y };
                let rise = self.relief?.hit(down, f32::MAX).map_or(0.0, |it| it.y - low.y);
                let shift = tidy(by.with_y(rise)).to_array();
                let notes = world
                    .place_of(*id)
                    .map(|it| Note::Shift(format!("navmesh.obstacles.{it}.at"), shift));
                let edit = Edit::Mesh(MeshEdit::set_obstacle(*id, &shifted(volume, shift)));
                self.session.edit(edit, notes.into_iter().collect()).then(|| *held += by)
            }
            Grip::Fixture(flock, id, held) => {
                let at = self.in_sky(*flock, to, *held).filter(|it| it != held)?;
                let place = self.session.simulation().flocks()[*flock].place_of(*id);
                let notes = place.into_iter().flat_map(|(list, index)| {
                    let table = format!("flocks.{flock}.{list}.{index}");
                    [
                        Note::Set(format!("{table}.at"), point(&at.to_array())),
                        Note::Unset(format!("{table}.velocity")),
                    ]
                });
                let (edit, notes) =
                    (Edit::Flock(*flock, FlockEdit::Move(*id, at.into())), notes.collect());
                self.session.edit(edit, notes).then(|| *held = at)
            }
        }
    }

    fn remove(&mut self, grip: Grip) {
        let simulation = self.session.simulation();
        let (edit, note) = match grip {
            Grip::Obstacle(id, _) => {
                let place = simulation.on_mesh().and_then(|it| it.place_of(id));
                (
                    Edit::Mesh(MeshEdit::remove_obstacle(id)),
                    place.map(|it| Note::Remove("navmesh.obstacles".to_owned(), it)),
                )
            }
            Grip::Fixture(flock, id, _) => {
                let place = simulation.flocks()[flock].place_of(id);
                let note = place
                    .map(|(list, index)| Note::Remove(format!("flocks.{flock}.{list}"), index));
                (Edit::Flock(flock, FlockEdit::Remove(id)), note)
            }
        };
        self.session.edit(edit, note.into_iter().collect());
    }

    fn drop_crate(&mut self, ground: Vec3) {
        let Some(body) = self.session.simulation().mesh().and_then(|it| it.bodies().get(self.body))
        else {
            return;
        };
        let size = tidy(Vec3::splat((4.0 * body.radius).max(0.6 * body.height)));
        let at = tidy(ground + Vec3::Y * size.y / 2.0);
        let keys = table([("at", point(&at.to_array())), ("box", point(&size.to_array()))]);
        let edit = Edit::Mesh(MeshEdit::add_obstacle(&Volume::cuboid(at, size, 0.0)));
        self.session.edit(edit, vec![Note::Push("navmesh.obstacles".to_owned(), keys)]);
    }

    fn add_fixture(&mut self, hand: &Hand, at: Pos2) {
        let Some(at) = self.in_sky(hand.flock, at, self.camera.focus) else { return };
        let mut keys = table([("at", point(&at.to_array()))]);
        let fixture = match hand.tool {
            Tool::Target => Fixture::Beacon(Beacon::target(at)),
            Tool::Predator => Fixture::Beacon(Beacon::predator(at)),
            _ => {
                let radius = tidy(Vec3::splat(2.2 * REACH / self.camera.scale_at(at))).x;
                keys.insert("sphere", number(radius));
                Fixture::Obstacle(Collider::sphere(at, radius))
            }
        };
        let note = Note::Push(format!("flocks.{}.{}", hand.flock, fixture.list()), keys);
        self.session.edit(Edit::Flock(hand.flock, FlockEdit::Add(fixture)), vec![note]);
    }

    /// The point under the pointer: in the plane of a flat flock, or else as far away as another.
    fn in_sky(&self, flock: usize, at: Pos2, like: Vec3) -> Option<Vec3> {
        let settings = self.session.flock(flock).settings();
        let normal = settings.plane.map(|plane| match plane {
            FlockPlane::Xy => Vec3::Z,
            FlockPlane::Yz => Vec3::X,
            _ => Vec3::Y,
        });
        let (point, normal) =
            normal.map_or((like, self.camera.axes()[2]), |it| (it * settings.plane_offset, it));
        self.camera.ray(at).on_plane(point, normal).map(tidy)
    }
}

fn nearest<T>(found: impl Iterator<Item = (f32, T)>) -> Option<T> {
    found.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}
