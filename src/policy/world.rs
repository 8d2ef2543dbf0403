//! What a rule may ask of the outside: the cluster's objects, and the time.

use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::finding::Fault;
use crate::kubernetes::kinds::{group_and_version, plural};
use crate::value::invalid::Invalid;
use crate::value::timestamp::Timestamp;

/// Answers a rule's questions: through Kubewarden's host calls in a module, from files offline.
pub trait World {
    /// The JSON of an object, or for a list an object with `items`.
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError>;

    /// Whether RBAC lets `user` list this kind in every namespace. False where that is not known.
    fn can_list(&self, _user: &str, _lookup: &Lookup<'_>) -> bool {
        false
    }

    /// The current time. A rule asks for it only when a verdict depends on it.
    fn now(&self) -> Timestamp;

    /// Waits for the cache behind lists to catch up. Where there is none, it returns at once.
    fn pause(&self, _length: Duration) {}

    /// When the request was made. `None` for a stored request of unknown age, which skips the
    /// rules on freshness.
    fn request_time(&self) -> Option<Timestamp> {
        Some(self.now())
    }
}

/// One question about the cluster. Serialises as the payload of Kubewarden's host call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Lookup<'a> {
    /// The `apiVersion`, such as `policy/v1`.
    pub api_version: &'a str,
    /// The kind, such as `PodDisruptionBudget`.
    pub kind: &'a str,
    /// The namespace to look in. `None` for a cluster-scoped kind, and for a list of all namespaces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<&'a str>,
    /// All objects of the kind, or one.
    #[serde(flatten)]
    pub target: Target<'a>,
    /// The dotted paths that the answer must keep.
    pub field_masks: &'a [&'a str],
}

/// Which objects a [`Lookup`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Target<'a> {
    /// Every object, from a cache that may lag. Kubewarden copies them all for each call, and keeps
    /// a watch for each distinct list for good.
    List,
    /// One object.
    Get {
        /// The object's name.
        name: &'a str,
        /// Whether to ask the API server, and not Kubewarden's five-second cache.
        disable_cache: bool,
    },
}

impl<'a> Lookup<'a> {
    /// The name of Kubewarden's host call.
    pub fn operation(&self) -> &'static str {
        match self.target {
            Target::List if self.namespace.is_some() => "list_resources_by_namespace",
            Target::List => "list_resources_all",
            Target::Get { .. } => "get_resource",
        }
    }

    /// The name under which kwctl's session files have that call.
    pub fn session_tag(&self) -> &'static str {
        match self.target {
            Target::List if self.namespace.is_some() => "KubernetesListResourceNamespace",
            Target::List => "KubernetesListResourceAll",
            Target::Get { .. } => "KubernetesGetResource",
        }
    }

    /// The spec of the SubjectAccessReview behind [`World::can_list`], as Kubewarden takes it.
    pub fn access_review(&self, user: &str) -> serde_json::Value {
        let (group, resource) = (group_and_version(self.api_version).0, plural(self.kind));
        json!({"user": user, "resource_attributes": {"verb": "list", "group": group, "resource": resource}})
    }

    /// This list, of one namespace or of all.
    pub(crate) fn within(self, namespace: Option<&'a str>) -> Self {
        Self { namespace, ..self }
    }

    /// The list of a kind.
    pub(crate) const fn list(
        api_version: &'a str,
        kind: &'a str,
        field_masks: &'a [&'a str],
    ) -> Self {
        Self {
            api_version,
            kind,
            namespace: None,
            target: Target::List,
            field_masks,
        }
    }

    /// The uncached get of one object of this list's kind. A cluster-scoped one has no namespace.
    pub(crate) fn get(self, namespace: &'a str, name: &'a str) -> Self {
        Self {
            namespace: Some(namespace).filter(|namespace| !namespace.is_empty()),
            target: Target::Get {
                name,
                disable_cache: true,
            },
            ..self
        }
    }

    /// Makes this get in the last of `api_versions` that is served. `None` if there is no such
    /// object, or if the kind is a custom one that is not installed.
    pub(crate) fn get_newest(
        self,
        api_versions: &[&'a str],
        world: &dyn World,
    ) -> Result<Option<String>, Box<Fault>> {
        match self.ask_newest(api_versions, world) {
            (_, Ok(reply)) => Ok(Some(reply)),
            (_, Err(LookupError::NotFound)) => Ok(None),
            (_, Err(LookupError::UnknownKind)) if self.may_be_unserved() => Ok(None),
            (asked, Err(error)) => Err(Fault::lookup_failed(&asked, &error).into()),
        }
    }

    /// Makes this look-up in the last of `api_versions` that is served. Returns the look-up that
    /// was made, and its answer.
    pub(crate) fn ask_newest(
        self,
        api_versions: &[&'a str],
        world: &dyn World,
    ) -> (Self, Result<String, LookupError>) {
        for &api_version in api_versions.iter().rev() {
            let lookup = Self {
                api_version,
                ..self
            };
            match world.look_up(&lookup) {
                Err(LookupError::UnknownKind) => {}
                answer => return (lookup, answer),
            }
        }
        (self, Err(LookupError::UnknownKind))
    }

    /// Whether a cluster can lack this kind. Every cluster serves the groups that have no dot.
    fn may_be_unserved(&self) -> bool {
        self.api_version.contains('.')
    }

    /// The fault when the answer cannot be read.
    pub(crate) fn unreadable(&self, error: Invalid) -> Box<Fault> {
        Fault::lookup_failed(self, &error.into()).into()
    }

    /// Like [`Self::list_if_served`], but a custom kind that is not served gives an empty list. One
    /// set of settings may serve clusters with and without that kind.
    pub(crate) fn list_if_allowed(
        self,
        world: &dyn World,
        user: Option<&str>,
    ) -> Result<String, Box<Fault>> {
        let reply = self.list_if_served(world, user)?;
        Ok(reply.unwrap_or_else(|| r#"{"items":[]}"#.into()))
    }

    /// Asks for this list, once RBAC is known to allow it. `None` for a custom kind that the
    /// cluster does not serve. `user` is the setting `lookupUser`: a module cannot ask its host who
    /// makes the look-ups.
    ///
    /// In Kubewarden a forbidden list never returns, and holds a worker. So this first tries an
    /// access review, which the host caches. If that does not allow the list, it tries a get in a
    /// namespace that cannot exist, which only a ClusterRoleBinding allows. The get answers at
    /// once, but the host logs it as an error.
    pub(crate) fn list_if_served(
        self,
        world: &dyn World,
        user: Option<&str>,
    ) -> Result<Option<String>, Box<Fault>> {
        const NO_SUCH_NAME: &str = "fleetwarden_access_check";
        let check = self.get(NO_SUCH_NAME, NO_SUCH_NAME);
        let is_allowed = user.is_some_and(|user| world.can_list(user, &self));
        let checked = if is_allowed {
            Ok(String::new())
        } else {
            world.look_up(&check)
        };
        let (asked, answer) = match checked {
            Ok(_) | Err(LookupError::NotFound) => (self, world.look_up(&self)),
            Err(error) => (check, Err(error)),
        };
        match answer {
            Ok(reply) => Ok(Some(reply)),
            Err(LookupError::UnknownKind) if self.may_be_unserved() => Ok(None),
            Err(error) => Err(Fault::lookup_failed(&asked, &error).into()),
        }
    }
}

/// Why a [`Lookup`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq, strum::Display)]
#[non_exhaustive]
pub enum LookupError {
    /// The kind is not among the policy's `contextAwareResources`.
    #[strum(to_string = "the policy has no grant for it")]
    NotGranted,
    /// The host call is not among the policy's host capabilities.
    #[strum(to_string = "the policy may not make that host call")]
    NoCapability,
    /// RBAC does not let the host read the kind.
    #[strum(to_string = "RBAC forbids it to {user}")]
    Forbidden {
        /// The user as which the host calls the API server.
        user: String,
    },
    /// The cluster does not serve the kind.
    #[strum(to_string = "the cluster does not serve that kind")]
    UnknownKind,
    /// No object has that name.
    #[strum(to_string = "no object has that name")]
    NotFound,
    /// Anything else, in the host's words.
    #[strum(to_string = "{0}")]
    Failed(String),
}

impl LookupError {
    /// Classifies one of Kubewarden's error strings.
    pub fn from_host(message: &str) -> Self {
        let message = message.trim_start_matches("Host error: ");
        let cause = message.strip_prefix("Callback evaluation failure: ");
        let cause = cause.unwrap_or(message);
        let refused = cause.strip_prefix("Policy has not been granted access to ");
        if let Some(refused) = refused {
            if refused.starts_with("Kubernetes ") {
                Self::NotGranted
            } else {
                Self::NoCapability
            }
        } else if let Some((_, rest)) = cause.split_once(" is forbidden: User \"")
            && let Some((user, _)) = rest.split_once('"')
        {
            Self::Forbidden { user: user.into() }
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

    #[test]
    fn a_refusal_by_rbac_tells_who_the_host_is() {
        let message = r#"Host error: Callback evaluation failure: ApiError: jobs.batch "a" is forbidden: User "system:serviceaccount:kubewarden:ps" cannot get resource "jobs""#;
        let user = "system:serviceaccount:kubewarden:ps".into();
        assert_eq!(
            LookupError::from_host(message),
            LookupError::Forbidden { user }
        );
    }
}
