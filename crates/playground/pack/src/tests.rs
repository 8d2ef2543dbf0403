//! The menu's examples must end green, and the others must show what their cases say.

use fleetwarden_rules::PolicyName;
use serde_json::Value;

use crate::{catalogue, example, menu};

fn check(input: &str, settings: &str, now: &str, present: u32) -> Value {
    serde_json::from_str(&fleetwarden_playground::check(
        input, settings, now, present,
    ))
    .unwrap()
}

#[test]
fn each_example_on_the_menu_shows_its_topic_and_is_allowed_once_repaired() {
    let menu = menu::read().unwrap();
    let policies = PolicyName::ALL.iter().map(|policy| policy.as_str());
    for topic in policies.chain(["can-drain", "stuck", "explain"]) {
        assert!(menu.iter().any(|entry| entry.topic == topic), "{topic}");
    }
    for entry in menu {
        // An example without a time of its own must hold at any time.
        for present in [0, u32::MAX] {
            let check = |input: &str| check(input, &entry.settings, &entry.now, present);
            let before = check(&entry.input);
            let all = |key: &str| before[key].as_array().unwrap().iter();
            let command = format!("fleetwarden {}", entry.topic);
            let is_shown = all("findings").any(|finding| finding["policy"] == entry.topic)
                || all("answers").any(|answer| answer["command"] == command);
            let is_fault = ["denied", "warned", "needsAttention"]
                .iter()
                .any(|verdict| before["verdict"] == *verdict);
            assert!(
                is_shown && is_fault && before["unjudged"] == 0,
                "{}: {before:#}",
                entry.id
            );

            let mut input = entry.input.clone();
            for edit in &entry.repair.edits {
                assert_eq!(
                    entry.input.matches(&edit.old).count(),
                    1,
                    "{}: {}",
                    entry.id,
                    edit.old
                );
                input = input.replace(&edit.old, &edit.new);
            }
            let after = check(&input);
            assert_eq!(after["verdict"], "allowed", "{}: {after:#}", entry.id);
        }
    }
}

#[test]
fn every_example_gives_the_findings_of_its_step_and_pictures_that_agree() {
    let mut wrong = Vec::new();
    let mut compared = 0;
    for (id, case) in catalogue::read().unwrap() {
        for (example, step) in example::steps(&case).unwrap() {
            let outcome = check(&example.input, &example.settings, &example.now, 0);
            let all = |key: &str| outcome[key].as_array().unwrap().iter();
            let own = all("findings").filter(|finding| finding["policy"] == case.policy.as_str());
            let text = |value: &Value| value.as_str().unwrap().to_owned();
            let mut shown: Vec<_> = own
                .map(|finding| (text(&finding["rule"]), text(&finding["level"])))
                .collect();

            // In an end state, the checker calls a malformed field a problem.
            let is_end_state = step.response.is_none();
            let (problems, mut expected): (Vec<_>, Vec<_>) = (step.findings.iter())
                .map(|(_, finding)| (finding.rule.to_string(), finding.level.to_string()))
                .partition(|(rule, _)| is_end_state && rule == "malformed-field");

            shown.sort();
            expected.sort();
            if shown != expected || (!problems.is_empty() && all("problems").len() == 0) {
                let place = format!("{id}, line {}", step.line);
                wrong.push(format!(
                    "{place}: {shown:?}, not {expected:?}; {}",
                    outcome["problems"]
                ));
            }
            let contradictions = contradictions(&outcome, is_end_state).into_iter();
            wrong.extend(
                contradictions.map(|mismatch| format!("{id}, line {}: {mismatch}", step.line)),
            );
            compared += 1;
        }
    }
    assert!(compared > 0);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Describes each picture that contradicts the findings.
fn contradictions(outcome: &Value, is_end_state: bool) -> Vec<String> {
    let list = |pointer: &str| outcome.pointer(pointer).unwrap().as_array().unwrap();
    let (findings, budgets, diagrams) = (
        list("/findings"),
        list("/budgets/drawn"),
        list("/deletions/drawn"),
    );
    let says = |finding: &Value, words: &str| finding["cause"].as_str().unwrap().contains(words);
    let mut wrong = Vec::new();
    for budget in budgets {
        let name = budget["object"]
            .as_str()
            .unwrap()
            .rsplit('/')
            .next()
            .unwrap();
        let blocks = findings.iter().any(|finding| {
            let is_about = finding["object"] == budget["object"]
                || says(finding, &format!("Budget {name} "))
                || says(finding, &format!(" {name} both "))
                || says(finding, &format!("Budgets {name} "));
            is_about
                && ["blocks-drain", "pins-single-replica", "overlapping-budgets"]
                    .contains(&finding["rule"].as_str().unwrap())
        });
        let actual = &budget["actual"];
        let is_plain_end_state =
            is_end_state && outcome["hasSettings"] == false && outcome["unjudged"] == 0;
        let is_unexplained = actual["evictable"] == 0 && !blocks && is_plain_end_state;
        let is_drawn = actual.is_null() || budget["sizes"].as_array().unwrap().contains(actual);
        if (blocks && actual["evictable"].as_u64() > Some(0)) || is_unexplained || !is_drawn {
            wrong.push(format!("{} is drawn with {actual}", budget["object"]));
        }
    }
    for diagram in diagrams {
        let mut own = findings
            .iter()
            .filter(|finding| finding["object"] == diagram["object"]);
        let agrees = match diagram["verdict"].as_str().unwrap() {
            "pass" | "off" => own.all(|finding| finding["rule"] != diagram["rule"]),
            level => own.any(|finding| finding["level"] == level),
        };
        if !agrees || (diagram["verdict"] == "off" && outcome["hasSettings"] == false) {
            wrong.push(format!(
                "{} is drawn as {}",
                diagram["rule"], diagram["verdict"]
            ));
        }
    }
    wrong
}
