//! Tells the caller how far a long run has come.

/// What a run is doing.
#[derive(Clone, Copy)]
pub enum Activity {
    /// The run reads files.
    Reading {
        /// The number of the file being read, from 1.
        number: usize,
        /// How many files there are.
        total: usize,
    },
    /// The run renders targets.
    Rendering {
        /// How many targets are done.
        done: usize,
        /// How many targets are known so far.
        total: usize,
    },
    /// The run checks what it has read.
    Checking,
}

/// A callback that gets each new activity, from any thread.
pub type Progress<'a> = &'a (dyn Fn(Activity) + Sync);
