//! `fleetwarden check` names what it did not judge.

use insta::assert_snapshot;

use crate::{BUDGET, Folder, WEB};

const KEYS: [&str; 5] = ["file", "line", "kind", "name", "reason"];
const SETTINGS: &str = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}";

fn blocking() -> String {
    BUDGET.replace("maxUnavailable: 1", "maxUnavailable: 0")
}

#[test]
fn in_one_folder_a_later_object_replaces_the_earlier() {
    let folder = Folder::with(&[("a.yaml", WEB), ("b.yaml", &blocking()), ("c.yaml", BUDGET)]);
    assert_snapshot!(folder.run("check . a.yaml").screen());
    let run = folder.run("check . --format json --fail-on unjudged");
    assert_eq!(
        run.rows("unjudged", &KEYS),
        ["b.yaml 1 PodDisruptionBudget web the one at c.yaml:1 replaces it"]
    );
    assert_eq!(run.code, 1);
}

#[test]
fn folders_that_define_an_object_differently_do_not_pass() {
    let folder = Folder::with(&[
        ("dev/web.yaml", WEB),
        ("dev/budget.yaml", &blocking()),
        ("prod/web.yaml", WEB),
        ("prod/budget.yaml", BUDGET),
    ]);
    assert_snapshot!(folder.run("check .").screen());
    assert_eq!(folder.run("check prod dev").code, 2);
    let apart = folder.run("check dev prod --separately --format json");
    assert_eq!(
        (apart.code, apart.findings(&["file"])),
        (1, vec!["dev/budget.yaml".to_owned()])
    );

    // What counts is the object that each folder ends with, however it is spelt.
    folder.write(
        "dev/later.yaml",
        &BUDGET.replace("name: web", "{name: 'web', namespace: default}"),
    );
    assert_eq!(folder.run("check .").code, 0);
}

#[test]
fn the_blanks_that_kubectl_writes_make_no_difference() {
    let plain = "{apiVersion: v1, kind: Namespace, metadata: {name: m}}";
    let code = |labels| {
        let metadata = format!("{{name: m, creationTimestamp: null, labels: {labels}}}");
        let other =
            format!("{{apiVersion: v1, kind: Namespace, metadata: {metadata}, spec: {{}}}}");
        Folder::with(&[("a/n.yaml", plain), ("b/n.yaml", &other)])
            .run("check .")
            .code
    };
    assert_eq!((code("{}"), code("{a: b}")), (0, 2));
}

#[test]
fn secrets_differ_by_their_values_too() {
    let secret = |value| {
        format!("{{apiVersion: v1, kind: Secret, metadata: {{name: a}}, data: {{b: {value}}}}}")
    };
    let code = |other| {
        Folder::with(&[("a/s.yaml", &secret("c")), ("b/s.yaml", &secret(other))])
            .run("check .")
            .code
    };
    assert_eq!((code("c"), code("d")), (0, 2));
}

#[test]
fn a_run_that_judged_nothing_says_so() {
    let folder = Folder::with(&[("a.yaml", SETTINGS), ("budget.yaml", BUDGET)]);
    for (name, text) in [
        (
            "service.yaml",
            "{apiVersion: v1, kind: Service, metadata: {name: a}}",
        ),
        (
            "machine.yaml",
            "{apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: a}}",
        ),
        (
            "overlay/kustomization.yaml",
            "{kind: Kustomization, replicas: [{name: web, count: 3}]}",
        ),
        ("overlay/a.yaml", SETTINGS),
    ] {
        folder.write(name, text);
    }
    let run = folder.run("check a.yaml");
    assert!(
        run.code == 0
            && run
                .out
                .ends_with("\nnothing was checked: no rule applies to ConfigMap\n"),
        "{run:?}"
    );
    for (args, code) in [
        ("a.yaml", 1),
        ("budget.yaml --policy finalizer-guard", 1),
        ("a.yaml budget.yaml", 0),
        ("a.yaml budget.yaml --separately", 1),
        ("service.yaml --policy name-pattern", 0),
        ("service.yaml --policy ha-pdb", 1),
        ("machine.yaml --policy deletion-conditions", 0),
        ("machine.yaml --policy finalizer-guard", 1),
        ("budget.yaml overlay", 1),
    ] {
        let run = folder.run(&format!("check {args} --fail-on warn,unjudged"));
        assert_eq!(
            (run.code, names_an_omission(&run.out)),
            (code, code == 1),
            "{args}"
        );
    }
}

#[test]
fn an_object_that_the_rules_of_a_request_use_is_not_left_out() {
    let left_out = |documents: &[&str]| {
        let run = Folder::with(&[]).pipe(&documents.join("\n---\n"), "check - --format json");
        assert_eq!(run.code, 0, "{}", run.out);
        run.rows("unjudged", &["kind", "name"])
    };
    let create = "operation: CREATE\nkind: {group: apps, version: v1, kind: Deployment}\nobject:\n";
    let create = format!("{create}  {}", WEB.replace('\n', "\n  "));
    let elsewhere = BUDGET.replace("name: web", "{name: far, namespace: other}");
    assert_eq!(
        left_out(&[&create, BUDGET, &elsewhere]),
        ["PodDisruptionBudget far"]
    );

    let unrelated = BUDGET.replace("web", "other");
    assert_eq!(
        left_out(&[&create, BUDGET, &unrelated]),
        ["PodDisruptionBudget other"]
    );
    let create = "operation: CREATE\nkind: {group: policy, version: v1, kind: PodDisruptionBudget}";
    let create = format!("{create}\nobject:\n  {}", BUDGET.replace('\n', "\n  "));
    assert_eq!(
        left_out(&[&create, WEB, &WEB.replace("web", "other")]),
        ["Deployment other"]
    );

    // A NodePool that is not ready passes whatever its health check says, so that is not looked up.
    let pool = "{apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, \
                metadata: {name: a, namespace: b}, spec: {clusterName: c}}";
    let update = format!(
        "{{operation: UPDATE, subResource: status, oldObject: {pool}, object: {pool}, \
         kind: {{group: hypershift.openshift.io, version: v1beta1, kind: NodePool}}}}"
    );
    let health_check = |name| {
        format!(
            "{{apiVersion: cluster.x-k8s.io/v1beta1, kind: MachineHealthCheck, \
             metadata: {{name: {name}, namespace: b-c}}}}"
        )
    };
    assert_eq!(
        left_out(&[&update, pool, &health_check("a"), &health_check("other")]),
        ["MachineHealthCheck other"]
    );
}

#[test]
fn each_way_of_going_unjudged_is_listed() {
    let release = "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: r}}";
    let review = format!("{{operation: CREATE, kind: {{kind: ConfigMap}}, object: {SETTINGS}}}");
    let event = format!("{{type: ADDED, object: {SETTINGS}}}");
    let stood = "<stdin> 1 PodDisruptionBudget web beside requests or watch events it only stands for the cluster";
    for (other, expected) in [
        (SETTINGS, &[][..]),
        (
            release,
            &["<stdin> 10 HelmRelease r what it deploys is not rendered"],
        ),
        (&review, &[stood]),
        (
            &event,
            &[
                stood,
                "<stdin> 10 ConfigMap a the watch has no update of it",
            ],
        ),
    ] {
        let run = Folder::with(&[]).pipe(&format!("{BUDGET}---\n{other}"), "check - --format json");
        assert_eq!(run.rows("unjudged", &KEYS), expected);
        assert_eq!(
            (run.code, names_an_omission(&run.err)),
            // Beside an event that no rule is about, nothing at all is checked.
            (if other == event { 2 } else { 0 }, !expected.is_empty())
        );
    }
}

#[test]
fn a_node_pool_without_its_health_check_is_listed_with_the_command_that_gets_it() {
    let path = crate::repository().join("tests/requests/nodepool-status-ready.json");
    let review: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let mut pool = review["request"]["object"].clone();
    pool["metadata"] = serde_json::json!({"name": "workers", "namespace": "clusters"});
    pool["spec"]["clusterName"] = "east".into();
    let reasons = |input: String| {
        let run = Folder::with(&[]).pipe(&input, "check - --format json");
        run.rows("unjudged", &["reason"])
    };
    assert_eq!(
        reasons(pool.to_string()),
        [
            "the input lacks MachineHealthCheck clusters-east/workers; add the output of \
          `kubectl get machinehealthcheck.cluster.x-k8s.io workers -n clusters-east -o yaml`"
        ]
    );
    let check = "{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineHealthCheck, metadata: {name: workers, namespace: clusters-east}}";
    assert_eq!(reasons(format!("{pool}\n---\n{check}")), [""; 0]);
}

#[test]
fn a_budget_that_also_selects_bare_pods_is_not_called_blocking() {
    let keeps_two = BUDGET.replace("maxUnavailable: 1", "minAvailable: 2");
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {app: web}}, spec: {}}";
    let replica_set = WEB.replace("Deployment", "ReplicaSet");
    let test = pod.replace("spec: {}", "spec: {restartPolicy: Never}");
    let owned = pod.replace(
        "name: a",
        "name: a, ownerReferences: [{kind: ReplicaSet, name: web}]",
    );
    for (budget, other, is_denied) in [
        (&keeps_two, pod, false),
        (&keeps_two, &replica_set, false),
        (&keeps_two, &test, true),
        (&keeps_two, &owned, true),
        (&blocking(), pod, true),
    ] {
        let folder = Folder::with(&[("a.yaml", WEB), ("b.yaml", budget), ("c.yaml", other)]);
        let run = folder.run("check . --format json");
        assert_eq!(run.code, i32::from(is_denied), "{other}");
        assert_eq!(run.rows("unjudged", &KEYS).is_empty(), is_denied);
    }
}

#[test]
fn a_stored_budget_that_has_found_pods_shows_a_label_that_is_set_at_run_time() {
    let budget = BUDGET.replace("{app: web}", "{app: web, role: primary}");
    for (pods, is_denied) in [(1, false), (0, true)] {
        let stored = format!("{budget}status: {{expectedPods: {pods}}}");
        let run = Folder::with(&[("a.yaml", WEB), ("b.yaml", &stored)]).run("check .");
        assert_eq!(run.code, i32::from(is_denied));
        assert_eq!(
            run.out.contains("has found pods with role=primary"),
            !is_denied
        );
    }
}

fn names_an_omission(text: &str) -> bool {
    text.contains("not checked: ") || text.contains("nothing was checked: ")
}
