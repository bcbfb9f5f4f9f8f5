//! Calls to a mesh and its baker.

use std::sync::Arc;

use droveway::draw::Drawing;
use droveway::{
    AgentSettings, AreaVolumeId, BakeStage, Baker, Error, Link, LinkId, MeshEdit, NavMesh,
    ObstacleId, PathOptions, Pathfinder, Tile,
};

use crate::level::Site;
use crate::map::{find, options};
use crate::{Dice, Ids, Map, Subject, read_back, told};

const MOST_OF_A_KIND: usize = 6;

/// A mesh, with its level and the ids of what is on it.
#[derive(Debug)]
pub struct Floors {
    mesh: NavMesh,
    site: Arc<Site>,
    stock: Stock,
    finder: Pathfinder<NavMesh>,
}

#[derive(Clone, Debug)]
struct Stock {
    obstacles: Ids<ObstacleId>,
    volumes: Ids<AreaVolumeId>,
    links: Ids<LinkId>,
    /// The one tile that may be unloaded.
    away: Option<Tile>,
}

/// A copy has a new pathfinder, and a rewind keeps the used one.
impl Clone for Floors {
    fn clone(&self) -> Self {
        let (mesh, site, stock) = (self.mesh.clone(), self.site.clone(), self.stock.clone());
        Self { mesh, site, stock, finder: Pathfinder::new() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.mesh.clone_from(&source.mesh);
        self.stock.clone_from(&source.stock);
    }
}

impl Floors {
    /// Takes over a mesh, whose level is not known.
    pub fn of(mesh: NavMesh) -> Self {
        let mut site = Site::new(&mut Dice::tame(&[]));
        if let Some([low, high]) = mesh.bounds() {
            site.centre = [low[0].midpoint(high[0]), low[1], low[2].midpoint(high[2])];
        }
        Self::on(site, mesh)
    }

    fn on(site: Site, mesh: NavMesh) -> Self {
        let stock =
            Stock { obstacles: Ids::new(), volumes: Ids::new(), links: Ids::new(), away: None };
        Self { mesh, site: site.into(), stock, finder: Pathfinder::new() }
    }

    fn link(&self, dice: &mut Dice) -> Link {
        let [from, to] = [(); 2].map(|()| self.point(dice));
        let link = match dice.below(4) {
            0 => Link::new(from, to),
            1 => Link::new(from, to).one_way(),
            2 => Link::new(from, to).with_cost(dice.number(0.0, 8.0)),
            _ => Link::between_edges([from, self.point(dice)], [to, self.point(dice)]),
        };
        link.with_area(dice.seldom(0, Dice::area))
    }

    /// `stock` is what there will be if the edit is made, but for what it adds.
    fn one_edit(&self, dice: &mut Dice, stock: &mut Stock) -> MeshEdit {
        let Stock { obstacles, volumes, links, away } = stock;
        let (volume, has_room) = (self.site.volume(dice), |count| count < MOST_OF_A_KIND);
        match (dice.below(10), obstacles.pick(dice), volumes.pick(dice), links.pick(dice)) {
            (0, ..) if has_room(obstacles.live.len()) => MeshEdit::add_obstacle(&volume),
            (1, Some(id), ..) => MeshEdit::set_obstacle(id, &volume),
            (2, Some(id), ..) => {
                obstacles.retire(id);
                MeshEdit::remove_obstacle(id)
            }
            (3, ..) if has_room(volumes.live.len()) => {
                MeshEdit::add_area_volume(&volume, dice.area())
            }
            (4, _, Some(id), _) => MeshEdit::set_area_volume(id, &volume),
            (5, _, Some(id), _) => {
                volumes.retire(id);
                MeshEdit::remove_area_volume(id)
            }
            (6, ..) if has_room(links.live.len()) => MeshEdit::add_link(&self.link(dice)),
            (7, .., Some(id)) => MeshEdit::set_link_enabled(id, dice.one_in(2)),
            (8, .., Some(id)) => {
                links.retire(id);
                MeshEdit::remove_link(id)
            }
            _ => match away.take().or_else(|| self.stock.away.clone()) {
                Some(tile) => MeshEdit::load_tile(&tile),
                None => {
                    let position = self.mesh.tile_at(self.point(dice));
                    *away = self.mesh.tiles().find(|it| it.position() == position).cloned();
                    MeshEdit::unload_tile(position)
                }
            },
        }
    }

    fn bake_again(&mut self, dice: &mut Dice) -> Result<String, Error> {
        let mut site = Site::clone(&self.site);
        site.level.add(site.object(dice))?;
        if !site.is_small() {
            return told(());
        }
        let (Site { level, settings, .. }, [a, b]) = (&site, [(); 2].map(|()| self.point(dice)));
        let corners = [f32::min, f32::max].map(|end| [0, 1, 2].map(|it| end(a[it], b[it])));
        if dice.one_in(2) {
            return self.mesh.rebake(level, settings, corners).and_then(told);
        }
        use BakeStage::{Eroded, Floors, Geometry, Outlines, Sheets, Voxels};
        let baker = Baker::within(level, settings, corners)?;
        let stage = dice.pick(&[Geometry, Voxels, Floors, Eroded, Sheets, Outlines]);
        baker.draw(stage, dice.whole(1) as usize, &mut Drawing::new())?;
        let tile = baker.bake_tile(self.mesh.tile_at(a));
        self.mesh.load_tile(&read_back(&tile, Tile::to_bytes, Tile::from_bytes))?;
        told(baker.warnings(&self.mesh))
    }

    fn ask(&self, finder: &mut Pathfinder<NavMesh>, dice: &mut Dice) -> Result<String, Error> {
        let (mesh, [from, to]) = (&self.mesh, [(); 2].map(|()| self.point(dice)));
        let options = &options(dice, self.unit());
        match dice.below(10) {
            0 => told(mesh.nearest(from, options)?),
            1 => told(mesh.ray(from, to, options)?),
            2 => told(finder.connected(mesh, from, to, options)?),
            3 => told(finder.nearest_wall(mesh, from, options)?),
            4 => {
                let (radius, seed) = (dice.number(0.0, 8.0), dice.byte().into());
                told(finder.random_point(mesh, from, radius, seed, options)?)
            }
            5 => {
                mesh.draw(options.body, &mut Drawing::new());
                let facts =
                    mesh.polygons(options.body).map(|it| (it.size(), it.neighbours().count()));
                told((mesh.bounds(), facts.collect::<Vec<_>>()))
            }
            _ => find(self, finder, dice),
        }
    }
}

impl Map for Floors {
    type Surface = NavMesh;

    fn surface(&self) -> &NavMesh {
        &self.mesh
    }

    fn point(&self, dice: &mut Dice) -> [f32; 3] {
        self.site.point(dice)
    }

    fn vector(&self, dice: &mut Dice) -> [f32; 3] {
        dice.numbers(-4.0, 4.0)
    }

    fn unit(&self) -> f32 {
        1.0
    }

    fn edit(&mut self, dice: &mut Dice) -> Result<String, Error> {
        if dice.one_in(12) {
            return self.mesh.prepare_within(1 << 20).and_then(told);
        }
        let mut stock = self.stock.clone();
        let edits: Vec<_> = (0..=dice.below(3)).map(|_| self.one_edit(dice, &mut stock)).collect();
        let added = self.mesh.apply(&edits)?;
        stock.obstacles.live.extend(&added.obstacles);
        stock.volumes.live.extend(&added.area_volumes);
        stock.links.live.extend(&added.links);
        self.stock = stock;
        told(added)
    }

    fn holds(&self, point @ [x, y, z]: [f32; 3], settings: &AgentSettings) -> bool {
        let options =
            PathOptions::default().with_body(settings.body).with_area_mask(settings.area_mask);
        let found = self.mesh.nearest(point, &options).ok().flatten();
        let step = self.mesh.cell_size();
        found.is_some_and(|[u, v, w]| {
            (u - x).abs().max((w - z).abs()) < 0.01 && (v - y).abs() < step
        })
    }
}

impl Subject for Floors {
    fn begin(dice: &mut Dice) -> Option<Self> {
        let site = Some(Site::new(dice)).filter(|it| it.is_small() || it.is_too_large())?;
        NavMesh::bake(&site.level, &site.settings).ok().map(|mesh| Self::on(site, mesh))
    }

    fn call(&mut self, dice: &mut Dice) -> Result<String, Error> {
        match dice.below(16) {
            0..=4 => self.edit(dice),
            5 => self.bake_again(dice),
            _ => {
                let mut finder = std::mem::take(&mut self.finder);
                let answer = self.ask(&mut finder, dice);
                self.finder = finder;
                answer
            }
        }
    }

    fn hash(&self) -> u64 {
        self.mesh.state_hash()
    }

    fn reload(&mut self) {
        self.mesh = read_back(&self.mesh, NavMesh::to_bytes, NavMesh::from_bytes);
    }
}
