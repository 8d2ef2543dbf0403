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

// Each kind is always listed with the same field mask, because each distinct list in a namespace
// starts a watch that policy-server never stops.
const BUDGETS: Lookup<'static> = Lookup::list(
    POD_DISRUPTION_BUDGET.api_version(),
    budget::KIND,
    &["metadata", "spec"],
);
const AUTOSCALERS: Lookup<'static> = Lookup::list(
    HORIZONTAL_POD_AUTOSCALER.api_version(),
    autoscaler::HPA,
    &["metadata", autoscaler::MIN_REPLICAS, autoscaler::TARGET],
);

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
            .map_err(|error| BUDGETS.unreadable(error))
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
        let workloads = with_list_of(kind, |list| self.list(list, read))?;
        Ok(workloads.into_iter().flatten().filter(is_under).collect())
    }

    /// Gets one workload from the API server, bypassing the cache. A terminating one counts as
    /// absent.
    pub fn workload(
        &self,
        kind: WorkloadKind<'a>,
        name: &str,
    ) -> LookupResult<Option<Workload<'a>>> {
        with_list_of(kind, |list| {
            let object = self
                .get(list, name)?
                .filter(|object| !object.is_terminating());
            object
                .map(|object| Workload::read(object, kind))
                .transpose()
                .map_err(|error| list.unreadable(error))
        })
    }

    pub fn autoscalers(&self) -> LookupResult<Vec<Autoscaler<'a>>> {
        self.list(AUTOSCALERS, |object| Autoscaler::read_hpa(&object))
    }

    fn list<T>(
        &self,
        list: Lookup<'_>,
        read: impl Fn(Object<'a>) -> Result<T, Invalid>,
    ) -> LookupResult<Vec<T>> {
        let reply = self.keep(self.fetch_list(list)?);
        self.read_list(list, reply, read)
    }

    fn fetch_list(&self, list: Lookup<'_>) -> LookupResult<String> {
        list.within(Some(self.namespace))
            .list_if_allowed(self.world, self.user)
    }

    fn read_list<T>(
        &self,
        list: Lookup<'_>,
        reply: &'a str,
        read: impl Fn(Object<'a>) -> Result<T, Invalid>,
    ) -> LookupResult<Vec<T>> {
        let objects = Object::parse_list(reply, Some(self.namespace));
        let read = objects.and_then(|objects| objects.into_iter().map(read).collect());
        read.map_err(|error| list.unreadable(error))
    }

    fn get(&self, list: Lookup<'_>, name: &str) -> LookupResult<Option<Object<'a>>> {
        let lookup = list.get(self.namespace, name);
        match self.world.look_up(&lookup) {
            Ok(reply) => match Object::parse(self.keep(reply)) {
                Ok(object) if object.name == name => Ok(Some(object)),
                Ok(_) => Err(list
                    .unreadable(Invalid::new("is not the one asked for").within("metadata.name"))),
                Err(error) => Err(list.unreadable(error)),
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

fn with_list_of<T>(kind: WorkloadKind<'_>, ask: impl FnOnce(Lookup<'_>) -> T) -> T {
    let labels = kind.pod_labels_path();
    let mask = [vec!["metadata", &labels], kind.size_paths()].concat();
    ask(Lookup::list(kind.api_version(), kind.name(), &mask))
}
