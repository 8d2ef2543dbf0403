//! `make demo` shows each failure and its repair, on one screen.

use std::process::Command;

#[test]
fn the_demo_shows_six_failures_and_their_repairs_on_one_screen() {
    let output = Command::new(env!("CARGO_BIN_EXE_demo")).output().unwrap();
    let [text, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{errors}");
    assert!(text.lines().count() <= 30, "{text}");
    assert!(text.lines().all(|line| line.len() <= 100), "{text}");

    let (failures, _closing) = text.rsplit_once("\n\n").unwrap();
    let failures: Vec<_> = failures.split("\n\n").collect();
    assert_eq!(failures.len(), 6, "{text}");
    assert!(
        include_str!("../../README.md").contains(failures[0]),
        "{text}"
    );
    for failure in failures {
        let lines: Vec<_> = failure.lines().map(str::trim_start).collect();
        let objects = lines[1].starts_with("DENIED") || lines[1].starts_with("WARNED");
        assert!(objects, "{failure}");
        assert!(lines.last().unwrap().starts_with("ALLOWED"), "{failure}");
    }
}
