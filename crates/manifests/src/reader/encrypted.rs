//! Files that a repository keeps encrypted. They are never an error.

use fleetwarden_rules::Premise;
use fleetwarden_rules::kubernetes::ObjectId;

use super::Classifier;
use crate::location::Location;
use crate::problem::Problem;
use crate::source::SourceValue;
use crate::unjudged::{Reason, Unjudged};

/// How a file starts that git-crypt, age, Ansible Vault or OpenPGP has encrypted whole.
const HEADERS: [&[u8]; 5] = [
    b"\0GITCRYPT",
    b"age-encryption.org/",
    b"-----BEGIN AGE ENCRYPTED",
    b"$ANSIBLE_VAULT",
    b"-----BEGIN PGP MESSAGE",
];

/// Whether a file is encrypted whole.
pub fn is_encrypted(bytes: &[u8]) -> bool {
    HEADERS.iter().any(|header| bytes.starts_with(header))
}

impl Classifier<'_> {
    /// Tells whether SOPS has encrypted more of a document than values that no rule reads.
    pub(super) fn skip_encrypted(&mut self, written: &SourceValue) -> bool {
        if !written.json().contains("\"sops\":") || written.at("/sops/mac").is_none() {
            return false;
        }
        let is_plain = |pointer| {
            written
                .at(pointer)
                .is_some_and(|value| !value.json().contains("ENC["))
        };
        if is_plain("/kind")
            && is_plain("/metadata")
            && (is_plain("/spec") || written.at("/spec").is_none())
        {
            return false;
        }
        // SOPS leaves the keys readable, and only a budget has one of these right under `spec`.
        let mut limits = ["/spec/minAvailable", "/spec/maxUnavailable"].into_iter();
        if limits.any(|pointer| written.at(pointer).is_some()) {
            let problem = Problem::new(written.locate(""), &Reason::Encrypted.to_string());
            self.inputs.doubts.add(Premise::AllBudgets, &problem);
        }
        if !self.is_found || written.at("/kind").is_some() {
            self.list_encrypted(written.locate(""));
        }
        true
    }

    pub(super) fn list_encrypted(&mut self, location: Location) {
        self.usage.encrypted_files += 1;
        self.inputs.unjudged.push(Unjudged {
            object: ObjectId::of_file(&location.file),
            location,
            reason: Reason::Encrypted,
        });
    }
}
