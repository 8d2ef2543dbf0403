//! scripts/command.sh, against a release that is a local folder.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::{Finished, Folder, repository};

const TAG: &str = concat!("v", env!("CARGO_PKG_VERSION"));

/// Stands for GitHub, where the repository `team/fleetwarden` has one release.
struct Forge(Folder);

impl Forge {
    /// Releases a command that ends with this status.
    fn releasing(status: u8) -> Self {
        let forge = Self(Folder::with(&[("team/fleetwarden/README.md", "")]));
        for args in [
            "init",
            "add .",
            "commit -m a",
            &format!("tag -m a {TAG}"),
            "branch released",
        ] {
            forge.0.git(&format!("-C team/fleetwarden {args}"));
        }
        for name in ["built/fleetwarden", "built/kubectl-fleetwarden"] {
            forge.0.write(name, &format!("#!/bin/sh\nexit {status}"));
            fs::set_permissions(forge.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let files = forge.files();
        assert_eq!(
            forge
                .script(&["pack", "built", files.to_str().unwrap()], "")
                .code,
            0
        );
        let sums = Command::new("sh")
            .args(["-c", "sha256sum *.gz >SHA256SUMS"])
            .current_dir(files)
            .status();
        assert!(sums.unwrap().success());
        forge
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.0.path().join(name)
    }

    fn files(&self) -> PathBuf {
        self.path(&format!("team/fleetwarden/releases/download/{TAG}"))
    }

    fn archive(&self) -> PathBuf {
        let (version, os, arch) = (&TAG[1..], env::consts::OS, env::consts::ARCH);
        (self.files()).join(format!("fleetwarden-command-{version}-{os}-{arch}.tar.gz"))
    }

    fn script(&self, args: &[&str], revision: &str) -> Finished {
        let mut shell = Command::new("sh");
        shell
            .arg(repository().join("scripts/command.sh"))
            .args(args)
            .current_dir(self.path(""))
            .env_clear()
            .env("PATH", env::var_os("PATH").unwrap())
            .env(
                "GITHUB_SERVER_URL",
                format!("file://{}", self.0.0.path().display()),
            )
            .env("ACTION_REPOSITORY", "team/fleetwarden")
            .env("ACTION_REF", revision);
        let shell = shell.stdin(Stdio::piped()).stdout(Stdio::piped());
        Finished::running(shell.stderr(Stdio::piped()), "")
    }

    /// The script's exit status, and whether it has installed the command.
    fn install(&self, revision: &str) -> (i32, bool) {
        let code = self.script(&["install", "to"], revision).code;
        (
            code,
            fs::remove_file(self.path("to/bin/fleetwarden")).is_ok(),
        )
    }
}

#[test]
fn the_command_is_downloaded_only_at_a_releases_tag_or_commit() {
    let forge = Forge::releasing(0);
    let commit = fs::read_to_string(forge.path("team/fleetwarden/.git/refs/heads/released"));
    for revision in [TAG, commit.unwrap().trim()] {
        assert_eq!(forge.install(revision), (0, true), "{revision}");
    }
    for revision in ["", "main", &"1".repeat(40)] {
        assert_eq!(forge.install(revision), (0, false), "{revision}");
    }
}

#[test]
fn a_file_with_the_wrong_checksum_or_with_none_is_an_error() {
    let forge = Forge::releasing(0);
    fs::copy(Forge::releasing(1).archive(), forge.archive()).unwrap();
    assert_eq!(forge.install(TAG), (1, false));

    let forge = Forge::releasing(0);
    fs::write(forge.files().join("SHA256SUMS"), "").unwrap();
    assert_eq!(forge.install(TAG), (1, false));
}

#[test]
fn a_file_that_is_missing_or_does_not_run_is_left_to_the_compiler() {
    assert_eq!(Forge::releasing(1).install(TAG), (0, false));

    let forge = Forge::releasing(0);
    fs::remove_file(forge.archive()).unwrap();
    assert_eq!(forge.install(TAG), (0, false));
}
