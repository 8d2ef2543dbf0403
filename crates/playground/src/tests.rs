//! What the page is told, for inputs on both sides of each choice made here.

use serde_json::{Value, json};

fn check(input: &str, settings: &str, now: &str) -> Value {
    serde_json::from_str(&crate::check(input, settings, now, 1_767_225_600)).unwrap()
}

fn deployment(replicas: u64) -> String {
    format!(
        "---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: web}}\nspec:\n  \
         replicas: {replicas}\n  template: {{metadata: {{labels: {{app: web}}}}}}\n"
    )
}

fn budget(name: &str, limit: &str) -> String {
    format!(
        "---\napiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {{name: {name}}}\n\
         spec:\n  {limit}\n  selector: {{matchLabels: {{app: web}}}}\n"
    )
}

fn column(picture: &Value, key: &str) -> Vec<u64> {
    let sizes = picture["sizes"].as_array().unwrap().iter();
    sizes.map(|size| size[key].as_u64().unwrap()).collect()
}

fn machine(status: &str, reason: &str) -> Value {
    json!({
        "apiVersion": "infrastructure.cluster.x-k8s.io/v1beta1",
        "kind": "AzureMachine",
        "metadata": {"name": "vm", "deletionTimestamp": "2026-01-01T00:00:00Z"},
        "status": {"conditions": [{"type": "VMRunning", "status": status, "reason": reason}]},
    })
}

fn watch(old: &Value, new: &Value) -> String {
    let event = |object| json!({"type": "MODIFIED", "object": object});
    format!("{}\n{}", event(old), event(new))
}

#[test]
fn sound_settings_are_shared_whatever_words_they_hold() {
    let settings = "policies: {ha-pdb: {exempt: [{names: [external-secrets]}]}}";
    let shared: Value = serde_json::from_str(&crate::share("", settings)).unwrap();
    assert_eq!(
        shared,
        json!({"input": "", "settings": settings, "leftOut": []})
    );
}

#[test]
fn a_budget_is_drawn_at_each_size_and_at_its_own() {
    let outcome = check(
        &(deployment(4) + &budget("web", "minAvailable: 80%")),
        "",
        "",
    );
    let picture = &outcome["budgets"]["drawn"][0];
    assert_eq!(column(picture, "pods"), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    assert_eq!(column(picture, "evictable"), [0, 0, 0, 0, 1, 1, 1, 1, 1, 2]);
    assert_eq!(picture["actual"], json!({"pods": 4, "evictable": 0}));
}

#[test]
fn the_sizes_follow_a_large_workload_or_floor() {
    let last = |input: &str| column(&check(input, "", "")["budgets"]["drawn"][0], "pods")[9];
    assert_eq!(
        last(&(deployment(50) + &budget("web", "maxUnavailable: 1"))),
        53
    );
    assert_eq!(last(&budget("web", "minAvailable: 20")), 23);
    assert_eq!(
        last(&budget("web", "minAvailable: 2147483647")),
        2_147_483_647
    );
}

#[test]
fn a_malformed_budget_is_a_problem_and_no_picture() {
    let outcome = check(&budget("web", "minAvailable: many"), "", "");
    assert_eq!(outcome["budgets"]["drawn"], json!([]));
    assert_eq!(outcome["problems"][0]["place"]["line"], 6);
}

#[test]
fn pictures_beyond_the_limit_are_counted() {
    let budgets = (0..8).map(|number| budget(&format!("b{number}"), "maxUnavailable: 1"));
    let outcome = check(&budgets.collect::<String>(), "", "");
    assert_eq!(outcome["budgets"]["drawn"].as_array().unwrap().len(), 6);
    assert_eq!(outcome["budgets"]["total"], 8);
}

#[test]
fn a_step_is_marked_with_its_verdict() {
    let step = |input: &str| {
        let outcome = check(input, "", "");
        let picture = &outcome["deletions"]["drawn"][0];
        let name = |end: &str| Some(picture["states"][picture[end].as_u64()? as usize][0].clone());
        json!([name("from"), name("to"), picture["verdict"]])
    };
    let deleting = machine("False", "Deleting");
    let running = watch(&deleting, &machine("True", ""));
    let failed = watch(&deleting, &machine("False", "DeletionFailed"));
    assert_eq!(step(&running), json!(["deleting", "running", "deny"]));
    assert_eq!(step(&failed), json!(["deleting", "failed", "pass"]));
    assert_eq!(
        step(&deleting.to_string()),
        json!([null, "deleting", "pass"])
    );
    let back = format!(
        "{running}\n{}",
        json!({"type": "MODIFIED", "object": deleting})
    );
    assert_eq!(step(&back), json!(["deleting", "running", "deny"]));
    assert_eq!(
        check(&back, "", "")["deletions"]["drawn"][0]["isEarlier"],
        true
    );
    let off = check(
        &running,
        "policies: {deletion-conditions: {levels: {running-after-delete: off}}}",
        "",
    );
    assert_eq!(off["deletions"]["drawn"][0]["verdict"], "off");
}

#[test]
fn a_request_without_a_namespace_is_drawn_with_its_finding() {
    let request = json!({
        "operation": "UPDATE",
        "subResource": "status",
        "kind": {"group": "infrastructure.cluster.x-k8s.io", "kind": "AzureMachine"},
        "oldObject": machine("False", "Deleting"),
        "object": machine("True", ""),
    });
    let outcome = check(&request.to_string(), "", "");
    assert_eq!(outcome["deletions"]["drawn"][0]["verdict"], "deny");
}

#[test]
fn a_live_object_has_no_diagram() {
    let mut live = machine("True", "");
    live["metadata"] = json!({"name": "vm"});
    assert_eq!(check(&live.to_string(), "", "")["deletions"]["total"], 0);
}

#[test]
fn lines_in_helm_output_are_the_editors() {
    let rendered = deployment(2).replace("---\n", "\n\n---\n# Source: web/templates/web.yaml\n");
    let line = |input: &str| check(input, "", "")["findings"][0]["place"]["line"].as_u64();
    assert_eq!(line(&rendered), line(&deployment(2)).map(|line| line + 3));
    assert!(line(&rendered).is_some());
}

#[test]
fn bad_settings_and_a_bad_time_stop_the_check() {
    let outcome = check(
        &deployment(2),
        "policies:\n  ha-pdb:\n    levls: {}\n",
        "noon",
    );
    assert_eq!(outcome["checked"], 0);
    assert_eq!(outcome["problems"][0]["pane"], "settings");
    assert_eq!(outcome["problems"][0]["place"]["line"], 3);
    assert_eq!(outcome["problems"][1]["pane"], "now");
    assert_eq!(outcome["chartValues"], Value::Null);
}

#[test]
fn chart_values_keep_off_a_string() {
    let outcome = check(
        "",
        "policies: {ha-pdb: {levels: {missing-budget: off}}}",
        "",
    );
    assert_eq!(outcome["problems"], json!([]));
    assert_eq!(
        outcome["chartValues"],
        "policies:\n  ha-pdb:\n    levels:\n      missing-budget: \"off\"\n"
    );
}

#[test]
fn the_budget_with_a_finding_is_among_those_drawn() {
    let others = (0..8).map(|number| {
        budget(&format!("b{number}"), "maxUnavailable: 1")
            .replace("app: web", &format!("app: b{number}"))
    });
    let input = String::from_iter(others) + &budget("z", "minAvailable: 2") + &deployment(2);
    assert_eq!(
        check(&input, "", "")["budgets"]["drawn"][0]["object"],
        "PodDisruptionBudget default/z"
    );
}

#[test]
fn a_warning_comes_before_budgets_that_let_a_single_pod_go() {
    let sound = "maxUnavailable: 1\n  unhealthyPodEvictionPolicy: AlwaysAllow";
    let others = (0..8).map(|number| {
        (deployment(1) + &budget("web", sound)).replace("web", &format!("b{number}"))
    });
    let input = String::from_iter(others) + &budget("z", "maxUnavailable: 1") + &deployment(3);
    assert_eq!(
        check(&input, "", "")["budgets"]["drawn"][0]["object"],
        "PodDisruptionBudget default/z"
    );
}

#[test]
fn a_budget_is_appended_only_where_it_reaches_its_workload() {
    let finding = |input: &str| check(input, "", "")["findings"][0].clone();
    assert_eq!(finding(&deployment(2))["isAppendable"], true);
    let wrapped = finding(&format!(
        "apiVersion: work.open-cluster-management.io/v1\nkind: ManifestWork\n\
         metadata: {{name: a, namespace: east}}\nspec:\n workload:\n  manifests:\n  -{}",
        deployment(2).replace("---", "").replace('\n', "\n    ")
    ));
    assert_eq!(wrapped["isAppendable"], false);
    assert!(wrapped["fix"].to_string().contains("beside the workload"));
}

#[test]
fn objects_that_went_unjudged_are_named() {
    let others = (0..12).map(|number| deployment(2).replace("web", &format!("w{number}")));
    let event = json!({"type": "ADDED", "object": machine("False", "Deleting")});
    let outcome = check(
        &format!("{}---\n{event}", String::from_iter(others)),
        "",
        "",
    );
    let notes = outcome["notes"].to_string();
    assert_eq!(notes.matches("was not checked").count(), 10, "{notes}");
    let rest = outcome["unjudged"].as_u64().unwrap() - 10;
    assert!(notes.contains(&format!("and {rest} more")), "{notes}");
}

#[test]
fn a_budget_counts_the_pods_of_ones_own_kinds() {
    let cache = deployment(3)
        .replace("apps/v1", "example.com/v1")
        .replace("Deployment", "Cache");
    let settings =
        "policies: {ha-pdb: {workloadKinds: [{apiVersion: example.com/v1, kind: Cache}]}}";
    let outcome = check(&(cache + &budget("web", "maxUnavailable: 1")), settings, "");
    assert_eq!(
        outcome["budgets"]["drawn"][0]["actual"],
        json!({"pods": 3, "evictable": 1})
    );
}

#[test]
fn a_replacement_covers_just_the_value_and_keeps_it_a_string() {
    let settings = "policies: {name-pattern: {rules: [{id: a, kinds: [ConfigMap], maxLength: 3}]}}";
    for (written, column, text) in [
        ("abcd", 9, "abc"),
        ("'abcd'", 10, "abc"),
        ("123d", 9, "\"123\""),
        ("\"123d\" # é", 10, "123"),
    ] {
        let outcome = check(
            &format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {written}\n"),
            settings,
            "",
        );
        let replacement = &outcome["findings"][0]["replacement"];
        assert_eq!(
            (&replacement["place"], &replacement["text"]),
            (&json!({"line": 4, "column": column}), &json!(text)),
            "{written}"
        );
    }
}

fn pod(name: &str, owner: &str, phase: &str) -> String {
    let pod = json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "name": name,
            "labels": {"app": "web"},
            "ownerReferences": [{"apiVersion": "v1", "kind": owner, "name": "o", "controller": true}],
        },
        "spec": {"nodeName": name},
        "status": {"phase": phase, "conditions": [{"type": "Ready", "status": "True"}]},
    });
    format!("---\n{pod}\n")
}

fn first_budget(input: &str, settings: &str) -> Value {
    check(input, settings, "")["budgets"]["drawn"][0].take()
}

#[test]
fn the_pods_of_a_dump_count_and_can_block_a_budget() {
    let pods = pod("a", "StatefulSet", "Running") + &pod("b", "StatefulSet", "Running");
    let (one, twin) = (
        budget("web", "maxUnavailable: 1"),
        budget("twin", "minAvailable: 1"),
    );
    let job = pod("c", "Job", "Succeeded");
    for (rest, evictable, obstacle) in [
        (one.clone(), 1, "null"),
        (one.clone() + &job, 0, "Job o"),
        (twin.clone() + &job, 1, "null"),
        (one.clone() + &twin, 0, "A second budget"),
    ] {
        for workload in [String::new(), deployment(2)] {
            let picture = first_budget(&[&*pods, &rest, &workload].concat(), "");
            assert_eq!(
                picture["actual"],
                json!({"pods": 2, "evictable": evictable}),
                "{rest}"
            );
            assert!(
                picture["obstacle"].to_string().contains(obstacle),
                "{picture}"
            );
        }
    }
    let bare = pods.replace(r#""controller":true"#, r#""controller":false"#);
    assert_eq!(
        first_budget(&(bare.clone() + &one), "")["actual"]["evictable"],
        0
    );
    assert_eq!(first_budget(&(bare + &twin), "")["actual"]["evictable"], 1);
}

#[test]
fn a_budget_that_is_deleted_is_not_drawn_unless_a_finalizer_keeps_it() {
    let drawn = |finalizers: Value| {
        let object = json!({
            "apiVersion": "policy/v1",
            "kind": "PodDisruptionBudget",
            "metadata": {"name": "web", "namespace": "default", "finalizers": finalizers},
            "spec": {"maxUnavailable": 1, "selector": {}},
        });
        let kind = json!({"group": "policy", "version": "v1", "kind": "PodDisruptionBudget"});
        let request =
            json!({"operation": "DELETE", "kind": kind, "oldObject": object, "object": null});
        check(&format!("{request}\n---\n{object}"), "", "")["budgets"]["total"].take()
    };
    assert_eq!([drawn(json!([])), drawn(json!(["a.test/b"]))], [0, 1]);
}

#[test]
fn a_budget_names_an_autoscaler_and_a_rule_that_is_off() {
    let input = deployment(5)
        + &budget("web", "minAvailable: 2")
        + "---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: h}, \
           spec: {minReplicas: 2, scaleTargetRef: {kind: Deployment, name: web}}}";
    let picture = first_budget(&input, "");
    assert_eq!(picture["autoscaled"], "the floor of HPA h");
    assert_eq!(picture["rulesOff"], json!([]));
    let off = "policies: {ha-pdb: {levels: {blocks-drain: off, blocked-now: off}}}";
    assert_eq!(
        first_budget(&input, off)["rulesOff"],
        json!(["blocks-drain"])
    );
}

#[test]
fn an_object_in_none_of_its_states_has_no_diagram() {
    let mut bare = machine("True", "");
    bare["status"].take();
    assert_eq!(check(&bare.to_string(), "", "")["deletions"]["total"], 0);
}

#[test]
fn nodes_without_pods_need_attention_and_manifests_do_not() {
    let sound = budget(
        "web",
        "maxUnavailable: 1\n  unhealthyPodEvictionPolicy: AlwaysAllow",
    );
    assert_eq!(check(&sound, "", "")["verdict"], "allowed");
    let dump = check(
        &(sound + "---\n{apiVersion: v1, kind: Node, metadata: {name: a}}"),
        "",
        "",
    );
    assert_eq!(dump["verdict"], "needsAttention");
    assert!(
        dump["answers"].to_string().contains("kubectl get"),
        "{dump}"
    );
}

#[test]
fn a_long_table_of_drains_counts_the_rest() {
    let pods = (0..32).map(|number| pod(&format!("p{number}"), "StatefulSet", "Running"));
    let table = &check(&String::from_iter(pods), "", "")["answers"][0]["body"]["drains"];
    assert_eq!(table["rows"].as_array().unwrap().len(), 30);
    assert_eq!(table["remarks"][0], "Not shown here: 2 more nodes.");
}

#[test]
fn a_secret_in_the_comments_of_settings_stays_out_of_a_link() {
    let secret = "# kind: Secret\n# data: {key: hunter2}\n";
    for settings in ["", "policies: {ha-pdb: {levels: {missing-budget: off}}}\n"] {
        let shared = crate::share("", &[settings, secret].concat());
        assert!(!shared.contains("hunter2") && shared.contains("comments were left out"));
        let shared: Value = serde_json::from_str(&shared).unwrap();
        let outcome = |settings| check(&deployment(2), settings, "")["verdict"].take();
        assert_eq!(
            outcome(shared["settings"].as_str().unwrap()),
            outcome(settings)
        );
    }
}
