//! Rook, which lets the OSDs of one failure domain go at a time.
//!
//! While Ceph is clean, one budget lets one OSD go. Once an OSD is down and Ceph is not clean, Rook
//! replaces that budget with one for each other failure domain, which allows no eviction. It changes
//! back when Ceph is clean again.
//!
//! The source is `pkg/operator/ceph/disruption/clusterdisruption/osd.go` in rook/rook.

use super::Label;

pub(super) const GROUP: &str = "ceph.rook.io";

/// The label of an OSD's pod.
pub const OSD: Label = ("app", "rook-ceph-osd");

/// `deploy/examples/operator.yaml`.
pub(super) const OPERATOR: Label = ("app", "rook-ceph-operator");
