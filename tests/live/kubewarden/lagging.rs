//! A live cluster as Kubewarden shows it to a module: gets are current, and lists are behind.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};
use fleetwarden_check::Cluster;
use fleetwarden_rules::{Lookup, LookupError, Target, Timestamp, World};
use serde_json::{Value, json};
use ureq::http::Method;

use crate::rig::{Api, items, text};

const SAMPLE_EVERY: Duration = Duration::from_millis(200);

/// policy-server retries a forbidden list for ever. No API server waits this long for a webhook.
const HANG: Duration = Duration::from_secs(31);

/// A view of a cluster whose lists are read at the revision that etcd had `lag` ago.
pub struct Lagging {
    api: Api,
    lag: Duration,
    /// The revisions seen so far, oldest first. The list is never empty.
    revisions: Arc<Mutex<Vec<(Instant, String)>>>,
}

impl Lagging {
    /// Looks things up through `api`, and so with its user's RBAC. `admin` follows the revision.
    pub fn new(api: Api, admin: Api, lag: Duration) -> Result<Self> {
        let revisions = Arc::new(Mutex::new(vec![sample(&admin)?]));
        let weak = Arc::downgrade(&revisions);
        thread::spawn(move || {
            while let (Some(revisions), Ok(sample)) = (weak.upgrade(), sample(&admin)) {
                revisions
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(sample);
                thread::sleep(SAMPLE_EVERY);
            }
        });
        Ok(Self {
            api,
            lag,
            revisions,
        })
    }

    fn old_revision(&self) -> String {
        let revisions = self
            .revisions
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let old = revisions
            .iter()
            .rfind(|(taken, _)| taken.elapsed() >= self.lag);
        old.or(revisions.first())
            .map(|(_, revision)| revision.clone())
            .unwrap_or_default()
    }

    /// The objects that a look-up can see, or `None` if their kind is not served.
    fn fetch(&self, lookup: &Lookup<'_>) -> Result<Option<Cluster>> {
        let Lookup {
            api_version, kind, ..
        } = *lookup;
        if self.api.resource(api_version, kind)?.is_none() {
            return Ok(None);
        }
        let collection =
            self.api
                .collection(api_version, kind, lookup.namespace.unwrap_or_default())?;
        let mut cluster = Cluster::default();
        if let Target::Get { name, .. } = lookup.target {
            let reply = self
                .api
                .send(Method::GET, &format!("{collection}/{name}"), None)?;
            if reply.code != 404 {
                ensure!(reply.code == 200, "{}", reply.body);
                cluster.store(&serde_json::from_str(&reply.body)?);
            }
        } else {
            let revision = self.old_revision();
            let path =
                format!("{collection}?resourceVersion={revision}&resourceVersionMatch=Exact");
            let reply = self.api.send(Method::GET, &path, None)?;
            if reply.code == 403 {
                thread::sleep(HANG);
            }
            ensure!(reply.code == 200, "{}", reply.body);
            let list: Value = serde_json::from_str(&reply.body)?;
            for mut item in items(&list["items"]).iter().cloned() {
                (item["apiVersion"], item["kind"]) = (Value::from(api_version), Value::from(kind));
                cluster.store(&item);
            }
        }
        Ok(Some(cluster))
    }
}

fn sample(admin: &Api) -> Result<(Instant, String)> {
    let list = admin.get("/api/v1/nodes")?;
    Ok((
        Instant::now(),
        text(&list["metadata"]["resourceVersion"]).to_owned(),
    ))
}

impl World for Lagging {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        let seen = self
            .fetch(lookup)
            .map_err(|error| LookupError::Failed(format!("{error:#}")))?;
        seen.ok_or(LookupError::UnknownKind)?.look_up(lookup)
    }

    fn can_list(&self, user: &str, lookup: &Lookup<'_>) -> bool {
        let spec = json!({"user": user, "resourceAttributes": lookup.access_review(user)["resource_attributes"]});
        let review = json!({"apiVersion": "authorization.k8s.io/v1", "kind": "SubjectAccessReview", "spec": spec});
        let reply = self.api.post(
            "/apis/authorization.k8s.io/v1/subjectaccessreviews",
            &review,
        );
        reply.is_ok_and(|reply| reply["status"]["allowed"] == true)
    }

    fn pause(&self, length: Duration) {
        thread::sleep(length);
    }

    fn now(&self) -> Timestamp {
        let since = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Timestamp::from_unix(since.as_secs().cast_signed())
    }
}
