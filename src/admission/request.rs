//! An admission request, typed and borrowed from its text.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use crate::kubernetes::{GroupVersionKind, Object, Sections};
use crate::value::invalid::Invalid;
use crate::value::json::Json;
use crate::value::text;

/// What a request does. Prints as in an AdmissionReview.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    VariantNames,
)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Operation {
    /// The request creates an object.
    #[default]
    Create,
    /// The request updates or patches an object.
    Update,
    /// The request deletes an object.
    Delete,
    /// The request opens a connection, as `kubectl exec` does.
    Connect,
}

/// Whether an object is on its way into the cluster, or is judged as it stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Admission,
    /// Kubewarden's audit scan: a CREATE that names no user.
    Audit,
    /// A plain object in a file.
    Offline,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GroupResource<'a> {
    pub group: Cow<'a, str>,
    /// The resource's name, such as `deployments`.
    pub name: Cow<'a, str>,
}

/// Who sent a request.
#[derive(Clone, Debug, Default)]
pub struct User<'a> {
    pub name: Cow<'a, str>,
    groups: Vec<Json<'a>>,
}

/// One write, or one object to be judged as it stands.
#[derive(Clone, Debug, Default)]
pub struct Request<'a> {
    pub phase: Phase,
    pub operation: Operation,
    pub kind: GroupVersionKind<'a>,
    /// The resource. It is reliable only with a subresource: the audit scan sends the kind here,
    /// and files have none.
    pub resource: GroupResource<'a>,
    pub sub_resource: Cow<'a, str>,
    /// The sender, which is `None` in an audit scan, in a file and in a recorded watch.
    pub user: Option<User<'a>>,
    pub dry_run: bool,
    pub options: Json<'a>,
    /// The new object, or on a DELETE the one being deleted. Its name and namespace fall back to
    /// the request's.
    pub object: Object<'a>,
    /// The object before an UPDATE.
    pub old: Option<Object<'a>>,
}

/// The `request` of an AdmissionReview, as it is written. The SDK's type builds whole trees, and
/// drops the name of the resource.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct AdmissionRequest<'a> {
    kind: Json<'a>,
    resource: Json<'a>,
    sub_resource: Json<'a>,
    name: Json<'a>,
    namespace: Json<'a>,
    operation: Json<'a>,
    user_info: Json<'a>,
    object: Option<Sections<'a>>,
    old_object: Option<Sections<'a>>,
    dry_run: Json<'a>,
    options: Json<'a>,
}

impl<'a> Request<'a> {
    pub fn new(written: AdmissionRequest<'a>) -> Result<Self, Invalid> {
        let within = |key| move |error: Invalid| error.within(key);
        let operation = Operation::read(written.operation).map_err(within("operation"))?;
        let kind = GroupVersionKind::read(written.kind).map_err(within("kind"))?;
        let user = User::read(written.user_info).map_err(within("userInfo"))?;
        let name = written.name.str_or_empty().map_err(within("name"))?;
        let namespace = written
            .namespace
            .str_or_empty()
            .map_err(within("namespace"))?;
        let read_object = |sections: Option<Sections<'a>>, key| {
            let sections = sections.ok_or_else(|| Invalid::required(key))?;
            let mut object = Object::new(sections).map_err(within(key))?;
            for (own, other) in [
                (&mut object.name, &name),
                (&mut object.namespace, &namespace),
            ] {
                if own.is_empty() {
                    own.clone_from(other);
                }
            }
            Ok::<_, Invalid>(object)
        };
        let (object, old) = match operation {
            Operation::Create => (read_object(written.object, "object")?, None),
            Operation::Update => (
                read_object(written.object, "object")?,
                Some(read_object(written.old_object, "oldObject")?),
            ),
            Operation::Delete | Operation::Connect => (
                read_object(
                    written.old_object.or_else(|| Some(Sections::default())),
                    "oldObject",
                )?,
                None,
            ),
        };
        let is_audit = operation == Operation::Create && user.is_none();
        Ok(Self {
            phase: if is_audit {
                Phase::Audit
            } else {
                Phase::Admission
            },
            operation,
            kind,
            resource: GroupResource::read(written.resource).map_err(within("resource"))?,
            sub_resource: written
                .sub_resource
                .str_or_empty()
                .map_err(within("subResource"))?,
            user,
            dry_run: written.dry_run.bool().map_err(within("dryRun"))? == Some(true),
            options: written.options,
            object,
            old,
        })
    }

    /// The request that stands for a plain object in a file.
    pub fn offline(object: &'a Object<'a>) -> Self {
        Self {
            phase: Phase::Offline,
            kind: GroupVersionKind::of(object),
            object: object.clone(),
            ..Self::default()
        }
    }

    pub fn is_end_state(&self) -> bool {
        self.phase != Phase::Admission
    }

    /// Whether the user is known, and matches one of these globs.
    pub fn is_by(&self, users: &[impl AsRef<str>]) -> bool {
        let user = self.user.as_ref();
        user.is_some_and(|user| text::any_glob(users, &user.name))
    }

    /// Whether the user is known, and in a group that matches one of these globs.
    pub fn is_by_group(&self, groups: &[impl AsRef<str>]) -> bool {
        let own = self.user.iter().flat_map(|user| &user.groups);
        let mut names = own.filter_map(|group| group.str().ok()?);
        names.any(|name| text::any_glob(groups, &name))
    }
}

impl Operation {
    fn read(word: Json<'_>) -> Result<Self, Invalid> {
        match &*word.str_or_empty()? {
            "" => Err(Invalid::required("")),
            word => (word.parse()).map_err(|_| text::unknown("operation", word, Self::VARIANTS)),
        }
    }
}

impl<'a> GroupResource<'a> {
    fn read(written: Json<'a>) -> Result<Self, Invalid> {
        let written = written.members()?;
        Ok(Self {
            group: written.read("group", Json::str_or_empty)?,
            name: written.read("resource", Json::str_or_empty)?,
        })
    }
}

impl<'a> User<'a> {
    /// Reads `userInfo`. One with no user name gives `None`.
    fn read(written: Json<'a>) -> Result<Option<Self>, Invalid> {
        let written = written.members()?;
        let name = written.read("username", Json::str_or_empty)?;
        let groups = written.read("groups", Json::items)?.collect();
        Ok((!name.is_empty()).then_some(Self { name, groups }))
    }
}
