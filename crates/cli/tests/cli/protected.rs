//! `protected` on dumps and repositories, and the settings that must not lift a mark.

use crate::{Folder, input};

const FLEET: &str = "
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: prod, namespace: fleet, labels: {fleetwarden/protect: 'true'}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: workers, namespace: fleet}
spec: {clusterName: prod, replicas: 3}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: spare, namespace: fleet}
spec: {clusterName: prod, replicas: 0}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: dev, namespace: lab}
";

fn under(config: &str, objects: &str) -> crate::Finished {
    let folder = Folder::with(&[("values.yaml", config), ("dump.yaml", objects)]);
    folder.run("protected --from dump.yaml --config values.yaml -o json")
}

#[test]
fn each_protected_object_is_listed_with_its_reason_and_each_other_cluster_too() {
    let listing = under("", FLEET);
    assert_eq!(listing.code, 0);
    assert_eq!(
        listing.rows("protected", &["name", "holdsInOutage", "why"]),
        [
            "prod true the label fleetwarden/protect",
            "workers false a part of Cluster fleet/prod"
        ]
    );
    assert_eq!(
        listing.rows("unprotected", &["name", "despiteMark"]),
        ["dev null"]
    );
    let unguarded = listing.rows("unguarded", &["name"]);
    assert!(
        unguarded.contains(&"fleet".into())
            && unguarded.contains(&"machines.cluster.x-k8s.io".into())
    );

    let namespace = "---\n{apiVersion: v1, kind: Namespace, metadata: {name: fleet, labels: {fleetwarden/protect: 'true'}}}";
    let guarded = under("", &format!("{FLEET}{namespace}"));
    assert!(
        !guarded
            .rows("unguarded", &["name"])
            .contains(&"fleet".into())
    );
}

#[test]
fn a_hosted_cluster_is_listed_once() {
    let hosted = "
{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {name: a, namespace: clusters}}
---
{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: a-x1, namespace: clusters-a}}";
    assert_eq!(
        under("", hosted).rows("unprotected", &["kind"]),
        ["HostedCluster"]
    );
}

#[test]
fn a_mark_or_an_entry_that_is_in_vain_fails_the_run() {
    let own = |settings: &str| format!("policies: {{deletion-protection: {settings}}}");
    let idle = under(
        &own("{protect: [{namespaces: [lab]}, {namespaces: [prdo-*]}]}"),
        FLEET,
    );
    assert_eq!(
        (idle.code, idle.json()["idleEntries"].to_string()),
        (1, "[1]".into())
    );
    assert!(
        idle.rows("protected", &["name", "why"])
            .contains(&"dev the setting protect[0]".into())
    );

    for config in [
        "disabled: [deletion-protection]",
        "rolloutByPolicy: {deletion-protection: warn}",
        &own("{levels: {part-of-protected: warn}}"),
    ] {
        let listing = under(config, FLEET);
        assert!(
            listing.code == 1 && listing.json()["notEnforced"].is_string(),
            "{listing:?}"
        );
    }
    assert_eq!(under("rollout: warn", FLEET).code, 0);

    let exempt = under(&own("{exempt: [{namespaces: [fleet]}]}"), FLEET);
    assert_eq!(
        (exempt.code, exempt.rows("protected", &["name"])),
        (1, vec![])
    );
    let ended = under(
        &own("{exempt: [{namespaces: [fleet], until: 2020-01-01}]}"),
        FLEET,
    );
    assert_eq!(
        ended.rows("protected", &["holdsInOutage"]),
        ["false", "false"]
    );

    for (writers, code) in [
        ("users: ['system:serviceaccount:argocd:*']", 1),
        ("groups: [on-call]", 0),
    ] {
        let listing = under(
            &own(&format!("{{exempt: [{{rules: [protected], {writers}}}]}}")),
            FLEET,
        );
        assert_eq!(listing.code, code, "{listing:?}");
    }

    let owned = FLEET.replace(
        "name: prod, ",
        "name: prod, ownerReferences: [{apiVersion: a.io/v1, kind: Team, name: t}], ",
    );
    let unwatched = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: {fleetwarden/protect: 'true'}}}";
    for (objects, words) in [(&*owned, "Add a.io/Team"), (unwatched, "protects nothing")] {
        let listing = under("", objects);
        assert!(
            listing.code == 1 && listing.out.contains(words),
            "{listing:?}"
        );
    }
}

#[test]
fn what_cannot_be_read_gives_no_all_clear() {
    let config = "policies: {deletion-protection: {protect: [{names: [unread]}]}}";
    let listing = under(config, &format!("{FLEET}---\nkind: [\n"));
    assert_eq!(
        (listing.code, &listing.json()["partial"]),
        (2, &true.into())
    );
    assert_eq!(Folder::with(&[]).run("protected").code, 2);
}

#[test]
fn only_an_exemption_that_names_the_policy_or_its_rule_lifts_a_mark() {
    let request = input("protection/hosted-machine-deployment.yaml");
    for (config, code) in [
        ("exempt: [{namespaces: [clusters-prod]}]", 1),
        ("exempt: [{rules: ['*'], users: ['admin@*']}]", 1),
        ("excludedNamespaces: [clusters-*]", 1),
        (
            "exempt: [{rules: [part-of-protected], users: ['admin@*']}]",
            0,
        ),
        (
            "policies: {deletion-protection: {exempt: [{namespaces: [clusters-prod]}]}}",
            0,
        ),
    ] {
        let folder = Folder::with(&[("values.yaml", config)]);
        assert_eq!(
            folder.pipe(&request, "check - --config values.yaml").code,
            code,
            "{config}"
        );
    }
}

#[test]
fn the_crd_of_a_protected_clusters_resource_group_stays() {
    let request = input("protection/service-operator-crd.yaml");
    let report = Folder::with(&[]).pipe(&request, "check - -o json");
    assert_eq!(
        report.findings(&["rule", "level"]),
        ["holds-protected deny"]
    );
}

#[test]
fn report_says_what_was_destroyed_and_offers_no_exemption() {
    let pruned = input("protection/prune.log");
    let report = |log: &str| Folder::with(&[]).pipe(log, "report --from - --log-only");
    let lost = report(&pruned);
    let said = "argocd-application-controller deleted clusters.cluster.x-k8s.io fleet/prod, which destroyed a protected object";
    assert!(lost.code == 1 && lost.out.contains(said), "{lost:?}");
    assert!(
        !lost.out.contains("exempt") && !lost.out.contains("Not yet"),
        "{lost:?}"
    );

    let misspelt = report(&pruned.replace(r#": "protected""#, r#": "malformed-field""#));
    assert!(
        misspelt.out.contains("Not yet: deletion-protection"),
        "{misspelt:?}"
    );

    let dry_run = report(&pruned.replace(
        r#""verb""#,
        r#""requestObject": {"dryRun": ["All"]}, "verb""#,
    ));
    assert!(!dry_run.out.contains("destroyed"), "{dry_run:?}");

    let mut event: serde_json::Value = serde_json::from_str(&pruned).unwrap();
    event["annotations"].take();
    event["responseStatus"] = serde_json::json!({"code": 403, "message":
        "clusters.cluster.x-k8s.io \"prod\" is forbidden: ValidatingAdmissionPolicy 'fw-deletion-protection' \
         with binding 'fw-deletion-protection' denied request: [protected] Cluster fleet/prod is protected."});
    let held = report(&format!("{event}\n{event}\n"));
    assert!(
        held.code == 0 && held.out.contains("protected  denied   2"),
        "{held:?}"
    );
    assert_eq!(
        held.out.matches("would have destroyed").count(),
        1,
        "{held:?}"
    );
}
