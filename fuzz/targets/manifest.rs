//! The `manifest` fuzz target.

#![cfg_attr(fuzzing, no_main)]

fleetwarden_fuzz::target!(Manifest);
