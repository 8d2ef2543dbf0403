//! The `name-pattern` module.

fleetwarden_guest::policy!(NamePattern);
