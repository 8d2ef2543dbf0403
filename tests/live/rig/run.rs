//! Commands that run to their end, and what a test may require of them.

use std::io::{Seek, Write};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The path of our own command, as built in this folder of the target directory.
pub fn program(profile: &str) -> String {
    format!("{}/../{profile}/fleetwarden", env!("CARGO_TARGET_TMPDIR"))
}

/// A command that has ended.
#[must_use]
pub struct Ran {
    command: String,
    succeeded: bool,
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Ran {
    pub fn command(command: &mut Command, input: &str) -> Result<Self> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let program = command.get_program().to_string_lossy().into_owned();
        let words: Vec<_> = command
            .get_args()
            .map(|word| word.to_string_lossy().into_owned())
            .collect();
        let output = command.stdin(stdin).output();
        let output =
            output.with_context(|| format!("cannot run {program}; `make e2e` installs it"))?;
        Ok(Self {
            command: format!("{program} {}", words.join(" ")),
            succeeded: output.status.success(),
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        })
    }

    /// Requires success, with or without warnings, and returns the output.
    pub fn succeeds(self) -> Result<String> {
        self.require(self.succeeded, "succeed")?;
        Ok(self.stdout)
    }

    /// The command's exit status, and the JSON that it printed.
    pub fn json(self) -> Result<(i32, serde_json::Value)> {
        let json = serde_json::from_str(&self.stdout);
        self.require(json.is_ok(), "print JSON")?;
        Ok((self.code.context("it was killed")?, json?))
    }

    /// Requires success, with no warning from any policy.
    pub fn is_accepted(&self) -> Result<()> {
        self.require(
            self.succeeded && !self.stderr.contains("Warning: ["),
            "pass in silence",
        )
    }

    /// Requires success, with a warning from this rule.
    pub fn is_warned_of(&self, rule: &str) -> Result<()> {
        let warned = self.stderr.contains(&format!("Warning: [{rule}]"));
        self.require(
            self.succeeded && warned,
            &format!("pass with a warning from {rule}"),
        )
    }

    /// The text after `words` on the first line of stderr that has them.
    pub fn after(&self, words: &str) -> Option<&str> {
        self.stderr.split_once(words)?.1.lines().next()
    }

    pub fn mentions(&self, words: &str) -> bool {
        self.stderr.contains(words)
    }

    pub fn is_denied_by(&self, rule: &str) -> Result<()> {
        // A webhook has "denied the request", and a ValidatingAdmissionPolicy has "denied request".
        self.fails_with(&format!(" request: [{rule}]"))
    }

    pub fn fails_with(&self, words: &str) -> Result<()> {
        self.require(
            !self.succeeded && self.stderr.contains(words),
            &format!("fail with {words:?}"),
        )
    }

    fn require(&self, holds: bool, wanted: &str) -> Result<()> {
        let Self {
            command,
            stdout,
            stderr,
            ..
        } = self;
        let outcome = if self.succeeded {
            "succeeded"
        } else {
            "failed"
        };
        ensure!(
            holds,
            "`{command}` should {wanted}. It {outcome}:\n{stdout}{stderr}"
        );
        Ok(())
    }
}
