//! A target that is yet to be rendered.

use std::path::{Path, PathBuf};

use fleetwarden_manifests::{Located, Location};
use fleetwarden_rules::kubernetes::kinds::{APPLICATION, Kind};

use crate::deployers::DeployContext;
use crate::deployers::references::Known;
use crate::repository::Seed;

#[derive(Clone)]
pub struct Plan {
    pub name: String,
    /// The file or folder that it, or the target which holds it, starts from.
    pub anchor: PathBuf,
    pub start: Start,
}

#[derive(Clone)]
pub enum Start {
    Kustomization,
    /// With a values file, or none.
    Chart(Option<PathBuf>),
    /// One of Flux's in a file of its own.
    Flux(Box<Deployer>),
    /// An Application, or one of Flux's for another cluster, with what that can refer to.
    Apart(Box<Deployer>, Known),
}

/// An object that deploys others.
#[derive(Clone)]
pub struct Deployer {
    pub object: Located,
    /// Where those that brought it in are written, and last where it is.
    pub lineage: Vec<Location>,
}

impl Plan {
    pub fn of(context: &DeployContext<'_>, seed: &Seed) -> Self {
        let (mut name, anchor) = (
            context.renderers.repository.target_name(seed.path()),
            seed.path().to_owned(),
        );
        let start = match seed {
            Seed::Kustomization(_) => Start::Kustomization,
            Seed::Chart(_) => Start::Chart(None),
            Seed::Deployer(_, object) => {
                name = format!("{name}#{}", object.id().name);
                let deployer = Box::new(Deployer::written(context, object));
                if deployer.is(APPLICATION) {
                    Start::Apart(deployer, Known::new())
                } else {
                    Start::Flux(deployer)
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
        let [chart, file] = [folder, values].map(|it| context.renderers.repository.target_name(it));
        Self {
            name: format!("{chart} with {file}"),
            anchor: folder.to_owned(),
            start: Start::Chart(Some(values.to_owned())),
        }
    }

    /// The path by which another target would bring this one in, and make it needless.
    pub fn seed(&self) -> Option<&Path> {
        matches!(
            self.start,
            Start::Kustomization | Start::Chart(None) | Start::Flux(_)
        )
        .then_some(&self.anchor)
    }

    /// The same for two plans that would render the same.
    pub fn key(&self) -> String {
        match &self.start {
            Start::Apart(it, _) if it.is(APPLICATION) => {
                format!("{} {}", it.object.id().name, it.object.value["spec"])
            }
            Start::Apart(it, _) | Start::Flux(it) => format!("{} {}", self.name, it.object.id()),
            _ => self.name.clone(),
        }
    }

    /// The same for two plans that are likely to be for one cluster.
    pub fn cluster(&self) -> Option<String> {
        match &self.start {
            Start::Apart(it, _) if it.is(APPLICATION) => Some(
                ["/spec/destination/server", "/spec/destination/name"]
                    .map(|at| it.object.text(at))
                    .concat(),
            ),
            Start::Apart(it, _) => it
                .object
                .value
                .pointer("/spec/kubeConfig")
                .map(ToString::to_string),
            Start::Flux(_) => self.anchor.parent().map(|it| it.display().to_string()),
            Start::Kustomization | Start::Chart(_) => None,
        }
    }
}

impl Deployer {
    /// One that no renderer has printed.
    pub fn written(context: &DeployContext<'_>, object: &Located) -> Self {
        let mut object = object.clone();
        object.place(context.namespace);
        context.vars.fill(&mut object.value);
        Self {
            lineage: vec![object.locate("")],
            object,
        }
    }

    pub fn is(&self, kind: Kind) -> bool {
        let id = self.object.id();
        kind.is(&id.group, &id.kind)
    }
}
