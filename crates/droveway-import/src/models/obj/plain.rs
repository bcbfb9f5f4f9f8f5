//! The lines that nearly all of an OBJ file is made of, parsed from their bytes with no regard to what came before.
//!
//! Whatever is unusual or wrong is left to the reader of `statements`, which gives the same result for any line.

use std::ops::Range;

use memchr::{memchr, memchr3};

use super::polygon::MOST_CORNERS;

/// So many bytes are left to the reader with each line that is not plain, which bounds the runs of a text.
const LEAST_LEFT: usize = 64;

/// What was found in some lines.
#[derive(Default)]
pub(super) struct Parsed {
    pub(super) runs: Vec<Run>,
    pub(super) vertices: Vec<[f32; 3]>,
    pub(super) corners: Vec<u32>,
    pub(super) sizes: Vec<u16>,
}

/// Plain lines, and the others that follow them. Each range is in the text, or in the list of that name.
#[derive(Default)]
pub(super) struct Run {
    pub(super) plain: Range<usize>,
    pub(super) others: Range<usize>,
    /// How many are plain.
    pub(super) lines: usize,
    pub(super) vertices: Range<usize>,
    pub(super) corners: Range<usize>,
    pub(super) sizes: Range<usize>,
    /// Whether its faces count back. Its corners then count from its own first vertex, and wrap below 0.
    pub(super) is_relative: bool,
    /// How many vertices must come before it.
    pub(super) reach: usize,
    /// The highest vertex number that is written, and its line in the run.
    pub(super) highest: (u32, usize),
}

impl Parsed {
    /// Forgets what it held, but keeps the memory.
    pub(super) fn fill(&mut self, text: &[u8]) {
        self.runs.clear();
        self.vertices.clear();
        self.corners.clear();
        self.sizes.clear();
        let mut next = 0;
        while next < text.len() {
            let run = self.run(text, next);
            next = run.others.end;
            self.runs.push(run);
        }
    }

    fn run(&mut self, text: &[u8], start: usize) -> Run {
        let empty = |at: usize| at..at;
        let mut run = Run {
            vertices: empty(self.vertices.len()),
            corners: empty(self.corners.len()),
            sizes: empty(self.sizes.len()),
            ..Run::default()
        };
        let mut rest = &text[start..];
        while let Some(after) = self.line(rest, &mut run) {
            rest = after;
            run.lines += 1;
        }
        (run.vertices.end, run.sizes.end) = (self.vertices.len(), self.sizes.len());
        let end = text.len() - rest.len();
        let feed = rest.get(LEAST_LEFT..).and_then(|it| memchr(b'\n', it));
        let past = feed.map_or(text.len(), |it| end + LEAST_LEFT + it + 1);
        // A face that was given up midway has left corners behind.
        self.corners.truncate(run.corners.end);
        Run { plain: start..end, others: end..past, ..run }
    }

    /// Like all below, it returns the text after what it took.
    #[inline]
    fn line<'a>(&mut self, text: &'a [u8], run: &mut Run) -> Option<&'a [u8]> {
        match text {
            [b'v', b' ', rest @ ..] => self.vertex(rest),
            [b'f', b' ', rest @ ..] => self.face(rest, run),
            [b'v', b'n' | b't', b' ', ..] | [b's', b' ', ..] | [b'#' | b'\n' | b'\r', ..] => {
                pass(text)
            }
            _ => pass(text.strip_prefix(b"usemtl ")?),
        }
    }

    #[inline]
    fn vertex<'a>(&mut self, mut text: &'a [u8]) -> Option<&'a [u8]> {
        let mut vertex = [0.0; 3];
        for coordinate in &mut vertex {
            text = blanks(text);
            let (number, length) = fast_float2::parse_partial::<f32, _>(text).ok()?;
            (*coordinate, text) = (number, &text[length..]);
            if !number.is_finite() || !matches!(text, [b' ' | b'\n' | b'\r', ..]) {
                return None;
            }
        }
        let rest = line_end(text).or_else(|| pass(text))?;
        self.vertices.push(vertex);
        Some(rest)
    }

    #[inline]
    fn face<'a>(&mut self, text: &'a [u8], run: &mut Run) -> Option<&'a [u8]> {
        let mut text = blanks(text);
        let is_relative = text.starts_with(b"-");
        if is_relative != run.is_relative && !run.corners.is_empty() {
            return None;
        }
        let (known, mut highest) = (self.vertices.len() - run.vertices.start, 0);
        let rest = loop {
            let (number, after) =
                corner(if is_relative { text.strip_prefix(b"-")? } else { text })?;
            self.corners.push(if is_relative {
                (known as u32).wrapping_sub(number)
            } else {
                number - 1
            });
            (highest, text) = (highest.max(number), blanks(after));
            if let Some(rest) = line_end(text) {
                break rest;
            } else if self.corners.len() - run.corners.end == MOST_CORNERS as usize {
                return None;
            }
        };
        let size @ 3.. = self.corners.len() - run.corners.end else { return None };
        self.sizes.push(size as u16);
        (run.corners.end, run.is_relative) = (self.corners.len(), is_relative);
        if is_relative {
            run.reach = run.reach.max((highest as usize).saturating_sub(known));
        } else if highest > run.highest.0 {
            run.highest = (highest, run.lines);
        }
        Some(rest)
    }
}

/// The vertex's number in a word such as `7/3/5`, if that is above 0 and has at most nine digits.
#[inline]
fn corner(mut text: &[u8]) -> Option<(u32, &[u8])> {
    let (mut number, length) = (0_u32, text.len());
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        (number, text) = (number.wrapping_mul(10).wrapping_add((digit - b'0').into()), rest);
    }
    if number == 0 || length - text.len() > 9 {
        return None;
    }
    if text.starts_with(b"/") {
        while let [b'-'..=b'9', rest @ ..] = text {
            text = rest;
        }
    }
    matches!(text, [b' ' | b'\n' | b'\r', ..]).then_some((number, text))
}

#[inline]
fn blanks(mut text: &[u8]) -> &[u8] {
    while let [b' ', rest @ ..] = text {
        text = rest;
    }
    text
}

#[inline]
fn line_end(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// The rest of a line that cannot go on.
#[inline]
fn pass(text: &[u8]) -> Option<&[u8]> {
    line_end(&text[memchr3(b'\n', b'\r', b'\\', text)?..])
}
