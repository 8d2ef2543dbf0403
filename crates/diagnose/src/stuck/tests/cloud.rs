//! The errors of a cloud, in conditions and in Events, in the words that CAPA gave them.

use super::*;

const REFUSED: &str =
    "AuthFailure Operation DescribeInstances failed with a credentials or permission issue";
const THROTTLED: &str =
    "FailedDescribeInstances api error RequestLimitExceeded: Request limit exceeded.";
const IN_USE: &str = "FailedDeleteVPC api error DependencyViolation: The vpc has dependencies";

/// An Event on `Kind/name`, whose `report` is its reason and its message.
fn event(about: &str, time: &str, report: &str) -> Value {
    let (kind, name) = about.split_once('/').unwrap();
    let (reason, message) = report.split_once(' ').unwrap();
    json!({
        "apiVersion": "v1", "kind": "Event", "metadata": {"name": format!("{name}.{}", time.replace(':', "")), "namespace": "a"},
        "involvedObject": {"kind": kind, "name": name}, "reason": reason, "message": message,
        "lastTimestamp": format!("2026-03-02T{time}:00Z"),
    })
}

#[track_caller]
fn expect_of_machine(condition: &str, events: &[Value], reason: &str, words: &[&str]) {
    let infrastructure = json!({"apiGroup": "infrastructure.cluster.x-k8s.io", "kind": "AWSCluster", "name": "east"});
    let objects = [
        with(
            plain("Cluster a/east live"),
            "spec.infrastructureRef",
            infrastructure,
        ),
        with_conditions(of_east(plain("AWSMachine a/m")), &[condition]),
    ];
    let chain = format!("AWSMachine < AWSMachine m: {reason}");
    expect(&[&objects, events].concat(), &[&chain], words);
}

#[test]
fn the_latest_event_on_its_cluster_explains_a_silent_machine() {
    let ready = "InstanceReady=True/";
    let on_cluster = |time, report| event("AWSCluster/east", time, report);
    let events = [on_cluster("09:30", THROTTLED), on_cluster("11:00", REFUSED)];
    let words = [
        "refuses the credentials",
        "Event of 2026-03-02T11:00:00Z",
        "may leak",
    ];
    expect_of_machine(ready, &events, "AuthFailure", &words);
    let events = [on_cluster("11:00", THROTTLED), on_cluster("09:30", REFUSED)];
    expect_of_machine(
        ready,
        &events,
        "FailedDescribeInstances",
        &["throttles the account"],
    );
    let terminated = "InstanceReady=False/InstanceTerminated";
    expect_of_machine(
        terminated,
        &[on_cluster("09:00", REFUSED)],
        "AuthFailure",
        &[],
    );
}

#[test]
fn an_event_from_before_the_deletion_or_about_something_else_explains_nothing() {
    for event in [
        event("AWSCluster/east", "08:59", REFUSED),
        event("AWSCluster/west", "11:00", REFUSED),
        event("AWSMachine/other", "11:00", REFUSED),
        event("AWSCluster/east", "11:00", IN_USE),
        event(
            "AWSMachine/m",
            "11:00",
            "SuccessfulTerminate Terminated instance",
        ),
    ] {
        expect_of_machine("InstanceReady=True/", &[event], "Unexplained", &[]);
    }
}

#[test]
fn an_event_long_before_the_last_change_of_a_condition_explains_nothing() {
    for (changed, reason) in [
        ("09:00:00", "FailedDescribeInstances"),
        ("09:07:00", "FailedDescribeInstances"),
        ("09:07:01", "Unexplained"),
        ("09:11:00", "Unexplained"),
    ] {
        let conditions = json!([
            {"type": "SecurityGroupsReady", "status": "True", "lastTransitionTime": "2026-03-02T08:00:00Z"},
            {
                "type": "InstanceReady", "status": "False", "reason": "Deleted",
                "lastTransitionTime": format!("2026-03-02T{changed}Z"),
            },
        ]);
        let machine = with(plain("AWSMachine a/m"), "status.conditions", conditions);
        let chain = format!("AWSMachine < AWSMachine m: {reason}");
        expect(
            &[machine, event("AWSMachine/m", "09:01", THROTTLED)],
            &[&chain],
            &[],
        );
    }
}

#[test]
fn a_failed_condition_comes_before_an_event_and_gets_the_advice_for_its_error() {
    let events = [event("AWSCluster/east", "11:00", REFUSED)];
    for (report, advice) in [
        (THROTTLED, "throttles the account"),
        (IN_USE, "depends on it"),
    ] {
        let failed = format!("InstanceReady=False/DeletingFailed {report}");
        expect_of_machine(&failed, &events, "DeletingFailed", &[advice]);
    }
}

#[test]
fn a_dump_without_events_says_that_they_may_have_the_cause() {
    expect_of_machine(
        "InstanceReady=True/",
        &[],
        "Unexplained",
        &["the dump has no Events"],
    );
}
