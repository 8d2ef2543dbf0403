//! Renders Flux's and Argo CD's objects as their controllers do.

pub mod argo;
mod artifact;
pub mod flux;
mod git_source;
pub mod references;
mod release_values;
pub mod sets;
mod setters;
pub mod substitution;

use fleetwarden_manifests::Vars;

use self::references::Definitions;
use crate::renderers::Renderers;

/// What every deployer of a repository is rendered with.
pub struct DeployContext<'a> {
    pub renderers: Renderers<'a>,
    pub definitions: &'a Definitions<'a>,
    /// The namespace of objects for which nothing names one.
    pub namespace: &'a str,
    pub vars: &'a Vars,
}
