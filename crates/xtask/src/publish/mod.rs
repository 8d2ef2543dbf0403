//! Publishing: to a registry, and as an archive.

mod archive;
mod artifact;
mod credentials;
pub mod dist;
pub mod push;
mod registry;
mod sbom;
mod sign;

use sha2::{Digest, Sha256};

/// The SHA-256 of `bytes`, in hexadecimal.
fn sha256(bytes: &[u8]) -> String {
    let hash = Sha256::digest(bytes);
    hash.iter().map(|byte| format!("{byte:02x}")).collect()
}
