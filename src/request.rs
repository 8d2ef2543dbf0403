//! An admission request, typed and borrowed from its text.

use std::borrow::Cow;

use crate::{
    invalid::Invalid,
    json::{Json, Reader},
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
#[derive(Clone, Debug, Default)]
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

impl<'a> Request<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, Invalid> {
        let mut request = Self::default();
        let mut old = Object::default();
        let (mut name, mut namespace, mut operation) = Default::default();
        reader.object(&mut |key, reader| {
            match key {
                "kind" => request.kind = Qualified::read(reader, key)?,
                "resource" => request.resource = Qualified::read(reader, key)?,
                "subResource" => request.sub_resource = reader.str()?,
                "name" => name = reader.str()?,
                "namespace" => namespace = reader.str()?,
                "operation" => operation = Operation::parse(&reader.str()?)?,
                "userInfo" => request.user = User::read(reader)?,
                "object" => request.object = Object::read(reader)?,
                "oldObject" => old = Object::read(reader)?,
                "dryRun" => request.dry_run = reader.value()?.bool()? == Some(true),
                "options" => request.options = reader.value()?,
                _ => {}
            }
            Ok(())
        })?;

        let required = |path| Invalid::new("is required").within(path);
        request.operation = operation.ok_or_else(|| required("operation"))?;
        if request.kind.name.is_empty() {
            return Err(required("kind.kind"));
        }
        match request.operation {
            Operation::Create | Operation::Update if request.object.root.is_null() => {
                return Err(required("object"));
            }
            Operation::Update if old.root.is_null() => return Err(required("oldObject")),
            Operation::Update => request.old = Some(old),
            Operation::Delete => request.object = old,
            Operation::Create if request.user.is_none() => request.phase = Phase::Audit,
            Operation::Create | Operation::Connect => {}
        }
        for object in request.old.iter_mut().chain([&mut request.object]) {
            if object.name.is_empty() {
                object.name.clone_from(&name);
            }
            if object.namespace.is_empty() {
                object.namespace.clone_from(&namespace);
            }
        }
        Ok(request)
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
    fn parse(word: &str) -> Result<Option<Self>, Invalid> {
        match word {
            "" => Ok(None),
            "CREATE" => Ok(Some(Self::Create)),
            "UPDATE" => Ok(Some(Self::Update)),
            "DELETE" => Ok(Some(Self::Delete)),
            "CONNECT" => Ok(Some(Self::Connect)),
            _ => {
                let known = ["CREATE", "UPDATE", "DELETE", "CONNECT"];
                Err(text::unknown("operation", word, &known))
            }
        }
    }
}

impl<'a> Qualified<'a> {
    fn read(reader: &mut Reader<'a>, name_key: &str) -> Result<Self, Invalid> {
        let mut qualified = Self::default();
        reader.object(&mut |key, reader| {
            match key {
                "group" => qualified.group = reader.str()?,
                "version" => qualified.version = reader.str()?,
                _ if key == name_key => qualified.name = reader.str()?,
                _ => {}
            }
            Ok(())
        })?;
        Ok(qualified)
    }

    pub fn is(&self, group: &str, name: &str) -> bool {
        self.name == name && self.group == group
    }

    /// Whether this matches `group/Kind`, where both are globs and a core kind has no group.
    /// A lone `*` matches every kind of every group.
    pub fn matches(&self, pattern: &str) -> bool {
        let (group, name) = group_and_version(pattern);
        pattern == "*" || (text::glob(name, &self.name) && text::glob(group, &self.group))
    }
}

impl<'a> User<'a> {
    fn read(reader: &mut Reader<'a>) -> Result<Option<Self>, Invalid> {
        let mut user = Self::default();
        reader.object(&mut |key, reader| {
            match key {
                "username" => user.name = reader.str()?,
                "groups" => user.groups = reader.list(&mut |_, _| Ok(()))?,
                _ => {}
            }
            Ok(())
        })?;
        Ok((!user.name.is_empty()).then_some(user))
    }
}
