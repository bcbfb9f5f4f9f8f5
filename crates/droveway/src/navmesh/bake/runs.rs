//! The floors that are left in the tile, as runs along X. The later stages work on these, of which
//! there are far fewer.

use super::erode::Erosion;
use super::floors::Field;
use crate::geometry::Spot;

#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    /// Its first cell in the window, and how many it has.
    pub(super) start: Spot,
    pub(super) length: i32,
    pub(super) first_floor: u32,
    pub(super) lowest: i32,
    pub(super) highest: i32,
    /// Whether the floor goes on from it into another tile.
    pub(super) leaves: bool,
}

impl Run {
    #[inline]
    pub(super) fn end(&self) -> i32 {
        self.start.x + self.length
    }
}

/// Two runs in rows next to each other, and along how many cells one can step between them.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub(super) runs: [u32; 2],
    pub(super) length: i32,
}

#[derive(Default)]
pub(super) struct Runs {
    /// Row by row, each by its start. Number 0 stands for none.
    pub(super) runs: Vec<Run>,
    pub(super) of_floor: Vec<u32>,
    pub(super) contacts: Vec<Contact>,
    /// Every floor, with its cell, that starts a run or has another area than the one before it.
    pub(super) starts: Vec<(u32, Spot)>,
}

impl Runs {
    pub(super) fn fill(&mut self, field: &Field, erosion: &Erosion) {
        self.runs.clear();
        self.runs.push(Run::default());
        self.of_floor.clear();
        self.of_floor.resize(field.floors.len(), 0);
        self.contacts.clear();
        self.starts.clear();
        let [files, rows] = field.window.inner();
        for z in rows.clone() {
            let row = field.window.column(Spot::new(0, z));
            let floors = |x: i32| field.of(row + x as usize);
            let mut x = files.start;
            for index in floors(files.start).start..floors(files.end).start {
                if erosion.keeps(index) && self.of_floor[index] == 0 {
                    while floors(x).end <= index {
                        x += 1;
                    }
                    self.follow(
                        field,
                        erosion,
                        index,
                        Spot::new(x, z),
                        files.end,
                        z + 1 == rows.end,
                    );
                }
            }
        }
    }

    fn follow(
        &mut self,
        field: &Field,
        erosion: &Erosion,
        first: usize,
        start: Spot,
        end: i32,
        last_row: bool,
    ) {
        let (number, floor) = (self.runs.len() as u32, &field.floors[first]);
        let (mut lowest, mut highest) = (floor.height(), floor.height());
        let mut leaves = erosion.keeps(floor.beside[2] as usize);
        let (mut index, mut x, mut area) = (first, start.x, u8::MAX);
        let mut contact = Contact { runs: [0, number], length: 0 };
        while erosion.keeps(index) && x < end {
            let floor = &field.floors[index];
            self.of_floor[index] = number;
            (lowest, highest) = (lowest.min(floor.height()), highest.max(floor.height()));
            if floor.area != area {
                self.starts.push((index as u32, Spot::new(x, start.z)));
                area = floor.area;
            }
            let before = self.of_floor[floor.beside[3] as usize];
            if before != contact.runs[0] {
                self.contacts.extend(Some(contact).filter(|it| it.runs[0] != 0));
                contact = Contact { runs: [before, number], length: 0 };
            }
            contact.length += 1;
            leaves |= before == 0 && erosion.keeps(floor.beside[3] as usize);
            leaves |= last_row && erosion.keeps(floor.beside[1] as usize);
            (index, x) = (floor.beside[0] as usize, x + 1);
        }
        self.contacts.extend(Some(contact).filter(|it| it.runs[0] != 0));
        leaves |= erosion.keeps(index);
        self.runs.push(Run {
            start,
            length: x - start.x,
            first_floor: first as u32,
            lowest,
            highest,
            leaves,
        });
    }

    /// The floor of a run in the file nearest to `x`.
    pub(super) fn floor_near(&self, field: &Field, run: usize, x: i32) -> usize {
        let Run { start, first_floor, .. } = self.runs[run];
        let cell = Spot::new(x.clamp(start.x, self.runs[run].end() - 1), start.z);
        let mut floors = field.of(field.window.column(cell));
        floors.find(|&it| self.of_floor[it] as usize == run).unwrap_or(first_floor as usize)
    }
}
