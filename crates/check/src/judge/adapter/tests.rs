use fleetwarden_manifests::{Reader, from_yaml};
use fleetwarden_rules::Level;
use serde_json::{Value, json};

use super::*;
use crate::Clock;

const SOUND: &str = include_str!("../../../../adapter/fixtures/sound.yaml");
const OLDER: &str = include_str!("../../../../adapter/fixtures/older.yaml");
const EXAMPLE: &str = include_str!("../../../../../examples/adapter-task.yaml");

const HAS_WORK: &str = r#"going || !stableFor(cluster.status.conditions, "Reconciled", 300)"#;
const FINALIZED: &str = r#"going && adapter.executionStatus == "success" && !adapter.resourcesSkipped && !has(resources.zone) ? "True" : "False""#;

fn now() -> Timestamp {
    "2026-03-02T12:00:00Z".parse().unwrap()
}

fn check_with(config: &str, settings: &str) -> Report {
    let inputs = Reader::new("default").read("task.yaml", config.as_bytes());
    let settings = format!("policies: {{adapter-status: {settings}}}");
    crate::check(
        &inputs,
        &Config::read(settings.as_bytes()).unwrap(),
        Clock::Present(now()),
    )
}

fn check(config: &str) -> Report {
    let report = check_with(config, "{}");
    assert!(report.problems.is_empty(), "{:?}", report.problems);
    report
}

/// The level and the rule of each finding.
fn rules(config: &str) -> Vec<String> {
    let findings = check(config).findings.into_iter();
    findings
        .map(|finding| format!("{} {}", finding.level, finding.rule))
        .collect()
}

fn changed(config: &str, from: &str, to: &str) -> String {
    assert!(config.contains(from), "{from}");
    config.replace(from, to)
}

fn edited(config: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut config = from_yaml(config.as_bytes()).unwrap();
    edit(&mut config);
    format!("{config:#}")
}

fn line(location: &fleetwarden_manifests::Location) -> usize {
    location.position.unwrap().line
}

#[test]
fn a_sound_config_has_no_finding_and_nothing_unjudged() {
    let report = check(SOUND);
    assert!(report.findings.is_empty(), "{:?}", report.findings);
    assert!(report.unjudged.is_empty(), "{:?}", report.unjudged);
}

#[test]
fn each_fault_is_one_finding_at_its_expression_with_its_smallest_state() {
    let findings = check(EXAMPLE).findings.into_iter();
    let found = findings.map(|finding| {
        format!(
            "{} {} {}: {}",
            finding.level,
            finding.rule,
            line(&finding.location),
            finding.state.unwrap()
        )
    });
    assert_eq!(
        Vec::from_iter(found),
        [
            "warn deletion-blocked 10: deleting, NetworkSuccessful=False; nothing there; skipped at networkIsUp",
            "deny finalized-too-early 40: deleting, NetworkSuccessful=False; zone there; skipped at networkIsUp",
        ]
    );
}

#[test]
fn the_corrections_end_the_findings() {
    let snippet = |config: &str, rule: &str| -> Value {
        let findings = check(config).findings;
        let finding = findings
            .iter()
            .find(|finding| finding.rule == rule)
            .unwrap();
        from_yaml(finding.snippet.as_ref().unwrap().as_bytes()).unwrap()
    };
    let corrected = edited(EXAMPLE, |config| {
        let conditions = &mut config["post"]["payloads"][0]["build"]["conditions"];
        conditions[3]["status"] = snippet(EXAMPLE, "finalized-too-early")["status"].take();
        config["preconditions"][0]["expression"] =
            snippet(EXAMPLE, "deletion-blocked")["expression"].take();
    });
    assert_eq!(rules(&corrected), [""; 0]);

    let unaware = edited(&corrected, |config| {
        config["params"].as_array_mut().unwrap().pop();
        config["preconditions"].take();
        config["resources"][0]["lifecycle"].take();
        config["post"]["payloads"][0]["build"]["conditions"]
            .as_array_mut()
            .unwrap()
            .pop();
    });
    assert_eq!(
        rules(&unaware),
        ["deny never-finalized", "warn never-deleted"]
    );
    let corrected = edited(&unaware, |config| {
        config["resources"][0]["lifecycle"] =
            snippet(&unaware, "never-deleted")["lifecycle"].take();
        let conditions = config["post"]["payloads"][0]["build"]["conditions"].as_array_mut();
        conditions
            .unwrap()
            .push(snippet(&unaware, "never-finalized")[0].take());
    });
    assert_eq!(rules(&corrected), [""; 0]);
}

#[test]
fn a_precondition_is_denied_only_if_no_deletion_gets_past_it() {
    let with = |test: &str| rules(&changed(SOUND, HAS_WORK, test));
    let status = |name, status| {
        format!(r#"conditionStatus(cluster.status.conditions, "{name}") == "{status}""#)
    };
    assert_eq!(with(&status("Reconciled", "False")), [""; 0]);
    assert_eq!(
        with(&status("Reconciled", "True")),
        ["deny deletion-blocked"]
    );
    assert_eq!(
        with(&status("DnsSuccessful", "True")),
        ["warn deletion-blocked"]
    );
    assert_eq!(with("'!going'"), ["deny deletion-blocked"]);
}

#[test]
fn the_older_form_shows_a_blocked_deletion_and_a_wrong_reason() {
    let findings = check(OLDER).findings.into_iter();
    let found = findings.map(|finding| format!("{} {}", finding.rule, finding.state.unwrap()));
    assert_eq!(
        Vec::from_iter(found),
        [
            "deletion-blocked deleting, Ready=True; nothing there; skipped at cluster",
            "misleading-reason deleting, Ready=False; work there; the call of quota fails",
        ]
    );
}

#[test]
fn never_finalized_only_warns_if_nothing_is_made() {
    let never = changed(SOUND, FINALIZED, r#""False""#);
    assert_eq!(rules(&never), ["deny never-finalized"]);
    let idle = edited(&never, |config| drop(config["resources"].take()));
    assert_eq!(rules(&idle), ["warn never-finalized"]);
}

#[test]
fn a_thing_that_lingers_unasked_is_finalized_too_early_unless_it_goes_first() {
    let at_once = changed(SOUND, "going && !has(resources.records)", "going");
    let findings = check(&at_once).findings;
    assert_eq!(rules(&at_once), ["warn finalized-too-early"]);
    assert!(
        findings[0]
            .cause
            .starts_with("Finalized is True while records may still be there.")
    );
}

#[test]
fn finalized_after_a_failed_discovery_is_denied_unless_the_state_rests_on_a_guess() {
    let blind = changed(
        SOUND,
        FINALIZED,
        r#"going && !has(resources.zone) ? "True" : "False""#,
    );
    let findings = check(&blind).findings;
    assert_eq!(rules(&blind), ["deny finalized-too-early"]);
    assert_eq!(
        findings[0].state.as_deref(),
        Some("deleting; zone, records there; discovery fails")
    );
    let lenient = check_with(&blind, "{levels: {finalized-too-early: warn}}");
    assert_eq!(lenient.findings[0].level, Level::Warn);

    for guess in ["env.ENABLED == 'yes'", "going || env.ENABLED == 'yes'"] {
        let guessed = changed(&blind, HAS_WORK, guess);
        assert_eq!(rules(&guessed), ["warn finalized-too-early"], "{guess}");
    }
}

#[test]
fn an_expression_that_is_not_judged_names_what_it_lacks() {
    let with_param = changed(
        SOUND,
        "  - name: going\n",
        "  - {name: region, source: env.REGION, type: string}\n  - name: going\n",
    );
    for (from, to, expected) in [
        (
            HAS_WORK,
            "going || cluster.spec.size > 1",
            "needs cluster.spec.size, ",
        ),
        (HAS_WORK, "region == 'east'", "needs env.REGION, "),
        (
            HAS_WORK,
            "size(cluster.status.conditions) > 2",
            "needs all of cluster.status.conditions, ",
        ),
        (HAS_WORK, "noSuchFunction(going)", "calls noSuchFunction, "),
        (
            HAS_WORK,
            &format!("size([1]{}) > 0", ".map(x, [x, x, x, x])".repeat(20)),
            "could cost too much",
        ),
        (
            FINALIZED,
            r#"resources.?zone.?status.?phase.orValue("False")"#,
            "needs resources.zone.status.phase, ",
        ),
    ] {
        let reason = check(&changed(&with_param, from, to)).unjudged[0]
            .reason
            .to_string();
        assert!(
            reason.starts_with(&format!("this expression {expected}")),
            "{to}: {reason}"
        );
    }
}

#[test]
fn what_is_in_a_deleted_namespace_goes_with_it() {
    let in_namespace = |name: &str| {
        edited(SOUND, |config| {
            let things = &mut config["resources"];
            things[0]["manifest"] = json!({"apiVersion": "v1", "kind": "Namespace"});
            things[0]["discovery"] = json!({"by_name": name});
            things[0]["lifecycle"] = things[1]["lifecycle"].take();
        })
    };
    assert_eq!(rules(&in_namespace("dns")), [""; 0]);
    assert!(rules(&in_namespace("other")).contains(&"warn never-deleted".to_owned()));
}

#[test]
fn what_cannot_be_known_is_unjudged_and_never_denied() {
    for (from, to) in [
        (HAS_WORK, "cluster.spec.region == 'east'"),
        (HAS_WORK, "env.ENABLED == 'yes'"),
        (
            HAS_WORK,
            "cluster.status.conditions.exists(c, c.reason == 'Idle')",
        ),
        (HAS_WORK, "noSuchFunction(going)"),
        (
            FINALIZED,
            r#"going && cluster.spec.done ? "True" : "False""#,
        ),
        (
            FINALIZED,
            r#"resources.?zone.?status.?phase.orValue("False")"#,
        ),
        (
            "when: {expression: going}",
            "when: {expression: cluster.spec.cleanUp}",
        ),
    ] {
        let report = check(&changed(SOUND, from, to));
        assert!(
            report
                .findings
                .iter()
                .all(|finding| finding.level == Level::Warn),
            "{to}"
        );
        let expected = SOUND.lines().position(|text| text.contains(from)).unwrap() + 1;
        assert_eq!(
            Vec::from_iter(report.unjudged.iter().map(|entry| line(&entry.location))),
            [expected],
            "{to}"
        );
    }
}

#[test]
fn a_known_side_decides_beside_an_unknown_one() {
    let config = changed(SOUND, HAS_WORK, "env.ENABLED == 'yes' && !going");
    assert_eq!(rules(&config), ["deny deletion-blocked"]);
}

#[test]
fn a_status_that_ends_in_an_error_is_a_rejected_report() {
    let config = changed(
        SOUND,
        "triState(has(resources.zone), !has",
        "triState(has(resources.zone.metadata), !has",
    );
    assert_eq!(rules(&config), ["deny invalid-report"]);
}

#[test]
fn an_expression_that_would_cost_too_much_is_unjudged() {
    for costly in [
        format!("'a'{}.size() > 0", ".replace('a', 'aaaaaaaaaa')".repeat(20)),
        format!("size([1]{}) > 0", ".map(x, [x, x, x, x])".repeat(20)),
        "lists.range(999).all(a, lists.range(999).all(b, a + b >= 0))".to_owned(),
    ] {
        let config = edited(SOUND, |config| {
            config["preconditions"][0]["expression"] = costly.into()
        });
        assert_eq!(check(&config).unjudged.len(), 1);
    }
}

#[test]
fn what_is_not_cel_is_an_error_at_its_line() {
    let problems = check_with(&changed(SOUND, HAS_WORK, "going ||"), "{}").problems;
    assert_eq!(line(&problems[0].location), 11);
    let cause = &problems[0].cause;
    assert!(cause.starts_with("preconditions[0].expression: this is not CEL"));
}

#[test]
fn an_expression_that_nests_too_deep_is_not_judged() {
    let nested = |depth| "(".repeat(depth) + "true" + &")".repeat(depth);
    for (expression, unjudged) in [
        (nested(20), 0),
        (nested(40), 1),
        ("1+".repeat(200) + "1", 1),
    ] {
        let report = check_with(&changed(SOUND, HAS_WORK, &expression), "{}");
        assert_eq!(
            (report.problems.len(), report.unjudged.len()),
            (0, unjudged)
        );
    }
}

#[test]
fn what_the_config_does_not_show_is_never_denied() {
    for (from, to) in [
        (HAS_WORK, "size(cluster.status.conditions) > 2"),
        (
            HAS_WORK,
            "cluster.status.conditions.exists(c, c.type.endsWith('Successful'))",
        ),
        (
            r#"has(resources.records) ? "True" : "False""#,
            r#"resources.?records.optMap(it, "True").orValue("False")"#,
        ),
        ("/clusters/{{ .id }}/statuses", "{{ .id }}"),
    ] {
        assert_eq!(rules(&changed(SOUND, from, to)), [""; 0], "{to}");
    }
}

#[test]
fn a_generation_that_is_a_string_is_one_finding() {
    let config = changed(
        SOUND,
        "source: cluster.generation}",
        "source: cluster.generation, type: string}",
    );
    assert_eq!(rules(&config), ["deny malformed-field"]);
}

#[test]
fn finalized_must_stay_true_once_everything_is_gone() {
    let config = edited(SOUND, |config| {
        config["resources"][0]["lifecycle"]["create"] = json!({"when": {"expression": "!going"}})
    });
    assert!(
        rules(&config).contains(&"warn never-finalized".to_owned()),
        "{:?}",
        rules(&config)
    );
}

#[test]
fn a_param_that_no_live_resource_has_is_listed() {
    let param = json!({"name": "since", "source": "cluster.deleted_time", "required": true});
    let config = edited(SOUND, |config| {
        config["params"].as_array_mut().unwrap().push(param)
    });
    assert!(
        check(&config).unjudged[0]
            .reason
            .to_string()
            .contains("required param")
    );
}

#[test]
fn levels_and_exemptions_apply() {
    let levels = |settings| {
        Vec::from_iter(
            check_with(EXAMPLE, settings)
                .findings
                .iter()
                .map(|finding| finding.level),
        )
    };
    assert_eq!(
        levels("{levels: {deletion-blocked: deny, finalized-too-early: off}}"),
        [Level::Deny]
    );
    assert_eq!(levels("{exempt: [{names: [dns]}]}"), []);
}

#[test]
fn a_config_in_a_config_map_keeps_its_lines() {
    let indented: String = EXAMPLE
        .lines()
        .map(|line| format!("    {line}\n"))
        .collect();
    let block = format!(
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: dns}}\ndata:\n  task.yaml: |\n{indented}  other: x\n"
    );
    let lines = |text: &str| {
        Vec::from_iter(
            check(text)
                .findings
                .iter()
                .map(|finding| line(&finding.location)),
        )
    };
    assert_eq!(lines(&block), [15, 45]);
    assert_eq!(lines(&edited(&block, |_| {})), [5, 5]);
}
