//! The cause of a stuck deletion, and the next step.

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::upstream::finalizers::leaks;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::item::Item;

/// The root cause at the end of a chain of deletions that wait for each other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cause {
    /// The object that is blocked, or that blocks the deletion.
    pub object: ObjectId,
    /// The objects between the topmost deleting object and `object`.
    pub via: Vec<ObjectId>,
    pub(super) reason: Reason,
    /// What is wrong. A controller's own message is quoted in full.
    pub message: String,
    /// What else the reader should know, in our own words.
    pub note: Option<String>,
    /// The next step.
    pub fix: String,
    /// The step that ends the wait by force, with what it would destroy or leak.
    pub last_resort: Option<String>,
}

/// The kind of cause, which prints as one word.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub(super) enum Reason {
    /// A condition with this reason.
    #[strum(to_string = "{0}")]
    Condition(String),
    /// An Event with this reason.
    #[strum(to_string = "{0}")]
    Event(String),
    ApiServiceUnavailable,
    BeforeClusterDeleteHook,
    BootstrapSecretGone,
    BudgetBlocksDrain,
    ClusterGone,
    ControllerDown,
    CredentialsGone,
    DestroyUnfinished,
    DrainingNode,
    FinalizerLost,
    InfrastructureGone,
    KubeconfigGone,
    MachineSetGone,
    Moved,
    NameRefused,
    NodeClassInUse,
    NotInDump,
    OwnerGone,
    Ownerless,
    Paused,
    PodAwaited,
    PodTerminating,
    PreDrainHook,
    PreTerminateHook,
    StatusError,
    Unexplained,
    VolumeAttached,
    VolumeInUse,
}

impl Cause {
    pub(super) fn new(
        object: &ObjectId,
        reason: Reason,
        message: String,
        fix: impl Into<String>,
    ) -> Self {
        Self {
            object: object.clone(),
            via: Vec::new(),
            reason,
            message,
            note: None,
            fix: fix.into(),
            last_resort: None,
        }
    }

    /// Replaces all advice with "wait", since the deletion may yet end by itself.
    pub(super) fn in_progress(self) -> Self {
        Self {
            fix: "Wait: the deletion is in progress.".into(),
            last_resort: None,
            ..self
        }
    }

    pub(super) fn with_last_resort(self, last_resort: String) -> Self {
        Self {
            last_resort: Some(last_resort),
            ..self
        }
    }

    /// Offers the removal of the object's finalizers as the last resort, if it has any.
    pub(super) fn with_finalizer_removal(self, item: &Item) -> Self {
        let (ObjectId { group, kind, .. }, finalizers) = (&item.id, item.finalizers());
        let leak = finalizers
            .iter()
            .find_map(|finalizer| leaks(group, kind, finalizer));
        let last_resort = (!finalizers.is_empty()).then(|| {
            let leak = leak.unwrap_or("whatever that controller has made");
            format!(
                "Removing finalizer {} ends it, and may leak {leak}.",
                finalizers.join(" and ")
            )
        });
        Self {
            last_resort,
            ..self
        }
    }
}

impl Serialize for Cause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fix = match &self.last_resort {
            Some(last_resort) => format!("{}\nLast resort: {last_resort}", self.fix),
            None => self.fix.clone(),
        };
        let message = match &self.note {
            Some(note) => format!("{}\n{note}", self.message),
            None => self.message.clone(),
        };
        let mut keys = serializer.serialize_struct("Cause", 7)?;
        keys.serialize_field("kind", &self.object.kind)?;
        keys.serialize_field("namespace", &self.object.namespace)?;
        keys.serialize_field("name", &self.object.name)?;
        keys.serialize_field("reason", &self.reason.to_string())?;
        keys.serialize_field("message", &message)?;
        keys.serialize_field("fix", &fix)?;
        keys.serialize_field("via", &self.via)?;
        keys.end()
    }
}
