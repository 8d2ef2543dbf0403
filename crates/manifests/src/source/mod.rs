//! Values that remember the file and line where they were written.

mod kept;
mod located;
mod origin;
mod packed;
mod setter;
mod value;

pub use self::located::Located;
pub use self::origin::{Origin, SourceFile};
pub use self::setter::Setter;
pub(crate) use self::value::SourcePart;
pub use self::value::SourceValue;
