//! Records look-ups as a session file, which kwctl replays in place of a cluster.

use std::cell::RefCell;

use fleetwarden_manifests::text::printable_json;
use fleetwarden_rules::{Lookup, LookupError, Target, Timestamp, World};
use serde::Serialize;
use serde_json::json;
use serde_saphyr::DoubleQuoted;

/// A world that remembers what it was asked.
pub(super) struct SessionRecorder<'a> {
    world: &'a dyn World,
    entries: RefCell<Vec<SessionEntry>>,
}

/// One look-up and its answer. Text from the input is in double quotes, so that [`printable_json`]
/// may write escapes in it.
#[derive(Serialize)]
#[serde(tag = "type", rename = "Exchange")]
struct SessionEntry {
    /// The look-up, as a YAML tag and mapping.
    request: DoubleQuoted<String>,
    response: SessionResponse,
}

#[derive(Serialize)]
#[serde(tag = "type")]
enum SessionResponse {
    Success { payload: DoubleQuoted<String> },
    Error { message: DoubleQuoted<String> },
}

impl<'a> SessionRecorder<'a> {
    pub fn new(world: &'a dyn World) -> Self {
        let entries = RefCell::default();
        Self { world, entries }
    }

    /// The session file, or `None` if there was no look-up.
    pub fn finish(self) -> Option<String> {
        let entries = Some(self.entries.into_inner()).filter(|entries| !entries.is_empty())?;
        // Only the writer could fail, and this one is memory.
        serde_saphyr::to_string(&entries).ok().map(printable_json)
    }
}

impl World for SessionRecorder<'_> {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        let answer = self.world.look_up(lookup);
        self.entries.borrow_mut().push(entry(lookup, &answer));
        answer
    }

    fn now(&self) -> Timestamp {
        self.world.now()
    }
}

fn entry(lookup: &Lookup<'_>, answer: &Result<String, LookupError>) -> SessionEntry {
    let name = match lookup.target {
        Target::List => "",
        Target::Get { name, .. } => name,
    };
    let tag = lookup.session_tag();
    let (api_version, kind) = (lookup.api_version, lookup.kind);
    SessionEntry {
        request: DoubleQuoted(printable_json(format!("!{tag} {}", json!(lookup)))),
        response: match answer {
            Ok(payload) => SessionResponse::Success {
                payload: DoubleQuoted(payload.clone()),
            },
            // A look-up in files fails only when the object is missing. This is Kubewarden's
            // message for that.
            Err(_) => SessionResponse::Error {
                message: DoubleQuoted(format!("Cannot find {api_version}/{kind} named '{name}'")),
            },
        },
    }
}
