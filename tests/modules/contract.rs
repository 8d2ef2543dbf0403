//! What Kubewarden needs of a module before it sends a request.

use fleetwarden_host::GuestOperation;
use fleetwarden_rules::PolicyName;
use fleetwarden_tests::FixedWorld;

use crate::POLICIES;

const MAX_BYTES: usize = 1_000_000;

#[test]
fn every_policy_has_a_folder() {
    let mut known = PolicyName::ALL.to_vec();
    known.sort();
    assert_eq!(
        POLICIES
            .iter()
            .map(|policy| policy.name)
            .collect::<Vec<_>>(),
        known
    );
}

#[test]
fn modules_speak_protocol_v1() {
    for policy in POLICIES.iter() {
        let call = policy.module().unwrap().call(
            GuestOperation::ProtocolVersion,
            b"",
            &FixedWorld::default(),
        );
        assert_eq!(call.unwrap().output, br#""v1""#, "{}", policy.name);
    }
}

#[test]
fn modules_import_only_wapc_and_the_clock() {
    for policy in POLICIES.iter() {
        for import in policy.module().unwrap().imports() {
            let allowed = matches!(
                import,
                ("wapc", _) | ("wasi_snapshot_preview1", "clock_time_get" | "poll_oneoff")
            );
            assert!(allowed, "{} imports {import:?}", policy.name);
        }
    }
}

#[test]
fn modules_say_what_they_are() {
    for policy in POLICIES.iter() {
        let metadata = policy.module().unwrap().metadata();
        let get = |key| {
            metadata
                .annotations
                .get(&format!("io.kubewarden.policy.{key}"))
                .map(String::as_str)
        };
        assert_eq!(get("title"), Some(policy.name.as_str()));
        assert!(
            get("description").is_some_and(|description| !description.is_empty()),
            "{}",
            policy.name
        );
        assert_eq!(
            metadata.context_aware_resources.is_empty(),
            metadata.host_capabilities.is_empty(),
            "{} must list both its kinds and its host calls, or neither",
            policy.name
        );
    }
}

#[test]
fn modules_are_small() {
    for policy in POLICIES.iter() {
        let size = policy.wasm().unwrap().len();
        assert!(size < MAX_BYTES, "{} has {size} bytes", policy.name);
    }
}

#[test]
fn modules_hold_no_path_of_the_machine_that_built_them() {
    for policy in POLICIES.iter() {
        let wasm = policy.wasm().unwrap();
        let text = String::from_utf8_lossy(&wasm);
        for path in [
            "registry/src",
            &format!("{}/src", fleetwarden_tests::root().display()),
        ] {
            assert!(!text.contains(path), "{} holds {path}", policy.name);
        }
    }
}
