//! Where things are in the repository.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

/// The workspace's root folder.
pub fn root() -> &'static Path {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest.ancestors().nth(2).unwrap_or(manifest)
}

/// The cargo that started this program, in the workspace's root.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// Runs a command that must succeed, and returns its standard output. Its errors go to the
/// terminal.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("starting {program}"))?;
    ensure!(output.status.success(), "{program} failed");
    Ok(output.stdout)
}

/// Runs a `cargo build`, and reads the file that it made under each of these names.
pub fn build(cargo: &mut Command, names: &[String]) -> Result<Vec<Vec<u8>>> {
    #[derive(Deserialize)]
    struct Message {
        #[serde(default)]
        filenames: Vec<PathBuf>,
    }

    let output = output(cargo.args(["--message-format", "json-render-diagnostics"]))?;
    let mut built = Vec::new();
    for message in serde_json::Deserializer::from_slice(&output).into_iter::<Message>() {
        built.extend(message.context("reading cargo's messages")?.filenames);
    }
    let read = |name: &String| {
        let path = built.iter().rfind(|path| path.ends_with(name));
        let path = path.with_context(|| format!("cargo built no {name}"))?;
        fs::read(path).with_context(|| format!("reading {}", path.display()))
    };
    names.iter().map(read).collect()
}

/// A folder under `policies/`.
pub struct PolicyFolder {
    /// The folder's name, which is the policy's.
    pub name: String,
}

impl PolicyFolder {
    /// Every policy, by name.
    pub fn all() -> Result<Vec<Self>> {
        let folder = root().join("policies");
        let mut all = Vec::new();
        for entry in
            fs::read_dir(&folder).with_context(|| format!("reading {}", folder.display()))?
        {
            let entry = entry?;
            if entry.path().is_dir() {
                all.push(Self {
                    name: entry.file_name().to_string_lossy().into_owned(),
                });
            }
        }
        all.sort_by(|left, right| left.name.cmp(&right.name));
        Ok(all)
    }

    /// A file in the policy's folder.
    pub fn file(&self, name: &str) -> PathBuf {
        root().join("policies").join(&self.name).join(name)
    }

    /// The annotated module.
    pub fn module(&self) -> PathBuf {
        root().join("dist").join(format!("{}.wasm", self.name))
    }
}

/// Reads a text file, naming it on failure.
pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))
}

/// Writes a file and the folders above it, naming it on failure.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("writing {}", path.display()))
}
