//! A dump that is read in pieces is judged as the whole would be.

use fleetwarden_manifests::{Inputs, Reader};
use fleetwarden_rules::Timestamp;
use serde_json::{Value, json};

use crate::{Clock, Colour, Config, Report};

/// A rule of the user's own that reads the pods' spec.
const ON_IMAGES: &str = "policies: {name-pattern: {rules: [{id: account, kinds: [apps/Deployment], field: spec.template.spec.serviceAccountName, pattern: 'team-.*'}]}}";

fn objects() -> Vec<Value> {
    let labels = json!({"app": "web"});
    let pods = json!({"serviceAccountName": "web", "containers": [{"name": "é", "args": ["},\n- apiVersion: v1\n"]}]});
    let deployment = |name: &str, replicas: Value| json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name, "namespace": name}, "spec": {"replicas": replicas, "selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pods}}});
    vec![
        deployment("web", 2.into()),
        json!({"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": "web", "namespace": "web"}, "spec": {"maxUnavailable": 0, "selector": {"matchLabels": labels}}}),
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "key"}, "data": {"key": "hunter2"}}),
        json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "test", "namespace": "web", "labels": labels}, "spec": {"restartPolicy": "Never"}}),
        deployment("bare", 2.into()),
        deployment("typo", "2".into()),
    ]
}

fn as_json(items: &[Value]) -> String {
    let list = json!({"apiVersion": "v1", "items": items, "kind": "List"});
    format!("{list:#}\n")
}

fn as_yaml(items: &[Value]) -> String {
    let items = items.iter().map(|item| {
        let lines = serde_saphyr::to_string(item).unwrap();
        format!("- {}\n", lines.trim_end().replace('\n', "\n  "))
    });
    let items = String::from_iter(items);
    format!("apiVersion: v1\nitems:\n{items}kind: List\nmetadata: {{}}\n")
}

fn in_pieces(text: &str, config: &Config) -> Inputs {
    let mut reader = Reader::new("shop").dropping(Some(config.bulk()));
    reader.add_in_pieces("dump", text.as_bytes(), None).unwrap();
    reader.finish()
}

fn check(inputs: &Inputs, config: &Config) -> Report {
    super::check(inputs, config, Clock::Present(Timestamp::from_unix(0)))
}

#[test]
fn a_list_in_pieces_gets_the_report_of_the_whole() {
    let objects = objects();
    let (json, yaml) = (as_json(&objects), as_yaml(&objects));
    let (first, rest) = objects.split_at(2);
    // An item that starts with another key ends the cutting, and the frame takes the rest.
    let odd = json!({"a": 1, "apiVersion": "v1", "kind": "Service", "metadata": {"name": "a"}});
    let mixed = [first, &[odd], rest].concat();
    let texts = [
        json.replace('\n', "\r\n"),
        yaml.replace('\n', "\r\n"),
        as_json(first) + &as_json(rest),
        format!("---\n{}---\n{}", as_yaml(first), as_yaml(rest)),
        format!("{}\n---\n{}---\n{}", first[0], as_yaml(rest), first[1]),
        as_json(&mixed),
        as_yaml(&mixed),
        json,
        yaml,
    ];
    for settings in ["", ON_IMAGES] {
        let config = Config::read(settings.as_bytes()).unwrap();
        for text in &texts {
            let whole = Reader::new("shop").read("dump", text.as_bytes());
            let pieces = in_pieces(text, &config);
            let mut objects = pieces.manifests.iter();
            assert!(
                objects.any(|object| object.id.kind == "Deployment"
                    && object.json.contains("containers") != settings.is_empty()),
                "{text}"
            );
            let [whole, pieces] = [whole, pieces].map(|inputs| check(&inputs, &config));
            let mut rules = pieces.findings.iter().map(|finding| &finding.rule);
            assert_eq!(rules.any(|rule| rule == "account"), !settings.is_empty());
            assert!(pieces.findings.len() > 1);
            assert_eq!(pieces.to_json(), whole.to_json(), "{text}");
            assert_eq!(pieces.to_text(Colour::Off), whole.to_text(Colour::Off));
        }
    }
}

#[test]
fn a_dump_that_is_cut_short_is_an_error_and_no_budget_is_missed_in_it() {
    let config = Config::read(b"").unwrap();
    for text in [as_json(&objects()[..2]), as_yaml(&objects()[..2])] {
        assert!(in_pieces(&text, &config).problems.is_empty());
        let closing = text.rfind("kind").unwrap();
        for end in (0..closing).filter(|end| text.is_char_boundary(*end)) {
            let start = &text[..end];
            let report = check(&in_pieces(start, &config), &config);
            assert!(!report.problems.is_empty(), "{start}");
            let mut rules = report.findings.iter().map(|finding| &finding.rule);
            assert!(!rules.any(|rule| rule == "missing-budget"), "{start}");
        }
    }
}
