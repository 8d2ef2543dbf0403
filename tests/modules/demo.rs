//! `make demo` runs, and shows every policy at work.

use std::process::Command;

use crate::POLICIES;

#[test]
fn the_demo_gives_a_cause_and_a_fix_for_every_policy() {
    let output = Command::new(env!("CARGO_BIN_EXE_demo")).output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let text = String::from_utf8(output.stdout).unwrap();
    for policy in POLICIES.iter() {
        let heading = format!("dist/{}.wasm", policy.name);
        let section = text
            .split("=\n")
            .find(|section| section.contains(&heading))
            .unwrap();
        assert!(
            section.contains("  cause  ") && section.contains("  fix  "),
            "{section}"
        );
    }
}
