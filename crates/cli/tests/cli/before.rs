//! `check NEW --before OLD`.

use crate::baseline::operator;
use crate::{BUDGET, Finished, Folder, WEB};

/// The object's name is on line 4.
pub const PROD: &str = "\
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: prod
  labels: {fleetwarden/protect: 'true'}
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: net}
";

const NET: &str = "{apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: {name: net}}";
pub const OTHER: &str = "{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}";

fn pool(name: &str) -> String {
    format!(
        "{{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: {{name: {name}}}, spec: {{clusterName: prod}}}}"
    )
}

pub fn run(old: &[(&str, &str)], new: &[(&str, &str)], flags: &str) -> Finished {
    let folder = Folder::with(&[("old/other.yaml", OTHER), ("new/other.yaml", OTHER)]);
    for (side, files) in [("old", old), ("new", new)] {
        for (name, content) in files {
            folder.write(&format!("{side}/{name}"), content);
        }
    }
    folder.run(&format!("check new --before old --format json{flags}"))
}

/// The findings, and then the exit status.
fn step(old: &[(&str, &str)], new: &[(&str, &str)]) -> String {
    let run = run(old, new, "");
    format!(
        "{} {}",
        run.findings(&["rule", "level", "file"]).join(", "),
        run.code
    )
}

#[test]
fn a_protected_cluster_that_is_removed_or_renamed_fails_at_its_old_line() {
    let renamed = PROD.replace("name: prod", "name: production");
    for new in [&[][..], &[("a.yaml", &*renamed)]] {
        let run = run(&[("a.yaml", PROD)], new, "");
        assert_eq!(
            run.findings(&["rule", "file", "line"]),
            ["protected old/a.yaml 4"]
        );
        assert!(run.out.contains("in a change of its own"), "{run:?}");
        assert_eq!(run.code, 1);
    }
}

#[test]
fn a_file_that_moved_is_no_deletion() {
    assert_eq!(step(&[("a.yaml", PROD)], &[("eu/b.yml", PROD)]), " 0");
}

#[test]
fn a_cluster_goes_in_two_steps() {
    let plain = &*PROD.replace("  labels: {fleetwarden/protect: 'true'}\n", "");
    let both = |cluster| [("a.yaml", cluster), ("net.yaml", NET)];
    assert_eq!(
        step(&both(PROD), &both(plain)),
        "protection-removed warn new/a.yaml 0"
    );
    assert_eq!(step(&both(plain), &[]), " 0");
    assert_eq!(
        step(&both(plain), &[("a.yaml", plain)]),
        "deleted-out-of-order warn old/net.yaml 0"
    );
    assert_eq!(
        step(&both(PROD), &[("a.yaml", PROD)]),
        "part-of-protected deny old/net.yaml 1"
    );
}

#[test]
fn a_pool_is_removed_only_once_it_is_empty() {
    let (full, successor) = (pool("a"), pool("b"));
    let empty = full.replace("clusterName: prod", "clusterName: prod, replicas: 0");
    let replaced = [("prod.yaml", PROD), ("b.yaml", &successor)];
    assert_eq!(
        step(&[("prod.yaml", PROD), ("a.yaml", &empty)], &replaced),
        " 0"
    );
    assert_eq!(
        step(&[("prod.yaml", PROD), ("a.yaml", &full)], &replaced),
        "part-of-protected deny old/a.yaml 1"
    );
}

#[test]
fn only_a_new_fault_is_denied() {
    let (web, three) = (("web.yaml", WEB), WEB.replace("replicas: 2", "replicas: 3"));
    assert_eq!(
        step(&[web], &[("moved.yaml", &three)]),
        "missing-budget warn new/moved.yaml 0"
    );
    assert_eq!(step(&[], &[web]), "missing-budget deny new/web.yaml 1");
    assert_eq!(
        step(&[web, ("pdb.yaml", BUDGET)], &[web]),
        "missing-budget deny new/web.yaml 1"
    );

    let network = |name| {
        format!(
            "{{apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPManagedCluster, metadata: {{name: a}}, spec: {{network: {{name: {name}}}}}}}"
        )
    };
    let (bad, other) = (network("a_b"), network("a_c"));
    assert_eq!(
        step(&[("a.yaml", &bad)], &[("a.yaml", &bad)]),
        "gcp-network-name warn new/a.yaml 0"
    );
    assert_eq!(
        step(&[("a.yaml", &bad)], &[("a.yaml", &other)]),
        "gcp-network-name deny new/a.yaml 1"
    );
}

#[test]
fn a_file_that_cannot_be_read_is_neither_a_deletion_nor_passed_over() {
    let broken = [("a.yaml", "kind: [")];
    assert_eq!(step(&[("a.yaml", PROD)], &broken), " 2");
    let repaired = run(&broken, &[("a.yaml", PROD)], "");
    assert_eq!(
        (repaired.rows("errors", &["file"]), repaired.code),
        (vec!["old/a.yaml".into()], 2)
    );
}

#[test]
fn a_fault_that_the_unread_part_of_the_old_revision_may_have_had_is_not_denied() {
    let run = run(&[("a.yaml", "kind: [")], &[("a.yaml", WEB)], "");
    assert_eq!((run.findings(&["rule"]), run.code), (vec![], 2));
    assert_eq!(run.rows("unjudged", &["name"]), ["web"]);
}

#[test]
fn a_change_that_repairs_one_field_passes() {
    let (old, new) = (
        WEB.replace("replicas: 2", "replicas: '1'"),
        WEB.replace("replicas: 2", "replicas: 1"),
    );
    assert_eq!(step(&[("a.yaml", &old)], &[("a.yaml", &new)]), " 0");
}

#[test]
fn a_step_in_which_a_protected_object_stays_was_checked() {
    let release = "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: r}}";
    let files = [("a.yaml", PROD), ("b.yaml", release)];
    assert_eq!(run(&files, &files, " --policy deletion-protection").code, 0);
}

#[test]
fn an_old_fault_excuses_no_other_deployment_of_a_cluster_service_version() {
    let (old, new) = (operator(2, 1), operator(2, 2));
    assert_eq!(
        step(&[("a.yaml", &old)], &[("a.yaml", &new)]),
        "missing-budget warn new/a.yaml, missing-budget deny new/a.yaml 1"
    );
}

#[test]
fn an_old_revision_that_is_missing_or_inside_the_new_one_is_refused() {
    let folder = Folder::with(&[("base/a.yaml", PROD), ("b.yaml", OTHER)]);
    for (line, words) in [
        ("check . --before base", "overlaps"),
        ("check b.yaml --before gone", "gone"),
    ] {
        let run = folder.run(line);
        assert!(run.code == 2 && run.err.contains(words), "{run:?}");
    }
}

#[test]
fn a_label_on_a_kind_that_is_not_watched_is_named() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: a, labels: {fleetwarden/protect: 'true'}}}";
    let run = Folder::with(&[("a.yaml", secret), ("prod.yaml", PROD)]).run("check . --format json");
    assert_eq!(run.rows("unjudged", &["kind"]), ["Secret"]);
}

#[test]
fn a_baseline_does_not_accept_a_deletion() {
    let folder = Folder::with(&[("old/prod.yaml", PROD), ("new/other.yaml", OTHER)]);
    let report = folder.run("check new --before old --format json");
    folder.write("baseline.json", &report.out);
    let run = folder.run("check new --before old --baseline baseline.json");
    assert_eq!(run.code, 1, "{run:#?}");
    assert!(run.out.contains("deny[protected]"), "{run:#?}");
}
