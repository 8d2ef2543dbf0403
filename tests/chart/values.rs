//! Which values the chart takes, and that it agrees with the modules on settings.

use std::fs;

use fleetwarden_rules::PolicyName;
use serde_json::{Value, json};

use super::{fails_with, helm, render, root, run, values_file};

/// Requires that the chart and the module both accept `settings`, or that both refuse them. The
/// chart's error must name the given path.
fn agree(policy: PolicyName, settings: &str, refused_at: Option<&str>) {
    let values = values_file(&format!("policies: {{{policy}: {settings}}}"));
    let errors = run(&mut helm(&values, &[])).err().unwrap_or_default();
    assert_eq!(
        errors.is_empty(),
        refused_at.is_none(),
        "{settings}: {errors}"
    );
    // Helm 4 writes a path with slashes, and Helm 3 with dots.
    let errors = errors.replace('/', ".");
    for part in refused_at.into_iter().flat_map(str::split_whitespace) {
        assert!(errors.contains(part), "{settings}: {errors}");
    }
    let json: Value = fleetwarden_manifests::from_yaml(settings.as_bytes()).unwrap();
    let loaded = policy.load(&json.to_string());
    assert_eq!(
        loaded.is_ok(),
        refused_at.is_none(),
        "{settings}: {loaded:?}"
    );
}

#[test]
fn a_slip_in_an_exemption_is_refused() {
    for key in [
        "rules",
        "namespaces",
        "names",
        "labels",
        "users",
        "groups",
        "until",
    ] {
        let other = if key == "names" { "users" } else { "names" };
        let settings = format!("{{exempt: [{{{other}: [a], {key}: null}}]}}");
        agree(
            PolicyName::HaPdb,
            &settings,
            Some(&format!("ha-pdb.exempt.0.{key}")),
        );
    }
    let no_labels = "{exempt: [{labels: {}, reason: why}]}";
    agree(PolicyName::HaPdb, no_labels, Some("ha-pdb.exempt.0"));
    let blank_label = "{exempt: [{labels: {tier: null}}]}";
    agree(
        PolicyName::HaPdb,
        blank_label,
        Some("ha-pdb.exempt.0.labels"),
    );
    agree(PolicyName::HaPdb, "{exempt: [{namespaces: []}]}", None);
}

#[test]
fn a_way_through_a_gate_with_a_blank_test_is_refused() {
    let gate = |way| {
        let gate = format!("{{id: g, finalizer: f, alternatives: [{{annotation: a, {way}}}]}}");
        format!("{{resources: [{{kind: a.example/B, gates: [{gate}]}}]}}")
    };
    for key in ["users", "controller", "require", "while", "minAge"] {
        let path = format!("gates.0.alternatives.0.{key}");
        agree(
            PolicyName::FinalizerGuard,
            &gate(format!("{key}: null")),
            Some(&path),
        );
    }
    agree(
        PolicyName::FinalizerGuard,
        &gate("fix: null".to_owned()),
        None,
    );
}

#[test]
fn a_key_with_no_value_is_unset_if_it_is_known() {
    agree(
        PolicyName::HaPdb,
        "{minReplica: null}",
        Some("ha-pdb minReplica"),
    );
    agree(
        PolicyName::HaPdb,
        "{levels: {missing-buget: null}}",
        Some("ha-pdb.levels missing-buget"),
    );
    let rule = |key| format!("{{rules: [{{id: a, kinds: [Pod], maxLength: 9, {key}: null}}]}}");
    agree(
        PolicyName::NamePattern,
        &rule("versons"),
        Some("name-pattern.rules.0 versons"),
    );
    agree(PolicyName::NamePattern, &rule("versions"), None);

    let unset = "{minReplicas: null, exempt: null, levels: {missing-budget: null}}";
    agree(PolicyName::HaPdb, unset, None);
    let chart = render(&format!("policies: {{ha-pdb: {unset}}}"), &[]);
    assert_eq!(chart.settings("fw-ha-pdb-own"), json!({"levels": {}}));
    for yaml in [
        "policies:\ndisabled:\ndigests:\nplurals:\napiVersions:\nexcludedNamespaces:",
        "policies: {ha-pdb: }\nrolloutByPolicy: {ha-pdb: }\npolicyServer: {create: }",
    ] {
        assert_eq!(render(yaml, &[]).0, render("", &[]).0);
    }
}

#[test]
fn a_duration_with_a_capital_m_is_refused() {
    let check = |duration: &str, refused_at| {
        let settings = json!({"stuckAfter": duration}).to_string();
        agree(PolicyName::DeletionConditions, &settings, refused_at);
    };
    for duration in [
        "10m", "1h30m", "1h 30min", "2 days", "1.5h", "3weeks", "90000ms", "1month", "1y",
    ] {
        check(duration, None);
    }
    for duration in ["10M", "1h 10M", "10", "soon", ""] {
        check(duration, Some("deletion-conditions.stuckAfter"));
    }
    let gate = "{id: g, finalizer: f, alternatives: [{minAge: 10M}]}";
    let settings = format!("{{resources: [{{kind: a.example/B, gates: [{gate}]}}]}}");
    agree(
        PolicyName::FinalizerGuard,
        &settings,
        Some("alternatives.0.minAge"),
    );
}

#[test]
fn a_bad_value_is_refused_by_name() {
    for (yaml, says) in [
        ("registry: ''", "set `registry`"),
        ("registry: oci://r.example", "registry"),
        ("rolout: warn", "rolout"),
        ("disabled: [ha-pbd]", "disabled"),
        ("excludedNamespaces: [\"a'b\"]", "excludedNamespaces"),
        ("rolout:", "rolout"),
        ("timeoutSeconds:", "timeoutSeconds"),
        ("kubewarden: {namespce: }", "namespce"),
        ("policies: {ha-pbd: {}}", "ha-pbd"),
        ("policies: {ha-pdb: {minReplica: 3}}", "minReplica"),
        ("policies: {ha-pdb: {minReplicas: 0}}", "minReplicas"),
        (
            "policies: {ha-pdb: {levels: {missing-budget: no-way}}}",
            "missing-budget",
        ),
        (
            "policies: {ha-pdb: {levels: {missing-buget: warn}}}",
            "`missing-buget`",
        ),
        (
            "policies: {ha-pdb: {levels: {lookup-failed: warn}}}",
            "lookup-failed",
        ),
        ("policies: {ha-pdb: {exempt: [{rules: ['x-*']}]}}", "`x-*`"),
        (
            "policies: {ha-pdb: {exempt: [{names: [a], until: 2027-02-30}]}}",
            "until",
        ),
        (
            "policies: {finalizer-guard: {controllers: {azur: [x]}}}",
            "`azur`",
        ),
        (
            "policies: {finalizer-guard: {controllers: {azure: ''}}}",
            "azure",
        ),
        ("policies: {ha-pdb: {exempt: [{reason: why}]}}", "exempt"),
        (
            "policies: {name-pattern: {rules: [{id: aks-cluster-name, kinds: [Pod], maxLength: 9}]}}",
            "two rules have the id `aks-cluster-name`",
        ),
    ] {
        fails_with(&mut helm(&values_file(yaml), &[]), says);
    }
}

#[test]
fn a_policy_can_be_pinned_or_left_out() {
    let digest = format!("sha256:{}", "0a".repeat(32));
    let yaml = format!("disabled: [name-pattern]\ndigests: {{ha-pdb: '{digest}'}}");
    let chart = render(&yaml, &[]);
    let module = format!("registry://r.example/p/ha-pdb@{digest}");
    assert_eq!(chart.spec("fw-ha-pdb-own")["module"], module);
    assert!(
        chart
            .find("ClusterAdmissionPolicy", "fw-name-pattern-own")
            .is_none()
    );
}

#[test]
fn the_manuals_values_are_taken() {
    let pages = ["install", "chart", "alerts", "guides/rollout"];
    let page = pages
        .map(|name| fs::read_to_string(root().join(format!("docs/{name}.md"))).unwrap())
        .concat();
    let blocks: Vec<_> = page.split("```yaml values\n").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let chart = render(block.split("```").next().unwrap(), &[]);
        let open = chart
            .policies()
            .filter(|policy| policy["spec"]["failurePolicy"] == "Ignore");
        assert_eq!(open.count(), 6);
    }
}

#[test]
fn a_bare_off_is_taken() {
    let chart = render("policies: {ha-pdb: {levels: {missing-budget: off}}}", &[]);
    let settings = chart.spec("fw-ha-pdb-own")["settings"].to_string();
    PolicyName::HaPdb.load(&settings).unwrap();
}

#[test]
fn the_chart_and_the_command_share_out_a_top_level_exemption_alike() {
    let values = "
$schema: fleetwarden.schema.json
disabled: [finalizer-guard]
exempt:
  - {namespaces: [ci-*], until: '2027-03-01'}
  - {rules: ['*-budget', own, early-removal, lookup-failed], names: [a]}
  - {rules: [blocks-drain], names: [b]}
policies:
  ha-pdb: {exempt: [{users: [kim]}]}
  name-pattern: {rules: [{id: own, kinds: [ConfigMap], maxLength: 9}]}
";
    let (rendered, config) = (
        render(values, &[]),
        fleetwarden_check::Config::read(values.as_bytes()).unwrap(),
    );
    for policy in config
        .policies()
        .map(|policy| policy.name())
        .filter(|name| !name.is_raw())
    {
        let settings: serde_json::Value =
            serde_json::from_str(config.settings(policy).unwrap()).unwrap();
        assert_eq!(rendered.settings(&format!("fw-{policy}-own")), settings);
    }
    for (entry, words) in [
        ("{rules: [missing-budgte]}", "exempt[0].rules: unknown rule"),
        ("{reason: none}", "exempt[0]: "),
    ] {
        let values = format!("exempt: [{entry}]");
        fails_with(&mut helm(&values_file(&values), &[]), "exempt");
        assert!(
            fleetwarden_check::Config::read(values.as_bytes())
                .unwrap_err()
                .cause
                .contains(words)
        );
    }
}

#[test]
fn alerts_are_off_by_default_and_each_leads_into_the_manual() {
    let rules = |values| render(values, &[]).find("PrometheusRule", "fw").cloned();
    assert_eq!(rules(""), None);
    let object = rules(
        "alerts: {enabled: true, labels: {release: mine}, manualUrl: 'https://docs.example/'}",
    )
    .unwrap();
    assert_eq!(object["metadata"]["labels"]["release"], "mine");
    let manual = fs::read_to_string(root().join("docs/alerts.md")).unwrap();
    for rule in object["spec"]["groups"][0]["rules"].as_array().unwrap() {
        let name = rule["alert"].as_str().unwrap();
        assert_eq!(
            rule["annotations"]["runbook_url"],
            format!("https://docs.example/alerts.md#{}", name.to_lowercase())
        );
        assert!(manual.contains(&format!("\n## {name}\n")), "{name}");
    }
}
