//! The `adapter-status` module.

fleetwarden_guest::policy!(AdapterStatus);
