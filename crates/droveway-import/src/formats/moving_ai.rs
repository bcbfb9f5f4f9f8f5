//! Maps of the Moving AI Lab's benchmarks (Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012).

use super::text::Alphabet;
use crate::GridSettings;
use crate::cells::Cells;
use crate::encoding::lines;
use crate::error::{Error, quoted};
use crate::limits::check_size;

const ALPHABET: Alphabet = Alphabet {
    open: &['.', 'G', 'S'],
    blocked: &['@', 'T', 'O', 'W'],
    help: "in a Moving AI map `.`, `G` and `S` are open, and `@`, `O`, `T` and `W` are blocked",
};

const HEADER_HELP: &str = "a Moving AI map starts with the lines `type octile`, `height N`, \
                           `width N` and `map`; name a plain map of `.` and `#` with .txt";

pub(crate) fn parse(text: &str, settings: &GridSettings) -> Result<Cells, Error> {
    let legend = ALPHABET.legend(settings)?;
    let mut lines = lines(text);
    let (mut last_line, [columns, rows]) = header(&mut lines)?;
    let mut cells = Cells { columns, ..Cells::default() };
    for (line, row) in lines {
        if cells.rows() == rows {
            let message = format!("the map goes on past the height of {rows} in its header");
            return Err(Error::malformed(message).at_line(line));
        }
        cells.push_row(line, ALPHABET.read(&legend, row))?;
        last_line = line;
    }
    if cells.rows() < rows {
        let message = format!("the map ends after {} of its {rows} rows", cells.rows());
        return Err(Error::malformed(message).at_line(last_line));
    }
    Ok(cells)
}

/// Reads up to the line `map`, and returns its number with the width and the height.
fn header<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, [usize; 2]), Error> {
    let mut size = [None; 2];
    for (line, text) in lines {
        let fault =
            |message: String| Error::malformed(message).at_line(line).with_help(HEADER_HELP);
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match key.to_ascii_lowercase().as_str() {
            "type" if value.trim().eq_ignore_ascii_case("octile") => {}
            key @ ("width" | "height") => {
                let count = value.trim().parse().ok().filter(|&count: &u64| count > 0);
                let message = format!("the {key} is {}, not a whole number above 0", quoted(value));
                size[usize::from(key == "height")] = Some(count.ok_or_else(|| fault(message))?);
            }
            "map" => {
                let [Some(columns), Some(rows)] = size else {
                    return Err(fault("the header lacks the width or the height".to_owned()));
                };
                check_size(columns, rows).map_err(|error| error.at_line(line))?;
                return Ok((line, [columns as usize, rows as usize]));
            }
            _ => return Err(fault(format!("{} is not a line of the header", quoted(text)))),
        }
    }
    Err(Error::malformed("the file ends before the line `map`").with_help(HEADER_HELP))
}
