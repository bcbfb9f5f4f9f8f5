//! The lines and figures over a shaded level. They are marks, so they stay sharp in an SVG.

use droveway::draw::{Drawing, Tag, Triangle};
use glam::Vec3;

use super::camera::Camera;
use super::depth::Depths;
use crate::picture::legend::{Entry, Sample};
use crate::picture::marks::{Marks, Outline, Pixel, outline};
use crate::picture::symbols;
use crate::picture::theme::{self, Colour};

// All in pixels.
const PATH_WIDTH: f32 = 3.5;
const DOT_SPACING: f32 = 6.5;
const MARKER: f32 = 7.0;
const ARROW: f32 = 6.0;
/// Up to this many paths are bold, and have their ends marked.
const FEW: usize = 20;

/// Draws lines, and keeps a legend of those that were in the picture.
pub struct Pen<'a> {
    pub depths: &'a Depths,
    pub camera: &'a Camera,
    /// The view's top left corner on the page.
    pub corner: Pixel,
    pub marks: &'a mut Marks,
    pub legend: Vec<Entry<String>>,
}

impl Pen<'_> {
    fn place(&self, point: Vec3) -> Pixel {
        let at = self.camera.project(point);
        [self.corner[0] + at[0], self.corner[1] + at[1]]
    }

    fn note(&mut self, sample: Sample, label: &str) {
        self.legend.push((sample, label.to_owned()));
    }

    /// The stretches of some lines that are in sight, and those that are hidden.
    fn stretches(&self, lines: impl Iterator<Item = [Vec3; 2]>) -> [Vec<[Pixel; 2]>; 2] {
        let mut found = <[Vec<[Pixel; 2]>; 2]>::default();
        let step = self.depths.camera.scale / self.camera.scale;
        for ends in lines {
            let mut before = None;
            for piece in self.depths.pieces(ends, step) {
                let hidden = !self.depths.shows(piece[0].midpoint(piece[1]));
                let (list, piece) =
                    (&mut found[usize::from(hidden)], piece.map(|it| self.place(it)));
                match list.last_mut().filter(|_| before == Some(hidden)) {
                    Some([_, end]) => *end = piece[1],
                    None => list.push(piece),
                }
                before = Some(hidden);
            }
        }
        found
    }

    fn in_sight(
        &mut self,
        lines: impl Iterator<Item = [Vec3; 2]>,
        (colour, width, label): (Colour, f32, &str),
    ) {
        let [seen, _] = self.stretches(lines);
        if !seen.is_empty() {
            self.marks.stroke(&mut joined(&seen), colour, width);
            self.note(
                if width < 1.0 { Sample::Hairline(colour) } else { Sample::Line(colour) },
                label,
            );
        }
    }

    /// Where the level's faces meet the height at which it is cut.
    pub fn section(&mut self, level: &[Triangle]) {
        let cut = self.depths.cut;
        let lines = level.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.corners.map(Vec3::from);
            let crossing = |[a, b]: &[Vec3; 2]| (a.y > cut) != (b.y > cut);
            let mut ends = [[a, b], [b, c], [c, a]]
                .into_iter()
                .filter(crossing)
                .map(|[a, b]| a.lerp(b, (cut - a.y) / (b.y - a.y)).with_y(cut));
            Some([ends.next()?, ends.next()?])
        });
        self.in_sight(lines, (theme::CUT, 1.4, "cut"));
    }

    /// The edges of a mesh, or of a stage of its bake, and what has been added to it.
    pub fn mesh(&mut self, drawing: &Drawing, body_height: f32) {
        // Where a body is only a few pixels high, lines of full width would hide the surface.
        let weight = (body_height * self.camera.scale / 20.0).clamp(0.4, 1.0);
        type Picks = fn(Tag) -> bool;
        let styles: [(Picks, _); 4] = [
            (|it| it == Tag::Portal, (theme::PORTAL, 0.45 * weight, "portal")),
            (|it| it == Tag::Wall, (theme::WALL, 1.2 * weight, "edge of the mesh")),
            (|it| matches!(it, Tag::AreaVolume { .. }), (theme::STEEP, 1.3, "area volume")),
            (|it| it == Tag::Obstacle, (theme::OBSTACLE, 1.5, "obstacle")),
        ];
        for (wanted, style) in styles {
            self.in_sight(lines(drawing, wanted), style);
        }
        self.links(drawing, weight);
    }

    /// `weight` scales the lines.
    pub fn links(&mut self, drawing: &Drawing, weight: f32) {
        let links = |usable| {
            let arcs = drawing.lines().iter().filter_map(move |line| match line.tag {
                Tag::Link { two_way, usable: it, .. } if it == usable => Some((line.ends, two_way)),
                _ => None,
            });
            let size = ARROW * weight / self.camera.scale;
            arcs.flat_map(move |(ends, two_way)| arrow(ends.map(Vec3::from), two_way, size))
        };
        let [usable, unusable] = [true, false].map(links);
        self.in_sight(usable, (theme::LINK, 1.6 * weight, "link"));
        self.in_sight(unusable, (theme::UNUSABLE, 1.6 * weight, "unusable link"));
    }

    /// Paths and their ends. What the level hides of a path is dotted.
    pub fn paths(&mut self, drawing: &Drawing) {
        let paths = lines(drawing, |tag| tag == Tag::Path);
        if drawing.points().len() > 2 * FEW {
            return self.in_sight(paths, (theme::PATH_EDGE, 0.6, "path"));
        }
        let [mut seen, hidden] = self.stretches(paths);
        let mut dots = Vec::new();
        for run in hidden.chunk_by(|a, b| a[1] == b[0]) {
            // Behind a post or a step, a dot or two would only make the line look ragged.
            match dots_along(run) {
                few if few.len() < 3 => seen.extend(run),
                many => dots.extend(many),
            }
        }
        for (colour, edge) in [(theme::PATH_EDGE, 2.0), (theme::PATH, 0.0)] {
            let mut discs = outline();
            dots.iter().for_each(|&dot| _ = discs.circle(dot, 1.5 + 0.4 * edge));
            self.marks.fill(&mut discs, colour);
            self.marks.stroke(&mut joined(&seen), colour, PATH_WIDTH + edge);
        }
        if !seen.is_empty() {
            self.note(Sample::Line(theme::PATH), "path");
        }
        if !dots.is_empty() {
            self.note(Sample::Dots(theme::PATH), "path out of sight");
        }
        self.figures(drawing, Tag::Start, symbols::start, (Sample::Start, "start"));
        self.figures(drawing, Tag::Goal, symbols::goal, (Sample::Goal, "goal"));
    }

    fn figures(
        &mut self,
        drawing: &Drawing,
        tag: Tag,
        draw: fn(Pixel, f32, &mut Marks),
        entry: Entry,
    ) {
        let inside = |point: &Vec3| {
            let at = self.camera.project(*point);
            (0..2).all(|i| (0.0..self.camera.size[i] as f32).contains(&at[i]))
        };
        let points = drawing.points().iter().filter(|it| it.tag == tag).map(|it| it.at.into());
        let places: Vec<Pixel> = points.filter(inside).map(|it| self.place(it)).collect();
        places.iter().for_each(|&at| draw(at, MARKER, self.marks));
        if !places.is_empty() {
            self.note(entry.0, entry.1);
        }
    }
}

fn lines(drawing: &Drawing, wanted: fn(Tag) -> bool) -> impl Iterator<Item = [Vec3; 2]> {
    drawing
        .lines()
        .iter()
        .filter(move |line| wanted(line.tag))
        .map(|line| line.ends.map(Vec3::from))
}

fn joined(stretches: &[[Pixel; 2]]) -> Outline {
    let mut lines = outline();
    stretches.iter().for_each(|&ends| _ = lines.line(ends));
    lines
}

/// Evenly spaced places along some lines.
fn dots_along(stretches: &[[Pixel; 2]]) -> Vec<Pixel> {
    let (mut dots, mut next) = (Vec::new(), DOT_SPACING / 2.0);
    for [a, b] in stretches {
        let length = (b[0] - a[0]).hypot(b[1] - a[1]);
        while next < length {
            dots.push([0, 1].map(|i| a[i] + next / length * (b[i] - a[i])));
            next += DOT_SPACING;
        }
        next -= length;
    }
    dots
}

/// A link as the arc of a jump, with a head of this `size` at each end that it leads to.
fn arrow(ends: [Vec3; 2], two_way: bool, size: f32) -> impl Iterator<Item = [Vec3; 2]> {
    const PIECES: u8 = 12;
    let way = ends[1] - ends[0];
    let rise = 0.2 * way.with_y(0.0).length() + 0.3 * way.y.abs();
    let at = move |share: f32| ends[0] + way * share + Vec3::Y * 4.0 * rise * share * (1.0 - share);
    let back = (size / (way.length() + 2.0 * rise)).min(0.4);
    let side = way.cross(Vec3::Y).normalize_or(Vec3::X) * size / 2.0;
    let head = move |(tip, base)| [side, -side].map(|side| [at(tip), at(base) + side]);
    let arc = (0..PIECES).map(move |i| [i, i + 1].map(|it| at(f32::from(it) / f32::from(PIECES))));
    let heads = [Some((1.0, 1.0 - back)), two_way.then_some((0.0, back))];
    arc.chain(heads.into_iter().flatten().flat_map(head))
}
