//! The objects that one deployer applies.

use std::collections::BTreeMap;

use fleetwarden_manifests::{Located, Location};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::upstream::pruning::{Deployer, Retention};

/// A Kustomization, a HelmRelease, an Application or a set of them, with the objects that it applies.
#[derive(Clone, Debug)]
pub struct Inventory {
    pub(crate) deployer: Deployer,
    /// Where the deployer is written.
    pub(crate) location: Location,
    /// The target that holds the objects.
    pub(crate) target: Option<String>,
    /// The folder that the outermost target starts from. For Flux, it stands for a cluster.
    pub(crate) home: String,
    /// The cluster that the objects go to, unless that is the one in which the deployer's tool runs.
    pub(crate) remote_cluster: Option<String>,
    /// The folder that the deployer reads, from the root of the repository, if it reads one.
    pub(crate) path: Option<String>,
    /// The name in `Chart.yaml`, if the objects come from a chart.
    pub(crate) chart: Option<String>,
    /// Whether the renderer gave an answer. Otherwise the deployer may apply anything.
    pub(crate) is_rendered: bool,
    pub(crate) objects: BTreeMap<ObjectId, Retention>,
}

impl Inventory {
    /// The inventory of a deployer that is yet to be rendered, or `None` if the object is no
    /// deployer. `home` names the folder that its outermost target starts from.
    pub fn of(object: &Located, home: String) -> Option<Self> {
        let deployer = Deployer::of(&object.value)?;
        Some(Self {
            remote_cluster: deployer.remote_cluster(),
            deployer,
            location: object.locate(""),
            target: None,
            home,
            path: None,
            chart: None,
            is_rendered: false,
            objects: BTreeMap::new(),
        })
    }

    /// Records the folder that a Kustomization or an Application reads.
    pub fn set_path(&mut self, path: &str) {
        let parts = path.split('/').filter(|part| !matches!(*part, "" | "."));
        self.path = Some(parts.map(|part| format!("{part}/")).collect());
    }

    /// Whether the deployer's folder may hold this file, whose name may start above the repository.
    pub(crate) fn reads(&self, file: &str) -> bool {
        (self.path.as_ref()).is_some_and(|path| format!("/{file}").contains(&format!("/{path}")))
    }

    /// Records the renderer's output. Each object comes with the id that it has in its cluster.
    pub fn set_rendered<'a>(&mut self, objects: impl IntoIterator<Item = (ObjectId, &'a Located)>) {
        self.is_rendered = true;
        for (id, object) in objects {
            // Helm starts each template's path with the name of the outermost chart.
            let chart = || Some(object.template()?.split_once('/')?.0.to_owned());
            self.chart = self.chart.take().or_else(chart);
            self.objects
                .insert(id, self.deployer.retention(&object.value));
        }
    }

    /// Joins the inventories of one target, in which the sources of an Application follow each other.
    pub(crate) fn join(parts: Vec<Self>) -> Vec<Self> {
        // A deployer that writes to another cluster starts a target, and all that it brings goes there.
        let remote_cluster = parts.first().and_then(|first| first.remote_cluster.clone());
        let mut joined: Vec<Self> = Vec::new();
        for mut part in parts {
            part.remote_cluster = part.remote_cluster.or_else(|| remote_cluster.clone());
            match joined.last_mut() {
                Some(last) if last.deployer.id == part.deployer.id => {
                    last.is_rendered &= part.is_rendered;
                    last.objects.append(&mut part.objects);
                }
                _ => joined.push(part),
            }
        }
        joined
    }
}
