//! Reads a module's metadata from its custom section.

use fleetwarden_rules::Metadata;
use wasmparser::{Parser, Payload};
use wasmtime::{Result, bail, ensure};

pub(crate) fn read(wasm: &[u8]) -> Result<Metadata> {
    let (name, version) = (Metadata::SECTION, Metadata::PROTOCOL_VERSION);
    for payload in Parser::new(0).parse_all(wasm) {
        if let Payload::CustomSection(section) = payload?
            && section.name() == name
        {
            let metadata: Metadata = serde_json::from_slice(section.data())?;
            ensure!(
                metadata.protocol_version == version,
                "{name} lacks protocolVersion {version}"
            );
            return Ok(metadata);
        }
    }
    bail!("the module has no {name} section")
}
