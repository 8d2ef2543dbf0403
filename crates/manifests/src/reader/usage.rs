//! Counts what a reader holds in memory, and compares it with the limits on size.

use crate::inputs::Inputs;
use crate::location::Location;
use crate::problem::Problem;
use crate::read::{Limit, MAX_INPUT_BYTES, MAX_OBJECTS, MAX_PACKED_BYTES, MAX_VALUES};

/// How much a reader holds.
#[derive(Debug, Default)]
pub(super) struct Usage {
    pub parsed: ParsedSize,
    /// The size of the packed objects, which are no part of what is parsed.
    pub packed_bytes: usize,
    pub encrypted_files: usize,
    /// Whether a problem already says that a limit is passed.
    pub has_stopped: bool,
}

/// The size of the documents that are held in parsed form.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ParsedSize {
    pub bytes: usize,
    pub values: usize,
}

impl Usage {
    /// The number of objects, requests, other entries and errors that the files have given.
    pub fn count(&self, inputs: &Inputs) -> usize {
        let objects = inputs.manifests.len() + inputs.requests.len() + inputs.events.len();
        let adapter_files = inputs.tasks.len() + inputs.reports.len();
        objects + adapter_files + inputs.problems.len() + self.encrypted_files
    }

    /// The limit that is exceeded, if any. Nothing more is read after that.
    pub fn passed_limit(&self, inputs: &Inputs) -> Option<Limit> {
        let limits = [
            (Limit::Bytes, self.parsed.bytes > MAX_INPUT_BYTES),
            (Limit::Values, self.parsed.values > MAX_VALUES),
            (Limit::PackedBytes, self.packed_bytes > MAX_PACKED_BYTES),
            (Limit::Objects, self.count(inputs) > MAX_OBJECTS),
        ];
        let mut limits = limits.into_iter();
        limits.find_map(|(limit, is_passed)| is_passed.then_some(limit))
    }

    /// Tells whether a limit is passed, and records the first place that is not read for that reason.
    pub fn stops_at(&mut self, inputs: &mut Inputs, place: impl FnOnce() -> Location) -> bool {
        let Some(limit) = self.passed_limit(inputs) else {
            return false;
        };
        if !self.has_stopped {
            self.has_stopped = true;
            inputs.lose(None, Problem::new(place(), &limit.to_string()));
        }
        true
    }
}
