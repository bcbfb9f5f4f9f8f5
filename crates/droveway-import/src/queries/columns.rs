//! Queries in a spreadsheet's table: which columns hold the numbers, and what parts them.

use std::borrow::Cow;

/// In order of precedence: beside the first three, a comma is a decimal point.
const DELIMITERS: [char; 5] = ['\t', ';', '|', ',', ' '];
/// What a column's name may have beside its axis, for the start and for the goal.
const ENDS: [&[&str]; 2] = [
    &["1", "a", "s", "start", "from", "source", "src", "origin"],
    &["2", "b", "g", "t", "e", "goal", "to", "end", "target", "destination", "dest", "dst"],
];

pub(super) struct Columns {
    delimiter: char,
    /// Of the start's numbers and then the goal's.
    places: Vec<usize>,
    count: usize,
}

impl Columns {
    /// From a heading that names each of the `axes` once for each end, as `x1` or `Goal X` do.
    pub(super) fn named(heading: &str, axes: &str) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().find(|&it| heading.contains(it))?;
        let letters =
            |name: &str| name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
        let names: Vec<String> = split(heading, delimiter).map(letters).collect();
        let place = |end: &[&str], axis: char| {
            let is_meant = |name: &String| {
                [name.strip_prefix(axis), name.strip_suffix(axis)]
                    .iter()
                    .flatten()
                    .any(|it| end.contains(it))
            };
            let mut found = (0..names.len()).filter(|&it| is_meant(&names[it]));
            found.next().filter(|_| found.next().is_none())
        };
        let places = ENDS.iter().flat_map(|end| axes.chars().map(|axis| place(end, axis)));
        Some(Self { delimiter, places: places.collect::<Option<_>>()?, count: names.len() })
    }

    /// Whether they are only the two points, in their usual order.
    pub(super) fn are_plain(&self) -> bool {
        self.places.iter().copied().eq(0..self.count)
    }

    /// A line, with as many of the next as a quoted cell of it runs over. `None` if that never ends.
    pub(super) fn whole_row<'a>(
        &self,
        line: &'a str,
        mut next: impl Iterator<Item = &'a str>,
    ) -> Option<Cow<'a, str>> {
        let is_odd = |text: &str| text.matches('"').count() % 2 == 1;
        // A mark inside a cell, as for inches, opens nothing.
        let has_quoted_cell =
            || line.split(self.delimiter).any(|it| it.starts_with('"') && is_odd(it));
        if !is_odd(line) || line.starts_with('#') || !has_quoted_cell() {
            return Some(line.into());
        }
        let mut row = line.to_owned();
        loop {
            let line = next.next()?;
            row.extend([" ", line]);
            if is_odd(line) {
                return Some(row.into());
            }
        }
    }

    /// The numbers in a row, or why it does not fit the heading.
    pub(super) fn pick(&self, row: &str) -> Result<Vec<String>, String> {
        let fields: Vec<&str> = split(row, self.delimiter).collect();
        if fields.len() > self.count || self.places.iter().any(|&it| it >= fields.len()) {
            return Err(format!(
                "this row has {} fields, but the heading has {}",
                fields.len(),
                self.count
            ));
        }
        Ok(self.places.iter().map(|&it| fields[it].replace(',', ".")).collect())
    }
}

/// The numbers in a row such as `1,5;2;3;0`, if it has `count` fields and so its commas are decimal.
pub(super) fn with_decimal_commas(row: &str, count: usize) -> Option<Vec<String>> {
    let delimiter = DELIMITERS[..3].iter().find(|&&it| row.contains(it))?;
    let fields: Vec<String> =
        split(row, *delimiter).filter(|it| !it.is_empty()).map(|it| it.replace(',', ".")).collect();
    (fields.len() == count && fields.iter().all(|it| it.parse::<f64>().is_ok())).then_some(fields)
}

fn split(row: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let fields = row.split(move |it| {
        is_quoted ^= it == '"';
        it == delimiter && !is_quoted
    });
    fields
        .map(|it| it.trim().trim_matches('"'))
        .filter(move |it| delimiter != ' ' || !it.is_empty())
}
