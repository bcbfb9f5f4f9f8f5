//! A temporary folder to run the program in.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// The cell 4,0 is walled in.
const YARD: &str = "...#.\n.#.##\n.#...\n";

pub struct Folder(TempDir);

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    /// With `yard.txt` in it.
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("yard.txt", YARD);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: &str) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Every file with its content, by name.
    pub fn contents(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let paths = self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> = paths.map(|it| (it.clone(), std::fs::read(it).unwrap())).collect();
        files.sort();
        files
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_droveway"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Runs with `--json`, and checks the status and that nothing else is printed.
    #[track_caller]
    pub fn json(&self, arguments: &str, status: i32) -> Value {
        let outcome = self.run(&format!("{arguments} --json"));
        assert_eq!((outcome.status, outcome.err.as_str()), (status, ""), "{arguments}");
        serde_json::from_str(&outcome.out).unwrap()
    }
}
