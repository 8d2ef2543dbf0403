//! The one model of a cluster, under Kubernetes' own names. Policies and commands all read it.
//!
//! ```
//! use fleetwarden_rules::kubernetes::{Object, kinds};
//!
//! let pod = Object::parse(r#"{
//!     "apiVersion": "v1", "kind": "Pod", "spec": {"nodeName": "worker-1"},
//!     "metadata": {"namespace": "shop", "name": "web-0", "labels": {"app": "web"}}
//! }"#)?;
//! assert!(pod.is(&kinds::POD));
//! assert_eq!(pod.id().to_string(), "Pod shop/web-0");
//! assert_eq!(pod.label("app").as_deref(), Some("web"));
//! assert_eq!(pod.str_at("spec.nodeName").as_deref(), Some("worker-1"));
//! # Ok::<(), fleetwarden_rules::Invalid>(())
//! ```

mod budget;
mod conditions;
mod gvk;
mod id;
mod kind_name;
pub mod kinds;
pub mod kubectl;
mod label_selector;
mod object;
mod owned;
mod reference;
mod selector;

pub(crate) use budget::count;
pub use budget::{Amount, Limit, sync_failure};
pub use conditions::{Condition, Conditions, Status};
pub(crate) use gvk::GroupVersionKind;
pub use id::ObjectId;
pub(crate) use kind_name::KindName;
pub use label_selector::LabelSelector;
pub use object::Object;
pub(crate) use object::Sections;
pub use owned::OwnedObject;
pub use reference::{ObjectReference, OwnerReference};
pub use selector::{LabelTest, Requirement, Selector};
pub(crate) use selector::{Operator, is_label_value};
