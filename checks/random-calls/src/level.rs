//! Random levels and bake settings.

use droveway::{BakeSettings, Body, Level, Object, Volume};

use crate::Dice;

/// Half the side of the ground.
const HALF: f32 = 12.0;

/// Some ground with things on it, and the settings to bake it with.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub(crate) level: Level,
    pub(crate) settings: BakeSettings,
    pub(crate) centre: [f32; 3],
}

impl Site {
    pub(crate) fn new(dice: &mut Dice) -> Self {
        let body = |dice: &mut Dice| {
            Body::default()
                .with_radius(dice.seldom(0.5, |dice| dice.number(0.5, 1.0)))
                .with_height(dice.seldom(2.0, |dice| dice.number(1.0, 3.0)))
                .with_climb(dice.seldom(0.75, |dice| dice.number(0.0, 1.0)))
                .with_slope(dice.seldom(45.0, |dice| dice.number(10.0, 80.0)))
                .with_jump_down(dice.seldom(0.0, |dice| dice.number(0.0, 6.0)))
        };
        let settings = BakeSettings::default()
            .with_bodies((0..=dice.below(2)).map(|_| body(dice)).collect())
            .with_cell_size(dice.number(0.25, 0.5))
            .with_cell_height(dice.seldom(None, |dice| Some(dice.number(0.1, 0.5))))
            .with_tile_size(16_u32.wrapping_add(dice.whole(48)))
            .with_smallest_region(dice.number(0.0, 4.0))
            .with_keep_inside_solids(dice.one_in(4));
        let centre = dice.seldom([0.0; 3], |dice| dice.numbers(-5000.0, 5000.0));
        let mut site = Self { level: Level::new(), settings, centre };
        let [x, y, z] = centre;
        _ = site.level.add(Object::cuboid([2.0 * HALF, 1.0, 2.0 * HALF]).at([x, y - 0.5, z]));
        for _ in 0..dice.below(6) {
            _ = site.level.add(site.object(dice));
        }
        if dice.one_in(4) {
            site.settings.area_volumes.push((site.volume(dice), dice.area()));
        }
        if dice.one_in(8) {
            let corner =
                |dice: &mut Dice, by: f32| centre.map(|it| dice.number(it + by / 2.0, it + by));
            site.settings.volume = Some([corner(dice, -HALF), corner(dice, HALF)]);
        }
        site
    }

    /// In cells.
    fn extent(&self) -> [f64; 2] {
        let Some([low, high]) = self.level.bounds() else { return [0.0; 2] };
        let cell = f64::from(self.settings.cell_size.unwrap_or(1.0));
        [0, 2].map(|it| (f64::from(high[it]) - f64::from(low[it])) / cell)
    }

    /// Whether any bake of it is soon done.
    pub(crate) fn is_small(&self) -> bool {
        self.extent().iter().all(|&it| it < 300.0)
    }

    /// Whether the library must refuse to bake all of it.
    pub(crate) fn is_too_large(&self) -> bool {
        self.extent().iter().product::<f64>() > 1e10 && self.settings.volume.is_none()
    }

    pub(crate) fn point(&self, dice: &mut Dice) -> [f32; 3] {
        let [x, y, z] = self.centre;
        let y = dice.seldom(y, |dice| dice.number(y - 1.0, y + 5.0));
        [dice.number(x - HALF, x + HALF), y, dice.number(z - HALF, z + HALF)]
    }

    pub(crate) fn object(&self, dice: &mut Dice) -> Object {
        let size: [f32; 3] = dice.numbers(0.25, 8.25);
        let object = match dice.below(6) {
            0 => Object::cuboid(size),
            1 => Object::cylinder(size[0] / 2.0, size[1]),
            2 => Object::ramp(size),
            3 => Object::stairs(size, dice.whole(12)),
            4 => Object::height_field([3, 3], size[0] / 2.0, dice.numbers::<9>(0.0, 2.0).into()),
            _ => {
                let corners = (0..5).map(|_| dice.numbers(-4.0, 4.0)).collect();
                Object::triangles(
                    corners,
                    (0..4).map(|_| [5; 3].map(|it| dice.whole(it))).collect(),
                )
            }
        };
        let object = match dice.below(8) {
            5 => object.unwalkable(),
            6 => object.with_area(dice.area()),
            7 => object.with_transform([(); 4].map(|()| dice.numbers(-1.0, 1.0))),
            _ => object,
        };
        object.turned(dice.number(0.0, 360.0)).at(self.point(dice))
    }

    pub(crate) fn volume(&self, dice: &mut Dice) -> Volume {
        volume_at(self.point(dice), dice)
    }
}

pub(crate) fn volume_at(at @ [x, y, z]: [f32; 3], dice: &mut Dice) -> Volume {
    let size: [f32; 3] = dice.numbers(0.25, 6.25);
    match dice.below(4) {
        0 => Volume::cuboid(at, size, dice.number(0.0, 360.0)),
        1 => Volume::cylinder(at, size[0] / 2.0, size[1]),
        2 => Volume::sphere(at, size[0] / 2.0),
        _ => {
            let corners =
                (0..dice.below(7)).map(|_| [x, z].map(|it| dice.number(it - 3.0, it + 3.0)));
            Volume::prism(corners, y - size[1], y + size[2])
        }
    }
}
