//! Crossplane, whose managed resources are in the API groups of many providers.
//!
//! The source is `pkg/meta/meta.go` of crossplane/crossplane-runtime.

use super::{Pause, Project};

pub const PROJECT: Project = Project {
    pause: |_, object| {
        (object.annotation(PAUSED).as_deref() == Some("true")).then_some(Pause::Annotation(PAUSED))
    },
    ..Project::BLANK
};

/// Unlike Cluster API's annotation, this one pauses only with the value `true`.
const PAUSED: &str = "crossplane.io/paused";
