//! Requests and recorded look-ups, in the form that `kwctl run` takes.

mod trim;

use std::cell::RefCell;

use fleetwarden_rules::{Configured, Lookup, LookupError, PolicyName, Target, Timestamp, World};
use serde_json::{Value, json};

use crate::config::is_raw;
use crate::judge::cluster_of;
use crate::report::printable_json;
use crate::scope::Scope;
use crate::world::Offline;
use crate::{Clock, Config, Inputs, ObjectId, Report, request};

/// What kwctl needs to put one request before one policy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The policy.
    pub policy: PolicyName,
    /// The object that the request is about.
    pub object: ObjectId,
    /// Whether kwctl needs `--raw`.
    pub raw: bool,
    /// The request, as JSON.
    pub request: String,
    /// The settings as JSON, unless they are the presets.
    pub settings: Option<String>,
    /// The look-ups and their answers as a session file, if the policy makes any.
    pub session: Option<String>,
}

impl Inputs {
    /// Gives `each` a replay for every object or request, and every policy that applies to it.
    ///
    /// A plain object becomes the request of an audit scan, which also judges an end state.
    pub fn replays<E>(
        &self,
        config: &Config,
        clock: Clock,
        mut each: impl FnMut(Replay) -> Result<(), E>,
    ) -> Result<(), E> {
        let standing = self.standing(&mut Report::default());
        let cluster = &cluster_of(&standing);
        let audits = (standing.iter().filter(|_| self.is_end_state()))
            .filter_map(|manifest| serde_json::from_str(&manifest.json).ok())
            .map(|object| request::for_audit(&object));
        let scopes: Vec<_> = config.policies().map(|it| Scope::of(it.name())).collect();
        for request in audits.chain(self.requests.iter().map(|it| it.request.clone())) {
            for ((policy, settings), scope) in config.entries.iter().zip(&scopes) {
                let world = Offline { cluster, clock };
                replay(policy, settings, scope, &request, world).map_or(Ok(()), &mut each)?;
            }
        }
        Ok(())
    }
}

fn replay(
    policy: &Configured,
    settings: &str,
    scope: &Scope,
    request: &Value,
    world: Offline<'_>,
) -> Option<Replay> {
    let raw = request::is_report(request);
    if raw != is_raw(policy.name()) {
        return None;
    }
    let judge = |request: &Value| {
        let session = RefCell::default();
        let recorder = Recorder {
            world: &world,
            session,
        };
        let verdict = policy.admit(&request.to_string(), &recorder);
        let findings = verdict.map(|verdict| verdict.findings().to_vec());
        (findings, recorder.session.into_inner())
    };
    let outcome = judge(request);
    let object = request::subject(request);
    let is_named = settings.contains(&object.kind);
    let settings = (settings != "{}").then(|| settings.to_owned());
    let silent = outcome == (Ok(Vec::new()), String::new());
    // Settings may add rules for any kind, also by a glob.
    let may_apply = is_named || (settings.is_some() && object.kind != "Secret");
    if !raw && silent && !may_apply && !scope.covers(request) {
        return None;
    }
    let request = &trim::request(request, |trimmed| judge(trimmed) == outcome);
    let session = Some(outcome.1).filter(|it| !it.is_empty());
    let review =
        json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request});
    Some(Replay {
        policy: policy.name(),
        object,
        raw,
        request: format!("{:#}\n", if raw { request } else { &review }),
        settings,
        session,
    })
}

struct Recorder<'a> {
    world: &'a Offline<'a>,
    session: RefCell<String>,
}

impl World for Recorder<'_> {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        let answer = self.world.look_up(lookup);
        *self.session.borrow_mut() += &printable_json(exchange(lookup, &answer));
        answer
    }

    fn now(&self) -> Timestamp {
        self.world.now()
    }
}

/// One entry of a session file. Its request is itself YAML, in a string.
fn exchange(lookup: &Lookup<'_>, answer: &Result<String, LookupError>) -> String {
    let (tag, name) = match lookup.target {
        Target::List => ("KubernetesListResourceAll", ""),
        Target::Get { name, .. } => ("KubernetesGetResource", name),
    };
    let mut entry = format!("- type: Exchange\n  request: |\n    !{tag}\n");
    for (key, value) in json!(lookup).as_object().into_iter().flatten() {
        entry += &format!("    {key}: {value}\n");
    }
    let Lookup {
        api_version, kind, ..
    } = lookup;
    let (outcome, key, text) = match answer {
        Ok(payload) => ("Success", "payload", payload.clone()),
        // The files fail a look-up in one way only. These are Kubewarden's words for it.
        Err(_) => (
            "Error",
            "message",
            format!("Cannot find {api_version}/{kind} named '{name}'"),
        ),
    };
    entry
        + &format!(
            "  response:\n    type: {outcome}\n    {key}: {}\n",
            json!(text)
        )
}
