//! A program that is stopped while it writes leaves the old files as they were.

#![cfg(target_os = "linux")]

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::court::{ROUND_THE_WALL, court};
use crate::folder::Folder;

const SIGXFSZ: i32 = 25;

#[test]
fn a_full_disk_in_mid_run_leaves_no_half_of_a_picture() {
    let folder = Folder::new();
    let before = folder.contents();
    let outcome = folder.run("run click-to-move --out walk.gif --trace /dev/full");
    assert!(
        outcome.status == 2 && outcome.err.contains("cannot write /dev/full"),
        "{}",
        outcome.err
    );
    assert!(folder.contents() == before);
}

#[test]
fn a_run_that_is_killed_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.write("walk.gif", "old");
    let before = folder.contents();
    let mut command =
        folder.command("run click-to-move --seconds 1e6 --out walk.gif --trace /dev/stdout");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    // Once the trace flows, the picture has been started too.
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 100]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(folder.contents() == before);
}

/// Under a limit on the size of files, the system kills the program in the very write that passes it.
#[test]
fn death_in_the_middle_of_any_kind_of_file_leaves_the_old_one() {
    let folder = court();
    let (run, round) =
        ("run click-to-move --seconds 0.2", format!("path court.obj {ROUND_THE_WALL}"));
    let path = "path yard.txt --from 0,0 --to 2,2";
    for (command, flag, extensions) in [
        ("bake chase", "--out", "droveway obj glb png svg"),
        ("bake army", "--out", "droveway png svg"),
        (path, "--out", "png svg"),
        (&format!("{path} --show-search"), "--out", "gif"),
        (&round, "--out", "png svg"),
        (run, "--out", "gif png svg"),
        (run, "--trace", "jsonl"),
        (run, "--save", "droveway"),
    ] {
        for name in extensions.split(' ').map(|it| format!("old.{it}")) {
            folder.write(&name, "old");
            let before = folder.contents();
            let script = format!("ulimit -c 0; ulimit -f 1; exec \"$0\" {command} {flag} {name}");
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &script, env!("CARGO_BIN_EXE_droveway")])
                .current_dir(folder.path(""));
            let output = shell.output().unwrap();
            assert_eq!(output.status.signal(), Some(SIGXFSZ), "{script}: {output:?}");
            assert!(folder.contents() == before, "{script}");
        }
    }
}
