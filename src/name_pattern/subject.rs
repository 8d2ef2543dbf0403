//! The object under judgement, and what is worth reading from it only once.

use std::{
    borrow::Cow,
    cell::{Cell, OnceCell, RefCell},
};

use super::syntax::{self, Path, Start, Step, random};
use crate::{
    invalid::Invalid,
    json::Json,
    object::{Object, group_and_version},
    request::Qualified,
    text,
};

pub const CLUSTER_API: &str = "cluster.x-k8s.io";
const CLUSTER_LABEL: &str = "cluster.x-k8s.io/cluster-name";
const CLUSTER_FIELD: Path<'_> = Path::of("spec.clusterName");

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
    /// How often a rule has been applied to the object, or to a list item in it.
    pub steps: Cell<usize>,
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
            steps: Cell::new(0),
            referrer,
            cluster: OnceCell::new(),
            opened: RefCell::new(Vec::with_capacity(3)),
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
            let has_owners = !self.object.owner_references.is_null();
            let owner = if has_owners {
                self.owning_cluster()?
            } else {
                None
            };
            let name = match owner {
                Some(owner) => Some(owner),
                // There the field is the name in GKE.
                None if self.object.kind == "GCPManagedControlPlane" => None,
                None => (self.get(&CLUSTER_FIELD)?.str())
                    .map_err(|error| error.within(CLUSTER_FIELD.text))?,
            };
            Ok(name.filter(|name| !name.is_empty()))
        });
        found.as_ref().map(Option::as_deref).map_err(Invalid::clone)
    }

    #[inline(never)]
    fn owning_cluster(&self) -> Result<Option<Cow<'a, str>>, Invalid> {
        let owner = self.object.owners()?.into_iter().find(|owner| {
            owner.kind == "Cluster" && group_and_version(&owner.api_version).0 == CLUSTER_API
        });
        Ok(owner.map(|owner| owner.name))
    }

    /// The value at a path that has no `[]` and no `@`.
    #[inline(never)]
    pub fn get(&self, path: &Path<'_>) -> Found<'a> {
        let start = self.start(path, Spot::default());
        if let Some(key) = path.key
            && let Some(value) = self.member(start, key)
            && (path.ends_at_key || value.is_null())
        {
            return Ok(value);
        }
        self.follow(start, path.text, path.steps, Spot::default())
    }

    /// As [`Subject::get`], for a path that each item of a long list asks for again.
    #[inline(never)]
    pub fn get_once(&self, path: &Path<'a>) -> Found<'a> {
        let mut remembered = self.remembered.borrow_mut();
        if let Some((_, found)) = remembered
            .iter()
            .find(|(known, _)| text::equal(known, path.text))
        {
            return found.clone();
        }
        let found = self.get(path);
        remembered.push((path.text, found.clone()));
        found
    }

    /// The value at `path`, which starts with `@` and has no `[]`, inside a list item.
    pub fn get_inside(&self, spot: Spot<'_, 'a>, path: &Path<'_>) -> Found<'a> {
        self.follow(self.start(path, spot), path.steps, path.steps, spot)
    }

    /// Visits each value that `path` leads to. One that is absent is visited as null, unless a
    /// list on the way is absent too.
    pub fn walk(&self, path: &Path<'_>, visit: Visit<'_, 'a>) {
        let spot = Spot::default();
        self.descend(self.start(path, spot), path.text, path.steps, spot, visit);
    }

    fn start(&self, path: &Path<'_>, spot: Spot<'_, 'a>) -> Json<'a> {
        match path.start {
            Start::Root => self.object.root,
            Start::Spec => self.object.spec,
            Start::Metadata => self.object.metadata,
            Start::Labels => self.object.labels,
            Start::Annotations => self.object.annotations,
            Start::Item => spot.item,
        }
    }

    /// As [`Json::get`], but skims `object` once however many paths lead through it. `None` if it
    /// is neither an object nor null.
    fn member(&self, object: Json<'a>, key: &str) -> Option<Json<'a>> {
        if object.is_null() {
            return Some(object);
        }
        let mut opened = self.opened.borrow_mut();
        let is_same = |(known, _): &(Json<'a>, _)| std::ptr::eq(known.text(), object.text());
        let (_, members) = match opened.iter().position(is_same) {
            Some(position) => opened.get(position)?,
            None => {
                let mut members = Vec::with_capacity(12);
                for member in object.members().ok()? {
                    members.push(member);
                }
                opened.push_mut((object, members))
            }
        };
        let member = members.iter().find(|(name, _)| text::equal(name, key));
        Some(member.map_or(Json::NULL, |(_, value)| *value))
    }

    /// As [`Subject::descend`], where `rest` has no `[]`.
    #[inline(never)]
    fn follow(&self, start: Json<'a>, path: &str, rest: &str, spot: Spot<'_, 'a>) -> Found<'a> {
        let mut value = Ok(Json::NULL);
        self.descend(start, path, rest, spot, &mut |_, found| value = found);
        value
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
                Step::Key(key) if spot.positions.is_empty() => self
                    .member(value, key)
                    .ok_or_else(|| value.mismatch("an object")),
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
            self.steps.update(|steps| steps.saturating_add(1));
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
    text::join(&[text::first_chars(prefix, LONGEST_PREFIX), random(5)])
}
