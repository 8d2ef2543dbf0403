//! Signatures, made by the `cosign` on PATH.

use std::process::Command;

use anyhow::{Context, Result, ensure};

/// How to sign.
pub struct Signer<'a> {
    /// A file or a KMS address. Without one, cosign asks Sigstore for a certificate.
    pub key: Option<&'a str>,
    pub plain_http: bool,
}

impl Signer<'_> {
    /// Fails if cosign cannot start, so that this is known before anything is pushed.
    pub fn check(&self) -> Result<()> {
        let found = Command::new("cosign").arg("version").output();
        found.map(drop).context("signing needs cosign 3 on PATH")
    }

    /// Signs an address that ends in a digest.
    pub fn sign(&self, address: &str) -> Result<()> {
        let mut cosign = Command::new("cosign");
        // These flags choose the signature format that every release of policy-server verifies.
        cosign.args(["sign", "--yes", "--new-bundle-format=false"]);
        cosign.arg("--use-signing-config=false");
        if let Some(key) = self.key {
            // A key needs no public log, which would publish the registry's name.
            cosign.args(["--tlog-upload=false", "--key", key]);
        }
        if self.plain_http {
            cosign.args(["--allow-http-registry", "--allow-insecure-registry"]);
        }
        let status = cosign.arg(address).status().context("starting cosign")?;
        ensure!(status.success(), "cosign failed ({status})");
        Ok(())
    }
}
