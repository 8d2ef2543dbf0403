//! Reads Kubernetes objects, admission requests and watch events from bytes.
//!
//! Each value remembers the file and line where it was written, and loses the values of any Secret
//! as it is read. Nothing here does I/O, so the command and the web page share it.
//!
//! ```
//! use fleetwarden_manifests::Reader;
//!
//! let yaml = b"apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n";
//! let inputs = Reader::new("shop").read("web.yaml", yaml);
//! let service = &inputs.manifests[0];
//! assert_eq!(service.id.to_string(), "Service shop/web");
//! assert_eq!(service.written.locate("metadata.name").to_string(), "web.yaml:4");
//! ```

mod bulk;
pub mod defaults;
mod inputs;
mod location;
mod mask;
pub mod object;
mod problem;
pub mod read;
mod reader;
pub mod request;
pub mod secret;
mod shape;
mod share;
mod source;
pub mod text;
mod unjudged;
pub mod validate;
mod vars;

pub use bulk::{Bulk, POD_FIELDS, drop_managed_fields};
pub use inputs::{
    Applied, BareReport, BlindSpot, Doubts, Inputs, LatestVersion, Manifest, Reach,
    RecordedRequest, Remote, Role, TaskFile, WatchEvent,
};
pub use location::{Edit, Excerpt, Location};
pub use mask::Mask;
pub use problem::{Loss, Problem};
pub use read::{Limit, MAX_INPUT_BYTES, Position, ReadError, decode, from_yaml, opens_list};
pub use reader::{LARGE_INPUT_BYTES, Reader, is_encrypted};
pub use shape::KUSTOMIZATION_FILES;
pub use share::{Shareable, has_commented_secret, without_secrets};
pub use source::{Located, Origin, Setter, SourceFile, SourceValue};
pub use unjudged::{Reason, Unjudged};
pub use vars::Vars;
