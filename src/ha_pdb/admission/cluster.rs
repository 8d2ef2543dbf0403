//! Look-ups in the request's namespace. A list is skimmed once, and only the items that matter are read.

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
        let mut budgets = self.budgets(&mut |reader| {
            let mut possible = true;
            let item = skim(
                reader,
                &["spec", "selector", "matchLabels"],
                &mut |key, value| {
                    possible =
                        possible && pods.iter().any(|labels| may_equal(labels.get(key), value));
                },
            )?;
            Ok(possible.then_some(item))
        })?;
        budgets.retain(|budget| pods.iter().any(|labels| budget.selector.matches(labels)));
        Ok(budgets)
    }

    pub fn all_budgets(&self) -> Answer<Vec<Budget<'a>>> {
        self.budgets(&mut |reader| reader.value().map(Some))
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
            .map_err(|error| self.unreadable(BUDGETS, error))
    }

    /// The live workloads of one kind that any of these selectors picks, and perhaps others.
    pub fn workloads_under(
        &self,
        kind: Kind<'a>,
        selectors: &[&Selector<'_>],
    ) -> Answer<Vec<Workload<'a>>> {
        let anchors = anchors(selectors);
        let path: Vec<_> = kind
            .template_path()
            .split('.')
            .chain(["metadata", "labels"])
            .collect();
        with_source(kind, |source| {
            let objects = self.items(source, self.list(source)?, &mut |reader| {
                let Some(anchors) = &anchors else {
                    return reader.value().map(Some);
                };
                let mut met = [0; FEW];
                let item = skim(reader, &path, &mut |key, value| {
                    for (met, anchor) in met.iter_mut().zip(anchors) {
                        *met += usize::from(anchor.contains(&(key, value)));
                    }
                })?;
                Ok(met
                    .iter()
                    .zip(anchors)
                    .any(|(&met, anchor)| met >= anchor.len())
                    .then_some(item))
            })?;
            let mut workloads = Vec::new();
            for object in objects
                .into_iter()
                .filter(|object| !object.is_terminating())
            {
                let workload =
                    Workload::read(object, kind).map_err(|error| self.unreadable(source, error))?;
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
                .map_err(|error| self.unreadable(source, error))
        })
    }

    /// The HPAs whose target has one of these names, and perhaps others.
    pub fn autoscalers_of(&self, names: &[&str]) -> Answer<Vec<Autoscaler<'a>>> {
        let objects = self.items(AUTOSCALERS, self.list(AUTOSCALERS)?, &mut |reader| {
            let mut wanted = names.len() > FEW;
            let item = skim(reader, &["spec", "scaleTargetRef"], &mut |key, value| {
                wanted = wanted || (key == "name" && names.contains(&value));
            })?;
            Ok(wanted.then_some(item))
        })?;
        let read = objects.iter().map(Autoscaler::read_hpa);
        read.collect::<Result<_, _>>()
            .map_err(|error| self.unreadable(AUTOSCALERS, error))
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
            .map_err(|error| self.unreadable(BUDGETS, error))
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
                        if let Some(item) = pick(reader)? {
                            objects.push(Object::read(&mut item.reader())?);
                        }
                        Ok(())
                    })?;
                }
                Ok(())
            })
        });
        let objects = read.and_then(|_| objects.ok_or_else(|| Invalid::required("items")));
        objects.map_err(|error| self.unreadable(source, error))
    }

    fn list(&self, source: Source<'_>) -> Answer<&'a str> {
        let lookup = self.lookup(source, Target::List);
        match self.world.look_up(&lookup) {
            Ok(reply) => Ok(self.keep(reply)),
            // One set of settings may serve clusters with and without a custom kind.
            Err(LookupError::UnknownKind) if source.api_version.contains('.') => {
                Ok(r#"{"items":[]}"#)
            }
            Err(error) => Err(Fault::lookup_failed(&lookup, &error).into()),
        }
    }

    fn get(&self, source: Source<'_>, name: &str) -> Answer<Option<Object<'a>>> {
        let lookup = self.lookup(
            source,
            Target::Get {
                name,
                disable_cache: true,
            },
        );
        match self.world.look_up(&lookup) {
            Ok(reply) => match Object::parse(self.keep(reply)) {
                Ok(object) if object.name == name => Ok(Some(object)),
                Ok(_) => Err(self.unreadable(
                    source,
                    Invalid::new("is not the one asked for").within("metadata.name"),
                )),
                Err(error) => Err(self.unreadable(source, error)),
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

    fn lookup<'l>(&'l self, source: Source<'l>, target: Target<'l>) -> Lookup<'l> {
        let Source {
            api_version,
            kind,
            mask,
        } = source;
        Lookup {
            api_version,
            kind,
            namespace: Some(self.namespace),
            target,
            field_masks: mask,
        }
    }

    #[cold]
    fn unreadable(&self, source: Source<'_>, error: Invalid) -> Box<Fault> {
        Fault::lookup_failed(&self.lookup(source, Target::List), &error.into()).into()
    }
}

/// Consumes one list item, and returns it if it is worth reading.
type Pick<'p, 'a> = &'p mut dyn FnMut(&mut Reader<'a>) -> Result<Option<Json<'a>>, Invalid>;

fn with_source<T>(kind: Kind<'_>, ask: impl FnOnce(Source<'_>) -> T) -> T {
    let labels = [kind.template_path(), ".metadata.labels"].concat();
    let mask = [vec!["metadata", &labels], kind.size_paths()].concat();
    ask(Source {
        api_version: kind.api_version(),
        kind: kind.name(),
        mask: &mask,
    })
}

/// Consumes an object, and shows `each` the strings of the map at `path`.
fn skim<'a>(
    reader: &mut Reader<'a>,
    path: &[&str],
    each: &mut dyn FnMut(&str, &str),
) -> Result<Json<'a>, Invalid> {
    reader.object(|key, reader| {
        match path.split_first() {
            None => each(key, &reader.str()?),
            Some((first, rest)) if key == *first => _ = skim(reader, rest, each)?,
            Some(_) => {}
        }
        Ok(())
    })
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
