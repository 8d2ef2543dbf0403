//! The fuzzers and the property tests run natively, and a module has a smaller stack and 32-bit
//! sizes. So its answers to damaged requests must be those of the native rules.

use fastrand::Rng;
use fleetwarden_rules::{
    AdapterStatus, ConditionPropagation, DeletionConditions, DeletionProtection, FinalizerGuard,
    HaPdb, NamePattern, PolicyName, Response, World, validate as native,
};

use crate::{POLICIES, each_request, validate};

const DAMAGES_PER_REQUEST: usize = 60;

fn native_answer(policy: PolicyName, payload: &[u8], world: &dyn World) -> Response {
    let answer = match policy {
        PolicyName::NamePattern => native::<NamePattern>,
        PolicyName::HaPdb => native::<HaPdb>,
        PolicyName::DeletionConditions => native::<DeletionConditions>,
        PolicyName::FinalizerGuard => native::<FinalizerGuard>,
        PolicyName::ConditionPropagation => native::<ConditionPropagation>,
        PolicyName::DeletionProtection => native::<DeletionProtection>,
        PolicyName::AdapterStatus => native::<AdapterStatus>,
        other => panic!("{other} is missing here"),
    };
    answer(payload, world)
}

/// Damages a payload. Most edits leave a string valid, and shift the bytes after it within a chunk.
fn damage(payload: &str, rng: &mut Rng) -> Vec<u8> {
    let marks = [
        r#"\""#, r"\\", r"\u0061", "é", "a", " ", "\"", "\\", "{", "]",
    ];
    let mut bytes = payload.as_bytes().to_vec();
    let at = rng.usize(..bytes.len());
    let mark = rng.choice(marks).unwrap().repeat(rng.usize(1..20));
    bytes.splice(at..at, mark.into_bytes());
    bytes
}

#[test]
fn a_damaged_request_gets_the_answer_of_the_native_rules() {
    let mut rng = Rng::with_seed(8);
    for policy in POLICIES.iter() {
        let (mut judged, mut refused) = (0, 0);
        for case in policy.sample_cases().unwrap() {
            let module = policy.module_for(case.settings()).unwrap();
            each_request(&case, |call| {
                for _ in 0..DAMAGES_PER_REQUEST {
                    let payload = damage(&call.payload(), &mut rng);
                    let answer = validate(&module, &payload, call.world);
                    let expected = native_answer(policy.name, &payload, call.world);
                    assert_eq!(answer, expected, "{}", String::from_utf8_lossy(&payload));
                    match answer.code {
                        Some(400) => refused += 1,
                        _ => judged += 1,
                    }
                }
            });
        }
        assert!(
            judged > 0 && refused > 0,
            "{}: {judged}, {refused}",
            policy.name
        );
    }
}
