//! What `stuck` and `check` advise for objects that exist, and that users' text stays text.

use serde_json::json;

use crate::{Finished, Folder, before, input};

const NOON: &str = "--now 2026-03-02T12:00:00Z";

fn stuck(file: &str, arguments: &str) -> Finished {
    let dump = input(&format!("stuck-{file}.yaml"));
    Folder::with(&[]).pipe(&dump, &format!("stuck --from - {arguments}"))
}

#[track_caller]
fn assert_says(ran: &Finished, code: i32, present: &[&str], absent: &[&str]) {
    let screen = ran.screen();
    assert_eq!(ran.code, code, "{screen}");
    assert!(
        present.iter().all(|words| screen.contains(words)),
        "{screen}"
    );
    assert!(
        !absent.iter().any(|words| screen.contains(words)),
        "{screen}"
    );
}

#[test]
fn a_moved_machine_is_left_alone_in_the_cloud() {
    let absent = ["last resort", "elete in the cloud"];
    assert_says(
        &stuck("moved-machine", NOON),
        1,
        &[
            "was moved",
            "Leave the cloud alone",
            "remove the finalizers",
        ],
        &absent,
    );
    let checked = Folder::with(&[]).pipe(
        &input("stuck-moved-machine.yaml"),
        &format!("check - {NOON}"),
    );
    assert_says(
        &checked,
        1,
        &["neither unpause it nor touch the cloud"],
        &absent,
    );
}

#[test]
fn a_sound_deletion_shows_its_progress_whatever_its_parts_are_called() {
    let (progress, absent) = (
        "ResourceGroupReady=False/Deleting",
        ["no retry", "finalizer"],
    );
    assert_says(
        &stuck("name-refused", NOON),
        0,
        &[progress, "in progress"],
        &absent,
    );
    assert_says(
        &stuck("name-refused", &format!("{NOON} --older-than 0s")),
        1,
        &[progress],
        &absent,
    );
    let answer = stuck("name-refused", &format!("{NOON} -o json"));
    assert_eq!(answer.json()["stuck"], json!([]));
    assert_eq!(
        answer.rows("inProgress", &["kind", "name"]),
        ["Cluster east"]
    );
    assert_says(
        &stuck("name-refused", "--older-than soon"),
        2,
        &["such as 90s"],
        &[],
    );
}

#[test]
fn a_hosted_azure_machine_has_not_lost_its_credentials() {
    assert_says(
        &stuck("azure-identity", NOON),
        1,
        &["ScopeLocked", "HyperShift orphans"],
        &["are gone", "Create "],
    );
}

#[test]
fn a_machine_of_a_live_cluster_and_a_node_claim_are_found() {
    let machine = stuck(
        "draining-machine",
        "cluster/prod-eu-pay --now 2027-01-03T03:00:00Z",
    );
    assert_says(
        &machine,
        1,
        &["Machine prod-azure/prod-eu-pay-md-0-old, deleting for 11h"],
        &["md-1-new"],
    );
    let claim = stuck("node-claim", NOON);
    assert_says(
        &claim,
        1,
        &[
            "NodeClaim default-abcde, deleting for 4h",
            "Drained=Unknown/Draining",
        ],
        &[],
    );
}

const AKS: &str = "{apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane, metadata: {name: prod.eu}}";

#[test]
fn a_cluster_that_exists_is_not_told_to_take_another_name() {
    let check = |object: &str| Folder::with(&[]).pipe(object, "check -");
    assert_says(
        &check(AKS),
        1,
        &[r#"Name it "prod-eu". If it is already applied, renaming deletes it"#],
        &[],
    );
    let dumped = AKS.replace("prod.eu", "prod.eu, uid: a1");
    assert_says(
        &check(&dumped),
        1,
        &["renaming deletes it", "may replace or leak"],
        &["Name it"],
    );
    let deployed = before::run(&[("aks.yaml", AKS)], &[("aks.yaml", AKS)], "");
    assert_says(&deployed, 0, &["renaming deletes it"], &["Name it"]);
    assert_says(
        &before::run(&[], &[("aks.yaml", AKS)], ""),
        1,
        &["Name it"],
        &["It exists"],
    );
}

#[test]
fn no_text_of_a_user_becomes_a_command_of_a_runner() {
    let forged = "::error::forged ##vso[forged] ##[forged]";
    let object = json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Machine",
        "metadata": {"name": "m", "deletionTimestamp": "2026-01-01T00:00:00Z", "finalizers": [forged]},
        "status": {"conditions": [{
            "type": forged, "status": "False", "reason": "DeletionFailed",
            "message": format!("a\n{forged}\r\n \t{forged}\u{2028}{forged}"),
        }]},
    });
    let folder = Folder::with(&[("::error::forged.json", &object.to_string())]);
    let checks = ["text", "short", "json", "github", "sarif", "junit"]
        .map(|format| format!("check ::error::forged.json --format {format}"));
    let others = ["stuck --from .", "stuck --from . -o json"].map(String::from);
    for command in checks.iter().chain(&others) {
        let ran = folder.run(command);
        assert_says(&ran, 1, &["forged"], &["##vso[", "##["]);
        let screen = ran.screen();
        let is_command = |line: &str| line.trim_start().starts_with("::error::");
        assert!(
            !screen.split(['\n', '\r']).any(is_command),
            "{command}: {screen}"
        );
    }
}
