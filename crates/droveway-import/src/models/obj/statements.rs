//! The lines of an OBJ file to its vertices and faces.

use std::collections::HashMap;
use std::str::SplitAsciiWhitespace;

use super::plain::{Parsed, Run};
use super::polygon::check_corners;
use crate::encoding::{check_line, decode_lines};
use crate::error::{Error, ErrorKind, quoted};
use crate::models::check_triangles;

/// Every corner of it names a vertex.
#[derive(Debug)]
pub(super) struct Document {
    pub(super) vertices: Vec<[f32; 3]>,
    /// Each with its name. The first, which has none, holds what comes before any `o`.
    pub(super) objects: Vec<(String, Vec<Group>)>,
}

#[derive(Debug, Default)]
pub(super) struct Group {
    pub(super) name: String,
    /// Those of one face after another.
    pub(super) corners: Vec<u32>,
    /// The number of corners of each face.
    pub(super) sizes: Vec<u16>,
}

#[derive(Default)]
pub(super) struct Reader {
    vertices: Vec<[f32; 3]>,
    objects: Vec<(String, Vec<Group>)>,
    /// The groups of the present object. Exporters go back to a group at each change of material.
    groups: Vec<Group>,
    places: HashMap<String, usize>,
    object_name: String,
    group_name: String,
    /// The place of `group_name`, once it has a face.
    group: Option<usize>,
    triangles: u64,
    /// The highest vertex number so far, and its line. A face may come before its vertices.
    highest: (i64, usize),
    /// How many lines have been read.
    line: usize,
    /// A statement that goes on, and the line where it began.
    joined: String,
    first_line: usize,
}

/// After a comment or a name, a backslash is more likely the end of a Windows folder.
fn goes_on(text: &str) -> bool {
    text.ends_with('\\')
        && !["#", "o ", "g ", "mtllib", "usemtl"].iter().any(|it| text.starts_with(it))
}

impl Reader {
    /// Reads whole lines, of which the plain ones are parsed already.
    pub(super) fn take(&mut self, text: &[u8], parsed: &Parsed) -> Result<(), Error> {
        for run in &parsed.runs {
            let triangles = self.triangles + (run.corners.len() - 2 * run.sizes.len()) as u64;
            let is_sound = run.reach <= self.vertices.len() && check_triangles(triangles).is_ok();
            if is_sound && self.joined.is_empty() {
                self.append(run, parsed);
                self.triangles = triangles;
                self.lines(&text[run.others.clone()])?;
            } else {
                self.lines(&text[run.plain.start..run.others.end])?;
            }
        }
        Ok(())
    }

    fn append(&mut self, run: &Run, parsed: &Parsed) {
        if !run.sizes.is_empty() {
            let base = if run.is_relative { self.vertices.len() as u32 } else { 0 };
            let Group { corners, sizes, .. } = self.group();
            corners
                .extend(parsed.corners[run.corners.clone()].iter().map(|it| it.wrapping_add(base)));
            sizes.extend_from_slice(&parsed.sizes[run.sizes.clone()]);
            self.name_vertex(run.highest.0.into(), self.line + run.highest.1 + 1);
        }
        self.vertices.extend_from_slice(&parsed.vertices[run.vertices.clone()]);
        self.line += run.lines;
    }

    /// Reads whole lines of any spelling.
    pub(super) fn lines(&mut self, bytes: &[u8]) -> Result<(), Error> {
        decode_lines(bytes).try_for_each(|text| self.next_line(&text))
    }

    fn next_line(&mut self, text: &str) -> Result<(), Error> {
        self.line += 1;
        // Files padded with zeros, or ended the way DOS did, are still about. Joined
        // files have a byte-order mark at each seam.
        let text =
            text.trim_matches(|it: char| it.is_whitespace() || it.is_control() || it == '\u{feff}');
        if self.joined.is_empty() {
            if !goes_on(text) {
                return self.statement(self.line, text);
            }
            self.first_line = self.line;
        }
        self.joined.extend([text.trim_end_matches('\\'), " "]);
        if text.ends_with('\\') {
            return check_line(self.joined.len() as u64).map_err(|it| it.at_line(self.first_line));
        }
        self.end_joined()
    }

    fn end_joined(&mut self) -> Result<(), Error> {
        let joined = std::mem::take(&mut self.joined);
        self.statement(self.first_line, joined.trim_start())
    }

    fn statement(&mut self, line: usize, text: &str) -> Result<(), Error> {
        let mut words = text.split_ascii_whitespace();
        let keyword = words.next().unwrap_or_default();
        let name = || text[keyword.len()..].trim().to_owned();
        let outcome = match keyword {
            "v" | "V" => self.vertex(words),
            "f" | "F" | "fo" => self.face(line, words),
            "o" | "O" => {
                self.start_object(name());
                Ok(())
            }
            "g" | "G" => {
                (self.group_name, self.group) = (name(), None);
                Ok(())
            }
            _ => pass_over(keyword),
        };
        outcome.map_err(|error| error.at_line(line))
    }

    /// What follows the third number is a weight or a colour.
    fn vertex(&mut self, mut words: SplitAsciiWhitespace<'_>) -> Result<(), Error> {
        let mut next = || {
            coordinate(words.next().ok_or_else(|| Error::malformed("a vertex needs 3 numbers"))?)
        };
        self.vertices.push([next()?, next()?, next()?]);
        Ok(())
    }

    /// The one that faces go to.
    fn group(&mut self) -> &mut Group {
        let place = *self.group.get_or_insert_with(|| {
            *self.places.entry(self.group_name.clone()).or_insert_with(|| {
                self.groups.push(Group { name: self.group_name.clone(), ..Group::default() });
                self.groups.len() - 1
            })
        });
        &mut self.groups[place]
    }

    fn name_vertex(&mut self, number: i64, line: usize) {
        if number > self.highest.0 {
            self.highest = (number, line);
        }
    }

    fn face(&mut self, line: usize, words: SplitAsciiWhitespace<'_>) -> Result<(), Error> {
        let mut size = 0_u16;
        for word in words.take_while(|word| !word.starts_with('#')) {
            let number = vertex_number(word, self.vertices.len())?;
            self.name_vertex(number, line);
            self.group().corners.push((number - 1) as u32);
            size += 1;
            check_corners(size.into())?;
        }
        if size < 3 {
            return Err(Error::malformed(format!("a face needs 3 corners, but this has {size}")));
        }
        self.group().sizes.push(size);
        self.triangles += u64::from(size - 2);
        check_triangles(self.triangles)
    }

    fn start_object(&mut self, name: String) {
        let finished = std::mem::replace(&mut self.object_name, name);
        self.objects.push((finished, std::mem::take(&mut self.groups)));
        (self.places, self.group_name, self.group) = Default::default();
    }

    pub(super) fn finish(mut self) -> Result<Document, Error> {
        self.end_joined()?;
        let ((number, line), count) = (self.highest, self.vertices.len());
        if number > count as i64 {
            let message = format!("this face names vertex {number}, but the file has {count}");
            return Err(Error::malformed(message).at_line(line));
        }
        self.start_object(String::new());
        Ok(Document { vertices: self.vertices, objects: self.objects })
    }
}

/// Exporters add keywords of their own, so any word is let through. What is no word may be a
/// damaged vertex, and the loss of one would shift all the numbers after it.
fn pass_over(keyword: &str) -> Result<(), Error> {
    let is_word = || keyword.bytes().all(|it| it.is_ascii_alphabetic() || it == b'_');
    if keyword == "surf" {
        let error = Error::new(ErrorKind::Unsupported, "free-form surfaces are not read");
        Err(error.with_help("export the model as polygons, not as NURBS"))
    } else if keyword.starts_with('#') || keyword == "curv2" || is_word() {
        Ok(())
    } else {
        Err(Error::malformed(format!("{} starts no statement of an OBJ file", quoted(keyword))))
    }
}

fn coordinate(word: &str) -> Result<f32, Error> {
    // Export scripts write decimal commas where the computer's language has them.
    let number = word.parse().or_else(|_| word.replace(',', ".").parse());
    let finite = number.ok().filter(|number: &f32| number.is_finite());
    finite.ok_or_else(|| Error::malformed(format!("{} is not a finite number", quoted(word))))
}

/// The number, from 1, of the vertex in a corner such as `7/3/5`, after `count` vertices.
fn vertex_number(corner: &str, count: usize) -> Result<i64, Error> {
    let end = corner.bytes().position(|it| it == b'/').unwrap_or(corner.len());
    let message = match corner[..end].parse::<i64>() {
        Ok(number @ 1..) => return Ok(number),
        Ok(0) => "this face names vertex 0, but they count from 1".to_owned(),
        Ok(back) if back + count as i64 >= 0 => return Ok(back + count as i64 + 1),
        Ok(back) => format!("this face names vertex {back}, but only {count} come before it"),
        Err(_) => format!("{} is not the number of a vertex", quoted(corner)),
    };
    Err(Error::malformed(message))
}
