//! The flags that say how a 2D level is read.

use droveway_import::{GridSettings, Units};

use super::IMPORT;
use super::values::finite;

#[derive(clap::Args)]
#[command(next_help_heading = IMPORT)]
pub struct Import {
    /// The level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// A layer or a value that blocks; can be repeated [default: @marked, the file's collisions]
    #[arg(long, value_name = "LAYER", allow_hyphen_values = true)]
    pub block: Vec<String>,
    /// A layer or a value that is walkable whatever lies under it; can be repeated
    #[arg(long, value_name = "LAYER", allow_hyphen_values = true)]
    open: Vec<String>,
    /// What a character, number, colour, layer or class costs to cross; the first is area 1; can be
    /// repeated
    #[arg(long, value_name = "VALUE=COST", value_parser = cost, allow_hyphen_values = true)]
    cost: Vec<(String, f32)>,
    /// The property of tiles, objects and layers that holds a cost
    #[arg(long, value_name = "NAME")]
    cost_property: Option<String>,
    /// What one unit is in Tiled and LDtk: a tile, a pixel, or N pixels [default: tiles]
    #[arg(long, value_name = "tiles|pixels|N", value_parser = units)]
    units: Option<Units>,
    /// Make Y run up, from the level's bottom left corner
    #[arg(long)]
    y_up: bool,
}

impl Import {
    /// Overrides the defaults, or a scene's keys.
    pub fn apply(&self, settings: &mut GridSettings) {
        settings.level = self.level.clone().or(settings.level.take());
        settings.cost_property = self.cost_property.clone().or(settings.cost_property.take());
        settings.units = self.units.unwrap_or(settings.units);
        settings.y_up |= self.y_up;
        for (flags, names) in [(&self.block, &mut settings.block), (&self.open, &mut settings.open)]
        {
            if !flags.is_empty() {
                names.clone_from(flags);
            }
        }
        for (name, cost) in &self.cost {
            *settings = std::mem::take(settings).with_cost(name, *cost);
        }
    }
}

fn cost(text: &str) -> Result<(String, f32), String> {
    let (value, cost) = text.rsplit_once('=').ok_or("expected VALUE=COST, such as mud=3")?;
    Ok((value.to_owned(), finite(cost)?))
}

fn units(text: &str) -> Result<Units, &'static str> {
    match text {
        "tiles" => Ok(Units::Tiles),
        "pixels" => Ok(Units::Pixels(1.0)),
        _ => finite(text).map(Units::Pixels).or(Err("expected `tiles`, `pixels` or a number")),
    }
}
