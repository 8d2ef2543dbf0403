//! `make dist`, unpacked and used.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{Run, module, policies, xtask};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Verifies a folder's checksums, and returns what `sha256sum` printed.
fn verified(folder: &Path) -> String {
    let mut check = Command::new("sha256sum");
    check.args(["--check", "--strict", "SHA256SUMS"]);
    check.current_dir(folder).succeeds()
}

#[test]
fn the_archive_holds_a_working_release() {
    let out = TempDir::new().unwrap();
    let mut dist = xtask();
    dist.args(["dist", "--profile", "dev", "--out"])
        .arg(out.path())
        .succeeds();
    let top = format!("fleetwarden-{VERSION}");
    let archive = format!("{top}-linux-{}.tar.gz", std::env::consts::ARCH);
    assert!(verified(out.path()).contains(&archive));

    let mut tar = Command::new("tar");
    tar.args(["-xzf", &archive]).current_dir(&out).succeeds();
    let folder = out.path().join(&top);
    let checked = verified(&folder);
    assert!(checked.contains("bin/fleetwarden") && checked.contains("bin/kubectl-fleetwarden"));
    let mut command = Command::new(folder.join("bin/fleetwarden"));
    assert!(command.arg("--version").succeeds().contains(VERSION));
    let mut helm = Command::new("helm");
    helm.args(["lint", "--strict", "--set", "registry=registry.example"]);
    helm.arg(folder.join(format!("{top}.tgz"))).succeeds();

    let sbom = fs::read(folder.join(format!("{top}.cdx.json"))).unwrap();
    let sbom: Value = serde_json::from_slice(&sbom).unwrap();
    let links = |file: &str, name: &str| {
        let mut entries = sbom["dependencies"].as_array().unwrap().iter();
        let entry = entries.find(|entry| entry["ref"] == file).expect(file);
        entry["dependsOn"]
            .to_string()
            .contains(&format!("pkg:cargo/{name}@"))
    };
    assert!(links("bin/fleetwarden", "clap"));
    for policy in policies() {
        let file = format!("{policy}.wasm");
        assert!(checked.contains(&file));
        assert!(
            fs::read(folder.join(&file)).unwrap() == module(policy),
            "{file}"
        );
        assert!(links(&file, "serde") && !links(&file, "clap"), "{file}");
    }
}

#[test]
fn no_module_holds_a_path_of_the_machine_that_built_it() {
    let root = crate::root().display().to_string();
    for policy in policies() {
        let text = String::from_utf8_lossy(&module(policy)).into_owned();
        for path in [&*root, "/registry/src/"] {
            assert!(!text.contains(path), "{policy} holds {path}");
        }
    }
}
