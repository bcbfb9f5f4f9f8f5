//! Lists all that is promised to stay, in `api/`, so that every change to it shows in a diff. C's list is its header,
//! and that of the scene keys their schema.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::process::{AS_FOR_TESTS, cargo, output, run, target};

const CRATES: [&str; 4] = ["droveway", "droveway_import", "droveway_gpu", "droveway_bevy"];
/// Where rustdoc starts on what a type has from others' generic code.
const NOT_OURS: [&str; 3] =
    ["id=\"synthetic-implementations\"", "id=\"blanket-implementations\"", "id=\"deref-methods"];

pub(crate) fn rust_and_flags(root: &Path, only_check: bool) -> Result<()> {
    // With examples, cargo picks the features of the tests: all is listed, and what clippy compiled is used again.
    run(cargo("doc --locked --workspace --no-deps --lib --examples")
        .current_dir(root)
        .env("RUSTDOCFLAGS", "-D warnings"))?;
    for name in CRATES {
        record(root, name, &items(&target(root).join("doc").join(name))?, only_check)?;
    }
    run(cargo(&format!("{AS_FOR_TESTS} --bin droveway")).current_dir(root))?;
    record(root, "command_line", &flags(&target(root).join("debug/droveway"))?, only_check)
}

pub(crate) fn record(root: &Path, name: &str, list: &str, only_check: bool) -> Result<()> {
    ensure!(!list.is_empty(), "nothing public was found in {name}");
    let path = root.join("api").join(name).with_extension("txt");
    if !only_check {
        return Ok(fs::write(path, list)?);
    }
    let known = fs::read_to_string(&path)?;
    let [old, new] = [known.as_str(), list].map(|it| it.lines().collect::<BTreeSet<_>>());
    old.difference(&new).for_each(|line| eprintln!("- {line}"));
    new.difference(&old).for_each(|line| eprintln!("+ {line}"));
    ensure!(old == new, "{name} has changed: if that is meant, run `cargo xtask api`");
    Ok(())
}

/// From rustdoc's pages, since its JSON needs a nightly compiler.
fn items(pages: &Path) -> Result<String> {
    let mut lines = BTreeSet::new();
    for entry in WalkDir::new(pages) {
        let path = entry?.into_path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let [_kind, item, "html"] = name.split('.').collect::<Vec<_>>()[..] {
            let page = fs::read_to_string(&path)?;
            lines.extend(signatures(&page).into_iter().map(|it| format!("{item}: {it}\n")));
        }
    }
    Ok(lines.into_iter().collect())
}

fn signatures(page: &str) -> Vec<String> {
    let page = NOT_OURS.iter().fold(page, |page, end| page.split(end).next().unwrap_or(page));
    let (own, traits) = page.split_once("id=\"trait-implementations\"").unwrap_or((page, ""));
    let declaration = texts(own, "<pre class=\"rust item-decl\">", "</pre>").flat_map(|text| {
        let lines = text.lines().map(|it| it.trim().trim_end_matches(',').to_owned());
        lines.filter(|it| it.contains(char::is_alphanumeric)).collect::<Vec<_>>()
    });
    let members = texts(own, "<h4 class=\"code-header\">", "</h4>")
        .chain(texts(traits, "<h3 class=\"code-header\">", "</h3>"))
        .map(|it| it.split_whitespace().collect::<Vec<_>>().join(" "))
        .map(|it| it.replace("( ", "(").replace(", )", ")"));
    declaration.chain(members).filter(|it| !it.contains("StructuralPartialEq")).collect()
}

/// What lies between each two such tags, without the tags inside it.
fn texts<'a>(html: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = String> + 'a {
    html.split(start).skip(1).map(move |rest| {
        let inner = rest.split(end).next().unwrap_or(rest).replace("<div class=\"where\">", " ");
        let pieces = inner.split('<').map(|it| it.split_once('>').map_or(it, |it| it.1));
        // rustdoc folds long lists under such a label.
        let text: String = pieces.filter(|it| !it.starts_with("Show ")).collect();
        [("&lt;", "<"), ("&gt;", ">"), ("&#39;", "'"), ("&quot;", "\""), ("&amp;", "&")]
            .iter()
            .fold(text, |text, (entity, plain)| text.replace(entity, plain))
    })
}

fn flags(program: &Path) -> Result<String> {
    let help = output(Command::new(program).arg("-h"))?;
    let commands = help.split("Commands:\n").nth(1).context("the help lists no commands")?;
    let commands = commands.lines().map_while(|it| it.split_whitespace().next());
    let mut list = String::new();
    for name in commands.filter(|it| *it != "help") {
        let help = output(Command::new(program).args([name, "-h"]))?;
        for flag in help.lines().map(str::trim).filter(|it| it.starts_with('-')) {
            list += &format!("{name} {}\n", flag.split("  ").next().unwrap_or(flag));
        }
    }
    Ok(list)
}
