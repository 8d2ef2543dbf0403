//! Spares a run of kustomize or helm while two revisions are compared.
//!
//! A renderer reads nothing but its arguments and its scratch folder. So two runs for which those are
//! the same give the same objects, whichever files of the repository they were copied from.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::hash::{BuildHasher, Hash, RandomState};
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use flate2::read::MultiGzDecoder;
use fleetwarden_manifests::object::{is_true, text};
use fleetwarden_manifests::{Located, MAX_INPUT_BYTES};
use fleetwarden_rules::kubernetes::kinds::{
    APPLICATION, HELM_RELEASE, KUSTOMIZATION, POD_DISRUPTION_BUDGET, RESOURCE_SET,
};
use memchr::memmem;
use serde_json::json;

use super::Renderers;
use super::outcome::Failure;
use super::tool::Tool;
use crate::repository::kustomization;

/// The API groups of the objects that deploy others.
const DEPLOYER_GROUPS: [&str; 4] = [
    APPLICATION.group,
    HELM_RELEASE.group,
    KUSTOMIZATION.group,
    RESOURCE_SET.group,
];

/// Says what happens in place of a renderer's run.
#[derive(Clone, Copy)]
pub enum Shortcut<'a> {
    /// The renderer runs.
    None,
    /// The renderer runs unless it has had the same input before.
    Reuse(&'a Outputs),
    /// The renderer does not run. Its output is one object that is named after the digest of its
    /// input, or a failure if the real output could lead to further files.
    StandIn,
}

/// What the renderers have printed, by the digest of their input.
#[derive(Default)]
pub struct Outputs(Mutex<HashMap<u64, Arc<[u8]>>>);

/// What can be told of a renderer's output from its input.
#[derive(Clone, Copy, Default)]
struct Prospect {
    /// Whether the output may hold a deployer, or depend on something that the renderer fetches.
    may_lead_further: bool,
    may_hold_budget: bool,
}

/// A hash under a key that is random for each process, so that no change can be made to collide.
pub fn digest(value: impl Hash) -> u64 {
    static KEY: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    KEY.hash_one(value)
}

/// Whether an object is a budget, or stands in for output that may hold one.
pub fn may_be_budget(object: &Located) -> bool {
    object.text("/kind") == POD_DISRUPTION_BUDGET.name || is_true(&object.value, "/mayHoldBudget")
}

impl Shortcut<'_> {
    /// The output of a renderer for the copies in `folder`.
    pub(super) fn output(
        self,
        tool: Tool,
        renderers: &Renderers<'_>,
        folder: &Path,
        args: &[impl AsRef<OsStr>],
    ) -> Result<Arc<[u8]>, Failure> {
        let run = || tool.run(renderers, folder, args).map(Arc::from);
        let words = Vec::from_iter(args.iter().map(|arg| arg.as_ref().as_encoded_bytes()));
        match self {
            Self::None => run(),
            Self::Reuse(Outputs(outputs)) => {
                let input = digest((words, digest_of(folder, &mut |_, _| {})?));
                let outputs = || outputs.lock().unwrap_or_else(PoisonError::into_inner);
                let known = outputs().get(&input).cloned();
                let output = known.map_or_else(run, Ok)?;
                outputs().insert(input, output.clone());
                Ok(output)
            }
            Self::StandIn => {
                let mut prospect = Prospect::default();
                // Every run of helm is told of the built-in kinds, of which a budget is one.
                let given = words
                    .iter()
                    .filter(|word| !word.starts_with(b"--api-versions="));
                given.for_each(|word| prospect.add_text(word));
                let files = digest_of(folder, &mut |path, bytes| prospect.add_file(path, bytes))?;
                let input = digest((words, files));
                if prospect.may_lead_further {
                    return Err(Failure::NeedsRenderer(input));
                }
                let stand_in = json!({
                    "apiVersion": "fleetwarden/v1",
                    "kind": "StandIn",
                    "metadata": {"name": format!("input-{input:x}")},
                    "mayHoldBudget": prospect.may_hold_budget,
                });
                Ok(stand_in.to_string().into_bytes().into())
            }
        }
    }
}

/// The digest of the names and contents of all that is under a folder. `visit` gets each file.
fn digest_of(folder: &Path, visit: &mut impl FnMut(&Path, &[u8])) -> io::Result<u64> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, is_folder) = (entry.path(), entry.file_type()?.is_dir());
        let content = if is_folder {
            digest_of(&path, visit)?
        } else {
            let bytes = fs::read(&path)?;
            visit(&path, &bytes);
            digest(bytes)
        };
        entries.push((entry.file_name(), is_folder, content));
    }
    entries.sort();
    Ok(digest(entries))
}

impl Prospect {
    fn add_file(&mut self, path: &Path, bytes: &[u8]) {
        // The charts of a fleet share their files, so each is looked into once.
        static KNOWN: LazyLock<Mutex<HashMap<u64, Prospect>>> = LazyLock::new(Mutex::default);
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let key = digest((path.file_name(), bytes));
        let found = known().get(&key).copied();
        let found = found.unwrap_or_else(|| Self::of_file(path, bytes));
        known().insert(key, found);
        self.may_lead_further |= found.may_lead_further;
        self.may_hold_budget |= found.may_hold_budget;
    }

    fn of_file(path: &Path, bytes: &[u8]) -> Self {
        let mut prospect = Self::default();
        if path.extension().is_some_and(|extension| extension == "tgz") {
            let mut unpacked = Vec::new();
            let mut archive = MultiGzDecoder::new(bytes).take(MAX_INPUT_BYTES as u64);
            let is_whole =
                (archive.read_to_end(&mut unpacked)).is_ok_and(|size| size < MAX_INPUT_BYTES);
            // A name in a tar archive ends with a zero byte. An inner archive is not opened.
            prospect.may_lead_further = !is_whole || memmem::find(&unpacked, b".tgz\0").is_some();
            prospect.add_text(&unpacked);
        } else {
            prospect.add_text(bytes);
        }
        if path.ends_with("kustomization.yaml")
            && let Ok(mut content) = serde_json::from_slice(bytes)
        {
            kustomization::for_each_path(&mut content, |_, entry| {
                prospect.may_lead_further |= kustomization::is_remote(text(entry, ""));
            });
        }
        prospect
    }

    fn add_text(&mut self, text: &[u8]) {
        self.may_hold_budget |= memmem::find(text, POD_DISRUPTION_BUDGET.name.as_bytes()).is_some();
        self.may_lead_further |= DEPLOYER_GROUPS.iter().any(|group| {
            // The key of a label or an annotation has a word where a version would stand.
            let is_key = |at: usize| match text.get(at + group.len()..) {
                Some([b'/', first, second, ..]) => {
                    first.is_ascii_alphabetic() && second.is_ascii_alphabetic()
                }
                _ => false,
            };
            !memmem::find_iter(text, group.as_bytes()).all(is_key)
        });
    }
}
