//! The test host itself, on tiny modules that misbehave on purpose.

use std::time::Duration;

use fleetwarden_host::{CallError, GuestOperation, Host, HostOptions, Module, SetupError};
use fleetwarden_rules::{Response, Timestamp};
use fleetwarden_tests::FixedWorld;

const METADATA: &str = r#"(@custom "io.kubewarden.metadata" "{\"protocolVersion\":\"v1\"}")"#;

fn load(fields: &str, time_limit: Duration) -> Result<Module, SetupError> {
    let wasm = wat::parse_str(format!("(module {fields})")).unwrap();
    Host::new(HostOptions {
        time_limit,
        count_fuel: true,
    })?
    .load(&wasm)
}

/// A module whose `__guest_call` runs `body` and reports success.
fn guest(body: &str) -> String {
    format!(
        r#"{METADATA}
        (import "wapc" "__guest_response" (func $respond (param i32 i32)))
        (import "wasi_snapshot_preview1" "clock_time_get" (func $clock (param i32 i64 i32) (result i32)))
        (memory (export "memory") 1)
        (func (export "__guest_call") (param i32 i32) (result i32) {body} (i32.const 1))"#
    )
}

fn patient(body: &str) -> Module {
    load(&guest(body), Duration::from_secs(120)).unwrap()
}

#[test]
fn each_call_has_a_fresh_instance() {
    let counter = patient(
        "(i32.store8 (i32.const 0) (i32.add (i32.load8_u (i32.const 0)) (i32.const 1)))
         (drop (memory.grow (i32.const 2)))
         (call $respond (i32.const 0) (i32.const 1))",
    );
    let call = || {
        counter
            .call(GuestOperation::Validate, b"", &FixedWorld::default())
            .unwrap()
    };
    let (first, second) = (call(), call());
    assert_eq!((second.output, second.peak_memory), (vec![1], 3 << 16));
    assert!(first.fuel > Some(0) && first.fuel == second.fuel);
}

#[test]
fn the_clock_is_the_worlds() {
    let clock = patient(
        "(drop (call $clock (i32.const 0) (i64.const 1) (i32.const 0)))
         (call $respond (i32.const 0) (i32.const 8))",
    );
    let world = FixedWorld {
        now: Timestamp::from_unix(42),
        ..FixedWorld::default()
    };
    let call = clock.call(GuestOperation::Validate, b"", &world).unwrap();
    assert_eq!(call.output, 42_000_000_000_u64.to_le_bytes());
}

#[test]
fn a_module_that_never_ends_is_interrupted() {
    let endless = load(&guest("(loop br 0)"), Duration::from_millis(1)).unwrap();
    let response = Response::from(
        endless
            .validate("{}", "{}", &FixedWorld::default())
            .unwrap_err(),
    );
    assert_eq!((response.accepted, response.code), (false, Some(500)));
    assert_eq!(
        response.message.unwrap(),
        "Policy execution interrupted because it exceeded the allowed execution time"
    );
}

#[test]
fn a_trap_a_wild_pointer_silence_and_bad_json_are_failures() {
    let fail = |body| {
        patient(body)
            .validate("{}", "{}", &FixedWorld::default())
            .unwrap_err()
    };
    assert!(matches!(fail("unreachable"), CallError::Trapped(_)));
    assert!(matches!(
        fail("(call $respond (i32.const 65535) (i32.const 2))"),
        CallError::Trapped(_)
    ));
    assert!(matches!(fail(""), CallError::Guest(_)));
    assert!(matches!(
        fail("(call $respond (i32.const 0) (i32.const 2))"),
        CallError::Unreadable(_)
    ));
}

#[test]
fn a_module_with_another_import_or_no_metadata_is_refused() {
    let refusal = |fields: &str| load(fields, Duration::ZERO).err().unwrap().to_string();
    let import = format!(r#"{METADATA} (import "wasi_snapshot_preview1" "fd_write" (func))"#);
    assert!(refusal(&import).contains("fd_write"));
    assert!(refusal("").contains("io.kubewarden.metadata"));
}

#[test]
fn null_and_unknown_keys_of_a_request_are_dropped() {
    let request = r#"{"uid": "1", "oldObject": null, "extra": 1, "object": {"spec": null}}"#;
    assert_eq!(
        patient("").payload(request, "{}").unwrap(),
        br#"{"request":{"object":{"spec":null},"uid":"1"},"settings":{}}"#
    );
}
