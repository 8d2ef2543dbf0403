//! `--var`, defaults, and the placeholders that stay open.

use crate::{BUDGET, Finished, Folder, WEB, input};

fn check(text: &str, vars: &str) -> Finished {
    Folder::with(&[]).pipe(text, &format!("check --format json{vars}"))
}

#[test]
fn a_providers_template_passes_until_a_value_is_bad() {
    let template = input("cluster-template.yaml");
    let run = check(&template, "");
    assert_eq!((run.code, run.findings(&["rule"])), (0, vec![]));
    assert_eq!(
        run.rows("unjudged", &["kind"]),
        ["Cluster", "AzureManagedControlPlane"]
    );
    assert_eq!(check(&template, " --var CLUSTER_NAME=a-b").code, 0);
    assert_eq!(check(&template, " --var CLUSTER_NAME=a.b").code, 1);
    assert_eq!(check(&template, " --var CLUSTER_NAME").code, 2);
}

#[test]
fn the_text_around_an_open_placeholder_is_judged() {
    let is_denied = |name: &str| {
        let template = input("cluster-template.yaml")
            .replace("  name: ${CLUSTER_NAME}\n", &format!("  name: {name}\n"));
        check(&template, "")
            .findings(&["rule"])
            .contains(&"aks-cluster-name".to_owned())
    };
    for name in [
        "${TEAM}.prod",
        "${TEAM}-",
        &format!("${{A}}{}", "a".repeat(64)),
    ] {
        assert!(is_denied(name), "{name}");
    }
    for name in [
        "${TEAM}-${ZONE}",
        "a-${TEAM/./-}",
        &format!("${{{}}}a", "A".repeat(70)),
    ] {
        assert!(!is_denied(name), "{name}");
    }
}

#[test]
fn a_placeholder_may_stand_for_a_number() {
    let web = |replicas| WEB.replace("replicas: 2", &format!("replicas: {replicas}"));
    assert_eq!(check(&web("${N:=2}"), "").code, 1);
    assert_eq!(check(&web("${N:-2}"), " --var N=1").code, 0);
    assert_eq!(check(&web("${N}"), " --var N=two").code, 2);
    let run = check(&web("${N}"), "");
    assert_eq!(
        (run.code, run.rows("unjudged", &["line"])),
        (0, vec!["6".to_owned()])
    );
}

#[test]
fn no_fault_follows_from_an_open_placeholder() {
    let pair = |from, to| format!("{WEB}---\n{}", BUDGET.replace(from, to));
    let floor = "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, \
                 spec: {minReplicas: '${MIN}', scaleTargetRef: {kind: Deployment, name: web}}}";
    for text in [
        pair("maxUnavailable: 1", "maxUnavailable: ${N}"),
        pair("app: web", "app: '${APP}'"),
        pair("name: web", "name: web\n  namespace: ${NS}"),
        format!(
            "{}---\n{floor}",
            pair("maxUnavailable: 1", "minAvailable: 2")
        ),
    ] {
        let run = check(&text, "");
        assert_eq!(
            (run.code, run.rows("unjudged", &["kind"]).len()),
            (0, 1),
            "{text}{run:?}"
        );
    }
    assert_eq!(check(&pair("app: web", "app: '${APP}-db'"), "").code, 1);
}
