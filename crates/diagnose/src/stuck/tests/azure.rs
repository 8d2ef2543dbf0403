//! An AzureMachine that is read while its provider tries again.

use super::*;

const REFUSED: &str = "RESPONSE 403: AuthorizationFailed";

fn retrying(ready: &str) -> Value {
    with_conditions(
        plain("AzureMachine c-demo/m"),
        &[ready, "VMRunning=False/Deleting"],
    )
}

fn event(time: &str, message: &str) -> Value {
    json!({
        "apiVersion": "v1", "kind": "Event",
        "metadata": {"name": format!("m.{}", time.replace(':', "")), "namespace": "c-demo"},
        "involvedObject": {"kind": "AzureMachine", "name": "m"},
        "reason": "Error deleting AzureMachine", "message": message,
        "lastTimestamp": format!("2026-03-02T{time}Z"),
    })
}

#[test]
fn the_last_event_gives_the_failure_that_deleting_overwrote() {
    expect(
        &[
            retrying("Ready=False/Deleting"),
            event("09:00:00", "RESPONSE 409: ScopeLocked"),
            event("11:58:00", REFUSED),
        ],
        &["AzureMachine < AzureMachine m: DeletionFailed"],
        &[REFUSED, "refuses the credentials"],
    );
}

#[test]
fn the_last_event_counts_although_each_attempt_changes_the_conditions() {
    let mut machine = retrying("Ready=False/Deleting");
    machine["status"]["conditions"][1]["lastTransitionTime"] = NOON.into();
    for time in ["11:59:59", "11:43:00"] {
        expect(
            &[machine.clone(), event(time, REFUSED)],
            &["AzureMachine < AzureMachine m: DeletionFailed"],
            &[REFUSED],
        );
    }
}

#[test]
fn only_an_event_of_this_failing_deletion_counts() {
    let (machine, failure) = (retrying("Ready=False/Deleting"), event("09:00:00", REFUSED));
    let changed = |path, value: &str| with(failure.clone(), path, value.into());
    let with_operation = |type_| {
        let operations = json!([{"type": type_}]);
        with(
            machine.clone(),
            "status.longRunningOperationStates",
            operations,
        )
    };
    let has_reason = |machine, event, reason| {
        let chain = format!("AzureMachine < AzureMachine m: {reason}");
        expect(&[machine, event], &[&chain], &[]);
    };
    has_reason(with_operation("PUT"), failure.clone(), "DeletionFailed");
    has_reason(with_operation("DELETE"), failure.clone(), "Deleting");
    for other in [
        event("08:59:59", REFUSED),
        changed("reason", "ReconcileError"),
        changed("involvedObject.name", "other"),
        changed("involvedObject.kind", "Machine"),
        changed("metadata.namespace", "other"),
    ] {
        has_reason(machine.clone(), other, "Deleting");
    }
}

#[test]
fn a_part_that_reports_its_own_failure_needs_no_event() {
    let conditions = [
        "VMRunning=False/Deleting",
        "NetworkInterfacesReady=False/DeletionFailed ScopeLocked",
    ];
    expect(
        &[
            with_conditions(plain("AzureMachine c-demo/m"), &conditions),
            event("11:58:00", REFUSED),
        ],
        &["AzureMachine < AzureMachine m: DeletionFailed"],
        &["NetworkInterfacesReady=False/DeletionFailed: ScopeLocked"],
    );
}

#[test]
fn hypershift_orphans_it_only_if_ready_flips_too() {
    for (ready, note) in [
        ("Ready=False/Deleting", "orphans it after"),
        ("Ready=False/Failed", "waits for ever"),
    ] {
        let host = plain("HostedCluster c/demo");
        let text = at(NOON, &[host, retrying(ready), event("11:58:00", REFUSED)]).to_text();
        assert!(text.contains(note), "{text}");
    }
}
