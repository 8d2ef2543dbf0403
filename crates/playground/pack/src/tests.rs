//! The examples must show what their cases say.

use serde_json::Value;

use crate::{catalogue, example};

#[test]
fn the_dotted_aks_name_comes_first() {
    let cases = catalogue::read().unwrap();
    assert_eq!(cases[0].0.id, "name-pattern/aks-create-dotted-name");
}

#[test]
fn every_example_gives_the_findings_of_its_step() {
    let mut wrong = Vec::new();
    let mut compared = 0;
    for (entry, case) in catalogue::read().unwrap() {
        for (example, step) in example::steps(&case).unwrap() {
            let outcome: Value = serde_json::from_str(&example.check(&example.now, 0)).unwrap();
            let all = |key: &str| outcome[key].as_array().unwrap().iter();
            let own = all("findings").filter(|it| it["policy"] == entry.policy.as_str());
            let text = |value: &Value| value.as_str().unwrap().to_owned();
            let mut shown: Vec<_> = own
                .map(|it| (text(&it["rule"]), text(&it["level"])))
                .collect();

            // In an end state, the checker calls a malformed field a problem.
            let is_end_state = step.response.is_none();
            let (problems, findings): (Vec<_>, Vec<_>) = (step.findings.iter())
                .map(|(_, it)| (it.rule.to_string(), it.level.to_string()))
                .partition(|(rule, _)| is_end_state && rule == "malformed-field");
            let mut expected = findings;
            shown.sort();
            expected.sort();
            if shown != expected || (!problems.is_empty() && all("problems").len() == 0) {
                let place = format!("{}, line {}", entry.id, step.line);
                wrong.push(format!(
                    "{place}: {shown:?}, not {expected:?}; {}",
                    outcome["problems"]
                ));
            }
            compared += 1;
        }
    }
    assert!(compared > 0);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
