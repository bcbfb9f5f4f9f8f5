//! A scene's text, with what was changed in the playground written into it. All else stays as its author wrote it.

use std::collections::BTreeMap;
use std::path::Path;

use droveway_scene::{Paint, Scene};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use crate::events::{Subject, release};
use crate::source::Trouble;

/// A change to the text. A path is keys and indices parted by dots, as for `--set`.
#[derive(Clone, Debug)]
pub enum Note {
    Set(String, Value),
    Unset(String),
    /// Adds to a point.
    Shift(String, [f32; 3]),
    /// Adds a table to the end of a list.
    Push(String, InlineTable),
    /// Takes a table from a list. The others keep their indices until all notes are written.
    Remove(String, usize),
    Cells(Vec<[u32; 2]>, Paint),
    /// Takes keys from the events that would undo a change.
    Release(Subject, Vec<&'static str>),
}

/// With the fewest digits that read back to it.
pub fn number(value: f32) -> Value {
    value.to_string().parse::<f64>().unwrap_or(value.into()).into()
}

pub fn point(parts: &[f32]) -> Value {
    parts.iter().map(|&it| number(it)).collect()
}

pub fn table<const N: usize>(entries: [(&str, Value); N]) -> InlineTable {
    entries.into_iter().collect()
}

/// A scene that is running has been read, so its text has all that its notes name.
pub fn written<'a>(
    scene: &Scene,
    notes: impl IntoIterator<Item = &'a Note>,
) -> Result<Scene, Trouble> {
    let mut document: DocumentMut = scene.text().parse().map_err(Trouble::new)?;
    let (root, mut removed, mut painted) = (document.as_item_mut(), Vec::new(), BTreeMap::new());
    for note in notes {
        match note {
            Note::Set(path, value) => set(slot(root, path), value.clone()),
            Note::Unset(path) => unset(root, path),
            Note::Shift(path, by) => {
                let item = slot(root, path);
                let part = |axis| {
                    let part = item.get(axis)?;
                    part.as_float().or(part.as_integer().map(|it| it as f64))
                };
                let moved = [0, 1, 2].map(|axis| part(axis).unwrap_or(0.0) as f32 + by[axis]);
                set(item, point(&moved.map(|it| (it * 1e3).round() / 1e3)));
            }
            Note::Push(path, table) => push(root, path, table.clone()),
            Note::Remove(path, index) => removed.push((*index, path.as_str())),
            Note::Release(subject, keys) => {
                removed.extend(release(root, subject, keys).into_iter().map(|it| (it, "events")))
            }
            Note::Cells(cells, paint) => {
                for &[x, y] in cells {
                    let old: &mut Paint = painted.entry([y, x]).or_default();
                    *old = Paint {
                        blocked: paint.blocked.or(old.blocked),
                        area: paint.area.or(old.area),
                    };
                }
            }
        }
    }
    removed.sort_unstable();
    removed.dedup();
    for (index, path) in removed.into_iter().rev() {
        match slot(root, path) {
            Item::ArrayOfTables(list) => _ = list.remove(index),
            Item::Value(Value::Array(list)) => _ = list.remove(index),
            _ => {}
        }
    }
    runs(painted).into_iter().for_each(|run| push(root, "grid.cells", run));
    Ok(Scene::new(scene.path(), document.to_string()))
}

/// The same scene for a file in another place, from which it still finds its level.
pub fn moved(scene: &Scene, level: Option<&Path>, to: &Path) -> Result<Scene, Trouble> {
    let whole = |path: &Path| std::path::absolute(path).unwrap_or(path.to_owned());
    let has_grid = scene.text().parse::<DocumentMut>().is_ok_and(|it| it.contains_key("grid"));
    let note = level.map(|level| {
        let (level, to) = (whole(level), whole(to));
        let name = to.parent().and_then(|folder| level.strip_prefix(folder).ok()).unwrap_or(&level);
        let key = if has_grid { "grid.file" } else { "navmesh.file" };
        Note::Set(key.to_owned(), name.to_string_lossy().as_ref().into())
    });
    Ok(Scene::new(to, written(scene, &note)?.text()))
}

/// It makes the tables on the way that are missing.
fn slot<'a>(root: &'a mut Item, path: &str) -> &'a mut Item {
    path.split('.').fold(root, |item, key| match key.parse::<usize>() {
        Ok(index) if item.is_array() || item.is_array_of_tables() => &mut item[index],
        _ => {
            // An inline table has no place for an item that is not yet a value.
            if let Some(table) = item.as_inline_table_mut() {
                table.get_or_insert(key, InlineTable::new());
            }
            &mut item[key]
        }
    })
}

/// A comment beside the old value stays.
fn set(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

fn unset(root: &mut Item, path: &str) {
    let found = path.split('.').try_fold(&*root, |item, key| {
        item.get(key).or_else(|| item.get(key.parse::<usize>().ok()?))
    });
    if found.is_none() {
        return;
    }
    let (table, key) = match path.rsplit_once('.') {
        Some((table, key)) => (slot(root, table), key),
        None => (root, path),
    };
    table.as_table_like_mut().map(|it| it.remove(key));
}

fn push(root: &mut Item, path: &str, table: InlineTable) {
    let list = slot(root, path);
    if list.is_none() && !path.contains('.') {
        *list = ArrayOfTables::new().into();
    } else if !list.is_array() && !list.is_array_of_tables() {
        *list = Array::new().into();
    }
    match list {
        Item::ArrayOfTables(list) => list.push(Table::from_iter(table)),
        Item::Value(Value::Array(list)) => {
            list.push_formatted(Value::from(table).decorated("\n    ", ""));
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
        _ => {}
    }
}

/// Cells by row and column, as tables for those that lie side by side and are painted alike.
fn runs(painted: BTreeMap<[u32; 2], Paint>) -> Vec<InlineTable> {
    let cells: Vec<_> = painted.into_iter().collect();
    let runs = cells.chunk_by(|([y, x], a), (next, b)| *next == [*y, x + 1] && a == b);
    let pair = |parts: [i64; 2]| Value::from_iter(parts);
    let tables = runs.map(|run| {
        let ([y, x], Paint { blocked, area }) = run[0];
        let mut table =
            table([("at", pair([x.into(), y.into()])), ("size", pair([run.len() as i64, 1]))]);
        table.extend(blocked.map(|it| ("blocked", it)));
        table.extend(area.map(|it| ("area", i64::from(it))));
        table
    });
    tables.collect()
}
