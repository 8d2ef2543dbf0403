//! Tests of the grant checks, and of the error strings as Kubewarden 1.36 writes them.

use fleetwarden_rules::Timestamp;
use serde_json::json;

use super::*;

const GET: &str = r#"{"api_version":"v1","kind":"Pod","namespace":"shop","name":"web","disable_cache":true,"field_masks":["spec"]}"#;

/// Fails with the error, or else answers with the look-up that it was given.
struct Echo(Option<LookupError>);

impl World for Echo {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        self.0
            .clone()
            .map_or_else(|| Ok(serde_json::to_string(lookup).unwrap()), Err)
    }

    fn now(&self) -> Timestamp {
        Timestamp::from_unix(0)
    }
}

fn get(capability: &str, kind: &str, payload: &str, world: Echo) -> Result<String, String> {
    let grants = json!({
        "hostCapabilities": [capability],
        "contextAwareResources": [{"apiVersion": "v1", "kind": kind}],
    });
    let call = ["kubewarden", "kubernetes", "get_resource"];
    answer(
        call,
        payload.as_bytes(),
        &serde_json::from_value(grants).unwrap(),
        &world,
    )
}

#[test]
fn a_granted_look_up_reaches_the_world_whole() {
    for capability in ["*", "kubernetes/*", "kubernetes/get_resource"] {
        assert_eq!(get(capability, "Pod", GET, Echo(None)).as_deref(), Ok(GET));
    }
}

#[test]
fn the_capability_is_checked_before_the_kind() {
    assert_eq!(
        get("kubernetes/can_i", "pod", GET, Echo(None)).unwrap_err(),
        "Policy has not been granted access to the 'kubernetes/get_resource' host capability. \
         The violation has been reported."
    );
    assert_eq!(
        get("*", "pod", GET, Echo(None)).unwrap_err(),
        "Policy has not been granted access to Kubernetes v1/Pod resources. \
         The violation has been reported."
    );
}

#[test]
fn the_clusters_failures_have_kubewardens_words() {
    for (error, words) in [
        (LookupError::UnknownKind, "Cannot find resource v1/Pod"),
        (
            LookupError::NotFound,
            r#"Cannot find v1/Pod named 'web' inside of namespace 'Some("shop")'"#,
        ),
        (
            LookupError::Failed("connection refused".into()),
            "connection refused",
        ),
    ] {
        let message = get("*", "Pod", GET, Echo(Some(error.clone()))).unwrap_err();
        assert_eq!(message, format!("Callback evaluation failure: {words}"));
        assert_eq!(LookupError::from_host(&message), error);
    }
}

#[test]
fn a_payload_that_kubewarden_would_refuse_is_refused() {
    let payload = GET.replace(r#""disable_cache":true,"#, "");
    assert_eq!(
        get("*", "Pod", &payload, Echo(None)).unwrap_err(),
        "missing field `disable_cache`"
    );
}
