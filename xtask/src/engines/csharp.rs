//! Builds the C# for each runtime. It needs the .NET SDK, and a Mono whose own libraries were compiled by Roslyn, as
//! Unity's are: with Debian's, no `ReadOnlySpan` can be indexed.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::process::{command, output, run};

const CSC_FLAGS: &str =
    "-nologo -noconfig -nostdlib -langversion:9 -optimize -warn:9999 -warnaserror";
const CHECKS: &str = "checks/engines/csharp";

pub(super) struct Runtime {
    pub(super) name: &'static str,
    host: &'static str,
    program: PathBuf,
    plugins: PathBuf,
}

impl Runtime {
    /// Compiles each assembly of the package into `folder`, with the references that Unity would give it.
    pub(super) fn mono(root: &Path, package: &Path, folder: &Path, plugins: &Path) -> Result<Self> {
        let checks = root.join(CHECKS);
        let assemblies: [(&str, PathBuf, &[&str]); 9] = [
            ("UnityEngine.dll", checks.join("declarations/UnityEngine.cs"), &[]),
            ("UnityEditor.dll", checks.join("declarations/UnityEditor.cs"), &["UnityEngine"]),
            ("Droveway.dll", package.join("Runtime/Core"), &[]),
            (
                "Droveway.Unity.dll",
                package.join("Runtime/Components"),
                &["Droveway", "UnityEngine"],
            ),
            (
                "Droveway.Editor.dll",
                package.join("Editor"),
                &["Droveway", "Droveway.Unity", "UnityEngine", "UnityEditor"],
            ),
            (
                "Samples.dll",
                package.join("Samples~"),
                &["Droveway", "Droveway.Unity", "UnityEngine"],
            ),
            (
                "InputSystem.dll",
                package.join("Samples~"),
                &["Droveway", "Droveway.Unity", "UnityEngine"],
            ),
            ("Manual.dll", folder.join("manual"), &["Droveway", "Droveway.Unity", "UnityEngine"]),
            ("Droveway.Checks.exe", checks.join("src"), &["Droveway"]),
        ];
        let (compiler, system) = (roslyn()?, mono_libraries()?);
        for (name, sources, references) in assemblies {
            let mut csc = command("dotnet");
            csc.arg(&compiler).args(CSC_FLAGS.split(' ')).current_dir(folder);
            csc.args(
                ["mscorlib", "System", "System.Core", "System.Numerics"]
                    .map(|it| format!("-r:{}/{it}.dll", system.display())),
            );
            csc.args(references.iter().map(|it| format!("-r:{it}.dll")))
                .arg(format!("-out:{name}"));
            csc.args(name.ends_with(".dll").then_some("-target:library"));
            csc.args(matches!(name, "Droveway.dll" | "Droveway.Checks.exe").then_some("-unsafe"));
            csc.args((name == "InputSystem.dll").then_some("-define:ENABLE_INPUT_SYSTEM"));
            // This makes an error of each public member that has no doc comment.
            csc.args(name.starts_with("Droveway").then(|| format!("-doc:{name}.xml")));
            let files = WalkDir::new(sources).into_iter().collect::<Result<Vec<_>, _>>()?;
            run(csc.args(
                files
                    .iter()
                    .map(|it| it.path())
                    .filter(|it| it.extension().is_some_and(|it| it == "cs")),
            ))?;
        }
        let program = folder.join("Droveway.Checks.exe");
        Ok(Self { name: "C# on Mono", host: "mono", program, plugins: plugins.into() })
    }

    pub(super) fn dotnet(root: &Path, folder: &Path, plugins: &Path) -> Result<Self> {
        let build =
            "dotnet build --configuration Release --verbosity quiet --disable-build-servers";
        run(command(build)
            .arg(root.join(CHECKS))
            .arg("--artifacts-path")
            .arg(folder.join("dotnet")))?;
        let program = folder.join("dotnet/bin/Droveway.Checks/release/Droveway.Checks.dll");
        Ok(Self { name: "C# on .NET", host: "dotnet", program, plugins: plugins.into() })
    }

    pub(super) fn command(&self) -> Command {
        let mut command = command(self.host);
        command.arg(&self.program).env("LD_LIBRARY_PATH", &self.plugins);
        command
    }
}

fn roslyn() -> Result<PathBuf> {
    let list = output(&mut command("dotnet --list-sdks"))?;
    let newest = list.lines().last().and_then(|it| it.strip_suffix(']')?.split_once(" ["));
    let (version, folder) = newest.context("no .NET SDK is installed")?;
    Ok(Path::new(folder).join(version).join("Roslyn/bincore/csc.dll"))
}

fn mono_libraries() -> Result<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folder = std::env::split_paths(&path).find(|it| it.join("mono").is_file());
    Ok(folder.context("`mono` is not installed")?.join("../lib/mono/4.5"))
}
