//! What is checked of the real window and of the real page, by their pixels alone.

use std::process::Child;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use image::RgbImage;

pub const SIZE: [u32; 2] = [1360, 820];
/// The colour of the first agent's shirt.
const SHIRT: [u8; 3] = [0x35, 0x79, 0xd8];
/// The top right of the first scene, where its own script never sends the character.
const DESTINATION: [u32; 2] = [966, 208];
/// In pixels. The shirt is above the feet, and those end at the centre of a cell.
const NEAR: u32 = 26;
const PATIENCE: Duration = Duration::from_secs(120);

pub trait Screen {
    /// As a PNG file.
    fn picture(&mut self) -> Result<Vec<u8>>;
    fn click(&mut self, at: [u32; 2]) -> Result<()>;
}

/// A program that ends with this.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn until<T>(what: &str, mut look: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(found) = look()? {
            return Ok(found);
        }
        std::thread::sleep(Duration::from_millis(400));
    }
    bail!("waited in vain for {what}")
}

/// The picture, and the middle of the character's shirt within the view.
fn look(screen: &mut impl Screen) -> Result<Option<(RgbImage, [u32; 2])>> {
    let picture = image::load_from_memory(&screen.picture()?)?.into_rgb8();
    let is_in_view = |x, y| (220..1030).contains(&x) && (50..730).contains(&y);
    let shirt = picture.enumerate_pixels().filter(|&(x, y, it)| it.0 == SHIRT && is_in_view(x, y));
    let [x, y, count] =
        shirt.fold([0; 3], |[xs, ys, count], (x, y, _)| [xs + x, ys + y, count + 1]);
    Ok((count > 10).then(|| (picture, [x / count, y / count])))
}

/// Clicks a destination, and sees the character get there and stay.
pub fn send_the_character(screen: &mut impl Screen) -> Result<()> {
    let is_there = |at: [u32; 2]| (0..2).all(|axis| at[axis].abs_diff(DESTINATION[axis]) <= NEAR);
    let (before, start) = until("the character to appear", || look(screen))?;
    ensure!(!is_there(start), "the character is at the destination before the click");
    screen.click(DESTINATION)?;
    let mut last = None;
    let (after, end) = until("the character to arrive", || {
        Ok(look(screen)?.filter(|&(_, at)| last.replace(at) == Some(at) && is_there(at)))
    })?;
    let changed = before.pixels().zip(after.pixels()).filter(|(a, b)| a != b).count();
    ensure!(changed > 200, "only {changed} pixels changed");
    println!("the character walked from {start:?} to {end:?}, and {changed} pixels changed");
    Ok(())
}
