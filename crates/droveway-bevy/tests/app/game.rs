//! An app whose clock the test turns by hand.

use std::time::{Duration, Instant};

use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy_ecs::component::Mutable;
use bevy_time::{TimePlugin, TimeUpdateStrategy};

use crate::prelude::*;

pub struct Game {
    pub app: App,
    /// What the asset server reads.
    pub files: Dir,
}

#[derive(Resource)]
struct Heard<M>(Vec<M>);

fn listen<M: Message + Clone>(app: &mut App) {
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(
        Last,
        |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
            heard.0.extend(messages.read().cloned())
        },
    );
}

impl Game {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(configure: impl FnOnce(&mut App)) -> Self {
        let (mut app, files) = (App::new(), Dir::default());
        let root = files.clone();
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin))
            .add_plugins((DrovewayPlugin, AssetPlugin::default()))
            .init_asset::<Mesh>();
        listen::<AgentEvent>(&mut app);
        listen::<NavError>(&mut app);
        listen::<SurfaceReady>(&mut app);
        configure(&mut app);
        app.finish();
        let mut game = Self { app, files };
        // The first frame only starts the clock.
        game.frame(0.0);
        game
    }

    /// An open grid in the XY plane, 40 wide and centred on the origin, with cells of 1.
    pub fn on_a_grid() -> (Self, Entity) {
        let mut game = Self::new();
        let map = game.spawn(NavGrid::xy(open_grid()));
        (game, map)
    }

    /// A baked floor at height 0, 20 wide and centred on the origin.
    pub fn on_a_floor() -> (Self, Entity) {
        let mut game = Self::new();
        game.floor();
        let map = game.spawn(NavSurface::default());
        game.bake(map);
        (game, map)
    }

    pub fn floor(&mut self) -> Entity {
        self.block([20.0, 1.0, 20.0], [0.0, -0.5, 0.0])
    }

    pub fn block(&mut self, size: [f32; 3], centre: [f32; 3]) -> Entity {
        let mesh = self.meshes().add(Cuboid::from_size(size.into()));
        self.spawn((Mesh3d(mesh), Transform::from_translation(centre.into())))
    }

    pub fn meshes(&mut self) -> Mut<'_, Assets<Mesh>> {
        self.app.world_mut().resource_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    pub fn all<C: Component>(&mut self) -> Vec<Entity> {
        let world = self.app.world_mut();
        world.query_filtered::<Entity, With<C>>().iter(world).collect()
    }

    pub fn agent(&self, entity: Entity) -> &NavAgent {
        self.get(entity)
    }

    pub fn mesh(&self, surface: Entity) -> &NavMesh {
        self.get::<NavSurface>(surface).mesh().unwrap()
    }

    pub fn translation(&self, entity: Entity) -> Vec3 {
        self.get::<Transform>(entity).translation
    }

    /// One frame that lasts so many steps, up to 16.
    pub fn frame(&mut self, steps: f64) {
        let length = Duration::from_secs_f64(steps / 64.0);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(length)).update();
    }

    pub fn steps(&mut self, steps: u32) {
        (0..steps / 16).for_each(|_| self.frame(16.0));
        self.frame((steps % 16).into());
    }

    /// Steps until an agent has arrived, and its transform shows that.
    #[track_caller]
    pub fn walk(&mut self, agent: Entity) {
        for _ in 0..200 {
            self.steps(8);
            if self.agent(agent).state() == AgentState::Arrived {
                return self.steps(1);
            }
        }
        panic!("it never arrived: {:?}", self.agent(agent));
    }

    /// Runs frames with no step in them, until a surface is ready or has failed.
    #[track_caller]
    pub fn bake(&mut self, surface: Entity) -> SurfaceStatus {
        let start = Instant::now();
        loop {
            self.frame(0.0);
            match self.get::<NavSurface>(surface).status() {
                status @ (SurfaceStatus::Ready | SurfaceStatus::Failed) => return status,
                status => assert!(start.elapsed().as_secs() < 60, "it is still {status:?}"),
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// The messages since the last call.
    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Heard<M>>().0)
    }

    pub fn events(&mut self, agent: Entity) -> Vec<EventKind> {
        self.heard::<AgentEvent>().iter().filter(|it| it.agent == agent).map(|it| it.kind).collect()
    }

    pub fn errors(&mut self) -> Vec<(Entity, ErrorKind)> {
        self.heard::<NavError>().iter().map(|it| (it.entity(), it.kind())).collect()
    }

    /// Whether the surface has a floor at a point.
    pub fn is_walkable(&self, surface: Entity, point: [f32; 3]) -> bool {
        let nearest = self.mesh(surface).nearest(point, &PathOptions::default()).unwrap();
        nearest.is_some_and(|it| Vec3::from(it).distance(point.into()) < 0.1)
    }
}

pub fn open_grid() -> Grid {
    Grid::covering([-20.0, -20.0], [40.0, 40.0], 1.0).unwrap()
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

/// An agent that is at once at its speed of 3.
pub fn brisk() -> NavAgent {
    NavAgent::new(AgentSettings::click_to_move())
}

#[track_caller]
pub fn assert_near(got: Vec3, expected: [f32; 3]) {
    assert!(got.distance(expected.into()) < 0.03, "{got} is not {expected:?}");
}
