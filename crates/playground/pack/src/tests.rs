//! The examples must show what their cases say.

use serde_json::Value;

use crate::{catalogue, example};

#[test]
fn the_dotted_aks_name_comes_first() {
    let cases = catalogue::read().unwrap();
    assert_eq!(cases[0].0.id, "name-pattern/aks-create-dotted-name");
}

#[test]
fn every_example_gives_the_findings_of_its_step_and_pictures_that_agree() {
    let mut wrong = Vec::new();
    let mut compared = 0;
    for (entry, case) in catalogue::read().unwrap() {
        for (example, step) in example::steps(&case).unwrap() {
            let outcome: Value = serde_json::from_str(&example.check(&example.now, 0)).unwrap();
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
                let place = format!("{}, line {}", entry.id, step.line);
                wrong.push(format!(
                    "{place}: {shown:?}, not {expected:?}; {}",
                    outcome["problems"]
                ));
            }
            let contradictions = contradictions(&outcome).into_iter();
            wrong.extend(
                contradictions
                    .map(|mismatch| format!("{}, line {}: {mismatch}", entry.id, step.line)),
            );
            compared += 1;
        }
    }
    assert!(compared > 0);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Describes each picture that contradicts the findings.
fn contradictions(outcome: &Value) -> Vec<String> {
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
        let is_plain_end_state = outcome["hasSettings"] == false && outcome["unjudged"] == 0;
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
