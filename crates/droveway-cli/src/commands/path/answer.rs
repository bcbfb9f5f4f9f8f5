//! One path, for a script and for a person.

use std::process::ExitCode;

use anyhow::Result;
use droveway::{Grid, NavMesh, Path, PathStatus, Reason, Surface};
use serde::{Serialize, Serializer};

use super::Args;
use crate::terminal::{counted, report};

/// The exit status when one query finds no complete path.
const NO_PATH: u8 = 1;

/// A surface whose paths the program can tell of.
pub trait Reported: Surface<Point: Serialize + Send + Sync> {
    /// The legs of a path that cross links.
    fn links(_: &Path<Self>) -> Vec<usize> {
        Vec::new()
    }
}

impl Reported for Grid {}

impl Reported for NavMesh {
    fn links(path: &Path<Self>) -> Vec<usize> {
        path.links().map(|(leg, _)| leg).collect()
    }
}

#[derive(Clone, Serialize)]
pub struct Answer<P> {
    #[serde(serialize_with = "status")]
    pub status: PathStatus,
    pub length: Option<f32>,
    cost: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "reason")]
    reason: Option<Reason>,
    pub points: Vec<P>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    links: Vec<usize>,
}

impl<P: Copy + AsRef<[f32]> + Serialize> Answer<P> {
    pub fn new<S: Reported<Point = P>>(path: &Path<S>) -> Self {
        Self {
            status: path.status(),
            length: path.length(),
            cost: path.cost(),
            reason: path.reason(),
            points: path.points().to_vec(),
            links: S::links(path),
        }
    }

    /// Such as "partial, as the goal is blocked: length 12.657, 3 turns".
    pub fn headline(&self, args: &Args) -> String {
        let mut text = status_name(self.status).to_owned();
        if let Some(reason) = self.reason {
            text += &format!(", as {reason}");
        }
        let Some((length, cost)) = self.length.zip(self.cost) else { return text };
        text += &format!(": length {length:.3}, ");
        if (cost - length).abs() > 1e-4 * length {
            text += &format!("cost {}, ", (cost * 1e3).round() / 1e3);
        }
        text += &match self.points.len() as u64 {
            count if args.mesh.options().follow_ground => counted(count, "point", "points"),
            count => counted(count.saturating_sub(2), "turn", "turns"),
        };
        if !self.links.is_empty() {
            text += &format!(", {}", counted(self.links.len() as u64, "link", "links"));
        }
        text
    }

    /// Prints the answer to a single query, and gives the exit status.
    pub fn report(&self, args: &Args, headline: String, json: bool) -> Result<ExitCode> {
        report(json, self, || {
            let spell = |point: &P| point.as_ref().iter().map(f32::to_string).collect::<Vec<_>>();
            let points: Vec<String> = self.points.iter().map(|it| spell(it).join(",")).collect();
            let points = (!points.is_empty()).then(|| points.join(" "));
            [Some(headline), points, args.wrote()].into_iter().flatten().collect()
        })?;
        Ok(if self.status == PathStatus::Complete { ExitCode::SUCCESS } else { NO_PATH.into() })
    }
}

pub fn status_name(status: PathStatus) -> &'static str {
    match status {
        PathStatus::Complete => "complete",
        PathStatus::Partial => "partial",
        _ => "unreachable",
    }
}

fn status<W: Serializer>(status: &PathStatus, writer: W) -> Result<W::Ok, W::Error> {
    writer.serialize_str(status_name(*status))
}

fn reason<W: Serializer>(reason: &Option<Reason>, writer: W) -> Result<W::Ok, W::Error> {
    writer.serialize_str(match reason {
        Some(Reason::StartOutside) => "start-outside",
        Some(Reason::StartBlocked) => "start-blocked",
        Some(Reason::GoalOutside) => "goal-outside",
        Some(Reason::GoalBlocked) => "goal-blocked",
        _ => "disconnected",
    })
}
