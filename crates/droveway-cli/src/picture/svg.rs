//! Marks to SVG.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use tiny_skia::{Path, PathSegment, Point};

use super::marks::{Mark, Marks};
use super::text;

pub fn write(out: &mut impl Write, [width, height]: [u16; 2], marks: &Marks) -> io::Result<()> {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round" font-family="Ubuntu, 'Segoe UI', Helvetica, Arial, sans-serif">"#
    )?;
    for mark in &marks.0 {
        match mark {
            Mark::Fill(path, colour) => {
                write!(out, r##"<path fill="#{:06x}""##, colour.0)?;
                write_data(out, path)?;
            }
            Mark::Stroke(path, colour, width) => {
                write!(
                    out,
                    r##"<path fill="none" stroke="#{:06x}" stroke-width="{width:.2}""##,
                    colour.0
                )?;
                write_data(out, path)?;
            }
            Mark::Image(image, [x, y]) => writeln!(
                out,
                r#"<image x="{x}" y="{y}" width="{}" height="{}" href="data:image/png;base64,{}"/>"#,
                image.width(),
                image.height(),
                BASE64_STANDARD.encode(image.encode_png()?)
            )?,
            Mark::Text(words, [x, y], colour, size) => {
                // The reader's font may be wider than ours, so the text is told its length.
                let length = text::width(words, *size);
                let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                writeln!(
                    out,
                    r##"<text x="{x:.1}" y="{y}" font-size="{size:.1}" textLength="{length:.1}" lengthAdjust="spacingAndGlyphs" fill="#{:06x}">{words}</text>"##,
                    colour.0
                )?;
            }
        }
    }
    writeln!(out, "</svg>")
}

/// Ends a `path` element with its outline.
fn write_data(out: &mut impl Write, path: &Path) -> io::Result<()> {
    let short = |value: f32| (value * 100.0).round() / 100.0;
    write!(out, r#" d=""#)?;
    let mut pen = Point::zero();
    for segment in path.segments() {
        let (command, points): (char, &[Point]) = match segment {
            PathSegment::MoveTo(to) => ('M', &[to]),
            PathSegment::LineTo(to) => ('L', &[to]),
            PathSegment::QuadTo(pull, to) => ('Q', &[pull, to]),
            PathSegment::CubicTo(a, b, to) => ('C', &[a, b, to]),
            PathSegment::Close => ('Z', &[]),
        };
        match (command, points) {
            // Nearly all of a map is such lines, and they halve its size.
            ('L', [to]) if to.y == pen.y => write!(out, "H{}", short(to.x))?,
            ('L', [to]) if to.x == pen.x => write!(out, "V{}", short(to.y))?,
            _ => {
                let numbers: Vec<String> =
                    points.iter().map(|it| format!("{} {}", short(it.x), short(it.y))).collect();
                write!(out, "{command}{}", numbers.join(" "))?;
            }
        }
        pen = points.last().copied().unwrap_or(pen);
    }
    writeln!(out, r#""/>"#)
}
