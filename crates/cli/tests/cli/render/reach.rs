//! `--before` renders only the targets that a change can reach, and says what `--render-all` says.

use super::argo::{HERE, application};
use crate::before::{PROD, run};
use crate::{BUDGET, Finished, SERVICE, WEB};

type Files = Vec<(&'static str, String)>;

const SET: &str = "\
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: fleet}
spec:
  generators:
  - git: {repoURL: 'https://git.example/team/fleet', directories: [{path: 'fleet/*'}]}
  template:
    metadata: {name: '{{path.basename}}'}
    spec:
      syncPolicy: {automated: {prune: true}}
      source: {repoURL: 'https://git.example/team/fleet', path: chart, helm: {valueFiles: ['/{{path}}/values.yaml']}}
";

fn kustomization(name: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {{name: {name}}}, \
         spec: {{{spec}, sourceRef: {{kind: GitRepository, name: flux-system}}}}}}"
    )
}

/// Three protected clusters, which a set makes from one chart.
fn fleet() -> Files {
    let annotated = "name: {{ .Values.name }}\n  annotations: {argocd.argoproj.io/sync-wave: '1'}";
    vec![
        ("set.yaml", SET.into()),
        (
            "chart/Chart.yaml",
            "{apiVersion: v2, name: cluster, version: 1.0.0}".into(),
        ),
        (
            "chart/templates/cluster.yaml",
            PROD.replace("name: prod", annotated),
        ),
        ("fleet/a/values.yaml", "name: a".into()),
        ("fleet/b/values.yaml", "name: b".into()),
        ("fleet/c/values.yaml", "name: c".into()),
    ]
}

/// The files with some of them replaced. An empty text removes a file.
fn edited(files: &Files, edits: &[(&'static str, &str)]) -> Files {
    let is_kept = |(name, _): &&(&str, String)| edits.iter().all(|(edited, _)| edited != name);
    let written = edits.iter().filter(|(_, text)| !text.is_empty());
    let written = written.map(|(name, text)| (*name, text.to_string()));
    files
        .iter()
        .filter(is_kept)
        .cloned()
        .chain(written)
        .collect()
}

fn compare(old: &Files, new: &Files, flags: &str) -> Finished {
    let [old, new] =
        [old, new].map(|files| Vec::from_iter(files.iter().map(|(name, text)| (*name, &**text))));
    run(&old, &new, &format!(" --render --verbose{flags}"))
}

/// Checks that both ways give one report. Returns the rule and the object of each denial, the exit
/// status, and how often a renderer ran.
#[track_caller]
fn outcome(old: &Files, edits: &[(&'static str, &str)]) -> (Vec<String>, i32, usize) {
    let new = edited(old, edits);
    let (reached, all) = (compare(old, &new, ""), compare(old, &new, " --render-all"));
    assert_eq!((&reached.out, reached.code), (&all.out, all.code));
    let findings = reached.findings(&["level", "rule", "name"]);
    let denials = findings
        .iter()
        .filter_map(|finding| finding.strip_prefix("deny "));
    let runs = ["helm template", "kustomize build", "kubectl kustomize"];
    let runs = runs.map(|command| reached.err.matches(&format!("running {command}")).count());
    let not_found = reached.err.matches("is not on PATH").count();
    (
        denials.map(String::from).collect(),
        reached.code,
        runs.iter().sum::<usize>() - not_found,
    )
}

fn denied(finding: &str, runs: usize) -> (Vec<String>, i32, usize) {
    (vec![finding.to_owned()], 1, runs)
}

fn passed(runs: usize) -> (Vec<String>, i32, usize) {
    (Vec::new(), 0, runs)
}

#[test]
fn a_change_to_one_cluster_renders_that_cluster() {
    let fleet = fleet();
    assert_eq!(outcome(&fleet, &[("README.md", "A fleet.")]), passed(0));
    assert_eq!(
        outcome(&fleet, &[("fleet/a/values.yaml", "name: z")]),
        denied("protected a", 2)
    );
    assert_eq!(
        outcome(&fleet, &[("fleet/b/values.yaml", "")]),
        denied("protected b", 1)
    );
    // The new cluster is also made by a target that is not rendered.
    assert_eq!(
        outcome(&fleet, &[("fleet/d/values.yaml", "name: c")]),
        passed(1)
    );
}

#[test]
fn the_report_counts_what_it_leaves_out() {
    let new = edited(&fleet(), &[("fleet/a/values.yaml", "{name: a, unused: 1}")]);
    let run = compare(&fleet(), &new, "");
    assert_eq!(
        run.json()["targets"],
        serde_json::json!(["new/set.yaml#fleet#a"])
    );
    assert!(
        run.err
            .contains("left out 3 targets that the change does not reach"),
        "{run:?}"
    );
    let all = compare(&fleet(), &new, " --render-all");
    assert_eq!(all.err.matches("running helm").count(), 6);
}

#[test]
fn a_change_to_what_all_read_reaches_all() {
    let fleet = edited(&fleet(), &[("fleet/c/values.yaml", "")]);
    assert_eq!(
        outcome(&fleet, &[("chart/templates/new.yaml", SERVICE)]),
        passed(4)
    );
    let (denials, ..) = outcome(
        &fleet,
        &[("set.yaml", &SET.replace("name: fleet", "name: all"))],
    );
    assert_eq!(denials, ["protected a", "protected b"]);
    let settings = "policies: {ha-pdb: {}}";
    assert_eq!(outcome(&fleet, &[(".fleetwarden.yaml", settings)]).1, 0);
    let run = compare(
        &fleet,
        &edited(&fleet, &[(".fleetwarden.yaml", settings)]),
        "",
    );
    assert!(!run.err.contains("left out"), "{run:?}");
}

#[test]
fn a_deployer_that_is_deleted_reaches_all_below_it() {
    let sync = |name| kustomization(name, "path: sets, prune: true");
    let edits = [
        ("set.yaml", ""),
        ("fleet/b/values.yaml", ""),
        ("fleet/c/values.yaml", ""),
        ("sets/set.yaml", SET),
        ("root/kustomization.yaml", "resources: [sync.yaml]"),
        ("root/sync.yaml", &sync("one")),
    ];
    let (denials, ..) = outcome(
        &edited(&fleet(), &edits),
        &[("root/sync.yaml", &sync("two"))],
    );
    assert_eq!(denials, ["protected a"]);
}

#[test]
fn an_untouched_chart_may_lead_to_a_file_that_changes() {
    let inner = application(
        "inner",
        &format!("source: {{{HERE}, path: prod}}, syncPolicy: {{automated: {{prune: true}}}}"),
    );
    let files = |template: &str| {
        let edits = [
            (
                "root.yaml",
                &*application("root", &format!("source: {{{HERE}, path: apps}}")),
            ),
            (
                "apps/Chart.yaml",
                "{apiVersion: v2, name: apps, version: 1.0.0}",
            ),
            ("apps/templates/inner.yaml", template),
            ("prod/cluster.yaml", PROD),
            ("prod/service.yaml", SERVICE),
        ];
        edited(&Vec::new(), &edits)
    };
    assert_eq!(
        outcome(&files(&inner), &[("prod/cluster.yaml", "")]),
        denied("protected prod", 1)
    );
    // A deployer that its chart does not spell out shows once that chart is rendered.
    let hidden = inner.replace("argoproj.io", r#"{{ print "argoproj" ".io" }}"#);
    let edits = [("prod/cluster.yaml", ""), ("apps/values.yaml", "a: 1")];
    assert_eq!(outcome(&files(&hidden), &edits).0, ["protected prod"]);
}

#[test]
fn budgets_are_shared_with_untouched_targets() {
    let app = |name: &str| application(name, &format!("source: {{{HERE}, path: {name}}}"));
    let edits = [
        ("web.yaml", &*app("web")),
        ("web/kustomization.yaml", "resources: [web.yaml]"),
        ("web/web.yaml", WEB),
        ("budgets.yaml", &app("budgets")),
        ("budgets/kustomization.yaml", "resources: [all.yaml]"),
        ("budgets/all.yaml", BUDGET),
    ];
    let files = edited(&Vec::new(), &edits);
    let larger = WEB.replace("replicas: 2", "replicas: 3");
    assert_eq!(outcome(&files, &[("web/web.yaml", &larger)]), passed(3));
    assert_eq!(
        outcome(&files, &[("budgets/all.yaml", SERVICE)]),
        denied("missing-budget web", 3)
    );
}

#[test]
fn an_object_may_move_or_have_a_copy_in_an_untouched_target() {
    let copy = PROD.replace("name: prod", "name: a");
    let with_copy = edited(&fleet(), &[("attic/a.yaml", &copy)]);
    assert_eq!(outcome(&with_copy, &[("attic/a.yaml", "")]), passed(3));
    let swapped = [
        ("fleet/a/values.yaml", "name: b"),
        ("fleet/b/values.yaml", "name: a"),
    ];
    assert_eq!(
        outcome(&fleet(), &swapped).0,
        ["protected a", "protected b"]
    );
}

#[test]
fn a_deployer_that_runs_on_may_share_its_folder_with_an_untouched_one() {
    let edits = [
        (
            "top.yaml",
            &*kustomization("top", "path: syncs, prune: false"),
        ),
        (
            "syncs/all.yaml",
            &kustomization("all", "path: prod, prune: true"),
        ),
        ("syncs/service.yaml", SERVICE),
        (
            "inner.yaml",
            &kustomization("inner", "path: prod/inner, prune: true"),
        ),
        ("prod/cluster.yaml", PROD),
        ("prod/inner/budget.yaml", BUDGET),
    ];
    let gone = [("syncs/all.yaml", ""), ("prod/cluster.yaml", "")];
    assert_eq!(
        outcome(&edited(&Vec::new(), &edits), &gone).0,
        ["protected prod"]
    );
}

#[test]
fn a_variable_reaches_the_target_that_takes_it_from_elsewhere() {
    let spec =
        "path: prod, prune: true, postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}";
    let sync = &*kustomization("a", spec);
    let vars = |name: &str| {
        format!(
            "{{apiVersion: v1, kind: ConfigMap, metadata: {{name: vars}}, data: {{NAME: {name}}}}}"
        )
    };
    let edits = [
        ("sync.yaml", sync),
        ("vars.yaml", &vars("east")),
        (
            "prod/cluster.yaml",
            &PROD.replace("name: prod", "name: ${NAME}"),
        ),
    ];
    let files = edited(&Vec::new(), &edits);
    assert_eq!(
        outcome(&files, &[("vars.yaml", &vars("west"))]),
        denied("protected east", 1)
    );
}

#[test]
fn a_baseline_is_not_stale_for_the_targets_that_are_left_out() {
    let entry = r#"{"findings": [{"policy": "ha-pdb", "rule": "blocks-drain", "kind": "PodDisruptionBudget", "namespace": "shop", "name": "web"}]}"#;
    let files = edited(&fleet(), &[("baseline.txt", entry)]);
    let run = compare(&files, &files, " --baseline new/baseline.txt");
    assert_eq!(
        (run.code, run.json()["stale"].as_u64().unwrap_or(0)),
        (0, 0),
        "{run:?}"
    );
}

#[test]
fn a_broken_target_fails_only_the_change_that_reaches_it() {
    let stale = kustomization("stale", "path: ./gone");
    let source = "{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, \
                  metadata: {name: flux-system}, spec: {url: 'https://git.example/team/fleet'}}";
    let with_deployer = format!("{WEB}# kustomize.toolkit.fluxcd.io/v1\n");
    let lacking = "resources: [web.yaml, gone.yaml]";
    let template =
        "resources:\n{% if web %}\n- web.yaml\n{% endif %}\nnamespace: {{ .Values.name }}\n";
    for (file, text, other) in [
        ("mgmt/stale.yaml", &*stale, ("mgmt/source.yaml", source)),
        (
            "web/kustomization.yaml",
            lacking,
            ("web/web.yaml", &*with_deployer),
        ),
        (
            "web/kustomization.yaml",
            template,
            ("web/README.md", "A template."),
        ),
    ] {
        let old = edited(&fleet(), &[(file, text), other]);
        assert_eq!(outcome(&old, &[("README.md", "A fleet.")]).1, 0, "{text}");
        let touched = match text.contains("./gone") {
            true => text.replace("./gone", "./lost"),
            false => format!("namePrefix: new-\n{text}"),
        };
        assert_eq!(outcome(&old, &[(file, &touched)]).1, 2, "{text}");
    }
}
