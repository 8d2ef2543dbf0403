//! Look-ups about the request's namespace.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use crate::kubernetes::kinds::{HORIZONTAL_POD_AUTOSCALER, POD_DISRUPTION_BUDGET};
use crate::kubernetes::{Object, Selector};
use crate::policies::ha_pdb::autoscaler::{self, Autoscaler};
use crate::policies::ha_pdb::budget::{self, Budget};
use crate::policies::ha_pdb::kind::WorkloadKind;
use crate::policies::ha_pdb::labels::Labels;
use crate::policies::ha_pdb::workload::Workload;
use crate::policy::finding::Fault;
use crate::policy::world::{Lookup, LookupError, World};
use crate::value::invalid::Invalid;

/// A look-up's result, or the fault that says why there is none.
pub type LookupResult<T> = Result<T, Box<Fault>>;

/// Keeps each reply alive for the objects that borrow from it.
#[derive(Default)]
pub struct ReplyArena(OnceCell<(String, Box<ReplyArena>)>);

/// A kind and the field mask with which it is always listed. Each distinct list in a namespace
/// starts a watch that policy-server never stops.
#[derive(Clone, Copy)]
struct ListedKind<'s> {
    api_version: &'s str,
    kind: &'s str,
    mask: &'s [&'s str],
}

impl<'s> ListedKind<'s> {
    fn list(self) -> Lookup<'s> {
        Lookup::list(self.api_version, self.kind, self.mask)
    }
}

const BUDGETS: ListedKind<'static> = ListedKind {
    api_version: POD_DISRUPTION_BUDGET.api_version(),
    kind: budget::KIND,
    mask: &["metadata", "spec"],
};
const AUTOSCALERS: ListedKind<'static> = ListedKind {
    api_version: HORIZONTAL_POD_AUTOSCALER.api_version(),
    kind: autoscaler::HPA,
    mask: &["metadata", autoscaler::MIN_REPLICAS, autoscaler::TARGET],
};

/// The most selectors or workloads that are tested pair by pair. Above that, the snapshot's index
/// finds the matches faster.
const MAX_PAIRWISE_TESTS: usize = 8;

pub struct NamespaceLookups<'a> {
    world: &'a dyn World,
    user: Option<&'a str>,
    namespace: &'a str,
    next_slot: Cell<&'a ReplyArena>,
    /// The last list of budgets, and what was read from it.
    budgets: RefCell<Option<(&'a str, Budgets<'a>)>>,
}

type Budgets<'a> = Rc<Vec<Budget<'a>>>;

impl<'a> NamespaceLookups<'a> {
    pub fn new(
        world: &'a dyn World,
        user: Option<&'a str>,
        namespace: &'a str,
        replies: &'a ReplyArena,
    ) -> Self {
        Self {
            world,
            user,
            namespace,
            next_slot: Cell::new(replies),
            budgets: RefCell::default(),
        }
    }

    /// The budgets that select pods with any of these labels, and perhaps others.
    pub fn budgets_over(&self, pods: &[&Labels<'_>]) -> LookupResult<Vec<Budget<'a>>> {
        let is_over = |budget: &&Budget<'_>| {
            pods.len() > MAX_PAIRWISE_TESTS
                || pods
                    .iter()
                    .any(|labels| budget.selector.selects_any(labels))
        };
        Ok(self
            .all_budgets()?
            .iter()
            .filter(is_over)
            .cloned()
            .collect())
    }

    pub fn all_budgets(&self) -> LookupResult<Budgets<'a>> {
        let known = self.budgets.borrow().clone();
        known.map_or_else(|| self.list_budgets(), |(_, budgets)| Ok(budgets))
    }

    /// Lists the budgets again. A reply that has not changed is not parsed again.
    pub fn list_budgets(&self) -> LookupResult<Budgets<'a>> {
        let reply = self.fetch_list(BUDGETS)?;
        let (reply, budgets) = match self.budgets.take().filter(|(last, _)| *last == reply) {
            Some(unchanged) => unchanged,
            None => {
                let reply = self.keep(reply);
                (
                    reply,
                    Rc::new(self.read_list(BUDGETS, reply, Budget::read)?),
                )
            }
        };
        self.budgets.replace(Some((reply, Rc::clone(&budgets))));
        Ok(budgets)
    }

    /// Gets one budget from the API server, bypassing the cache.
    pub fn budget(&self, name: &str) -> LookupResult<Option<Budget<'a>>> {
        let object = self.get(BUDGETS, name)?;
        object
            .map(Budget::read)
            .transpose()
            .map_err(|error| BUDGETS.list().unreadable(error))
    }

    /// The live workloads of one kind that any of these selectors picks, and perhaps others.
    pub fn workloads_under(
        &self,
        kind: WorkloadKind<'a>,
        selectors: &[&Selector<'_>],
    ) -> LookupResult<Vec<Workload<'a>>> {
        let read = |object: Object<'a>| {
            (!object.is_terminating())
                .then(|| Workload::read(object, kind))
                .transpose()
        };
        let is_under = |workload: &Workload<'_>| {
            selectors.len() > MAX_PAIRWISE_TESTS
                || selectors
                    .iter()
                    .any(|selector| selector.selects_any(&workload.pod_labels))
        };
        let workloads = with_listed_kind(kind, |listed| self.list(listed, read))?;
        Ok(workloads.into_iter().flatten().filter(is_under).collect())
    }

    /// Gets one workload from the API server, bypassing the cache. A terminating one counts as
    /// absent.
    pub fn workload(
        &self,
        kind: WorkloadKind<'a>,
        name: &str,
    ) -> LookupResult<Option<Workload<'a>>> {
        with_listed_kind(kind, |listed| {
            let object = self
                .get(listed, name)?
                .filter(|object| !object.is_terminating());
            object
                .map(|object| Workload::read(object, kind))
                .transpose()
                .map_err(|error| listed.list().unreadable(error))
        })
    }

    pub fn autoscalers(&self) -> LookupResult<Vec<Autoscaler<'a>>> {
        self.list(AUTOSCALERS, |object| Autoscaler::read_hpa(&object))
    }

    fn list<T>(
        &self,
        listed: ListedKind<'_>,
        read: impl Fn(Object<'a>) -> Result<T, Invalid>,
    ) -> LookupResult<Vec<T>> {
        let reply = self.keep(self.fetch_list(listed)?);
        self.read_list(listed, reply, read)
    }

    fn fetch_list(&self, listed: ListedKind<'_>) -> LookupResult<String> {
        listed
            .list()
            .within(Some(self.namespace))
            .list_if_allowed(self.world, self.user)
    }

    fn read_list<T>(
        &self,
        listed: ListedKind<'_>,
        reply: &'a str,
        read: impl Fn(Object<'a>) -> Result<T, Invalid>,
    ) -> LookupResult<Vec<T>> {
        let objects = Object::parse_list(reply, Some(self.namespace));
        let read = objects.and_then(|objects| objects.into_iter().map(read).collect());
        read.map_err(|error| listed.list().unreadable(error))
    }

    fn get(&self, listed: ListedKind<'_>, name: &str) -> LookupResult<Option<Object<'a>>> {
        let lookup = listed.list().get(self.namespace, name);
        match self.world.look_up(&lookup) {
            Ok(reply) => match Object::parse(self.keep(reply)) {
                Ok(object) if object.name == name => Ok(Some(object)),
                Ok(_) => Err(listed
                    .list()
                    .unreadable(Invalid::new("is not the one asked for").within("metadata.name"))),
                Err(error) => Err(listed.list().unreadable(error)),
            },
            Err(LookupError::NotFound) => Ok(None),
            Err(error) => Err(Fault::lookup_failed(&lookup, &error).into()),
        }
    }

    fn keep(&self, reply: String) -> &'a str {
        let (kept, next) = self
            .next_slot
            .get()
            .0
            .get_or_init(|| (reply, Box::default()));
        self.next_slot.set(next);
        kept
    }
}

fn with_listed_kind<T>(kind: WorkloadKind<'_>, ask: impl FnOnce(ListedKind<'_>) -> T) -> T {
    let labels = kind.pod_labels_path();
    let mask = [vec!["metadata", &labels], kind.size_paths()].concat();
    ask(ListedKind {
        api_version: kind.api_version(),
        kind: kind.name(),
        mask: &mask,
    })
}
