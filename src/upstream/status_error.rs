//! The error that a controller writes into fields of the status, and into no condition.

use std::fmt;

use crate::kubernetes::Object;

/// The field of each message, with the field of its reason.
///
/// Cluster API's contract has `failureMessage`, which v1beta2 keeps under `deprecated`. Its first
/// versions had `errorMessage`, as OpenShift's Machine API and Metal3's BareMetalHost still do.
const FIELDS: [(&str, &str); 4] = [
    ("status.failureMessage", "status.failureReason"),
    (
        "status.deprecated.v1beta1.failureMessage",
        "status.deprecated.v1beta1.failureReason",
    ),
    ("status.errorMessage", "status.errorReason"),
    ("status.errorMessage", "status.errorType"),
];

/// An error in an object's status. Prints as `field ("message")`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatusError {
    /// The path of the message.
    pub field: &'static str,
    /// The reason, which may be empty.
    pub reason: String,
    /// The whole message.
    pub message: String,
}

impl StatusError {
    /// The error that an object reports. It has no time, so it may be older than a deletion.
    pub fn of(object: &Object<'_>) -> Option<Self> {
        let text = |path| {
            let text = object.str_at(path).unwrap_or_default();
            text.trim().to_owned()
        };
        let errors = FIELDS.iter().map(|&(field, reason)| Self {
            field,
            reason: text(reason),
            message: text(field),
        });
        errors
            .filter(|error| !error.message.is_empty())
            .min_by_key(|error| error.reason.is_empty())
    }

    /// Whether the reason is that of a failed deletion, such as `DeleteError`.
    pub fn is_of_deletion(&self) -> bool {
        self.reason.contains("Delet")
    }
}

impl fmt::Display for StatusError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (\"{}\")", self.field, self.message)
    }
}
