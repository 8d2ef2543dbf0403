//! Runs kustomize and helm. No shell is involved.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use fleetwarden_manifests::Located;

use super::outcome::{Failure, Rendered};
use super::{Renderers, process};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    Kustomize,
    Helm,
}

impl Tool {
    pub fn name(self) -> &'static str {
        match self {
            Self::Kustomize => "kustomize",
            Self::Helm => "helm",
        }
    }

    pub fn advice(self) -> String {
        let (needed, page) = match self {
            Self::Kustomize => (
                "kustomize or kubectl",
                "https://kubectl.docs.kubernetes.io/installation/kustomize/",
            ),
            Self::Helm => (
                "helm, 3.16 or later,",
                "https://helm.sh/docs/intro/install/",
            ),
        };
        format!("--render needs {needed} on PATH; to install it, see {page}")
    }

    /// The programs that can do its job, each with its first arguments.
    fn programs(self) -> &'static [(&'static str, &'static [&'static str])] {
        match self {
            Self::Kustomize => &[("kustomize", &["build"]), ("kubectl", &["kustomize"])],
            Self::Helm => &[("helm", &[])],
        }
    }

    /// Gives what it prints. If it fails, gives its own message on one line.
    pub fn run(
        self,
        renderers: &Renderers<'_>,
        folder: &Path,
        args: &[impl AsRef<OsStr>],
    ) -> Result<Vec<u8>, Failure> {
        for (program, first) in self.programs() {
            let mut command = Command::new(program);
            command
                .args(*first)
                .args(args)
                .current_dir(folder)
                .env("GIT_TERMINAL_PROMPT", "0");
            let output = match process::run(&mut command, renderers.timeout) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                output => output?.ok_or(Failure::TimedOut(self))?,
            };
            if output.status.success() {
                return Ok(output.stdout);
            }
            let said = String::from_utf8_lossy(&output.stderr);
            let lines = said.lines().filter(|line| !is_aside(line));
            let words = Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ");
            let words = words
                .trim_start_matches("Error: ")
                .trim_start_matches("error: ");
            return Err(Failure::Broken(match words {
                "" => format!("{program} ended with {}", output.status),
                words => format!("{program} says: {words}"),
            }));
        }
        Err(Failure::Missing(self))
    }

    /// As [`Self::run`], where it prints manifests.
    pub fn render(
        self,
        renderers: &Renderers<'_>,
        folder: &Path,
        args: &[impl AsRef<OsStr>],
    ) -> Rendered {
        let (objects, problems) = Located::read(self.name(), &self.run(renderers, folder, args)?);
        match problems.first() {
            Some(problem) => Err(Failure::Broken(format!("in its output, {}", problem.cause))),
            None => Ok(objects),
        }
    }
}

fn is_aside(line: &str) -> bool {
    ["# Warning:", "Use --debug"]
        .iter()
        .any(|it| line.starts_with(it))
}
