//! Sorts plain objects into namespaces, and into the workloads, budgets and autoscalers of each.

use std::collections::{BTreeMap, HashMap};

use super::uncertainty::UnreadableObjects;
use super::unknown_pods::BarePods;
use crate::kubernetes::kinds::{self, DEPLOYMENT};
use crate::kubernetes::{Object, Sections};
use crate::policies::ha_pdb::autoscaler::Autoscaler;
use crate::policies::ha_pdb::budget::Budget;
use crate::policies::ha_pdb::kind::WorkloadKind;
use crate::policies::ha_pdb::settings::HaPdbSettings;
use crate::policies::ha_pdb::snapshot::NamespaceContents;
use crate::policies::ha_pdb::workload::Workload;
use crate::value::invalid::Invalid;
use crate::value::json::Json;

const DEPLOYMENTS: &str = "spec.install.spec.deployments";

/// The position of an object in the input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct InputPosition {
    pub position: usize,
    /// The index among the Deployments of a ClusterServiceVersion, if the object is one of those.
    pub embedded: Option<usize>,
}

impl InputPosition {
    /// The path of a workload's field within the input object that holds the workload.
    pub fn field(self, field: &str) -> String {
        match self.embedded {
            Some(index) => format!("{DEPLOYMENTS}[{index}].{field}"),
            None => field.to_owned(),
        }
    }
}

/// An object's group, kind and name.
type ObjectKey<'a> = (&'a str, &'a str, std::borrow::Cow<'a, str>);

/// Objects by name. A later object replaces an earlier one of the same name, as in an apply.
pub struct ByName<'a, T> {
    pub entries: Vec<(InputPosition, T)>,
    by_name: HashMap<ObjectKey<'a>, usize>,
}

impl<T> Default for ByName<'_, T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            by_name: HashMap::new(),
        }
    }
}

impl<'a, T> ByName<'a, T> {
    pub fn put(&mut self, key: ObjectKey<'a>, place: InputPosition, item: T) {
        // An object with `generateName` has no name to share.
        let next = self.entries.len();
        let index = if key.2.is_empty() {
            next
        } else {
            *self.by_name.entry(key).or_insert(next)
        };
        match self.entries.get_mut(index) {
            // The Deployment that OLM made says more than the template that it was made from.
            Some((earlier, _)) if earlier.embedded.is_none() && place.embedded.is_some() => {}
            Some(entry) => *entry = (place, item),
            None => self.entries.push((place, item)),
        }
    }

    pub fn has(&self, key: &ObjectKey<'_>) -> bool {
        let by_name: &HashMap<ObjectKey<'_>, usize> = &self.by_name;
        by_name.contains_key(key)
    }

    pub fn get_mut(&mut self, key: &ObjectKey<'a>) -> Option<&mut T> {
        let (_, item) = self.entries.get_mut(*self.by_name.get(key)?)?;
        Some(item)
    }

    pub fn items(&self) -> Vec<&T> {
        self.entries.iter().map(|(_, item)| item).collect()
    }
}

#[derive(Default)]
pub struct Namespace<'a> {
    pub workloads: ByName<'a, Workload<'a>>,
    pub budgets: ByName<'a, Budget<'a>>,
    autoscalers: ByName<'a, Autoscaler<'a>>,
    pub unreadable: UnreadableObjects<'a>,
    pub bare_pods: Vec<BarePods<'a>>,
    pub pods: Vec<&'a Object<'a>>,
}

impl Namespace<'_> {
    pub fn contents(&self) -> NamespaceContents<'_> {
        NamespaceContents {
            workloads: self.workloads.items(),
            budgets: self.budgets.items(),
            autoscalers: self.autoscalers.items(),
        }
    }
}

#[derive(Default)]
pub struct Inventory<'a> {
    pub namespaces: BTreeMap<&'a str, Namespace<'a>>,
    pub malformed: Vec<(usize, Invalid)>,
}

impl<'a> Inventory<'a> {
    pub fn new(objects: &'a [Object<'a>], options: &'a HaPdbSettings) -> Self {
        let mut inventory = Self::default();
        for (position, object) in objects.iter().enumerate() {
            if let Err(error) = inventory.add(position, object, options) {
                inventory.malformed.push((position, error));
                let namespace = inventory.namespaces.entry(&object.namespace).or_default();
                namespace.unreadable.add(object, options);
            }
        }
        inventory
    }

    fn add(
        &mut self,
        position: usize,
        object: &'a Object<'a>,
        options: &'a HaPdbSettings,
    ) -> Result<(), Invalid> {
        let group = object.group();
        let place = InputPosition {
            position,
            embedded: None,
        };
        let key = (group, &*object.kind, object.name.clone());
        let namespace = self.namespaces.entry(&object.namespace).or_default();
        match &*object.kind {
            // A terminating budget still blocks evictions.
            _ if object.is(&kinds::POD_DISRUPTION_BUDGET) => {
                namespace
                    .budgets
                    .put(key, place, Budget::read(object.clone())?)
            }
            _ if object.is_terminating() => {}
            _ if object.is(&kinds::HORIZONTAL_POD_AUTOSCALER) => {
                namespace
                    .autoscalers
                    .put(key, place, Autoscaler::read_hpa(object)?)
            }
            _ if object.is(&kinds::SCALED_OBJECT) => {
                if let Some(autoscaler) = Autoscaler::read_scaled_object(object)? {
                    namespace.autoscalers.put(key, place, autoscaler);
                }
            }
            _ if object.is(&kinds::CLUSTER_SERVICE_VERSION) && !is_copy(object) => {
                for (index, entry) in object.field(DEPLOYMENTS, Json::items)?.enumerate() {
                    let workload = embedded(object, entry)
                        .map_err(|error| error.within_item(index).within(DEPLOYMENTS))?;
                    let key = (
                        DEPLOYMENT.group,
                        DEPLOYMENT.name,
                        workload.object.name.clone(),
                    );
                    namespace.workloads.put(
                        key,
                        InputPosition {
                            position,
                            embedded: Some(index),
                        },
                        workload,
                    );
                }
            }
            name => {
                if let Some(kind) = WorkloadKind::find_in_files(group, name, options) {
                    namespace
                        .workloads
                        .put(key, place, Workload::read(object.clone(), kind)?);
                }
                namespace.bare_pods.extend(BarePods::read(object));
                if object.is(&kinds::POD) {
                    namespace.pods.push(object);
                }
            }
        }
        Ok(())
    }
}

/// OLM copies a cluster-wide operator's ClusterServiceVersion into every namespace, where it runs nothing.
fn is_copy(csv: &Object<'_>) -> bool {
    csv.label("olm.copiedFrom").is_some()
        || csv
            .field("status.reason", Json::str)
            .is_ok_and(|reason| reason.as_deref() == Some("Copied"))
}

fn embedded<'a>(csv: &Object<'a>, entry: Json<'a>) -> Result<Workload<'a>, Invalid> {
    let top = entry.members()?;
    let metadata = vec![("labels".into(), top.get("label"))].into();
    let name = top.read("name", Json::str_or_empty)?;
    let mut object = Object::new(Sections { top, metadata })?;
    (object.api_version, object.kind) = (DEPLOYMENT.api_version().into(), DEPLOYMENT.name.into());
    (object.name, object.namespace) = (name, csv.namespace.clone());
    Workload::read(object, WorkloadKind::Deployment)
}
