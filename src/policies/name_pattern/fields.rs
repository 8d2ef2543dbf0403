//! The object that is being judged, with a cache of the fields that were read from it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};

use super::variable::RANDOM;
use crate::kubernetes::kinds::{CLUSTER, GCP_MANAGED_CONTROL_PLANE};
use crate::kubernetes::{GroupVersionKind, Object};
use crate::upstream::cluster_api::{CLUSTER_FIELD, CLUSTER_LABEL};
use crate::value::invalid::Invalid;
use crate::value::json::{Json, Members};
use crate::value::path::{self, Segment};
use crate::value::text;

/// The API server cuts a `generateName` to this, and adds five random characters.
pub const MAX_PREFIX_LENGTH: usize = 58;

/// The most items of a list that are judged. A virtual network may have this many subnets.
pub const MAX_LIST_ITEMS: usize = 3000;

/// A value, or why the path does not lead to one.
pub type FieldResult<'a> = Result<Json<'a>, Invalid>;

/// The innermost list item that a `[]` in a path stands for, and the position in each list on the
/// way.
#[derive(Clone, Copy, Default)]
pub struct ListItem<'s, 'a> {
    pub item: Json<'a>,
    pub positions: &'s [usize],
}

type VisitField<'v, 'a> = &'v mut dyn FnMut(ListItem<'_, 'a>, FieldResult<'a>);

pub struct ObjectFields<'a> {
    pub object: &'a Object<'a>,
    /// The object's name, or one that its `generateName` would give.
    pub name: Cow<'a, str>,
    pub is_cluster: bool,
    /// How often a rule has been applied to the object, or to a list item in it.
    pub steps: Cell<usize>,
    /// The name of the Cluster that refers to the object, if the caller knows it.
    referrer: Option<&'a str>,
    cluster: OnceCell<Result<Option<Cow<'a, str>>, Invalid>>,
    /// The members of each object outside a list that a path has led through.
    cached_members: RefCell<Vec<(Json<'a>, Members<'a>)>>,
    cached_paths: RefCell<Vec<(&'a str, FieldResult<'a>)>>,
}

impl<'a> ObjectFields<'a> {
    pub fn new(
        object: &'a Object<'a>,
        kind: &GroupVersionKind<'_>,
        referrer: Option<&'a str>,
    ) -> Self {
        Self {
            object,
            name: if object.name.is_empty() && !object.generate_name.is_empty() {
                generated(&object.generate_name).into()
            } else {
                object.name.as_ref().into()
            },
            is_cluster: kind.is(&CLUSTER),
            steps: Cell::new(0),
            referrer,
            cluster: OnceCell::new(),
            cached_members: RefCell::default(),
            cached_paths: RefCell::default(),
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
            let name = match owning_cluster(self.object)? {
                Some(owner) => Some(owner),
                // In this kind, `spec.clusterName` is the cluster's name in GKE.
                None if self.object.kind == GCP_MANAGED_CONTROL_PLANE.name => None,
                None => {
                    (self.get(CLUSTER_FIELD)?.str()).map_err(|error| error.within(CLUSTER_FIELD))?
                }
            };
            Ok(name.filter(|name| !name.is_empty()))
        });
        found.as_ref().map(Option::as_deref).map_err(Invalid::clone)
    }

    /// The value at a path that has no `[]` and no `@`. It is cached, because each item of a long
    /// list may ask for it.
    pub fn get(&self, path: &'a str) -> FieldResult<'a> {
        if let Some((_, found)) = self
            .cached_paths
            .borrow()
            .iter()
            .find(|(known, _)| *known == path)
        {
            return found.clone();
        }
        let mut found = Ok(Json::NULL);
        self.walk(path, &mut |_, value| found = value);
        self.cached_paths.borrow_mut().push((path, found.clone()));
        found
    }

    /// Visits each value that `path` leads to. One that is absent is visited as null, unless a
    /// list on the way is absent too.
    pub fn walk(&self, path: &str, visit: VisitField<'_, 'a>) {
        let (value, rest) = self.object.enter(path);
        self.descend(value, path, rest, ListItem::default(), visit);
    }

    /// Like [`Json::get`], but parses `object` once however many paths lead through it.
    fn member(&self, object: Json<'a>, key: &str) -> FieldResult<'a> {
        let mut cached_members = self.cached_members.borrow_mut();
        let known = cached_members
            .iter()
            .find(|(known, _)| std::ptr::eq(known.text(), object.text()));
        Ok(match known {
            Some((_, members)) => members.get(key),
            None => cached_members
                .push_mut((object, object.members()?))
                .1
                .get(key),
        })
    }

    /// Follows `rest`, the end of `path`, from `value`.
    fn descend(
        &self,
        mut value: Json<'a>,
        path: &str,
        mut rest: &str,
        list_item: ListItem<'_, 'a>,
        visit: VisitField<'_, 'a>,
    ) {
        // Most fields are absent, so the rest of a path is not parsed once it has led to nothing.
        while !value.is_null()
            && let Some((segment, after)) = path::split_first(rest)
        {
            let next = match segment {
                Segment::Key(key) | Segment::QuotedKey(key) if list_item.positions.is_empty() => {
                    self.member(value, key)
                }
                Segment::Each => match self.branch(value, path, after, list_item, visit) {
                    Ok(()) => return,
                    Err(error) => Err(error),
                },
                _ => value.segment(segment),
            };
            match next {
                Ok(next) => (value, rest) = (next, after),
                Err(error) => {
                    let walked = path.strip_suffix(rest).unwrap_or(path);
                    let place = path::locate(walked, list_item.positions);
                    return visit(list_item, Err(error.within(&place)));
                }
            }
        }
        if !path::has_each(rest) {
            visit(list_item, Ok(value));
        }
    }

    /// Follows `rest` from each item of `list`.
    fn branch(
        &self,
        list: Json<'a>,
        path: &str,
        rest: &str,
        list_item: ListItem<'_, 'a>,
        visit: VisitField<'_, 'a>,
    ) -> Result<(), Invalid> {
        let mut positions = list_item.positions.to_vec();
        for (position, item) in list.items()?.enumerate() {
            if position == MAX_LIST_ITEMS {
                return Err(Invalid::new(format!(
                    "has over {MAX_LIST_ITEMS} items, too many to check"
                )));
            }
            self.steps.update(|steps| steps.saturating_add(1));
            positions.push(position);
            self.descend(
                item,
                path,
                rest,
                ListItem {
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

/// The name of the Cluster that owns `object`.
pub fn owning_cluster<'a>(object: &Object<'a>) -> Result<Option<Cow<'a, str>>, Invalid> {
    let mut owners = object.owners()?.into_iter();
    Ok(owners
        .find(|owner| owner.is(&CLUSTER))
        .map(|owner| owner.name))
}

/// The paths that [`ObjectFields::cluster`] reads.
pub fn cluster_paths() -> [String; 3] {
    [
        format!("metadata.labels[\"{CLUSTER_LABEL}\"]"),
        "metadata.ownerReferences".into(),
        CLUSTER_FIELD.into(),
    ]
}

/// A name that the API server could make of a `generateName`.
pub fn generated(prefix: &str) -> String {
    text::first_chars(prefix, MAX_PREFIX_LENGTH).to_owned() + &RANDOM.repeat(5)
}
