//! `droveway-playground [SCENE or LEVEL]`.

fn main() -> std::process::ExitCode {
    droveway_playground::host::run()
}
