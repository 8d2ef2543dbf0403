//! The `finalizer-guard` module.

fleetwarden_guest::policy!(FinalizerGuard);
