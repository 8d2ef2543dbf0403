//! What a rule may ask of the outside: the cluster's objects, and the time.

use std::fmt;

use serde::Serialize;

use crate::{invalid::Invalid, timestamp::Timestamp};

/// Answers a rule's questions: through Kubewarden's host calls in a module, from files offline.
pub trait World {
    /// The JSON of an object, or for a list an object with `items`.
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError>;

    /// The time. Asked only when a verdict depends on it.
    fn now(&self) -> Timestamp;

    /// When the request was made. `None` for a stored request of unknown age, which skips the
    /// rules on freshness.
    fn request_time(&self) -> Option<Timestamp> {
        Some(self.now())
    }
}

/// One question about the cluster. Serialises as the payload of Kubewarden's host call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Lookup<'a> {
    /// Such as `policy/v1`.
    pub api_version: &'a str,
    /// Such as `PodDisruptionBudget`.
    pub kind: &'a str,
    /// Where to look. `None` gets an object of a cluster-scoped kind.
    pub namespace: Option<&'a str>,
    /// All objects there, or one.
    #[serde(flatten)]
    pub target: Target<'a>,
    /// The dotted paths that the answer must keep.
    pub field_masks: &'a [&'a str],
}

/// Which objects a [`Lookup`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Target<'a> {
    /// Every object, from a cache that may lag.
    List,
    /// One object.
    Get {
        /// Its name.
        name: &'a str,
        /// Ask the API server, not Kubewarden's five-second cache.
        disable_cache: bool,
    },
}

impl Lookup<'_> {
    /// The name of Kubewarden's host call.
    pub fn operation(&self) -> &'static str {
        match (self.target, self.namespace) {
            (Target::List, Some(_)) => "list_resources_by_namespace",
            (Target::List, None) => "list_resources_all",
            (Target::Get { .. }, _) => "get_resource",
        }
    }
}

/// Why a [`Lookup`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LookupError {
    /// The kind is not among the policy's `contextAwareResources`.
    NotGranted,
    /// The host call is not among the policy's host capabilities.
    NoCapability,
    /// The cluster does not serve the kind.
    UnknownKind,
    /// No object has that name.
    NotFound,
    /// Anything else, in the host's words.
    Failed(String),
}

impl LookupError {
    /// Sorts one of Kubewarden's error strings.
    pub fn from_host(message: &str) -> Self {
        let message = message.strip_prefix("Host error: ").unwrap_or(message);
        let cause = message.strip_prefix("Callback evaluation failure: ");
        let cause = cause.unwrap_or(message);
        let refused = cause.strip_prefix("Policy has not been granted access to ");
        if let Some(refused) = refused {
            if refused.starts_with("Kubernetes ") {
                Self::NotGranted
            } else {
                Self::NoCapability
            }
        } else if cause.starts_with("Cannot find resource ")
            // Discovery fails with the same opening when the API server is out of reach.
            || (cause.starts_with("error finding resource ") && cause.contains("404"))
        {
            Self::UnknownKind
        } else if cause.starts_with("Cannot find ") {
            Self::NotFound
        } else {
            Self::Failed(cause.to_owned())
        }
    }
}

impl From<Invalid> for LookupError {
    fn from(error: Invalid) -> Self {
        Self::Failed(format!("the reply cannot be read: {error}"))
    }
}

impl fmt::Display for LookupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotGranted => "the policy has no grant for it",
            Self::NoCapability => "the policy may not make that host call",
            Self::UnknownKind => "the cluster does not serve that kind",
            Self::NotFound => "no object has that name",
            Self::Failed(cause) => cause,
        })
    }
}

impl std::error::Error for LookupError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_discovery_that_finds_nothing_means_an_unknown_kind() {
        let is_unknown = |text| LookupError::from_host(text) == LookupError::UnknownKind;
        let texts = [
            "Cannot find resource a.test/v1/A",
            "error finding resource a.test/v1 / A: 404 page not found",
            "error finding resource a.test/v1 / A: connection refused",
            "the proxy says 404",
        ];
        assert_eq!(texts.map(is_unknown), [true, true, false, false]);
    }
}
