//! A target that is yet to be rendered.

use std::path::{Path, PathBuf};

use fleetwarden_manifests::{Located, Location};
use fleetwarden_rules::kubernetes::kinds::{APPLICATION, Kind};

use crate::deployers::references::ReferencedObjects;
use crate::deployers::{DeployContext, substitution};
use crate::repository::{EntryPoint, is_set};

#[derive(Clone)]
pub struct Plan {
    pub name: String,
    /// The file or folder that this target, or the target which holds it, starts from.
    pub anchor: PathBuf,
    pub start: TargetSource,
}

#[derive(Clone)]
pub enum TargetSource {
    Kustomization,
    /// A chart, with an optional values file.
    Chart(Option<PathBuf>),
    /// A Flux object or a set, in a file that no kustomization includes.
    Flux(Box<Deployer>),
    /// An Application, or a Flux object for another cluster, with the objects that it can refer to.
    Separate(Box<Deployer>, ReferencedObjects),
}

/// An object that deploys others.
#[derive(Clone)]
pub struct Deployer {
    pub object: Located,
    /// The locations of the deployers that led to this one, and last its own.
    pub lineage: Vec<Location>,
}

impl Plan {
    pub fn of(context: &DeployContext<'_>, entry_point: &EntryPoint) -> Self {
        let (mut name, anchor) = (
            context.renderers.repository.target_name(entry_point.path()),
            entry_point.path().to_owned(),
        );
        let start = match entry_point {
            EntryPoint::Kustomization(_) => TargetSource::Kustomization,
            EntryPoint::Chart(_) => TargetSource::Chart(None),
            EntryPoint::Deployer(_, object) => {
                name = format!("{name}#{}", object.id().name);
                let deployer = Box::new(Deployer::written(context, object));
                if deployer.is(APPLICATION) {
                    TargetSource::Separate(deployer, ReferencedObjects::new())
                } else {
                    TargetSource::Flux(deployer)
                }
            }
        };
        Self {
            name,
            anchor,
            start,
        }
    }

    pub fn chart_with(context: &DeployContext<'_>, folder: &Path, values: &Path) -> Self {
        let [chart, file] =
            [folder, values].map(|path| context.renderers.repository.target_name(path));
        Self {
            name: format!("{chart} with {file}"),
            anchor: folder.to_owned(),
            start: TargetSource::Chart(Some(values.to_owned())),
        }
    }

    /// The path by which another target would include this one, and make it redundant.
    pub fn entry_point(&self) -> Option<&Path> {
        matches!(
            self.start,
            TargetSource::Kustomization | TargetSource::Chart(None) | TargetSource::Flux(_)
        )
        .then_some(&self.anchor)
    }

    /// Whether the target starts from an ApplicationSet or a ResourceSet.
    pub fn is_set(&self) -> bool {
        matches!(&self.start, TargetSource::Flux(deployer) if is_set(&deployer.object))
    }

    /// A key that is equal for two plans that would render the same objects. An Application is found
    /// both in its file and in what applies that. Its copy in another file may be for another Argo CD.
    pub fn key(&self) -> String {
        match &self.start {
            TargetSource::Separate(deployer, _) if deployer.is(APPLICATION) => {
                let (object, spec) = (&deployer.object, &deployer.object.value["spec"]);
                format!("{} {} {spec}", object.locate("").file, object.id().name)
            }
            TargetSource::Separate(deployer, _) | TargetSource::Flux(deployer) => {
                format!("{} {}", self.name, deployer.object.id())
            }
            _ => self.name.clone(),
        }
    }

    /// A key that is equal for two plans that are likely to be for one cluster.
    pub fn cluster(&self) -> Option<String> {
        match &self.start {
            TargetSource::Separate(deployer, _) if deployer.is(APPLICATION) => Some(
                ["/spec/destination/server", "/spec/destination/name"]
                    .map(|pointer| deployer.object.text(pointer))
                    .concat(),
            ),
            TargetSource::Separate(deployer, _) => deployer
                .object
                .value
                .pointer("/spec/kubeConfig")
                .map(ToString::to_string),
            TargetSource::Flux(_) => self
                .anchor
                .parent()
                .map(|folder| folder.display().to_string()),
            TargetSource::Kustomization | TargetSource::Chart(_) => None,
        }
    }
}

impl Deployer {
    /// A deployer that is read straight from a file, and not from a renderer's output.
    pub fn written(context: &DeployContext<'_>, object: &Located) -> Self {
        let mut object = object.clone();
        object.place(context.namespace);
        substitution::fill_deployer(&mut object.value, context.vars);
        Self {
            lineage: vec![object.locate("")],
            object,
        }
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.object.id().is(&kind)
    }
}
