//! Kubewarden's Kubernetes host calls: their payloads, the checks of the granted capabilities and
//! kinds, and their error strings.

#[cfg(test)]
mod tests;

use fleetwarden_rules::{Lookup, LookupError, Metadata, Target, World};
use serde::Deserialize;
use serde_json::{Value, json};

/// The payload of a list or a get. Selectors are unknown fields here: no module sends them, and
/// a test must not pass because one was ignored.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LookupPayload {
    api_version: String,
    kind: String,
    namespace: Option<String>,
    name: Option<String>,
    disable_cache: Option<bool>,
    field_masks: Option<Vec<String>>,
}

/// The reply to a host call, or the error string that Kubewarden gives in its place.
pub(crate) fn answer(
    [binding, namespace, operation]: [&str; 3],
    payload: &[u8],
    grants: &Metadata,
    world: &dyn World,
) -> Result<String, String> {
    if binding != "kubewarden" {
        return Err(format!("unknown binding: {binding}"));
    }
    let capability = format!("{namespace}/{operation}");
    let patterns = ["*", &format!("{namespace}/*"), &capability];
    if !patterns
        .iter()
        .any(|pattern| grants.host_capabilities.contains(*pattern))
    {
        return Err(no_capability(&capability));
    }
    if namespace != "kubernetes" {
        return Err(format!("unknown namespace: {namespace}"));
    }

    if operation == "can_i" {
        return review_access(payload, grants, world);
    }

    let payload: LookupPayload =
        serde_json::from_slice(payload).map_err(|error| error.to_string())?;
    let missing = |field| format!("missing field `{field}`");
    let given_namespace = payload.namespace.as_deref();
    let (namespace, target) = match operation {
        "list_resources_all" => (None, Target::List),
        "list_resources_by_namespace" => (
            Some(given_namespace.ok_or_else(|| missing("namespace"))?),
            Target::List,
        ),
        "get_resource" => {
            let name = payload.name.as_deref().ok_or_else(|| missing("name"))?;
            let disable_cache = payload
                .disable_cache
                .ok_or_else(|| missing("disable_cache"))?;
            (
                given_namespace,
                Target::Get {
                    name,
                    disable_cache,
                },
            )
        }
        _ => return Err(format!("unknown operation: {operation}")),
    };
    let masks: Vec<_> = payload
        .field_masks
        .iter()
        .flatten()
        .map(String::as_str)
        .collect();
    let lookup = Lookup {
        api_version: &payload.api_version,
        kind: &payload.kind,
        namespace,
        target,
        field_masks: &masks,
    };

    let mut granted = grants.context_aware_resources.iter();
    if !granted
        .any(|resource| resource.api_version == lookup.api_version && resource.kind == lookup.kind)
    {
        return Err(host_error(&lookup, &LookupError::NotGranted));
    }
    world
        .look_up(&lookup)
        .map_err(|error| host_error(&lookup, &error))
}

/// Answers the access review for a list of one of the granted kinds, and denies any other.
fn review_access(payload: &[u8], grants: &Metadata, world: &dyn World) -> Result<String, String> {
    let payload: Value = serde_json::from_slice(payload).map_err(|error| error.to_string())?;
    let review = &payload["subject_access_review"];
    let user = review["user"].as_str().ok_or("missing field `user`")?;
    let allowed = grants.context_aware_resources.iter().any(|granted| {
        let list = Lookup {
            api_version: &granted.api_version,
            kind: &granted.kind,
            namespace: None,
            target: Target::List,
            field_masks: &[],
        };
        list.access_review(user) == *review && world.can_list(user, &list)
    });
    Ok(json!({"allowed": allowed}).to_string())
}

/// The error string that Kubewarden gives for a failed look-up.
pub fn host_error(lookup: &Lookup<'_>, error: &LookupError) -> String {
    let Lookup {
        api_version,
        kind,
        namespace,
        ..
    } = lookup;
    let cause = match (error, lookup.target) {
        (LookupError::NoCapability, _) => {
            return no_capability(&format!("kubernetes/{}", lookup.operation()));
        }
        (LookupError::NotGranted, _) => {
            return violation(&format!("Kubernetes {api_version}/{kind} resources"));
        }
        (LookupError::Forbidden { user }, _) => {
            format!("ApiError: {kind} is forbidden: User \"{user}\" cannot get resource")
        }
        (LookupError::UnknownKind, _) => format!("Cannot find resource {api_version}/{kind}"),
        (LookupError::NotFound, Target::Get { name, .. }) => format!(
            "Cannot find {api_version}/{kind} named '{name}' inside of namespace '{namespace:?}'"
        ),
        _ => error.to_string(),
    };
    format!("Callback evaluation failure: {cause}")
}

fn no_capability(capability: &str) -> String {
    violation(&format!("the '{capability}' host capability"))
}

fn violation(subject: &str) -> String {
    format!("Policy has not been granted access to {subject}. The violation has been reported.")
}
