//! Writes first inputs for the fuzzer of saved files into a folder.

use std::path::PathBuf;

use random_calls::saved::{loosened, sample};

fn main() -> std::io::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).expect("give a folder"));
    std::fs::create_dir_all(&folder)?;
    (0..96).try_for_each(|it| std::fs::write(folder.join(it.to_string()), loosened(&sample(it))))
}
