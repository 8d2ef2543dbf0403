//! The flags that people type without looking them up, and the GitHub Action.

use std::process::{Command, Stdio};

use crate::{Finished, Folder, WEB, repository};

#[test]
fn short_is_a_line_for_each_finding() {
    let folder = Folder::with(&[
        ("web.yaml", WEB),
        ("cart.yaml", &WEB.replace("web", "cart")),
    ]);
    insta::assert_snapshot!(
        folder
            .run("check -f web.yaml -f cart.yaml -o short")
            .screen()
    );
}

#[test]
fn colour_reaches_a_pipe_only_when_asked_for() {
    let has_colour = |args| Folder::with(&[]).pipe(WEB, args).out.contains('\u{1b}');
    assert_eq!(
        [
            "check --color always",
            "--color always check",
            "check --color never",
            "check"
        ]
        .map(has_colour),
        [true, true, false, false]
    );
}

#[test]
fn version_is_a_command_too() {
    let folder = Folder::with(&[]);
    assert_eq!(
        folder.run("version").screen(),
        folder.run("--version").screen()
    );
}

#[test]
fn completion_offers_rule_ids() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            Folder::with(&[])
                .run(&format!("completions {shell}"))
                .out
                .contains("missing-budget"),
            "{shell}"
        );
    }
}

#[cfg(unix)]
#[test]
fn the_actions_inputs_stay_text() {
    let folder = Folder::with(&[
        ("my $(apps) */web.yaml", WEB),
        ("my settings.yaml", "policies: {ha-pdb: {level: warn}}"),
    ]);
    let run = |args: &str| {
        let ours = std::path::Path::new(env!("CARGO_BIN_EXE_fleetwarden")).with_file_name("");
        let mut shell = Command::new("/bin/sh");
        shell
            .arg(repository().join("scripts/action.sh"))
            .current_dir(&folder.0)
            .env_clear()
            .env("PATH", ours);
        shell.envs([
            ("INPUT_PATH", "my $(apps) *\n"),
            ("INPUT_RENDER", "true"),
            ("INPUT_CONFIG", "my settings.yaml"),
            ("INPUT_ARGS", args),
        ]);
        Finished::running(
            shell
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped()),
            "",
        )
    };
    let ran = run("");
    assert!(
        ran.code == 0
            && ran
                .out
                .starts_with("::warning file=my $(apps) */web.yaml,line=6"),
        "{ran:?}"
    );
    assert_eq!(run("--fail-on\nwarn").code, 1);
}
