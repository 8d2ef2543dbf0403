//! The rules behind fleetwarden's admission policies.
