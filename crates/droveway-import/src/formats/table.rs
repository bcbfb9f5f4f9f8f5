//! Tables of cells, as scripts and spreadsheets write them.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::legend::Legend;
use crate::GridSettings;
use crate::cells::{BLOCKED, Cell, Cells, OPEN, check_rows};
use crate::encoding::lines;
use crate::error::{Error, quoted};
use crate::limits::MOST_ALONG;

/// In order of precedence: beside semicolons or tabs, a comma is a decimal point.
const DELIMITERS: [u8; 5] = *b"\t;|, ";
const HELP: &str = "in a CSV map a field is 0, for open, or 1, for blocked; any other value must \
                    be given a cost, or be named as blocking or open";

/// Numbers are equal however they are spelled.
#[derive(PartialEq)]
enum Value<'a> {
    Number(f64),
    Word(&'a str),
}

impl<'a> Value<'a> {
    fn of(field: &'a str) -> Self {
        number(field).map_or(Self::Word(field), Self::Number)
    }
}

pub(crate) fn parse(text: &str, settings: &GridSettings) -> Result<Cells, Error> {
    let legend = Legend::new(settings, "a number or a word", |it| Some(Value::of(it.trim())))?
        .or(Value::Number(0.0), OPEN)
        .or(Value::Number(1.0), BLOCKED);
    let has_cell = |row: &&str| {
        let is_cell = |field: &str| legend.get(&Value::of(field.trim_matches('"'))).is_some();
        row.contains(['0', '1']) || row.split(DELIMITERS.map(char::from)).any(is_cell)
    };
    // The last row decides, since a title may hold any punctuation.
    let last_row = text.lines().map(str::trim).rfind(has_cell);
    let last_row = last_row.map(|row| row.trim_matches(DELIMITERS.map(char::from)));
    let used = |delimiter: &u8| last_row.is_some_and(|row| row.as_bytes().contains(delimiter));
    let delimiter = DELIMITERS.into_iter().find(used).unwrap_or(b',');
    let width = last_row.map_or(0, |row| {
        row.split(char::from(delimiter)).filter(|it| !it.is_empty()).take(MOST_ALONG + 1).count()
    });
    // A row with no letter in it cannot be a title.
    let is_plain =
        |row: &&str| row.bytes().fold(true, |is_plain, it| is_plain & (it < b'A' || it == b'|'));
    check_rows(width, lines(text).map(|(_, row)| row).filter(has_cell).filter(is_plain))?;
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());

    let (mut cells, mut record) = (Cells::default(), StringRecord::new());
    let mut margin = None;
    while reader.read_record(&mut record).map_err(|error| Error::malformed(error.to_string()))? {
        let line = first_line(text, &record);
        let Some(last) = (0..record.len()).rfind(|&index| !record[index].is_empty()) else {
            continue;
        };
        if cells.cells.is_empty() && is_title(&legend, &record, width) {
            continue;
        }
        // A table need not start in a sheet's first column, and may end each row with a delimiter.
        let margin = *margin.get_or_insert(record.iter().take_while(|it| it.is_empty()).count());
        let fields = (1..).zip(&record).take(last + 1).filter(|&(place, field)| {
            !(field.is_empty() && (place <= margin || delimiter == b' '))
        });
        cells.push_row(line, fields.map(|(place, field)| cell(&legend, place, field)))?;
    }
    Ok(cells)
}

/// The reader's own position is that of the blank lines before a record.
fn first_line(text: &str, record: &StringRecord) -> usize {
    record.position().map_or(1, |position| {
        let blank =
            text.as_bytes()[position.byte() as usize..].iter().take_while(|&&it| it == b'\n');
        position.line() as usize + blank.count()
    })
}

/// A title starts with a word and holds no cell, or is a short one such as `Floor 1`. Anything else
/// above the table may be its first row with a typing mistake, which must not be dropped in silence.
fn is_title(legend: &Legend<Value>, record: &StringRecord, width: usize) -> bool {
    let is_cell = |field: &&str| legend.get(&Value::of(field)).is_some();
    let is_word =
        |it: &&str| number(it).is_none() && it.contains(char::is_alphabetic) && !is_cell(it);
    let fields: Vec<&str> = record.iter().filter(|field| !field.is_empty()).collect();
    let has_cell = fields.iter().any(is_cell);
    fields.first().is_some_and(is_word) && (!has_cell || (fields.len() == 2 && width > 2))
}

fn number(field: &str) -> Option<f64> {
    match field {
        "0" => Some(0.0),
        "1" => Some(1.0),
        _ if field.eq_ignore_ascii_case("false") => Some(0.0),
        _ if field.eq_ignore_ascii_case("true") => Some(1.0),
        // `001` is a row that lacks its delimiters, not a 1.
        _ if matches!(field.as_bytes(), [b'0', b'0'..=b'9', ..]) => None,
        // The reader leaves the quotes on a field that has a space before them.
        _ => field.trim_matches('"').replace(',', ".").parse().ok(),
    }
}

fn cell(legend: &Legend<Value>, place: usize, field: &str) -> Result<Cell, Error> {
    legend.get(&Value::of(field)).ok_or_else(|| {
        let found = if field.is_empty() { "empty".to_owned() } else { quoted(field) };
        Error::malformed(format!("field {place} is {found}")).with_help(HELP)
    })
}
