//! Lists of queries: Moving AI scenarios, or lines of two points.

mod columns;

use std::array::from_fn;
use std::borrow::Cow;
use std::path::Path;

use self::columns::{Columns, with_decimal_commas};
use crate::encoding::{decode, read_text};
use crate::error::{Error, quoted};

const SCENARIO_FIELDS: usize = 9;
const GRID_HELP: &str =
    "a line is two points, such as `3,4 10,12`, or a line of a Moving AI scenario";
const MESH_HELP: &str = "a line is two points, such as `3,0,4 10,2.5,12`";

/// One line of a query file. `N` is 2 for a grid and 3 for a mesh.
///
/// On a grid it is in cells: the point (3.5, 4.5) is the centre of column 3, row 4.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query<const N: usize = 2> {
    /// The start. A scenario names cells, which are given here as their centres.
    pub from: [f32; N],
    /// The goal.
    pub to: [f32; N],
    /// The shortest length that a scenario publishes, for 8-way moves that cut no corners.
    pub length: Option<f64>,
    /// The columns and rows of the map that a scenario was made for.
    pub map_size: Option<[u32; 2]>,
}

/// Reads a query file.
///
/// # Errors
///
/// The file cannot be read, or [`parse_queries`] refuses it.
pub fn load_queries<const N: usize>(path: impl AsRef<Path>) -> Result<Vec<Query<N>>, Error> {
    let path = path.as_ref();
    parse_text(&read_text(path)?).map_err(|error| error.in_file(path))
}

/// Reads lines of two points, their numbers parted by spaces, commas or semicolons, or for a grid a
/// Moving AI scenario.
///
/// Blank lines, comments from `#` on, and headings above the first query are passed over. A
/// heading such as `name,goal_x,goal_y,start_x,start_y` says which columns hold the numbers. A last
/// row that is called `Total` and holds their sums is passed over too.
///
/// # Errors
///
/// A line is neither kind of query, or has a number that is not finite.
pub fn parse_queries<const N: usize>(bytes: &[u8]) -> Result<Vec<Query<N>>, Error> {
    parse_text(&decode(bytes.to_vec()))
}

fn parse_text<const N: usize>(text: &str) -> Result<Vec<Query<N>>, Error> {
    const { assert!(N == 2 || N == 3, "a point has 2 or 3 numbers") };
    let help = if N == 2 { GRID_HELP } else { MESH_HELP };
    let (mut queries, mut heading, mut is_scenario) = (Vec::new(), None, false);
    let (axes, mut columns) = (&"xyz"[..N], None::<Columns>);
    // Documents and some spreadsheets set a negative number with the true minus sign.
    let text = if text.contains('−') { text.replace('−', "-").into() } else { Cow::from(text) };
    let (mut lines, mut ends_in_total) = ((1..).zip(text.lines()), false);
    while let Some((line, text)) = lines.next() {
        let row = match &columns {
            Some(columns) => {
                columns.whole_row(text, lines.by_ref().map(|it| it.1)).ok_or_else(|| {
                    Error::malformed("a quotation mark is never closed").at_line(line)
                })?
            }
            None => text.into(),
        };
        let text = &*row;
        let words: Vec<&str> =
            text.split_whitespace().take_while(|it| !starts_comment(it)).collect();
        let parts = words.iter().flat_map(|word| word.split([',', ';', '|', '"', '(', ')']));
        let fields: Vec<&str> = parts.filter(|field| !field.is_empty()).collect();
        let Some(first) = fields.first().filter(|it| !it.starts_with("```")) else { continue };
        if first.eq_ignore_ascii_case("version") {
            if N == 3 {
                let message = "this is a Moving AI scenario, which is for a grid and not a mesh";
                return Err(Error::malformed(message).at_line(line).with_help(help));
            }
            is_scenario = true;
            continue;
        }
        let is_long = words.len().min(fields.len()) >= SCENARIO_FIELDS;
        let query = if let Some(columns) = &columns {
            columns.pick(text).map_err(Error::malformed).and_then(|it| point_query(&it))
        } else if N == 2 && (is_scenario || is_long) {
            scenario_query(&words)
        } else if let Some(fields) =
            (fields.len() > 2 * N).then(|| with_decimal_commas(text, 2 * N)).flatten()
        {
            point_query(&fields)
        } else {
            check_brackets(&words).and_then(|()| point_query(&fields))
        };
        match query.map_err(|error| error.at_line(line).with_help(help)) {
            Err(error) if queries.is_empty() && columns.is_none() && is_heading(&fields) => {
                let named = Columns::named(text, axes);
                heading = match named {
                    Some(_) => Some(
                        Error::malformed("there are no queries under this heading").at_line(line),
                    ),
                    None => heading.or(Some(error)),
                };
                columns = named.filter(|it| !it.are_plain() && !is_scenario);
                if columns.is_none() {
                    check_column_order(&fields, axes).map_err(|error| error.at_line(line))?;
                }
            }
            // Such as units, under a heading that named the columns.
            Err(error) if queries.is_empty() && columns.is_some() && is_units(text) => {
                heading = Some(error)
            }
            query => {
                queries.push(query?);
                ends_in_total = columns.is_some() && fields.iter().any(|it| is_total(it));
            }
        }
    }
    if ends_in_total && last_is_sum(&queries) {
        queries.pop();
    }
    match heading {
        // With nothing under it, it was no heading: this is some other kind of file.
        Some(error) if queries.is_empty() => Err(error),
        _ => Ok(queries),
    }
}

/// Not a row of broken numbers, which must be reported.
fn is_units(row: &str) -> bool {
    !row.contains(|it: char| it.is_numeric() || it == '#')
}

fn is_total(field: &str) -> bool {
    ["total", "totals", "sum"].iter().any(|it| field.trim_end_matches(':').eq_ignore_ascii_case(it))
}

/// Whether each number of the last query is the sum of those above it, as a spreadsheet would round it.
fn last_is_sum<const N: usize>(queries: &[Query<N>]) -> bool {
    let [above @ .., last] = queries else { return false };
    let agrees = |column: usize| {
        let number = |query: &Query<N>| f64::from([query.from, query.to][column / N][column % N]);
        let sum: f64 = above.iter().map(number).sum();
        (sum - number(last)).abs() <= 0.01 + 1e-5 * sum.abs()
    };
    !above.is_empty() && (0..2 * N).all(agrees)
}

/// A spreadsheet's `#REF!` or `#N/A` is a broken number, not a comment.
fn starts_comment(word: &str) -> bool {
    const BROKEN: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    word.strip_prefix('#').is_some_and(|rest| !BROKEN.iter().any(|it| rest.starts_with(it)))
}

/// Refuses a heading such as `xp xq yp yq`, which does not say which point is the start.
fn check_column_order(names: &[&str], order: &str) -> Result<(), Error> {
    let axis = |name: &&str| name.to_lowercase().chars().rfind(|letter| order.contains(*letter));
    match names.iter().map(axis).collect::<Option<String>>() {
        Some(axes) if axes.len() == 2 * order.len() && axes != order.repeat(2) => {
            let message = format!("the columns are {}", quoted(&names.join(" ")));
            let help = "put the start first and then the goal, each with x first";
            Err(Error::malformed(message).with_help(help))
        }
        _ => Ok(()),
    }
}

/// Brackets round a point mean nothing, but round one number they are a spreadsheet's minus sign.
fn check_brackets(words: &[&str]) -> Result<(), Error> {
    let opened = words.iter().flat_map(|word| word.split('(').skip(1));
    match opened.filter_map(|rest| Some(rest.split_once(')')?.0)).find(|it| is_number(it)) {
        Some(number) => Err(Error::malformed(format!("({number}) may mean {number} or -{number}"))),
        None => Ok(()),
    }
}

fn is_number(field: &str) -> bool {
    field.parse::<f64>().is_ok()
}

/// Anything with more numbers may be a first query with a typing mistake, and must be reported.
fn is_heading(fields: &[&str]) -> bool {
    !is_number(fields[0])
        && 2 * fields.iter().filter(|field| is_number(field)).count() < fields.len()
}

/// The fields are counted from the end, since the map's name may have spaces in it.
fn scenario_query<const N: usize>(words: &[&str]) -> Result<Query<N>, Error> {
    let [_bucket, _name, .., columns, rows, from_x, from_y, to_x, to_y, length] = *words else {
        let message = format!("a scenario's line has 9 fields, but this has {}", words.len());
        return Err(Error::malformed(message));
    };
    let whole = |field: &str| {
        let fault = |_| Error::malformed(format!("{} is not a whole number from 0", quoted(field)));
        field.parse::<u32>().map_err(fault)
    };
    let centre = |x, y| {
        let cell = [whole(x)?, whole(y)?];
        Ok::<_, Error>(from_fn(|axis| cell[axis] as f32 + 0.5))
    };
    Ok(Query {
        map_size: Some([whole(columns)?, whole(rows)?]),
        from: centre(from_x, from_y)?,
        to: centre(to_x, to_y)?,
        length: Some(finite(&length.replace(',', "."))?),
    })
}

fn point_query<const N: usize>(fields: &[impl AsRef<str>]) -> Result<Query<N>, Error> {
    let numbers: Vec<f64> =
        fields.iter().map(|field| finite(field.as_ref())).collect::<Result<_, _>>()?;
    if numbers.len() != 2 * N {
        let (surface, found) = (if N == 2 { "grid" } else { "mesh" }, numbers.len());
        let message = format!("two points on a {surface} are {} numbers, not {found}", 2 * N);
        return Err(Error::malformed(message));
    }
    let [from, to] = [0, N].map(|first| from_fn(|axis| numbers[first + axis] as f32));
    Ok(Query { from, to, length: None, map_size: None })
}

fn finite(field: &str) -> Result<f64, Error> {
    let number = field.parse::<f64>().ok().filter(|&number| (number as f32).is_finite());
    number.ok_or_else(|| Error::malformed(format!("{} is not a finite number", quoted(field))))
}
