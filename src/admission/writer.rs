//! Who sent a request: a person or a program, and through which tool.

use std::borrow::Cow;

use super::request::Request;
use crate::kubernetes::Object;
use crate::upstream::controllers::Controllers;
use crate::upstream::deployers;
use crate::value::json::Json;
use crate::value::text;
use crate::value::timestamp::Timestamp;

impl<'a> Request<'a> {
    /// Whether the user is a ServiceAccount, or another of Kubernetes' `system:` users.
    pub fn is_by_system_user(&self) -> bool {
        self.is_by(&["system:*"])
    }

    /// Whether the user is known, and is one of these controllers.
    pub(crate) fn is_by_controller(&self, controllers: Controllers) -> bool {
        let user = self.user.as_ref();
        user.is_some_and(|user| controllers.include(&user.name, &self.object.namespace))
    }

    /// Whether the field manager is known, and matches one of these globs.
    pub fn is_through(&self, managers: &[impl AsRef<str>]) -> bool {
        self.field_manager()
            .is_some_and(|manager| text::any_glob(managers, &manager))
    }

    /// Whether the request comes from a person's file or script, and not from a controller's own
    /// logic.
    pub fn is_through_deploy_tool(&self) -> bool {
        self.is_through(&deployers::FIELD_MANAGERS)
    }

    /// The name that the client gives itself. Where it gives none, the API server takes one from
    /// its User-Agent, and records that in `managedFields` before admission.
    fn field_manager(&self) -> Option<Cow<'a, str>> {
        let named = self.options.read("fieldManager", Json::str).ok().flatten();
        named.filter(|name| !name.is_empty()).or_else(|| {
            // A write that only removes fields adds no entry, and must not be credited to an
            // earlier manager.
            let earlier: Vec<_> = self.old.iter().flat_map(ManagedFields::of).collect();
            let added = ManagedFields::of(&self.object).filter(|entry| !earlier.contains(entry));
            Some(added.max_by_key(|entry| entry.time)?.manager)
        })
    }
}

/// One entry of `metadata.managedFields`.
#[derive(PartialEq)]
struct ManagedFields<'a> {
    manager: Cow<'a, str>,
    time: Option<Timestamp>,
}

impl<'a> ManagedFields<'a> {
    /// Reads an object's entries. Like the API server, it drops those that it cannot read.
    fn of(object: &Object<'a>) -> impl Iterator<Item = Self> + use<'a> {
        let entries = object.field("metadata.managedFields", Json::items);
        entries.into_iter().flatten().filter_map(|entry| {
            Some(Self {
                manager: entry.read("manager", Json::str).ok()??,
                time: entry.read("time", Timestamp::read).ok()?,
            })
        })
    }
}
