//! The object under judgement, and what is worth reading from it only once.

use std::{
    borrow::Cow,
    cell::{OnceCell, RefCell},
};

use super::syntax::{self, RANDOM, Step};
use crate::{
    invalid::Invalid,
    json::Json,
    object::{Object, group_and_version},
    request::Qualified,
};

pub const CLUSTER_API: &str = "cluster.x-k8s.io";
const CLUSTER_LABEL: &str = "cluster.x-k8s.io/cluster-name";

/// The API server cuts a `generateName` to this, and adds five random characters.
pub const LONGEST_PREFIX: usize = 58;

/// How many items of a list are judged: as many as a virtual network may have subnets.
pub const MOST_ITEMS: usize = 3000;

/// A value, or why the path does not lead to one.
pub type Found<'a> = Result<Json<'a>, Invalid>;

/// Where a path has led: the innermost item that a `[]` stood for, and the position of each.
#[derive(Clone, Copy, Default)]
pub struct Spot<'s, 'a> {
    pub item: Json<'a>,
    pub positions: &'s [usize],
}

type Member<'a> = (Cow<'a, str>, Json<'a>);
type Visit<'v, 'a> = &'v mut dyn FnMut(Spot<'_, 'a>, Found<'a>);

pub struct Subject<'a> {
    pub object: &'a Object<'a>,
    /// The object's name, or one that its `generateName` would give.
    pub name: Cow<'a, str>,
    pub is_cluster: bool,
    /// Offline, the Cluster that refers to the object.
    referrer: Option<&'a str>,
    cluster: OnceCell<Result<Option<Cow<'a, str>>, Invalid>>,
    /// The members of each object outside a list that a path has led through.
    opened: RefCell<Vec<(Json<'a>, Vec<Member<'a>>)>>,
    remembered: RefCell<Vec<(&'a str, Found<'a>)>>,
}

impl<'a> Subject<'a> {
    pub fn new(object: &'a Object<'a>, kind: &Qualified<'_>, referrer: Option<&'a str>) -> Self {
        Self {
            object,
            name: if object.name.is_empty() && !object.generate_name.is_empty() {
                generated(&object.generate_name).into()
            } else {
                object.name.as_ref().into()
            },
            is_cluster: kind.is(CLUSTER_API, "Cluster"),
            referrer,
            cluster: OnceCell::new(),
            opened: RefCell::default(),
            remembered: RefCell::default(),
        }
    }

    /// The name of the Cluster that the object belongs to, if anything tells.
    pub fn cluster(&self) -> Result<Option<&str>, Invalid> {
        let found = self.cluster.get_or_init(|| {
            if self.is_cluster {
                return Ok(None);
            }
            let label = || self.object.label(CLUSTER_LABEL);
            let known = self.referrer.map(Cow::Borrowed).or_else(label);
            if let Some(name) = known.filter(|name| !name.is_empty()) {
                return Ok(Some(name));
            }
            let owner = self.object.owners()?.into_iter().find(|owner| {
                owner.kind == "Cluster" && group_and_version(&owner.api_version).0 == CLUSTER_API
            });
            let name = match owner {
                Some(owner) => Some(owner.name),
                // There the field is the name in GKE.
                None if self.object.kind == "GCPManagedControlPlane" => None,
                None => (self.get("spec.clusterName")?.str())
                    .map_err(|error| error.within("spec.clusterName"))?,
            };
            Ok(name.filter(|name| !name.is_empty()))
        });
        found.as_ref().map(Option::as_deref).map_err(Invalid::clone)
    }

    /// The value at a path that has no `[]`.
    pub fn get(&self, path: &str) -> Found<'a> {
        let mut value = Ok(Json::NULL);
        self.walk(path, &mut |_, found| value = found);
        value
    }

    /// As [`Subject::get`], for a path that each item of a long list asks for again.
    pub fn get_once(&self, path: &'a str) -> Found<'a> {
        let mut remembered = self.remembered.borrow_mut();
        if let Some((_, found)) = remembered.iter().find(|(known, _)| *known == path) {
            return found.clone();
        }
        let found = self.get(path);
        remembered.push((path, found.clone()));
        found
    }

    /// Visits each value that `path` leads to. One that is absent is visited as null, unless a
    /// list on the way is absent too.
    pub fn walk(&self, path: &str, visit: Visit<'_, 'a>) {
        let (value, rest) = self.shortcut(path).unwrap_or((self.object.root, path));
        self.descend(value, path, rest, Spot::default(), visit);
    }

    /// The value at `path`, which starts with `@` and has no `[]`, inside a list item.
    pub fn get_inside(&self, spot: Spot<'_, 'a>, path: &str) -> Found<'a> {
        let path = path.trim_start_matches('@').trim_start_matches('.');
        let mut value = Ok(Json::NULL);
        self.descend(spot.item, path, path, spot, &mut |_, found| value = found);
        value
    }

    /// The start of `path`, where reading the request has already found it, and the rest.
    fn shortcut<'p>(&self, path: &'p str) -> Option<(Json<'a>, &'p str)> {
        match syntax::step(path)? {
            (Step::Key("spec"), rest) => Some((self.object.spec, rest)),
            (Step::Key("metadata"), rest) => match syntax::step(rest)? {
                (Step::Key("labels"), rest) => Some((self.object.labels, rest)),
                (Step::Key("annotations"), rest) => Some((self.object.annotations, rest)),
                _ => Some((self.object.metadata, rest)),
            },
            _ => None,
        }
    }

    /// As [`Json::get`], but skims `object` once however many paths lead through it.
    fn member(&self, object: Json<'a>, key: &str) -> Found<'a> {
        let find = |members: &[Member<'a>]| {
            let member = members.iter().find(|(name, _)| name == key);
            member.map_or(Json::NULL, |(_, value)| *value)
        };
        let mut opened = self.opened.borrow_mut();
        let is_same = |known: &Json<'a>| std::ptr::eq(known.text(), object.text());
        if let Some((_, members)) = opened.iter().find(|(known, _)| is_same(known)) {
            return Ok(find(members));
        }
        let mut members = Vec::with_capacity(16);
        members.extend(object.members()?);
        let found = find(&members);
        opened.push((object, members));
        Ok(found)
    }

    /// Follows `rest`, the end of `path`, from `value`.
    fn descend(
        &self,
        mut value: Json<'a>,
        path: &str,
        mut rest: &str,
        spot: Spot<'_, 'a>,
        visit: Visit<'_, 'a>,
    ) {
        while let Some((step, after)) = syntax::step(rest) {
            let next = match step {
                Step::Key(_) | Step::Item(_) if value.is_null() => Ok(value),
                Step::Key(key) if spot.positions.is_empty() => self.member(value, key),
                Step::Key(key) => value.get(key),
                Step::Item(position) => value
                    .items()
                    .map(|mut all| all.nth(position).unwrap_or_default()),
                Step::Each => match self.branch(value, path, after, spot, visit) {
                    Ok(()) => return,
                    Err(error) => Err(error),
                },
            };
            match next {
                Ok(next) => (value, rest) = (next, after),
                Err(error) => {
                    let walked = path.strip_suffix(rest).unwrap_or(path);
                    let place = syntax::locate(walked, spot.positions);
                    return visit(spot, Err(error.within(&place)));
                }
            }
        }
        visit(spot, Ok(value));
    }

    /// Follows `rest` from each item of `list`.
    fn branch(
        &self,
        list: Json<'a>,
        path: &str,
        rest: &str,
        spot: Spot<'_, 'a>,
        visit: Visit<'_, 'a>,
    ) -> Result<(), Invalid> {
        let mut positions = spot.positions.to_vec();
        for (position, item) in list.items()?.enumerate() {
            if position == MOST_ITEMS {
                return Err(Invalid::new(format!(
                    "has over {MOST_ITEMS} items, too many to judge"
                )));
            }
            positions.push(position);
            self.descend(
                item,
                path,
                rest,
                Spot {
                    item,
                    positions: &positions,
                },
                visit,
            );
            positions.pop();
        }
        Ok(())
    }
}

/// A name that the API server could make of a `generateName`.
pub fn generated(prefix: &str) -> String {
    prefix
        .chars()
        .take(LONGEST_PREFIX)
        .chain([RANDOM; 5])
        .collect()
}
