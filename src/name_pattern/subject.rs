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

/// A value, or why the path does not lead to one.
pub type Found<'a> = Result<Json<'a>, Invalid>;

/// Where a path has led: the innermost item that a `[]` stood for, and the position of each.
#[derive(Clone, Copy, Default)]
pub struct Spot<'s, 'a> {
    pub item: Json<'a>,
    pub positions: &'s [usize],
}

type Visit<'v, 'a> = &'v mut dyn FnMut(Spot<'_, 'a>, Found<'a>);

pub struct Subject<'a> {
    pub object: &'a Object<'a>,
    /// The object's name, or one that its `generateName` would give.
    pub name: Cow<'a, str>,
    pub is_cluster: bool,
    /// Offline, the Cluster that refers to the object.
    referrer: Option<&'a str>,
    cluster: OnceCell<Result<Option<Cow<'a, str>>, Invalid>>,
    spec: OnceCell<Vec<(Cow<'a, str>, Json<'a>)>>,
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
            spec: OnceCell::new(),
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
        descend(value, path, rest, Spot::default(), visit);
    }

    /// Takes the first two steps of `path` without skimming the object again.
    fn shortcut<'p>(&self, path: &'p str) -> Option<(Json<'a>, &'p str)> {
        let object = self.object;
        if let Some(inside) = path.strip_prefix("spec.") {
            let (Step::Key(key), rest) = syntax::step(inside)? else {
                return None;
            };
            let members = object.spec.members().ok()?;
            let members = self.spec.get_or_init(|| {
                let mut all = Vec::with_capacity(32);
                all.extend(members);
                all
            });
            let member = members.iter().find(|(name, _)| name == key);
            return Some((member.map_or(Json::NULL, |(_, value)| *value), rest));
        }
        match syntax::step(path.strip_prefix("metadata.")?)? {
            (Step::Key("labels"), rest) => Some((object.labels, rest)),
            (Step::Key("annotations"), rest) => Some((object.annotations, rest)),
            _ => None,
        }
    }
}

/// The value at `path`, which starts with `@` and has no `[]`, inside `item`.
pub fn get_inside<'a>(item: Json<'a>, path: &str) -> Found<'a> {
    let path = path.trim_start_matches('@').trim_start_matches('.');
    let mut value = Ok(Json::NULL);
    descend(item, path, path, Spot::default(), &mut |_, found| {
        value = found
    });
    value
}

/// Follows `rest`, the end of `path`, from `value`.
fn descend<'a>(
    mut value: Json<'a>,
    path: &str,
    mut rest: &str,
    spot: Spot<'_, 'a>,
    visit: Visit<'_, 'a>,
) {
    while let Some((step, after)) = syntax::step(rest) {
        let next = match step {
            Step::Key(_) | Step::Item(_) if value.is_null() => Ok(value),
            Step::Key(key) => value.get(key),
            Step::Item(position) => value
                .items()
                .map(|mut all| all.nth(position).unwrap_or_default()),
            Step::Each => match value.items() {
                Ok(items) => {
                    for (position, item) in items.enumerate() {
                        let positions = &[spot.positions, &[position]].concat();
                        descend(item, path, after, Spot { item, positions }, visit);
                    }
                    return;
                }
                Err(error) => Err(error),
            },
        };
        match next {
            Ok(next) => (value, rest) = (next, after),
            Err(error) => {
                let walked = path.strip_suffix(rest).unwrap_or(path);
                return visit(
                    spot,
                    Err(error.within(&syntax::locate(walked, spot.positions))),
                );
            }
        }
    }
    visit(spot, Ok(value));
}

/// A name that the API server could make of a `generateName`.
pub fn generated(prefix: &str) -> String {
    prefix
        .chars()
        .take(LONGEST_PREFIX)
        .chain([RANDOM; 5])
        .collect()
}
