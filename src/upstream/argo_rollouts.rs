//! Argo Rollouts.
//!
//! The source is `rollout/sync.go` of argoproj/argo-rollouts.

/// The label of a Rollout's pods whose value ends the name of their ReplicaSet.
pub const HASH_LABEL: &str = "rollouts-pod-template-hash";
