//! Look-ups about the request's namespace. A list holds the whole cluster, so it is skimmed, and only the items
//! that matter are read.

use std::cell::{Cell, OnceCell};

use crate::finding::Fault;
use crate::ha_pdb::{
    autoscaler::{self, Autoscaler},
    budget::{self, Budget},
    kind::Kind,
    labels::{Labels, Value},
    selector::{Selector, Test},
    workload::Workload,
};
use crate::{
    invalid::Invalid,
    json::{Json, Reader},
    object::Object,
    world::{Lookup, LookupError, Target, World},
};

/// A look-up's result, or the fault that says why there is none.
pub type Answer<T> = Result<T, Box<Fault>>;

/// Keeps each reply alive for the objects that borrow from it.
#[derive(Default)]
pub struct Replies(OnceCell<(String, Box<Replies>)>);

/// A kind with its one mask: each distinct list is a watch that policy-server never frees.
#[derive(Clone, Copy)]
struct Source<'s> {
    api_version: &'s str,
    kind: &'s str,
    mask: &'s [&'s str],
}

impl<'s> Source<'s> {
    fn list(self) -> Lookup<'s> {
        Lookup::list(self.api_version, self.kind, self.mask)
    }

    #[cold]
    fn unreadable(self, error: Invalid) -> Box<Fault> {
        Fault::lookup_failed(&self.list(), &error.into()).into()
    }
}

const BUDGETS: Source<'static> = Source {
    api_version: "policy/v1",
    kind: budget::KIND,
    mask: &["metadata", "spec"],
};
const AUTOSCALERS: Source<'static> = Source {
    api_version: "autoscaling/v2",
    kind: autoscaler::HPA,
    mask: &["metadata", "spec.minReplicas", "spec.scaleTargetRef"],
};

/// Beyond this many, testing each list item against each costs more than reading the item.
const FEW: usize = 8;

pub struct Cluster<'a> {
    world: &'a dyn World,
    namespace: &'a str,
    free: Cell<&'a Replies>,
    budget_list: Cell<Option<&'a str>>,
}

impl<'a> Cluster<'a> {
    pub fn new(world: &'a dyn World, namespace: &'a str, replies: &'a Replies) -> Self {
        Self {
            world,
            namespace,
            free: Cell::new(replies),
            budget_list: Cell::new(None),
        }
    }

    /// The budgets that select pods with any of these labels, and perhaps others.
    pub fn budgets_over(&self, pods: &[&Labels<'_>]) -> Answer<Vec<Budget<'a>>> {
        if pods.len() > FEW {
            return self.all_budgets();
        }
        let mut budgets = self.budgets(&mut |budget| {
            let mut possible = true;
            each_string(budget, "spec.selector.matchLabels", |key, value| {
                possible = possible && pods.iter().any(|labels| may_equal(labels.get(key), value));
            })?;
            Ok(possible)
        })?;
        budgets.retain(|budget| pods.iter().any(|labels| budget.selector.matches(labels)));
        Ok(budgets)
    }

    pub fn all_budgets(&self) -> Answer<Vec<Budget<'a>>> {
        self.budgets(&mut |_| Ok(true))
    }

    /// Makes the next question about budgets list them again.
    pub fn forget_budgets(&self) {
        self.budget_list.set(None);
    }

    /// One budget, from the API server itself.
    pub fn budget(&self, name: &str) -> Answer<Option<Budget<'a>>> {
        let object = self.get(BUDGETS, name)?;
        object
            .map(Budget::read)
            .transpose()
            .map_err(|error| BUDGETS.unreadable(error))
    }

    /// The live workloads of one kind that any of these selectors picks, and perhaps others.
    pub fn workloads_under(
        &self,
        kind: Kind<'a>,
        selectors: &[&Selector<'_>],
    ) -> Answer<Vec<Workload<'a>>> {
        let anchors = anchors(selectors);
        let path = [kind.template_path(), ".metadata.labels"].concat();
        with_source(kind, |source| {
            let objects = self.items(source, self.list(source)?, &mut |workload| {
                let Some(anchors) = &anchors else {
                    return Ok(true);
                };
                let mut met = [0; FEW];
                each_string(workload, &path, |key, value| {
                    for (met, anchor) in met.iter_mut().zip(anchors) {
                        *met += usize::from(anchor.contains(&(key, value)));
                    }
                })?;
                let mut met = met.iter().zip(anchors);
                Ok(met.any(|(&met, anchor)| met >= anchor.len()))
            })?;
            let mut workloads = Vec::new();
            for object in objects
                .into_iter()
                .filter(|object| !object.is_terminating())
            {
                let workload =
                    Workload::read(object, kind).map_err(|error| source.unreadable(error))?;
                if selectors.len() > FEW
                    || selectors
                        .iter()
                        .any(|selector| selector.matches(&workload.pod_labels))
                {
                    workloads.push(workload);
                }
            }
            Ok(workloads)
        })
    }

    /// One live workload, from the API server itself.
    pub fn workload(&self, kind: Kind<'a>, name: &str) -> Answer<Option<Workload<'a>>> {
        with_source(kind, |source| {
            let object = self
                .get(source, name)?
                .filter(|object| !object.is_terminating());
            object
                .map(|object| Workload::read(object, kind))
                .transpose()
                .map_err(|error| source.unreadable(error))
        })
    }

    /// The HPAs whose target has one of these names, and perhaps others.
    pub fn autoscalers_of(&self, names: &[&str]) -> Answer<Vec<Autoscaler<'a>>> {
        let objects = self.items(AUTOSCALERS, self.list(AUTOSCALERS)?, &mut |hpa| {
            let target = hpa.read("spec.scaleTargetRef.name", Json::str)?;
            Ok(names.len() > FEW || target.is_some_and(|target| names.contains(&&*target)))
        })?;
        let read = objects.iter().map(Autoscaler::read_hpa);
        read.collect::<Result<_, _>>()
            .map_err(|error| AUTOSCALERS.unreadable(error))
    }

    fn budgets(&self, pick: Pick<'_, 'a>) -> Answer<Vec<Budget<'a>>> {
        let list = match self.budget_list.get() {
            Some(list) => list,
            None => self.list(BUDGETS)?,
        };
        self.budget_list.set(Some(list));
        let read = self
            .items(BUDGETS, list, pick)?
            .into_iter()
            .map(Budget::read);
        read.collect::<Result<_, _>>()
            .map_err(|error| BUDGETS.unreadable(error))
    }

    fn items(
        &self,
        source: Source<'_>,
        list: &'a str,
        pick: Pick<'_, 'a>,
    ) -> Answer<Vec<Object<'a>>> {
        let mut objects = None;
        let read = Reader::document(list, |reader| {
            reader.object(|key, reader| {
                if key == "items" {
                    let objects = objects.insert(Vec::new());
                    reader.list(|_, reader| {
                        let item = reader.value()?;
                        let namespace = item.read("metadata.namespace", Json::str)?;
                        if namespace.as_deref() == Some(self.namespace) && pick(item)? {
                            objects.push(Object::read(&mut item.reader())?);
                        }
                        Ok(())
                    })?;
                }
                Ok(())
            })
        });
        let objects = read.and_then(|_| objects.ok_or_else(|| Invalid::required("items")));
        objects.map_err(|error| source.unreadable(error))
    }

    fn list(&self, source: Source<'_>) -> Answer<&'a str> {
        Ok(self.keep(source.list().list_if_allowed(self.world)?))
    }

    fn get(&self, source: Source<'_>, name: &str) -> Answer<Option<Object<'a>>> {
        let lookup = Lookup {
            namespace: Some(self.namespace),
            target: Target::Get {
                name,
                disable_cache: true,
            },
            ..source.list()
        };
        match self.world.look_up(&lookup) {
            Ok(reply) => match Object::parse(self.keep(reply)) {
                Ok(object) if object.name == name => Ok(Some(object)),
                Ok(_) => Err(source
                    .unreadable(Invalid::new("is not the one asked for").within("metadata.name"))),
                Err(error) => Err(source.unreadable(error)),
            },
            Err(LookupError::NotFound) => Ok(None),
            Err(error) => Err(Fault::lookup_failed(&lookup, &error).into()),
        }
    }

    fn keep(&self, reply: String) -> &'a str {
        let (kept, next) = self.free.get().0.get_or_init(|| (reply, Box::default()));
        self.free.set(next);
        kept
    }
}

/// Whether a list item is worth reading.
type Pick<'p, 'a> = &'p mut dyn FnMut(Json<'a>) -> Result<bool, Invalid>;

fn with_source<T>(kind: Kind<'_>, ask: impl FnOnce(Source<'_>) -> T) -> T {
    let labels = [kind.template_path(), ".metadata.labels"].concat();
    let mask = [vec!["metadata", &labels], kind.size_paths()].concat();
    ask(Source {
        api_version: kind.api_version(),
        kind: kind.name(),
        mask: &mask,
    })
}

/// Shows `each` the keys and strings of the map at `path`.
fn each_string(
    item: Json<'_>,
    path: &str,
    mut each: impl FnMut(&str, &str),
) -> Result<(), Invalid> {
    let read = item.reader_at(path)?.object(|key, reader| {
        each(key, &reader.str()?);
        Ok(())
    });
    read.map(drop).map_err(|error| error.within(path))
}

fn may_equal(label: Option<&Value<'_>>, wanted: &str) -> bool {
    match label {
        Some(Value::Fixed(value)) => value == wanted,
        Some(Value::Ordinal(_)) => true,
        Some(Value::Generated) | None => false,
    }
}

/// For each selector, the labels that a template must have. `None` if there are too many to be worth testing.
fn anchors<'s>(selectors: &[&'s Selector<'s>]) -> Option<Vec<Vec<(&'s str, &'s str)>>> {
    let anchor = |selector: &&'s Selector<'s>| {
        let labels = selector.terms().iter().filter_map(|term| match &term.test {
            Test::Equals(value) if !Labels::may_be_added(&term.key) => Some((&*term.key, &**value)),
            _ => None,
        });
        labels.take(FEW).collect()
    };
    (selectors.len() <= FEW).then(|| selectors.iter().map(anchor).collect())
}
