//! Runs kustomize, helm, and the programs that download for them. No shell is involved.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::iter;
use std::path::Path;
use std::process::Command;

use fleetwarden_manifests::Located;
use fleetwarden_manifests::text::printable;

use super::outcome::{Failure, Rendered};
use super::secrets::HIDDEN;
use super::{Renderers, process, url};
use crate::files::git;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Tool {
    Kustomize,
    Helm,
    Curl,
    Git,
}

impl Tool {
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
            Self::Curl | Self::Git => return format!("`fetch` needs {self} on PATH"),
        };
        format!("--render needs {needed} on PATH; to install it, see {page}")
    }

    /// The programs that can act as this tool, each with its first arguments.
    fn programs(self) -> &'static [(&'static str, &'static [&'static str])] {
        match self {
            Self::Kustomize => &[("kustomize", &["build"]), ("kubectl", &["kustomize"])],
            Self::Helm => &[("helm", &[])],
            Self::Curl => &[("curl", &[])],
            Self::Git => &[("git", &[])],
        }
    }

    /// Runs the tool and returns its output. A failure holds the tool's own message, on one line.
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
            git::leave_hook(&mut command);
            tracing::debug!("running {}", command_line(&command));
            let output = match process::run(&mut command, renderers.timeout) {
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    tracing::debug!("{program} is not on PATH");
                    continue;
                }
                output => output?.ok_or(Failure::TimedOut(self))?,
            };
            if output.status.success() {
                return Ok(output.stdout);
            }
            let stderr = String::from_utf8_lossy(&output.stderr);
            let lines = stderr.lines().filter(|line| !is_hint(line));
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

    /// Runs the tool and parses its output as manifests.
    pub fn render(
        self,
        renderers: &Renderers<'_>,
        folder: &Path,
        args: &[impl AsRef<OsStr>],
    ) -> Rendered {
        let output = renderers.shortcut.output(self, renderers, folder, args)?;
        let (objects, problems) = Located::read(&self.to_string(), &output);
        match problems.first() {
            Some(problem) => Err(Failure::Broken(format!("in its output, {}", problem.cause))),
            None => Ok(objects),
        }
    }
}

/// A command as a shell would take it, without the values that helm is given and the credentials in
/// URLs. A chart may put any value into a Secret.
fn command_line(command: &Command) -> String {
    let words = iter::once(command.get_program()).chain(command.get_args());
    let shown = words.map(|word| {
        let word = word.to_string_lossy();
        let word = match Vec::from_iter(word.splitn(3, '=')).as_slice() {
            [flag, key, _] if flag.starts_with("--set") => format!("{flag}={key}={HIDDEN}"),
            _ => url::without_credentials_in_address(&word),
        };
        let word = printable(&word).into_owned();
        // shlex would also quote each `=`, which no shell needs in an argument.
        let is_plain =
            |character: char| character.is_ascii_alphanumeric() || "-_=./:".contains(character);
        match shlex::try_quote(&word) {
            Ok(quoted) if !word.chars().all(is_plain) => quoted.into_owned(),
            _ => word,
        }
    });
    Vec::from_iter(shown).join(" ")
}

fn is_hint(line: &str) -> bool {
    ["# Warning:", "Use --debug"]
        .iter()
        .any(|prefix| line.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_logged_command_line_has_no_value_and_no_credentials() {
        for (argument, shown) in [
            ("--namespace=shop", "--namespace=shop"),
            ("--set=db.password=hunter2,b=c", "'--set=db.password=***'"),
            ("--set-json=key=\"a\nb\"", "'--set-json=key=***'"),
            (
                "--repo=https://me:hunter2@charts.example/a",
                "--repo=https://charts.example/a",
            ),
            (
                "--repo=https://me:hun ter'2@charts.example",
                "--repo=https://charts.example",
            ),
            (
                "oci://hunter2@charts.example/a?sig=hunter2",
                "'oci://charts.example/a?sig=***'",
            ),
        ] {
            let line = command_line(Command::new("helm").arg(argument));
            assert_eq!(line, format!("helm {shown}"));
        }
    }

    #[test]
    fn a_logged_command_line_is_one_line() {
        let line = command_line(Command::new("helm").arg("a\n::error::\u{1b}[2J"));
        assert!(!line.contains(char::is_control), "{line}");
    }
}
