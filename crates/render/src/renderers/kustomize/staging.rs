//! Copies what a kustomization takes into a scratch folder, for kustomize to build there.
//!
//! Each copy has a name of our own, and each path in a kustomization is replaced by such a name. So
//! kustomize reads only what was copied, and fetches only what was left in on purpose.

mod charts;
mod patches;
mod plugins;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fleetwarden_manifests::object::text;
use fleetwarden_manifests::{Located, Location, Origin, Setter, SourceFile, is_encrypted};
use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::{Value, json};

use crate::renderers::outcome::{BudgetScope, Failure, Gap, RenderRecord};
use crate::renderers::process::Scratch;
use crate::renderers::secrets::{self, without_secrets};
use crate::renderers::shortcut::digest;
use crate::renderers::{Renderers, SourceFilter, helm, url};
use crate::repository::kustomization::{self, PathUse};

/// No kustomization file can hold this by chance. A copy's name is a number between two of them.
const MARK: &str = "_fw_";

/// The scratch folder that kustomize builds in, with the original of each copy.
pub struct StagingFolder<'a> {
    renderers: &'a Renderers<'a>,
    source: &'a dyn SourceFilter,
    pub record: &'a mut RenderRecord,
    pub scratch: Scratch,
    /// For each copy by its number, its name in messages and where its objects come from.
    originals: Vec<(String, Option<Origin>)>,
    folders: HashMap<PathBuf, String>,
    /// The texts that may hold a Secret's values.
    secrets: Vec<String>,
    /// The possible Secret values that stand where a file's path belongs.
    misplaced: Vec<String>,
    /// Whether a file is missing, which no gap can explain.
    pub lacks_file: bool,
    /// The resources and patches that were copied.
    manifests: Vec<Arc<SourceFile>>,
    /// The repository's patches among them, in the order in which they apply.
    pub patches: Vec<Setter>,
}

/// The kustomization being copied.
struct Kustomization<'p> {
    folder: &'p Path,
    copy: PathBuf,
    location: Location,
}

impl<'a> StagingFolder<'a> {
    pub fn new(
        renderers: &'a Renderers<'a>,
        source: &'a dyn SourceFilter,
        record: &'a mut RenderRecord,
    ) -> Result<Self, Failure> {
        Ok(Self {
            renderers,
            source,
            record,
            scratch: Scratch::new()?,
            originals: Vec::new(),
            folders: HashMap::new(),
            secrets: Vec::new(),
            misplaced: Vec::new(),
            lacks_file: false,
            manifests: Vec::new(),
            patches: Vec::new(),
        })
    }

    /// A folder's kustomization file and what it says, if it has one.
    pub fn kustomization_in(
        &mut self,
        folder: &Path,
    ) -> Result<Option<(Arc<SourceFile>, Value)>, Failure> {
        let Some(path) = kustomization::file_in(folder).filter(|path| !self.source.drops(path))
        else {
            return Ok(None);
        };
        let file = self.read(folder, &path.canonicalize()?)?;
        match check_syntax(&file) {
            Err(Failure::Broken(cause)) if self.originals.is_empty() => {
                return Err(Failure::BrokenBy(cause, digest(fs::read(path)?)));
            }
            result => result?,
        }
        let content = file.objects().last().map(|object| object.value.clone());
        Ok(Some((file, content.unwrap_or(json!({})))))
    }

    /// An error in the YAML of what was copied, which nothing that was left out can explain.
    pub fn syntax_error(&self) -> Option<Failure> {
        self.manifests
            .iter()
            .find_map(|file| check_syntax(file).err())
    }

    /// Copies a kustomization with all that it takes, and gives the name of the copy's folder.
    pub fn add(
        &mut self,
        folder: &Path,
        file: Option<Arc<SourceFile>>,
        content: Value,
    ) -> Result<String, Failure> {
        let name = self.name_for(
            folder,
            file.as_ref().map(|file| Origin::NamedAt(file.start())),
        );
        self.write(&name, folder, file.as_deref(), content)?;
        Ok(name)
    }

    fn write(
        &mut self,
        name: &str,
        folder: &Path,
        file: Option<&SourceFile>,
        mut content: Value,
    ) -> Result<(), Failure> {
        self.record.used.push(folder.to_owned());
        let unwritten = || Location::in_file(&self.renderers.repository.name(folder), None);
        let place = Kustomization {
            folder,
            copy: self.scratch.path().join(name),
            location: file.map_or_else(unwritten, SourceFile::start),
        };
        fs::create_dir(&place.copy)?;
        let has_secrets = content.get("secretGenerator").is_some();
        self.note_secrets(&place, &content);

        self.copy_paths(&place, &mut content, has_secrets, |usage| {
            usage == PathUse::Resource
        })?;
        self.inflate_charts(&place, &mut content)?;
        self.inline_plugins(&place, &mut content)?;
        if !self.record.gaps.is_empty() {
            self.add_patch_targets(&place, &mut content);
        }
        self.copy_paths(&place, &mut content, has_secrets, |usage| {
            usage != PathUse::Resource
        })?;
        if let Value::Object(fields) = &mut content {
            let lists = fields.values_mut().filter_map(Value::as_array_mut);
            lists.for_each(|list| list.retain(|entry| !entry.is_null()));
            fields.insert("buildMetadata".into(), json!(["originAnnotations"]));
        }
        Ok(fs::write(
            place.copy.join("kustomization.yaml"),
            content.to_string(),
        )?)
    }

    fn note_secrets(&mut self, place: &Kustomization<'_>, content: &Value) {
        let read =
            |path: &str| helm::read(self.renderers, place.folder, &place.folder.join(path)).ok();
        let found = secrets::in_kustomization(content, read);
        self.secrets.extend(found);
        let misplaced =
            secrets::in_place_of_files(content, |path| place.folder.join(path).exists());
        self.secrets.extend_from_slice(&misplaced);
        self.misplaced.extend(misplaced);
    }

    /// Writes YAML that a kustomization holds into a file, and gives the file's name.
    fn write_inline(&mut self, place: &Kustomization<'_>, yaml: &str) -> Result<String, Failure> {
        let origin = Origin::NamedAt(place.location.clone());
        self.originals
            .push((place.location.file.clone(), Some(origin)));
        let name = self.last_name();
        fs::write(place.copy.join(&name), yaml)?;
        Ok(name)
    }

    /// Copies the files of the `chosen` entries, and rewrites their paths. An entry that is left
    /// out becomes null.
    fn copy_paths(
        &mut self,
        place: &Kustomization<'_>,
        content: &mut Value,
        has_secrets: bool,
        chosen: fn(PathUse) -> bool,
    ) -> Result<(), Failure> {
        let mut result = Ok(());
        kustomization::for_each_path(content, |usage, entry| {
            if result.is_ok() && chosen(usage) {
                let copied = self.copy_entry(place, usage, text(entry, ""), has_secrets);
                result = copied.map(|name| *entry = name.into());
            }
        });
        result
    }

    fn copy_entry(
        &mut self,
        place: &Kustomization<'_>,
        usage: PathUse,
        entry: &str,
        has_secrets: bool,
    ) -> Result<Option<String>, Failure> {
        if usage == PathUse::KeyedFile {
            let last = entry.rsplit('/').next().unwrap_or(entry);
            let (key, path) = entry.split_once('=').unwrap_or((last, entry));
            let name = self.copy_entry(place, PathUse::Data, path, has_secrets)?;
            return Ok(name.map(|name| format!("{key}={name}")));
        }
        if usage == PathUse::PatchOrPath {
            return match kustomization::is_inline(place.folder, entry) {
                true => self.write_inline(place, entry).map(Some),
                false => self.copy_entry(place, PathUse::Patch, entry, has_secrets),
            };
        }
        let Ok(path) = place.folder.join(entry).canonicalize() else {
            return self.missing_entry(place, usage, entry);
        };
        if path.is_dir() {
            return self
                .copy_folder(place.folder, &path)
                .map(|name| Some(format!("../{name}")));
        }
        let file = self.read(place.folder, &path)?;
        let mut bytes = file.bytes();
        // A generator may wrap manifests that something else applies, so those are still to be judged.
        self.record.used.pop_if(|_| usage == PathUse::Data);
        if usage == PathUse::Data && has_secrets {
            self.secrets
                .push(String::from_utf8_lossy(bytes).into_owned());
        }
        if is_encrypted(bytes) || (usage != PathUse::Data && has_encrypted_kind(&file)) {
            if usage == PathUse::Resource {
                let object = ObjectId::of_file(&file.start().file);
                self.leave_out(object, &file.start(), "it is encrypted", BudgetScope::Empty);
                return Ok(None);
            } else if usage == PathUse::Patch {
                return Err(Failure::NotJudged(format!(
                    "its patch {entry} is encrypted"
                )));
            }
            bytes = b"";
        } else if usage != PathUse::Data {
            self.manifests.push(file.clone());
        }
        if usage == PathUse::Patch && !self.renderers.repository.downloads.has(&path) {
            self.patches.push(Setter::Patch(file.clone()));
        }
        let name = self.name_for(&path, Some(Origin::Manifest(file.clone())));
        // kustomize would print the bytes of a line that is not UTF-8.
        let lossy = (usage == PathUse::Data && has_secrets).then(|| String::from_utf8_lossy(bytes));
        fs::write(
            place.copy.join(&name),
            lossy.as_deref().map_or(bytes, str::as_bytes),
        )?;
        Ok(Some(name))
    }

    fn missing_entry(
        &mut self,
        place: &Kustomization<'_>,
        usage: PathUse,
        entry: &str,
    ) -> Result<Option<String>, Failure> {
        let keys = self
            .misplaced
            .iter()
            .filter_map(|value| entry.strip_suffix(value.as_str()));
        let key = keys
            .filter(|key| key.is_empty() || key.ends_with('='))
            .min();
        let shown = key.map_or_else(|| entry.to_owned(), |key| [key, secrets::HIDDEN].concat());
        if !kustomization::is_remote(entry) {
            // kustomize will report the missing file.
            self.lacks_file = true;
            return Ok(Some(self.name_for(&place.folder.join(shown), None)));
        }
        let credentials = url::credentials(entry);
        self.secrets
            .extend(credentials.into_iter().map(String::from));
        if self.renderers.fetcher.is_unbounded() {
            return Ok(Some(entry.to_owned()));
        }
        // A download is copied as a local file is, so what it names in turn comes here too.
        let is_resource = usage == PathUse::Resource;
        match self.renderers.download_entry(entry, is_resource) {
            Ok(path) => self.copy_entry(place, usage, &path.to_string_lossy(), true),
            Err(Failure::NotJudged(reason)) if is_resource => {
                let base = ObjectId::named("Base", entry.trim());
                self.leave_out(base, &place.location, &reason, BudgetScope::AnyWorkload);
                Ok(None)
            }
            Err(Failure::NotJudged(reason)) => Err(Failure::NotJudged(format!(
                "it needs {}, and {reason}",
                shown.trim()
            ))),
            Err(failure) => Err(failure),
        }
    }

    /// Copies a folder only once, so that a cycle is kept and kustomize reports it.
    fn copy_folder(&mut self, from: &Path, folder: &Path) -> Result<String, Failure> {
        if let Some(name) = self.folders.get(folder) {
            return Ok(name.clone());
        }
        self.check_allowed(from, folder)?;
        let found = self.kustomization_in(folder)?;
        let name = self.name_for(
            folder,
            found
                .as_ref()
                .map(|(file, _)| Origin::NamedAt(file.start())),
        );
        self.folders.insert(folder.to_owned(), name.clone());
        match found {
            Some((file, content)) => self.write(&name, folder, Some(&file), content)?,
            None => fs::create_dir(self.scratch.path().join(&name))?,
        }
        Ok(name)
    }

    fn leave_out(
        &mut self,
        object: ObjectId,
        location: &Location,
        reason: &str,
        budget_scope: BudgetScope,
    ) {
        self.record
            .gaps
            .push(Gap::new(object, location.clone(), reason, budget_scope));
    }

    fn read_entry(
        &mut self,
        place: &Kustomization<'_>,
        entry: &str,
    ) -> Result<Arc<SourceFile>, Failure> {
        let path = place.folder.join(entry).canonicalize();
        let path =
            path.map_err(|error| Failure::Broken(format!("cannot read {entry}: {error}")))?;
        self.read(place.folder, &path)
    }

    fn read(&mut self, from: &Path, path: &Path) -> Result<Arc<SourceFile>, Failure> {
        self.check_allowed(from, path)?;
        if self.source.drops(path) {
            let name = self.renderers.repository.name(path);
            return Err(Failure::dropped_from_source(&name));
        }
        self.record.used.push(path.to_owned());
        let file = self.renderers.repository.read(path)?;
        self.secrets.extend(secrets::in_file(file.bytes()));
        Ok(file)
    }

    fn check_allowed(&self, from: &Path, path: &Path) -> Result<(), Failure> {
        let repository = self.renderers.repository;
        let outside = || Failure::Broken(format!("{} is outside the repository", path.display()));
        repository
            .allows(from, path)
            .then_some(())
            .ok_or_else(outside)
    }

    fn name_for(&mut self, path: &Path, origin: Option<Origin>) -> String {
        let repository = self.renderers.repository;
        // A finding points to the repository's own files, where it can be repaired.
        let origin = origin.filter(|_| !repository.downloads.has(path));
        self.originals.push((repository.name(path), origin));
        self.last_name()
    }

    fn last_name(&self) -> String {
        format!("{MARK}{}{MARK}", self.originals.len() - 1)
    }

    /// The original of the last copy that a path names.
    fn original(&self, path: &str) -> Option<&(String, Option<Origin>)> {
        self.originals
            .get(path.rsplit(MARK).nth(1)?.parse::<usize>().ok()?)
    }

    pub fn origin_at(&self, path: &str) -> Option<&Origin> {
        self.original(path)?.1.as_ref()
    }

    /// A message of kustomize's, with the repository's paths in it and no Secret's values.
    pub fn translate(&self, message: &str) -> String {
        let is_separator =
            |character: char| character.is_whitespace() || "'\"`:,[]()=".contains(character);
        let message = without_secrets(message, &self.secrets);
        let pieces = message.split_inclusive(is_separator).map(|piece| {
            let path = piece.trim_end_matches(is_separator);
            match self.original(path) {
                Some((name, _)) => piece.replace(path, name),
                None => piece.to_owned(),
            }
        });
        pieces.collect()
    }
}

fn check_syntax(file: &SourceFile) -> Result<(), Failure> {
    match Located::read(file.name(), file.bytes()).1.first() {
        Some(problem) => Err(Failure::Broken(format!(
            "{}: {}",
            problem.location, problem.cause
        ))),
        None => Ok(()),
    }
}

/// Whether SOPS has encrypted even the kinds in a file.
fn has_encrypted_kind(file: &SourceFile) -> bool {
    file.mentions("kind: ENC[")
}
