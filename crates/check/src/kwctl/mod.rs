//! Requests and recorded look-ups, in the form that `kwctl run` takes.

mod session;
mod trim;

use fleetwarden_rules::{Configured, PolicyName};
use serde_json::{Value, json};

use self::session::SessionRecorder;
use crate::config::is_raw;
use crate::judge::cluster_of;
use crate::scope::Scope;
use crate::world::OfflineWorld;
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
        let effective = self.effective(&mut Report::default());
        let cluster = &cluster_of(&effective);
        let audits = (effective.iter().filter(|_| self.is_end_state()))
            .filter_map(|manifest| serde_json::from_str(&manifest.json).ok())
            .map(|object| request::for_audit(&object));
        let scopes: Vec<_> = config.policies().map(|it| Scope::of(it.name())).collect();
        for request in audits.chain(self.requests.iter().map(|it| it.request.clone())) {
            for ((policy, settings), scope) in config.entries.iter().zip(&scopes) {
                let world = OfflineWorld { cluster, clock };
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
    world: OfflineWorld<'_>,
) -> Option<Replay> {
    let raw = request::is_report(request);
    if raw != is_raw(policy.name()) {
        return None;
    }
    let judge = |request: &Value| {
        let recorder = SessionRecorder::new(&world);
        let verdict = policy.admit(&request.to_string(), &recorder);
        let findings = verdict.map(|verdict| verdict.findings().to_vec());
        (findings, recorder.finish())
    };
    let outcome = judge(request);
    let object = request::subject(request);
    let is_named = settings.contains(&object.kind);
    let settings = (settings != "{}").then(|| settings.to_owned());
    let silent = outcome == (Ok(Vec::new()), None);
    // Settings may add rules for any kind, also by a glob.
    let may_apply = is_named || (settings.is_some() && object.kind != "Secret");
    if !raw && silent && !may_apply && !scope.covers(request) {
        return None;
    }
    let request = &trim::request(request, |trimmed| judge(trimmed) == outcome);
    let session = outcome.1;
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
