//! One self-signed certificate for loopback, which every server presents and every client trusts.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

/// The certificate and its key, as PEM files.
pub struct Certificate {
    pub pem: String,
    pub file: PathBuf,
    pub key_file: PathBuf,
}

impl Certificate {
    pub fn create(folder: &Path) -> Result<Self> {
        Self::create_for(folder, &["127.0.0.1".to_owned()])
    }

    /// Creates a certificate for servers with these DNS names.
    pub fn create_for(folder: &Path, names: &[String]) -> Result<Self> {
        let made = rcgen::generate_simple_self_signed(names)?;
        let certificate = Self {
            pem: made.cert.pem(),
            file: folder.join("loopback.crt"),
            key_file: folder.join("loopback.key"),
        };
        fs::write(&certificate.file, &certificate.pem)?;
        fs::write(&certificate.key_file, made.signing_key.serialize_pem())?;
        Ok(certificate)
    }
}
