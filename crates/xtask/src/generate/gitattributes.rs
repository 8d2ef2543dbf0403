//! `.gitattributes`, which has GitHub fold the generated files in a diff.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, PathBuf};

use super::NOTICE;
use crate::repo;

/// The packages of older versions stay in this folder, although no run writes them any more.
const PACKAGES: &str = "artifacthub";

/// The lock files of cargo and npm.
const LOCK_FILES: [&str; 2] = ["Cargo.lock", "package-lock.json"];

/// Marks each file that is generated whole. A page with only some generated parts is reviewed like
/// any other.
pub fn file<'a>(generated: impl Iterator<Item = &'a (PathBuf, String)>) -> (PathBuf, String) {
    let whole = generated.filter(|(_, contents)| contents.contains(NOTICE));
    let paths = whole.filter_map(|(path, _)| path.strip_prefix(repo::root()).ok());
    let paths = paths.filter(|path| !path.starts_with(PACKAGES));
    let mut patterns = BTreeSet::from_iter(
        paths.map(|path| format!("/{}", path.display()).replace(MAIN_SEPARATOR, "/")),
    );
    patterns.extend(["/.gitattributes".to_owned(), format!("/{PACKAGES}/**")]);
    patterns.extend(LOCK_FILES.map(String::from));
    let lines = patterns
        .iter()
        .map(|pattern| format!("{pattern} linguist-generated\n"));
    let contents = format!("# {NOTICE}\n{}", String::from_iter(lines));
    (repo::root().join(".gitattributes"), contents)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_files_that_are_generated_whole_are_marked() {
        let files = [
            ("chart/new.yaml", NOTICE),
            ("artifacthub/new/1.0.0/README.md", NOTICE),
            ("policies/new/README.md", "<!-- generated: rules -->"),
        ];
        let files = files.map(|(path, text)| (repo::root().join(path), text.to_owned()));
        let (_, contents) = file(files.iter());
        let marked = contents
            .lines()
            .filter_map(|line| line.strip_suffix(" linguist-generated"));
        assert_eq!(
            Vec::from_iter(marked),
            [
                "/.gitattributes",
                "/artifacthub/**",
                "/chart/new.yaml",
                "Cargo.lock",
                "package-lock.json"
            ]
        );
    }
}
