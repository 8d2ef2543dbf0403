//! What `check` could not read or did not check is neither denied nor passed.

use crate::{BUDGET, Finished, Folder, WEB, input};

fn check(files: &[(&str, &str)]) -> Finished {
    Folder::with(files).run("check . --format json")
}

#[test]
fn a_workload_whose_budget_cannot_be_read_is_not_judged() {
    for broken in [
        BUDGET.replace("  maxUnavailable", "\tmaxUnavailable"),
        BUDGET.replace("PodDisruptionBudget", "PodDisruptonBudget"),
        BUDGET.replace("name: web", "name: 7"),
        BUDGET.replace("metadata", "Metadata"),
        format!("a: {{{{ .A }}}}\n---\n{BUDGET}"),
    ] {
        let run = check(&[("a.yaml", WEB), ("b.yaml", &broken)]);
        assert_eq!((run.findings(&["rule"]), run.code), (vec![], 2), "{broken}");
        assert_eq!(run.rows("unjudged", &["kind", "name"]), ["Deployment web"]);
        assert!(run.rows("unjudged", &["reason"])[0].contains("not read (b.yaml:"));
    }
    let run = Folder::with(&[("a.yaml", WEB)]).run("check a.yaml gone.yaml --format json");
    assert_eq!(run.rows("unjudged", &["name"]), ["web"]);
    assert_eq!(run.rows("errors", &["file"]), ["gone.yaml"]);
}

#[test]
fn a_broken_file_that_holds_no_budget_hides_no_denial() {
    let run = check(&[("a.yaml", WEB), ("b.yaml", "kind: ConfigMap\ndata: [")]);
    assert_eq!(run.findings(&["rule"]), ["missing-budget"]);
}

#[test]
fn an_unread_autoscaler_leaves_only_a_budget_that_blocks_at_every_size_denied() {
    let autoscaler = "apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nspec: [";
    for (limit, denied) in [
        ("minAvailable: 2", 0),
        ("maxUnavailable: 2", 0),
        ("maxUnavailable: 0", 1),
    ] {
        let budget = BUDGET.replace("maxUnavailable: 1", limit);
        let run = check(&[("a.yaml", WEB), ("b.yaml", &budget), ("c.yaml", autoscaler)]);
        let counts = (run.findings(&[]).len(), run.rows("unjudged", &[]).len());
        assert_eq!(counts, (denied, 1 - denied), "{limit}");
    }
}

#[test]
fn an_encrypted_budget_may_be_the_missing_one() {
    let encrypted = "{kind: 'ENC[a]', spec: {maxUnavailable: 'ENC[b]'}, sops: {mac: 'ENC[c]'}}";
    let run = check(&[("a.yaml", WEB), ("b.yaml", encrypted)]);
    assert_eq!(
        (run.rows("unjudged", &["kind"]).join(" "), run.code),
        ("Deployment File".into(), 0)
    );
}

#[test]
fn an_installer_is_not_refused_what_an_unread_role_may_grant() {
    let folder = Folder::with(&[
        ("budget.yaml", BUDGET),
        ("rbac.yaml", "kind: Role\nrules: ["),
    ]);
    let run = folder.run("check budget.yaml --installer kim --rbac rbac.yaml --format json");
    assert_eq!((run.findings(&["rule"]), run.code), (vec![], 2));
    assert_eq!(run.rows("unjudged", &["kind"]), ["PodDisruptionBudget"]);
}

#[test]
fn a_run_that_checked_nothing_and_left_something_out_is_incomplete() {
    let release = "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: r}}";
    for left_out in [
        ("release.yaml", release),
        (
            "chart/Chart.yaml",
            "{apiVersion: v2, name: a, version: 1.0.0}",
        ),
        (
            "kustomization.yaml",
            "resources: [https://example.test/base]",
        ),
        ("secret.yaml", "$ANSIBLE_VAULT;1.1;AES256"),
    ] {
        let run = check(&[left_out]);
        assert_eq!(run.code, 2, "{run:?}");
        assert!(run.rows("errors", &["message"])[0].starts_with("nothing was checked, and "));
        assert_eq!(check(&[left_out, ("budget.yaml", BUDGET)]).code, 0);
    }
}

#[test]
fn a_misspelt_kind_is_an_error_with_the_spelling_that_was_meant() {
    let run = check(&[("a.yaml", &input("defaults/misspelt-kinds.yaml"))]);
    let errors = run.rows("errors", &["line", "message"]);
    assert_eq!((errors.len(), run.code), (2, 2));
    assert!(
        errors[0].starts_with("20 kind: ") && errors[0].contains("`AzureManagedControlPlane`?")
    );
    assert!(errors[1].starts_with("25 kind: ") && errors[1].contains("`Cluster`?"));
}

#[test]
fn a_kind_that_is_stored_or_defined_is_no_slip() {
    let object = "{apiVersion: cluster.x-k8s.io/v1, kind: Machines, metadata: {name: a}}";
    let definition = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a}, \
        spec: {group: cluster.x-k8s.io, names: {kind: Machines}}}";
    assert_eq!(check(&[("a.yaml", object)]).code, 2);
    assert_eq!(check(&[("a.yaml", object), ("b.yaml", definition)]).code, 0);
    assert_eq!(
        check(&[("a.yaml", &object.replace("name: a", "name: a, uid: b"))]).code,
        0
    );
}

#[test]
fn a_parameter_with_no_value_is_an_open_placeholder() {
    let template = input("defaults/project-template.yaml");
    for template in [template.clone(), format!("{template}    value: ''\n")] {
        let run = check(&[("a.yaml", &template)]);
        assert_eq!(
            (run.rows("unjudged", &["name"]).join(" "), run.code),
            ("${PROJECT_NAME}".into(), 0)
        );
    }
}

#[test]
fn a_tools_config_is_no_error_in_a_folder_or_by_name() {
    let config = "{apiVersion: bootstrap.aws.infrastructure.cluster.x-k8s.io/v1beta1, kind: AWSIAMConfiguration, spec: {}}";
    let folder = Folder::with(&[("iam.yaml", config), ("budget.yaml", BUDGET)]);
    for paths in [".", "iam.yaml budget.yaml"] {
        let run = folder.run(&format!("check {paths} --fail-on unjudged"));
        assert_eq!(run.code, 0, "{run:?}");
    }
    let alone = folder.run("check iam.yaml").screen();
    assert!(
        alone.ends_with("no rule applies to AWSIAMConfiguration\n[exit 0]"),
        "{alone}"
    );
}
