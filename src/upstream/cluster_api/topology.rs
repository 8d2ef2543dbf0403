//! The objects that a ClusterClass makes for a Cluster, and how it names them.
//!
//! The sources are `exp/topology/desiredstate` and `internal/topology/names`.

use std::borrow::Cow;

use super::TOPOLOGY_POOLS;
use crate::kubernetes::Object;
use crate::kubernetes::kinds::MACHINE_DEPLOYMENT;
use crate::value::json::Json;

/// The length above which a name is truncated, as a `generateName` is.
pub const LONGEST_NAME: usize = 63;

const CLUSTER_PART_NAMING: &str = "{{ .cluster.name }}-{{ .random }}";
const MACHINE_DEPLOYMENT_NAMING: &str =
    "{{ .cluster.name }}-{{ .machineDeployment.topologyName }}-{{ .random }}";
const MACHINE_POOL_NAMING: &str =
    "{{ .cluster.name }}-{{ .machinePool.topologyName }}-{{ .random }}";

/// One object that the topology controller will make.
pub struct Planned<'a> {
    pub api_version: Cow<'a, str>,
    pub kind: String,
    naming: Cow<'a, str>,
    pub pool: Option<Pool<'a>>,
    /// The object's spec as JSON, if no template or patch affects it.
    pub spec: Option<String>,
}

/// An entry of the topology's workers.
pub struct Pool<'a> {
    pub name: Cow<'a, str>,
    /// The path of the entry's name.
    pub field: String,
}

/// The fields of a ClusterClass that determine names. They leave out its patches and variables,
/// which are most of its size.
pub const CLASS_FIELDS: [&str; 4] = [
    "spec.controlPlane",
    "spec.infrastructure",
    "spec.infrastructureNamingStrategy",
    "spec.workers",
];

/// The namespace and the name of a Cluster's ClusterClass, if it has a topology.
pub fn class_of<'a>(cluster: &Object<'a>) -> Option<(Cow<'a, str>, Cow<'a, str>)> {
    let topology = cluster.at("spec.topology").ok()?;
    let name = first_string(topology, &["classRef.name", "class"])?;
    let namespace = first_string(topology, &["classRef.namespace", "classNamespace"]);
    Some((namespace.unwrap_or(cluster.namespace.clone()), name))
}

/// The names of the pools that a Cluster's topology lists.
pub fn pool_names(cluster: &Object<'_>) -> Vec<String> {
    let lists = TOPOLOGY_POOLS
        .iter()
        .filter_map(|path| cluster.field(path, Json::items).ok());
    let names = lists
        .flatten()
        .filter_map(|pool| first_string(pool, &["name"]));
    names.map(String::from).collect()
}

/// The first of `paths` that holds a string: v1beta2's, and then v1beta1's.
fn first_string<'a>(value: Json<'a>, paths: &[&str]) -> Option<Cow<'a, str>> {
    let read = |path: &&str| value.read(path, Json::str).ok()?;
    paths
        .iter()
        .filter_map(read)
        .find(|found| !found.is_empty())
}

fn first_set<'a>(value: Json<'a>, paths: [&str; 2]) -> Json<'a> {
    let mut values = paths.into_iter().filter_map(|path| value.at(path).ok());
    values.find(|found| !found.is_null()).unwrap_or_default()
}

impl<'a> Planned<'a> {
    /// The object that is made from the template which `reference` names.
    fn from_template(reference: Json<'a>, naming: Cow<'a, str>) -> Option<Self> {
        Some(Self {
            api_version: first_string(reference, &["apiVersion"])?,
            kind: first_string(reference, &["kind"])?
                .strip_suffix("Template")?
                .into(),
            naming,
            pool: None,
            spec: None,
        })
    }

    /// The infrastructure cluster and the control plane, from the class's spec.
    pub fn parts(class: Json<'a>) -> Vec<Self> {
        let parts = [
            ("infrastructure", "infrastructureNamingStrategy.template"),
            ("controlPlane", "controlPlane.namingStrategy.template"),
        ];
        let planned = parts.into_iter().filter_map(|(key, old_naming)| {
            let part = class.get(key).ok()?;
            let naming = first_string(part, &["naming.template"])
                .or_else(|| first_string(class, &[old_naming]));
            Self::from_template(
                first_set(part, ["templateRef", "ref"]),
                naming.unwrap_or(CLUSTER_PART_NAMING.into()),
            )
        });
        planned.collect()
    }

    /// For each pool, its MachineDeployment or the infrastructure of its MachinePool.
    pub fn pools(class: Json<'a>, cluster: &Object<'a>) -> Vec<Self> {
        let mut planned = Vec::new();
        for (path, is_deployment) in TOPOLOGY_POOLS.into_iter().zip([true, false]) {
            let classes = class.read(path.trim_start_matches("spec.topology."), Json::items);
            let classes = Vec::from_iter(classes.into_iter().flatten());
            let entries = cluster.field(path, Json::items).into_iter().flatten();
            planned.extend(entries.enumerate().filter_map(|(index, entry)| {
                let wanted = first_string(entry, &["class"]);
                let class = classes
                    .iter()
                    .find(|class| first_string(**class, &["class"]) == wanted)?;
                let machines = first_set(
                    *class,
                    ["infrastructure.templateRef", "template.infrastructure.ref"],
                );
                let made = match is_deployment {
                    true => Self::deployment(*class, entry, machines),
                    // The class's naming is for the MachinePool, and not for this.
                    false => Self::from_template(machines, MACHINE_POOL_NAMING.into())?,
                };
                let (name, field) = (
                    first_string(entry, &["name"])?,
                    format!("{path}[{index}].name"),
                );
                Some(Self {
                    pool: Some(Pool { name, field }),
                    ..made
                })
            }));
        }
        planned
    }

    fn deployment(class: Json<'a>, entry: Json<'a>, machines: Json<'a>) -> Self {
        let naming = first_string(class, &["naming.template", "namingStrategy.template"]);
        let mut domains = [entry, class]
            .into_iter()
            .filter_map(|source| source.get("failureDomain").ok());
        let domain = domains.find(|domain| !domain.is_null()).unwrap_or_default();
        let (machines, domain) = (machines.text(), domain.text());
        Self {
            api_version: MACHINE_DEPLOYMENT.api_version().into(),
            kind: MACHINE_DEPLOYMENT.name.into(),
            naming: naming.unwrap_or(MACHINE_DEPLOYMENT_NAMING.into()),
            pool: None,
            spec: Some(format!(
                r#"{{"template":{{"spec":{{"infrastructureRef":{machines},"failureDomain":{domain}}}}}}}"#
            )),
        }
    }

    /// The object's name under a Cluster of this name, before it is cut. `random` stands for one
    /// random character. `None` if the template does more than fill in fields.
    pub fn name(&self, cluster: &str, random: &str) -> Option<String> {
        let mut pieces = self.naming.split("{{");
        let mut name = pieces.next()?.to_owned();
        for piece in pieces {
            let (action, literal) = piece.split_once("}}")?;
            match action.trim_matches([' ', '-']) {
                ".cluster.name" => name += cluster,
                ".random" => name += &random.repeat(5),
                ".machineDeployment.topologyName" | ".machinePool.topologyName" => {
                    name += &self.pool.as_ref()?.name;
                }
                _ => return None,
            }
            name += literal;
        }
        // A valid name has no whitespace, so any that is left must be what `{{-` and `-}}` trim.
        name.retain(|letter| !letter.is_ascii_whitespace());
        Some(name)
    }
}
