use fleetwarden_manifests::{Reader, Reason};

use crate::{Clock, Config, check};

const BAD: &str = "{rules: [{id: a, kinds: [ConfigMap], pattern: '('}]}";
const GOOD: &str = "{rules: [{id: a, kinds: [ConfigMap], pattern: 'a'}]}";

#[derive(Debug, PartialEq)]
enum Outcome {
    Passed,
    Denied,
    NotJudged,
}

/// What `check` says of `yaml` with `settings` in place of the word SETTINGS.
fn outcome(yaml: &str, settings: &str) -> Outcome {
    let yaml = yaml.replace("SETTINGS", settings);
    let inputs = Reader::new("default").read("a.yaml", yaml.as_bytes());
    let clock = Clock::Present("2026-01-01T00:00:00Z".parse().unwrap());
    let report = check(&inputs, &Config::read(b"").unwrap(), clock);
    assert!(report.problems.is_empty(), "{:?}", report.problems);
    let mut reasons = report.unjudged.iter().map(|entry| &entry.reason);
    if let Some(finding) = report.findings.first() {
        assert_eq!((finding.policy, &*finding.rule), ("chart", super::RULE));
        assert!(finding.cause.contains("rules[0].pattern"), "{finding:?}");
        Outcome::Denied
    } else if reasons.any(|reason| matches!(reason, Reason::Other(_))) {
        Outcome::NotJudged
    } else {
        Outcome::Passed
    }
}

fn object(api_version: &str, kind: &str, rest: &str) -> String {
    format!("---\napiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: a}}\n{rest}\n")
}

fn policy(module: &str) -> String {
    let spec = format!("spec: {{module: '{module}', settings: SETTINGS}}");
    object("policies.kubewarden.io/v1", "ClusterAdmissionPolicy", &spec)
}

fn release(spec: &str) -> String {
    let spec = format!("spec: {{{spec}}}");
    object("helm.toolkit.fluxcd.io/v2", "HelmRelease", &spec)
}

fn application(spec: &str) -> String {
    let spec = format!("spec: {{{spec}}}");
    object("argoproj.io/v1alpha1", "Application", &spec)
}

const OURS: &str = "chart: {spec: {chart: fleetwarden}}";
const VALUES: &str = "{policies: {name-pattern: SETTINGS}}";

fn config_map() -> String {
    let data = format!("data: {{values.yaml: \"{VALUES}\"}}");
    object("v1", "ConfigMap", &data)
}

#[test]
fn each_way_of_installing_is_checked() {
    let oci = "spec: {url: 'oci://r.example/charts/fleetwarden'}";
    for yaml in [
        policy("registry://r.example:5000/fleetwarden/name-pattern:v1"),
        policy("registry://r.example/fleetwarden/name-pattern@sha256:0"),
        release(&format!("{OURS}, values: {VALUES}")),
        release(&format!(
            "chartRef: {{kind: OCIRepository, name: fleetwarden}}, values: {VALUES}"
        )),
        release(&format!(
            "chartRef: {{kind: OCIRepository, name: a}}, values: {VALUES}"
        )) + &object("source.toolkit.fluxcd.io/v1", "OCIRepository", oci),
        release(&format!(
            "{OURS}, valuesFrom: [{{kind: ConfigMap, name: a}}]"
        )) + &config_map(),
        application(&format!(
            "source: {{chart: fleetwarden, helm: {{valuesObject: {VALUES}}}}}"
        )),
        application(&format!(
            "sources: [{{chart: b}}, {{repoURL: 'oci://r.example/fleetwarden', helm: {{values: \"{VALUES}\"}}}}]"
        )),
    ] {
        assert_eq!(outcome(&yaml, BAD), Outcome::Denied, "{yaml}");
        assert_eq!(outcome(&yaml, GOOD), Outcome::Passed, "{yaml}");
    }
}

#[test]
fn other_projects_settings_are_not_read() {
    for yaml in [
        policy("registry://r.example/theirs/name-pattern:v1"),
        release(&format!("chart: {{spec: {{chart: b}}}}, values: {VALUES}")),
        application(&format!(
            "source: {{repoURL: 'https://git.example/fleetwarden', helm: {{valuesObject: {VALUES}}}}}"
        )),
    ] {
        assert_eq!(outcome(&yaml, BAD), Outcome::Passed, "{yaml}");
    }
}

#[test]
fn a_releases_own_values_win_over_its_config_map() {
    let own = VALUES.replace("SETTINGS", GOOD);
    let spec = format!("{OURS}, valuesFrom: [{{kind: ConfigMap, name: a}}], values: {own}");
    let yaml = release(&spec) + &config_map();
    assert_eq!(outcome(&yaml, BAD), Outcome::Passed);
}

#[test]
fn values_that_are_not_shown_may_mend_a_fault() {
    for yaml in [
        release(&format!(
            "{OURS}, valuesFrom: [{{kind: Secret, name: a}}], values: {VALUES}"
        )),
        application(&format!(
            "source: {{chart: fleetwarden, helm: {{valueFiles: [b], valuesObject: {VALUES}}}}}"
        )),
    ] {
        assert_eq!(outcome(&yaml, BAD), Outcome::NotJudged, "{yaml}");
    }
    let yaml = release(&format!("{OURS}, values: {VALUES}"));
    assert_eq!(outcome(&yaml, "{level: '${LEVEL}'}"), Outcome::NotJudged);
}

#[test]
fn the_chart_is_known_in_a_copy_of_its_git_repository() {
    let from_git = |url: &str, path: &str| {
        let source = format!("spec: {{url: '{url}'}}");
        let flux = object("source.toolkit.fluxcd.io/v1", "GitRepository", &source)
            + &release(&format!(
                "chart: {{spec: {{chart: {path}, sourceRef: {{kind: GitRepository, name: a}}}}}}, values: {VALUES}"
            ));
        let argo_cd = application(&format!(
            "source: {{repoURL: '{url}', path: {path}, helm: {{valuesObject: {VALUES}}}}}"
        ));
        [flux, argo_cd].map(|yaml| outcome(&yaml, BAD) == Outcome::Denied)
    };
    for (url, path, is_ours) in [
        ("https://git.example/a/fleetwarden.git", "./chart", true),
        ("git@git.example:a/fleetwarden", "chart/", true),
        ("https://git.example/a/fleetwarden.git", "examples", false),
        ("https://git.example/a/shop.git", "chart", false),
    ] {
        assert_eq!(from_git(url, path), [is_ours; 2], "{url} {path}");
    }
}
