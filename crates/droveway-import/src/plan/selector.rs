//! What a name in the settings means in a plan.

use std::collections::BTreeSet;

use super::{Layer, Piece, Plan};
use crate::error::{Error, listed, quoted};

pub(super) struct Selector<'a> {
    /// For each layer, whether it is meant.
    layers: Vec<bool>,
    /// The name of the pieces that are meant there, unless all are.
    pub(super) value: Option<&'a str>,
}

impl<'a> Selector<'a> {
    /// A layer or a group, `LAYER:VALUE`, or a value in any layer. A number that several IntGrid
    /// layers have means the one that is not among the `walls`, if that leaves one.
    pub(super) fn new(plan: &Plan, name: &'a str, walls: &[bool]) -> Result<Self, Error> {
        let named = |name: &str| Self::layers(plan, |layer| answers_to(layer, name));
        let holds = |layer: &Layer, value: &str| layer.pieces.iter().any(|it| has(it, value));
        if let Some(layers) = Some(named(name)).filter(Self::is_some) {
            return Ok(layers);
        }
        let within = name.split_once(':').map(|(layer, value)| (named(layer), value));
        let (scope, value) = match within.filter(|(scope, _)| scope.is_some()) {
            Some(within) => within,
            None => (Self::layers(plan, |_| true), name),
        };
        let mut holders: Vec<usize> = (0..plan.layers.len())
            .filter(|&index| scope.layers[index] && holds(&plan.layers[index], value))
            .collect();
        if holders.is_empty() && !plan.vocabulary.contains(value) {
            return Err(unknown(plan, name));
        }
        if value.parse::<u32>().is_ok() && holders.iter().any(|&it| plan.layers[it].is_int_grid) {
            if holders.iter().any(|&it| walls.get(it) != Some(&true)) {
                holders.retain(|&it| walls.get(it) != Some(&true));
            }
            if holders.len() > 1 {
                let layers = listed(holders.iter().map(|&it| plan.layers[it].name()));
                let error =
                    Error::settings(format!("the layers {layers} all have a value {value}"));
                return Err(error.with_help("say which is meant, as LAYER:VALUE"));
            }
        }
        let layers = (0..plan.layers.len()).map(|it| holders.binary_search(&it).is_ok()).collect();
        Ok(Self { layers, value: Some(value) })
    }

    /// Whole layers.
    pub(super) fn layers(plan: &Plan, is_meant: impl Fn(&Layer) -> bool) -> Self {
        Self { layers: plan.layers.iter().map(is_meant).collect(), value: None }
    }

    fn is_some(&self) -> bool {
        self.layers.contains(&true)
    }

    pub(super) fn has_all_of(&self, layer: usize) -> bool {
        self.layers[layer] && self.value.is_none()
    }

    pub(super) fn has(&self, layer: usize, piece: &Piece) -> bool {
        self.layers[layer] && self.value.is_none_or(|value| has(piece, value))
    }
}

fn has(piece: &Piece, value: &str) -> bool {
    piece.names.iter().any(|it| it == value)
}

/// Whether `name` is the layer's, that of a group around it, or several of those in a row.
fn answers_to(layer: &Layer, name: &str) -> bool {
    (0..layer.path.len()).any(|from| {
        let mut rest = Some(name);
        layer.path[from..].iter().any(|part| {
            let after = rest.and_then(|it| it.strip_prefix(part.as_str()));
            rest = after.and_then(|it| it.strip_prefix('/'));
            after == Some("")
        })
    })
}

fn unknown(plan: &Plan, name: &str) -> Error {
    let layers = listed(plan.layers.iter().map(Layer::name));
    let mut message =
        format!("no layer or value is named {}; the layers are {layers}", quoted(name));
    let placed = plan.layers.iter().flat_map(|it| &it.pieces).flat_map(|it| &it.names);
    let values: BTreeSet<_> = placed.chain(&plan.vocabulary).collect();
    if !values.is_empty() {
        message += &format!("; the values are {}", listed(values));
    }
    Error::settings(message)
}
