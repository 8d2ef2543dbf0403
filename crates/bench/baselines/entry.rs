// These items turn a crate with a `validate` function into a module that Kubewarden loads.

const METADATA: &[u8] = br#"{"protocolVersion":"v1","rules":[],"mutating":false}"#;

#[unsafe(link_section = "io.kubewarden.metadata")]
#[used]
static SECTION: [u8; METADATA.len()] = *METADATA.first_chunk().unwrap();

#[unsafe(no_mangle)]
pub extern "C" fn wapc_init() {
    wapc_guest::register_function("validate", validate);
    wapc_guest::register_function("validate_settings", |_| Ok(br#"{"valid":true}"#.to_vec()));
    wapc_guest::register_function("protocol_version", |_| Ok(br#""v1""#.to_vec()));
}
