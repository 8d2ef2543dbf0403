//! A policy's metadata.yml, and the custom section that `kwctl annotate` makes of it.

use anyhow::{Context, Result};
use fleetwarden_rules::Metadata;
use wasm_encoder::{CustomSection, Section};

use crate::repo::{self, PolicyFolder};

impl PolicyFolder {
    /// Reads its metadata.yml, which `make generate` writes.
    pub fn metadata(&self) -> Result<Metadata> {
        let path = self.file("metadata.yml");
        let metadata = fleetwarden_manifests::from_yaml(repo::read(&path)?.as_bytes());
        metadata.with_context(|| path.display().to_string())
    }
}

/// Appends the section that Kubewarden reads.
pub fn annotate(metadata: &Metadata, module: &mut Vec<u8>) -> Result<()> {
    let (name, data) = (
        Metadata::SECTION.into(),
        serde_json::to_vec(metadata)?.into(),
    );
    CustomSection { name, data }.append_to(module);
    Ok(())
}

#[cfg(test)]
mod tests {
    use fleetwarden_rules::PolicyName;

    use super::*;

    #[test]
    fn the_section_has_kubewardens_order_and_spelling() {
        let mut section = Vec::new();
        annotate(&PolicyName::AdapterStatus.metadata(), &mut section).unwrap();
        let expected = concat!(
            r#"io.kubewarden.metadata{"protocolVersion":"v1","rules":[],"annotations":{},"#,
            r#""mutating":false,"backgroundAudit":false,"executionMode":"kubewarden-wapc","#,
            r#""policyType":"raw","contextAwareResources":[]}"#
        );
        assert!(
            section.ends_with(expected.as_bytes()),
            "{}",
            String::from_utf8_lossy(&section)
        );
    }
}
