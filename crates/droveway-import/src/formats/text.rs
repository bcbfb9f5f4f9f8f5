//! Maps typed as text, one character a cell.

use super::legend::Legend;
use crate::GridSettings;
use crate::cells::{BLOCKED, Cell, Cells, OPEN, check_count, check_rows};
use crate::encoding::{is_windows_1252, lines};
use crate::error::Error;

/// The characters of a format, and how to explain them.
pub(super) struct Alphabet {
    pub(super) open: &'static [char],
    pub(super) blocked: &'static [char],
    pub(super) help: &'static str,
}

impl Alphabet {
    pub(super) fn legend(&self, settings: &GridSettings) -> Result<Legend<char>, Error> {
        // Spaces around a line are dropped, so a space cannot be a cell.
        let symbol = |name: &str| name.parse().ok().filter(|it: &char| !it.is_whitespace());
        let legend = Legend::new(settings, "one visible character", symbol)?;
        let legend = self.open.iter().fold(legend, |legend, &it| legend.or(it, OPEN));
        Ok(self.blocked.iter().fold(legend, |legend, &it| legend.or(it, BLOCKED)))
    }

    pub(super) fn read(
        &self,
        legend: &Legend<char>,
        row: &str,
    ) -> impl Iterator<Item = Result<Cell, Error>> {
        (1..).zip(row.chars()).map(|(place, symbol): (usize, char)| {
            legend.get(&symbol).ok_or_else(|| {
                let message =
                    format!("character {place} of the row is {symbol:?}, which is not a cell");
                Error::malformed(message).with_help(self.help)
            })
        })
    }
}

const ALPHABET: Alphabet = Alphabet {
    open: &['.'],
    blocked: &['#'],
    help: "in a text map `.` is open and `#` is blocked; any other character must be given a \
           cost, or be named as blocking or open",
};

/// Counts the cells of a map in Windows-1252 as bytes, since to decode so many takes most of a second.
pub(crate) fn check_undecoded(bytes: &[u8]) -> Result<(), Error> {
    const NO_BREAK_SPACE: u8 = 0xa0;
    if check_count(bytes.len()).is_ok() || !is_windows_1252(bytes) {
        return Ok(());
    }
    // Sums of bytes take a whole vector at a time.
    let visible = |part: &[u8]| {
        part.iter().map(|&it| u8::from(it > b' ' && it != NO_BREAK_SPACE)).sum::<u8>()
    };
    check_count(bytes.chunks(128).map(|it| usize::from(visible(it))).sum())
}

pub(crate) fn parse(text: &str, settings: &GridSettings) -> Result<Cells, Error> {
    let (legend, mut cells) = (ALPHABET.legend(settings)?, Cells::default());
    for (line, row) in lines(text) {
        cells.push_row(line, ALPHABET.read(&legend, row))?;
        if cells.rows() == 1 {
            check_rows(cells.columns, lines(text))?;
        }
    }
    Ok(cells)
}
