//! Reads from the management cluster which clusters it has, and how each Machine is drained.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use fleetwarden_rules::kubernetes::kinds::{CLUSTER, HOSTED_CLUSTER, Kind, MACHINE};
use fleetwarden_rules::kubernetes::{Object, ObjectId, OwnedObject};
use fleetwarden_rules::upstream::cluster_api::drain::{self, DrainRule, RULE_KIND};
use fleetwarden_rules::upstream::cluster_api::machine::{DRAIN, NODE_FIELD};
use fleetwarden_rules::upstream::{KubeconfigSecret, cluster_api, hypershift};

use super::{Fleet, Named, Selection, WorkloadCluster};
use crate::drain::Drainer;
use crate::drain::machine::{Machine, Rule};
use crate::{Coverage, Discovery, ObjectSource, Unanswerable, Unread};

/// The most clusters whose namespaces are listed one by one. More are read with one list of a kind.
const MAX_SINGLE_LISTS: usize = 5;

type Listed = Result<Vec<Rc<OwnedObject>>, Unread>;

/// A group, a kind, and a namespace unless the list is of the whole cluster.
type ListKey = (String, String, Option<String>);

/// The objects of a list by their namespaces.
type ByNamespace = BTreeMap<String, Vec<Rc<OwnedObject>>>;

/// The objects of a management cluster. Each list is requested once.
struct Management<'s, S> {
    source: &'s S,
    discovery: &'s Discovery,
    /// Whether a namespace's objects are taken from a list of the whole cluster, if that is allowed.
    prefers_whole_lists: bool,
    lists: RefCell<HashMap<ListKey, Result<ByNamespace, Unread>>>,
}

impl Fleet {
    /// Finds the chosen clusters in a management cluster.
    pub fn read(source: &impl ObjectSource, chosen: &Selection<'_>) -> Result<Self, Unanswerable> {
        let mut management = Management::new(source)?;
        let mut coverage = Coverage::default();
        let kinds = [&CLUSTER, &HOSTED_CLUSTER].into_iter().filter(|kind| {
            chosen.names.is_empty() || chosen.names.iter().any(|named| named.may_be(kind))
        });
        let lists = kinds.map(|kind| management.list(kind.group, kind.name, chosen.namespace));
        let listed: BTreeMap<_, _> = (lists.filter_map(|list| coverage.ok_or_record(list)))
            .flatten()
            .map(|cluster| (cluster.get().id(), cluster))
            .collect();

        let is_absent = |named: &&Named<'_>| !listed.keys().any(|id| named.matches(id));
        if let Some(absent) = chosen.names.iter().find(is_absent)
            && !coverage.is_partial()
        {
            return Err(absent.not_found());
        }
        let mut clusters = BTreeMap::new();
        for (id, cluster) in &listed {
            let is_named = chosen.names.iter().any(|named| named.matches(id));
            let has_labels = (chosen.selector)
                .is_none_or(|selector| selector.matches(|key| cluster.get().label(key)));
            // A HostedCluster's own labels decide whether it is chosen, not its inner Cluster's.
            let is_inner = hypershift::hosted_cluster_of(cluster.get())
                .is_some_and(|host| listed.contains_key(&host));
            if has_labels && (is_named || (chosen.names.is_empty() && !is_inner)) {
                let outer = management.outer(cluster);
                clusters.insert(outer.get().id(), outer);
            }
        }
        if clusters.is_empty() && !coverage.is_partial() {
            let labels = chosen.selector.map_or("", |_| " with those labels");
            let what = format!("Cluster or HostedCluster{labels}");
            return Err(Unanswerable::NotFound(what));
        }
        management.prefers_whole_lists = clusters.len() > MAX_SINGLE_LISTS;
        let clusters =
            (clusters.values()).map(|cluster| management.cluster(cluster.get(), |_| true));
        Ok(Self {
            clusters: clusters.collect(),
            coverage,
        })
    }
}

impl WorkloadCluster {
    /// Finds the cluster that this Cluster stands for, with only those Machines that are deleting.
    pub fn with_deleting_machines(
        source: &impl ObjectSource,
        id: &ObjectId,
    ) -> Result<Self, Unread> {
        let management = Management::new(source)?;
        let cluster = (management.find(id)?).ok_or_else(|| Unread::new(id, "it does not exist"))?;
        let outer = management.outer(&cluster);
        Ok(management.cluster(outer.get(), |machine| machine.is_terminating()))
    }
}

impl Named<'_> {
    fn may_be(&self, kind: &Kind) -> bool {
        self.kind.is_none_or(|own| own.is(kind.group, kind.name))
    }

    fn matches(&self, id: &ObjectId) -> bool {
        self.kind.is_none_or(|kind| id.is(kind)) && self.name.is_none_or(|name| name == id.name)
    }

    fn not_found(&self) -> Unanswerable {
        let kind = self
            .kind
            .map_or("Cluster or HostedCluster", |kind| kind.name);
        Unanswerable::NotFound(match self.name {
            Some(name) => format!("{kind} named {name}"),
            None => kind.to_owned(),
        })
    }
}

impl<'s, S: ObjectSource> Management<'s, S> {
    fn new(source: &'s S) -> Result<Self, Unread> {
        Ok(Self {
            source,
            discovery: source.discover()?,
            prefers_whole_lists: false,
            lists: RefCell::default(),
        })
    }

    /// The objects of a kind. A kind that is not served has none.
    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Listed {
        let mut lists = self.lists.borrow_mut();
        let key = |scope: Option<&str>| (group.into(), kind.into(), scope.map(String::from));
        if self.prefers_whole_lists {
            (lists.entry(key(None))).or_insert_with(|| self.request(group, kind, None));
        }
        let scope = namespace.filter(|_| !matches!(lists.get(&key(None)), Some(Ok(_))));
        let list = (lists.entry(key(scope))).or_insert_with(|| self.request(group, kind, scope));
        let by_namespace = list.as_ref().map_err(Clone::clone)?;
        Ok(match namespace {
            Some(namespace) => by_namespace.get(namespace).cloned().unwrap_or_default(),
            None => by_namespace.values().flatten().cloned().collect(),
        })
    }

    fn request(
        &self,
        group: &str,
        kind: &str,
        namespace: Option<&str>,
    ) -> Result<ByNamespace, Unread> {
        let mut by_namespace = ByNamespace::new();
        let Some(resource) = self.discovery.find(group, kind) else {
            let unread = self.discovery.unread_of(|unread| unread == group).pop();
            return unread.map_or(Ok(by_namespace), Err);
        };
        let listed: Vec<OwnedObject> = self.source.list(resource.all().within(namespace))?;
        for object in listed {
            let object = object.with_type(&resource.api_version, kind);
            let namespace = object.get().namespace.to_string();
            by_namespace
                .entry(namespace)
                .or_default()
                .push(object.into());
        }
        Ok(by_namespace)
    }

    fn find(&self, id: &ObjectId) -> Result<Option<Rc<OwnedObject>>, Unread> {
        let listed = self.list(&id.group, &id.kind, Some(&id.namespace))?;
        Ok((listed.into_iter()).find(|object| object.get().name == id.name))
    }

    /// The HostedCluster that a Cluster belongs to, or else the cluster itself. The inner Cluster's
    /// own kubeconfig works only inside the management cluster, so it is the last choice.
    fn outer(&self, cluster: &Rc<OwnedObject>) -> Rc<OwnedObject> {
        let host = hypershift::hosted_cluster_of(cluster.get());
        (host.and_then(|host| self.find(&host).ok()?)).unwrap_or_else(|| Rc::clone(cluster))
    }

    fn cluster(&self, cluster: &Object<'_>, is_wanted: fn(&Object<'_>) -> bool) -> WorkloadCluster {
        let id = cluster.id();
        let machines = match hypershift::control_plane_namespace_of(&id, cluster) {
            None => self.machines(cluster, is_wanted),
            Some(namespace) => {
                (self.list(CLUSTER.group, CLUSTER.name, Some(&namespace))).and_then(|listed| {
                    let inner = (listed.iter().map(|inner| inner.get()))
                        .find(|inner| hypershift::hosted_cluster_of(inner).as_ref() == Some(&id));
                    inner.map_or(Ok(BTreeMap::new()), |inner| self.machines(inner, is_wanted))
                })
            }
        };
        WorkloadCluster {
            secret: KubeconfigSecret::of(cluster),
            is_deleting: cluster.is_terminating(),
            machines,
            id,
        }
    }

    /// The wanted Machines of a Cluster that have a node, by the node's name.
    fn machines(
        &self,
        cluster: &Object<'_>,
        is_wanted: fn(&Object<'_>) -> bool,
    ) -> Result<BTreeMap<String, Machine>, Unread> {
        let (id, rules) = (cluster.id(), self.rules(&cluster.namespace)?);
        let mut machines = BTreeMap::new();
        for machine in self.list(MACHINE.group, MACHINE.name, Some(&id.namespace))? {
            let machine = machine.get();
            if let Some(node) = machine.str_at(NODE_FIELD)
                && cluster_api::cluster_of(&machine.id(), machine).as_ref() == Some(&id)
                && is_wanted(machine)
            {
                machines.insert(node.into_owned(), self.machine(machine, cluster, &rules)?);
            }
        }
        Ok(machines)
    }

    /// The MachineDrainRules of a namespace, sorted by name.
    fn rules(&self, namespace: &str) -> Result<Vec<Arc<Rule>>, Unread> {
        let mut rules = Vec::new();
        for rule in self.list(cluster_api::GROUP, RULE_KIND, Some(namespace))? {
            let rule = rule.get();
            rules.push(Arc::new(Rule {
                name: rule.name.to_string(),
                spec: DrainRule::read(rule).map_err(|error| Unread::new(rule.id(), error))?,
            }));
        }
        rules.sort_by(|left, right| left.name.cmp(&right.name));
        Ok(rules)
    }

    fn machine(
        &self,
        machine: &Object<'_>,
        cluster: &Object<'_>,
        rules: &[Arc<Rule>],
    ) -> Result<Machine, Unread> {
        let is_deleting = machine.is_terminating();
        // No upgrade is to come for a Machine that is deleting, so its pool has no say.
        let pool_is = |pool: Option<ObjectId>, test: fn(&Object<'_>) -> bool| {
            let pool = pool.filter(|_| !is_deleting).map(|pool| self.find(&pool));
            Ok::<_, Unread>((pool.transpose()?.flatten()).is_some_and(|pool| test(pool.get())))
        };
        let node_pool = hypershift::node_pool_of(machine);
        if pool_is(node_pool, hypershift::upgrades_in_place)? {
            return Ok(Machine {
                id: machine.id(),
                drainer: Drainer::HyperShift,
                is_deleting,
                is_excluded: false,
                surges: false,
                timeout: None,
                rules: Vec::new(),
            });
        }
        let selecting = (rules.iter()).filter(|rule| rule.spec.selects_machine(machine, cluster));
        Ok(Machine {
            id: machine.id(),
            drainer: Drainer::ClusterApi,
            is_deleting,
            is_excluded: machine.annotation(DRAIN.skipped_by).is_some(),
            surges: pool_is(drain::rolled_out_by(machine), drain::surges)?,
            timeout: DRAIN.timeout(machine),
            rules: selecting.cloned().collect(),
        })
    }
}
