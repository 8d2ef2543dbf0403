use fleetwarden_manifests::Reader;
use fleetwarden_rules::Timestamp;
use insta::assert_snapshot;
use serde_json::Value;

use super::*;
use crate::Clock;

const MANIFESTS: &str = r#"apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
---
# Source: shop/templates/odd.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: "\e[2J\n::error::<a>&\"100%\",\u009b[x](y)"
"#;

/// A report with a denial, a warning on a hostile name in Helm's output, a problem, a note and an
/// object that was not judged. The findings are made here, so that the snapshots show the formats
/// and do not follow the rules' wording.
fn report() -> Report {
    let mut reader = Reader::new("shop");
    reader.add("apps/my app.yaml", MANIFESTS.as_bytes());
    let inputs = reader.read("broken.yaml", b"a: 1\n b: 2\n");
    let mut config = Config::read(b"").unwrap();
    config.keep_only(&[PolicyName::FinalizerGuard]);
    let mut report = crate::check(&inputs, &config, Clock::Present(Timestamp::from_unix(0)));
    let kinds = [
        (
            Level::Deny,
            "spec.replicas",
            Some("kind: PodDisruptionBudget\nspec: {}"),
        ),
        (Level::Warn, "metadata.name", None),
    ];
    for (manifest, (level, field, snippet)) in inputs.manifests.iter().zip(kinds) {
        report.findings.push(ReportedFinding {
            snippet: snippet.map(str::to_owned),
            ..ReportedFinding::outside_modules(
                ("some-policy", "some-rule"),
                level,
                format!("{} is wrong.", manifest.id.name),
                "Make it right.".to_owned(),
                manifest.id.clone(),
                manifest.written.locate(field),
            )
        });
    }
    report.notes.push("something to know".to_owned());
    report.judged_any = true;
    report.unjudged = vec![inputs.manifests[1].unjudged(Reason::NotRendered)];
    report
}

#[test]
fn text() {
    assert_snapshot!(report().problems_to_text(Colour::Off) + &report().to_text(Colour::Off));
    assert!(report().to_text(Colour::On).contains("\x1b[0m"));
}

#[test]
fn json() {
    assert_snapshot!(report().to_json());
    let parsed: Value = serde_json::from_str(&report().to_json()).unwrap();
    assert_eq!(
        parsed["findings"][1]["name"],
        report().findings[1].object.name
    );
}

#[test]
fn sarif() {
    let version = format!("\"{}\"", env!("CARGO_PKG_VERSION"));
    assert_snapshot!(report().to_sarif().replace(&version, "\"VERSION\""));
}

#[test]
fn junit() {
    assert_snapshot!(report().to_junit(Level::Deny));
    assert!(report().to_junit(Level::Warn).contains(r#"failures="2""#));
    let (level, unjudged) = (Level::Deny, true);
    assert!(
        report()
            .to_junit(FailOn { level, unjudged })
            .contains(r#"failures="2""#)
    );
    assert!(
        Report::default()
            .to_junit(Level::Deny)
            .contains(r#"tests="1" skipped="0" failures="0""#)
    );
}

#[test]
fn github() {
    assert_snapshot!(report().to_github());
}

#[test]
fn markdown_keeps_the_words_of_the_input_in_code_spans() {
    let mut report = report();
    report.findings[0].cause =
        "Ask @team, or see <img src=x> and `a``b` at www.example.test.".into();
    report.changes = Some(vec![Change {
        object: ObjectId::named("Cluster", "a|b\n# c"),
        target: Some("[x](y)".into()),
        kind: ChangeKind::Resized,
        from: Some(Measure::Replicas(3)),
        to: Some(Measure::Replicas(1)),
    }]);
    assert_snapshot!(report.to_markdown());
}

#[test]
fn markdown_fits_a_comment_and_puts_denials_first() {
    let mut report = report();
    let long = "@`".repeat(900);
    report.findings.reverse();
    report.findings[0].cause.clone_from(&long);
    let warnings = vec![report.findings[0].clone(); 500];
    report.findings.splice(..0, warnings);
    report.problems = vec![report.problems[0].clone(); 500];
    report.unjudged = vec![report.unjudged[0].clone(); 500];
    report.notes = vec![long.clone(); 500];
    let change = Change {
        object: ObjectId::named("Cluster", "a"),
        target: None,
        kind: ChangeKind::Created,
        from: None,
        to: None,
    };
    report.changes = Some(vec![change; 5_000]);
    let markdown = report.to_markdown();
    assert!(markdown.len() < 64_000, "{}", markdown.len());
    assert!(markdown.contains("### Findings\n\n- **deny**"));
    assert_eq!(markdown.matches("The JSON report lists").count(), 5);
}

#[test]
fn a_baseline_accepts_what_was_not_checked_for_the_same_reason() {
    let json = report().to_json();
    let left = |json: &str, change: fn(&mut Report)| {
        let mut report = report();
        change(&mut report);
        report.apply_baseline(&Baseline::read(json.as_bytes()).unwrap(), &[]);
        report.unjudged.len()
    };
    assert_eq!(left(&json, |_| {}), 0);
    assert_eq!(
        left(&json, |report| report.unjudged[0].location.file =
            "moved.yaml".into()),
        0
    );
    assert_eq!(
        left(&json, |report| report.unjudged[0].reason =
            Reason::Encrypted),
        1
    );
    assert_eq!(
        left(&json, |report| report.unjudged[0].object.name =
            "other".into()),
        1
    );
    assert_eq!(
        left(&json, |report| report.unjudged.extend_from_within(..)),
        1
    );
    // The reports of earlier releases lack this key, and accepted only findings.
    assert_eq!(left(&json.replace("reasonCode", "other"), |_| {}), 1);
}

#[test]
fn no_format_lets_a_control_character_through() {
    let mut report = report();
    report.findings[0].location.file = "\x1b[2J\r".to_owned();
    let text = report.to_text(Colour::Off);
    let junit = report.to_junit(Level::Deny);
    for output in [
        text,
        report.to_json(),
        report.to_sarif(),
        junit,
        report.to_github(),
        report.to_markdown(),
    ] {
        assert!(
            !output.contains(|character: char| character.is_control() && character != '\n'),
            "{output}"
        );
    }
}

#[test]
fn a_secret_is_hidden_in_the_fix_for_a_deployed_object() {
    let mut report = report();
    report.findings[0].fix_if_deployed = Some("Set it to hunter2-a.".into());
    report.hide(&["hunter2".into()]);
    assert_eq!(
        report.findings[0].fix_if_deployed.as_deref(),
        Some("Set it to ***-a.")
    );
}

#[test]
fn a_baseline_leaves_out_only_the_same_rule_on_the_same_object() {
    let baseline = Baseline::read(report().to_json().as_bytes()).unwrap();
    let left = |change: fn(&mut ReportedFinding)| {
        let mut report = report();
        change(&mut report.findings[0]);
        report.apply_baseline(&baseline, &[]);
        (
            report.findings.len(),
            report.baselined,
            report.problems.len(),
        )
    };
    assert_eq!(
        left(|finding| finding.location.file = "moved.yaml".into()),
        (0, 2, 1)
    );
    assert_eq!(
        left(|finding| finding.cause = "Reworded.".into()),
        (0, 2, 1)
    );
    assert_eq!(left(|finding| finding.rule = "other".into()), (1, 1, 1));
    assert_eq!(
        left(|finding| finding.object.namespace = "other".into()),
        (1, 1, 1)
    );
    assert_eq!(
        left(|finding| finding.object.kind = "StatefulSet".into()),
        (1, 1, 1)
    );
    assert!(Baseline::read(b"{}").is_err());
}
