//! Errors that a controller reports in a field of the status or in an Event, and in no condition.

use super::*;

#[track_caller]
fn expect_of(status: Value, conditions: &[&str], reason: &str, words: &[&str]) {
    let machine = object("OpenStackMachine a/m", json!({"status": status}));
    expect(
        &[with_conditions(machine, conditions)],
        &[&format!("OpenStackMachine < OpenStackMachine m: {reason}")],
        words,
    );
}

#[test]
fn each_field_for_an_error_is_quoted() {
    for status in [
        json!({"errorMessage": "no route"}),
        json!({"errorMessage": "no route", "errorType": "power management error"}),
        json!({"failureMessage": "no route", "failureReason": "UpdateError"}),
        json!({"deprecated": {"v1beta1": {"failureMessage": "no route"}}}),
    ] {
        let words = ["Message: no route", "may be older"];
        expect_of(status, &["Ready=False/Deleting"], "StatusError", &words);
    }
    expect_of(json!({"errorMessage": ""}), &[], "Unexplained", &[]);
}

#[test]
fn only_the_error_of_a_deletion_comes_before_its_progress() {
    let error = |reason| json!({"errorMessage": "Unauthorized", "errorReason": reason});
    let progress = ["InstanceReady=False/Deleting"];
    expect_of(
        error("DeleteError"),
        &progress,
        "StatusError",
        &["refuses the credentials"],
    );
    expect_of(
        error("CreateError"),
        &progress,
        "Deleting",
        &["also has status.errorMessage"],
    );
    let failure = ["InstanceReady=False/DeletingFailed"];
    expect_of(error("DeleteError"), &failure, "DeletingFailed", &[]);
}

#[test]
fn a_warning_since_the_deletion_explains_a_silent_object() {
    let late = "2026-03-02T11:00:00.123456Z";
    let early = "2026-03-02T08:00:00Z";
    for (patch, reason) in [
        (json!({"lastTimestamp": late}), "Faileddeletesecuritygroup"),
        (json!({"eventTime": late}), "Faileddeletesecuritygroup"),
        (
            json!({"eventTime": early, "series": {"lastObservedTime": late}}),
            "Faileddeletesecuritygroup",
        ),
        (json!({"lastTimestamp": early}), "Unexplained"),
        (
            json!({"lastTimestamp": late, "type": "Normal"}),
            "Unexplained",
        ),
        (
            json!({"lastTimestamp": late, "involvedObject": {"name": "west"}}),
            "Unexplained",
        ),
    ] {
        let mut event = json!({
            "apiVersion": "v1", "kind": "Event", "metadata": {"name": "e", "namespace": "a"},
            "involvedObject": {"kind": "OpenStackCluster", "name": "east"},
            "type": "Warning", "reason": "Faileddeletesecuritygroup", "message": "409",
        });
        json_patch::merge(&mut event, &patch);
        expect(
            &[plain("OpenStackCluster a/east"), event],
            &[&format!(
                "OpenStackCluster < OpenStackCluster east: {reason}"
            )],
            &[],
        );
    }
}
