//! An admission request, typed and borrowed from its text.

use std::borrow::Cow;

use crate::{
    invalid::Invalid,
    json::{self, Json, Reader},
    object::{Object, group_and_version},
    text,
};

/// What the request does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Operation {
    #[default]
    Create,
    Update,
    Delete,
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

/// A group, a version, and a kind or the plural name of a resource.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Qualified<'a> {
    pub group: Cow<'a, str>,
    pub version: Cow<'a, str>,
    pub name: Cow<'a, str>,
}

/// Who sent a request.
#[derive(Clone, Debug, Default)]
pub struct User<'a> {
    pub name: Cow<'a, str>,
    groups: Json<'a>,
}

/// One write, or one object to be judged as it stands.
#[derive(Clone, Debug)]
pub struct Request<'a> {
    pub phase: Phase,
    pub operation: Operation,
    pub kind: Qualified<'a>,
    /// Use it only with a subresource: the audit scan sends the kind here, and files have none.
    pub resource: Qualified<'a>,
    pub sub_resource: Cow<'a, str>,
    /// `None` in an audit scan, in a file, and in a recorded watch.
    pub user: Option<User<'a>>,
    pub dry_run: bool,
    pub options: Json<'a>,
    /// The object as the request leaves it; on a DELETE, the one that goes. Its name and
    /// namespace fall back to the request's.
    pub object: Object<'a>,
    /// The object before an UPDATE.
    pub old: Option<Object<'a>>,
}

impl Default for Request<'_> {
    /// One constant, which takes less code to copy than to build.
    fn default() -> Self {
        const UNNAMED: Qualified<'_> = Qualified {
            group: Cow::Borrowed(""),
            version: Cow::Borrowed(""),
            name: Cow::Borrowed(""),
        };
        const {
            Self {
                phase: Phase::Admission,
                operation: Operation::Create,
                kind: UNNAMED,
                resource: UNNAMED,
                sub_resource: Cow::Borrowed(""),
                user: None,
                dry_run: false,
                options: Json::NULL,
                object: Object::EMPTY,
                old: None,
            }
        }
    }
}

impl<'a> Request<'a> {
    /// Reads into a default request, which is too large to move about.
    pub fn fill(&mut self, reader: &mut Reader<'a>) -> Result<(), Invalid> {
        let (mut name, mut namespace, mut operation) = ("".into(), "".into(), None);
        reader.object(|key, reader| match key {
            "kind" => self.kind.fill(reader, key),
            "resource" => self.resource.fill(reader, key),
            "subResource" => reader.str_into(&mut self.sub_resource),
            "name" => reader.str_into(&mut name),
            "namespace" => reader.str_into(&mut namespace),
            "operation" => Operation::read(reader).map(|read| operation = read),
            "userInfo" => self.user.insert(User::default()).fill(reader),
            "object" => self.object.fill(reader),
            "oldObject" => self.old.insert(Object::default()).fill(reader),
            "dryRun" => (reader.value()?.bool()).map(|read| self.dry_run = read == Some(true)),
            "options" => reader.value_into(&mut self.options),
            _ => Ok(()),
        })?;
        if self.user.as_ref().is_some_and(|user| user.name.is_empty()) {
            self.user = None;
        }

        self.operation = operation.ok_or_else(|| Invalid::required("operation"))?;
        if self.kind.name.is_empty() {
            return Err(Invalid::required("kind.kind"));
        }
        match self.operation {
            Operation::Create | Operation::Update if self.object.root.is_null() => {
                return Err(Invalid::required("object"));
            }
            Operation::Update => match &mut self.old {
                Some(old) if !old.root.is_null() => old.fall_back_on(&name, &namespace),
                _ => return Err(Invalid::required("oldObject")),
            },
            Operation::Delete => self.object = self.old.take().unwrap_or_default(),
            Operation::Create | Operation::Connect => self.old = None,
        }
        if self.operation == Operation::Create && self.user.is_none() {
            self.phase = Phase::Audit;
        }
        self.object.fall_back_on(&name, &namespace);
        Ok(())
    }

    /// The request that stands for a plain object in a file.
    pub fn offline(object: &'a Object<'a>) -> Self {
        let (group, version) = group_and_version(&object.api_version);
        Self {
            phase: Phase::Offline,
            kind: Qualified {
                group: group.into(),
                version: version.into(),
                name: object.kind.as_ref().into(),
            },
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
        let lists = self.user.iter().flat_map(|user| user.groups.items());
        let mut names = lists.flatten().filter_map(|group| group.str().ok()?);
        names.any(|name| text::any_glob(groups, &name))
    }
}

impl Operation {
    fn read(reader: &mut Reader<'_>) -> Result<Option<Self>, Invalid> {
        match &*reader.str()? {
            "" => Ok(None),
            "CREATE" => Ok(Some(Self::Create)),
            "UPDATE" => Ok(Some(Self::Update)),
            "DELETE" => Ok(Some(Self::Delete)),
            "CONNECT" => Ok(Some(Self::Connect)),
            word => {
                let known = ["CREATE", "UPDATE", "DELETE", "CONNECT"];
                Err(text::unknown("operation", word, &known))
            }
        }
    }
}

impl<'a> Qualified<'a> {
    #[inline(never)]
    fn fill(&mut self, reader: &mut Reader<'a>, name_key: &str) -> Result<(), Invalid> {
        if self.group.len() + self.version.len() + self.name.len() > 0 {
            json::forget(self);
        }
        let read = reader.object(|key, reader| match key {
            "group" => reader.str_into(&mut self.group),
            "version" => reader.str_into(&mut self.version),
            _ if text::equal(key, name_key) => reader.str_into(&mut self.name),
            _ => Ok(()),
        });
        read.map(drop)
    }

    #[inline(always)]
    pub fn is(&self, group: &str, name: &str) -> bool {
        text::equal(&self.name, name) && text::equal(&self.group, group)
    }

    /// Whether this matches `group/Kind`, where both are globs and a core kind has no group.
    /// A lone `*` matches every kind of every group.
    pub fn matches(&self, pattern: &str) -> bool {
        let (group, name) = group_and_version(pattern);
        pattern == "*" || (text::glob(name, &self.name) && text::glob(group, &self.group))
    }
}

impl<'a> User<'a> {
    fn fill(&mut self, reader: &mut Reader<'a>) -> Result<(), Invalid> {
        let read = reader.object(|key, reader| match key {
            "username" => reader.str_into(&mut self.name),
            "groups" => {
                (reader.value_into(&mut self.groups)).and_then(|()| self.groups.items().map(drop))
            }
            _ => Ok(()),
        });
        read.map(drop)
    }
}
