//! Notices when a rule asks for an object that the input lacks. In a cluster that means that there
//! is none, but a dump may have left it out.

use std::cell::RefCell;

use fleetwarden_manifests::{Manifest, Reason, Unjudged};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{group_and_version, plural};
use fleetwarden_rules::{Configured, Lookup, LookupError, Target, Timestamp, World};

struct Watchful<'w> {
    world: &'w dyn World,
    absent: RefCell<Option<ObjectId>>,
}

impl World for Watchful<'_> {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        let answer = self.world.look_up(lookup);
        if let (Err(LookupError::NotFound), Target::Get { name, .. }) = (&answer, lookup.target) {
            self.absent.replace(Some(ObjectId {
                group: group_and_version(lookup.api_version).0.to_owned(),
                kind: lookup.kind.to_owned(),
                namespace: lookup.namespace.unwrap_or_default().to_owned(),
                name: name.to_owned(),
            }));
        }
        answer
    }

    fn now(&self) -> Timestamp {
        self.world.now()
    }
}

/// Lists an object whose conditions the policy could not compare with those of its related one.
pub(super) fn related(
    manifest: &Manifest,
    policy: &Configured,
    world: &dyn World,
) -> Option<Unjudged> {
    if !manifest.json.contains("\"status\":") {
        return None;
    }
    let absent = RefCell::default();
    let world = Watchful { world, absent };
    policy.survey(&[&manifest.json], &world);
    let other = world.absent.into_inner()?;
    let resource = format!("{}.{}", plural(&other.kind), other.group);
    let mut words = vec![
        "kubectl",
        "get",
        resource.trim_end_matches('.'),
        &other.name,
    ];
    if !other.namespace.is_empty() {
        words.extend(["-n", &other.namespace]);
    }
    let command = shlex::try_join(words).ok()? + " -o yaml";
    Some(manifest.unjudged(Reason::Lacks(other, command)))
}
