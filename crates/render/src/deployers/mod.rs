//! Renders Flux's and Argo CD's objects as their controllers do.

pub mod argo;
pub mod flux;
mod git_source;
pub mod references;
pub mod sets;

use fleetwarden_manifests::Vars;

use self::references::Definitions;
use crate::renderers::Renderers;

/// What every deployer of a repository is rendered with.
pub struct DeployContext<'a> {
    pub renderers: Renderers<'a>,
    pub definitions: Definitions<'a>,
    /// The namespace of objects for which nothing names one.
    pub namespace: &'a str,
    pub vars: &'a Vars,
}
