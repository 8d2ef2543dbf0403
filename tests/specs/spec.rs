//! Reads the limit on a name from the specs in botocore, cfn-lint and google-api-python-client.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use fleetwarden_rules::LimitSource;
use fleetwarden_tests::entries;
use regex_lite::Regex;
use serde_json::Value;

/// The variable that names the folder in which the three Python packages are installed.
const VARIABLE: &str = "FLEETWARDEN_CLOUD_SPECS";

/// What one spec says of a name.
pub struct Spec {
    least: usize,
    most: Option<usize>,
    pattern: Option<Regex>,
}

impl Spec {
    /// Reads a JSON object in which the lengths have these keys.
    fn new(shape: &Value, [least, most]: [&str; 2]) -> Result<Self> {
        ensure!(shape["type"] == "string", "expected a string, not {shape}");
        let length = |key| usize::try_from(shape[key].as_u64()?).ok();
        // The clouds match a pattern against the whole name. A look-ahead only narrows it, so a
        // pattern without one accepts no less. One in Java's own syntax is taken to accept all.
        let look_ahead = Regex::new(r"\(\?[!=][^()]*\)")?;
        let pattern = shape["pattern"].as_str().and_then(|pattern| {
            Regex::new(&format!("^(?:{})$", look_ahead.replace_all(pattern, ""))).ok()
        });
        Ok(Self {
            least: length(least).unwrap_or(1),
            most: length(most),
            pattern,
        })
    }

    pub fn accepts(&self, name: &str) -> bool {
        (self.least..=self.most.unwrap_or(usize::MAX)).contains(&name.len())
            && (self.pattern.as_ref()).is_none_or(|pattern| pattern.is_match(name))
    }
}

/// The installed packages, and the files of theirs that have been read.
pub struct Packages {
    folder: PathBuf,
    files: HashMap<PathBuf, Value>,
}

impl Packages {
    pub fn find() -> Result<Self> {
        let folder = PathBuf::from(env::var_os(VARIABLE).unwrap_or_default());
        ensure!(
            folder.join("botocore").is_dir(),
            "{VARIABLE} names no folder with botocore in it; see docs/testing.md"
        );
        Ok(Self {
            folder,
            files: HashMap::new(),
        })
    }

    /// The spec that `source` cites, if it is in one of the packages.
    pub fn spec(&mut self, resource_type: &str, source: LimitSource) -> Result<Option<Spec>> {
        match source {
            LimitSource::Botocore(service, operation, member) => {
                let versions = entries(&self.folder.join("botocore/data").join(service))?;
                let newest = versions.last().context("the service has no model")?;
                let model = self.read(newest.join("service-2.json.gz"))?;
                let shape = |user: &Value| &model["shapes"][user["shape"].as_str().unwrap_or("")];
                let input = shape(&model["operations"][operation]["input"]);
                Spec::new(shape(&input["members"][member]), ["min", "max"])
            }
            LimitSource::CloudFormation(property) => {
                let region = self.read("cfnlint/data/schemas/providers/us-east-1.json")?;
                let file = region[resource_type].as_str().context("no such type")?;
                let file = format!("cfnlint/data/schemas/resources/{file}.json");
                let schema = self.read(file)?;
                let mut shape = &schema["properties"][property];
                while let Some(reference) = shape["$ref"].as_str() {
                    let target = schema.pointer(reference.trim_start_matches('#'));
                    shape = target.context("a reference leads nowhere")?;
                }
                Spec::new(shape, ["minLength", "maxLength"])
            }
            LimitSource::Discovery(document, schema) => {
                let file = format!("googleapiclient/discovery_cache/documents/{document}.json");
                let name = &self.read(file)?["schemas"][schema]["properties"]["name"];
                Spec::new(name, ["minLength", "maxLength"])
            }
            _ => return Ok(None),
        }
        .map(Some)
    }

    fn read(&mut self, path: impl AsRef<Path>) -> Result<&Value> {
        let path = self.folder.join(path);
        if !self.files.contains_key(&path) {
            let json = parse(&path).with_context(|| format!("cannot read {}", path.display()))?;
            self.files.insert(path.clone(), json);
        }
        Ok(&self.files[&path])
    }
}

fn parse(path: &Path) -> Result<Value> {
    let bytes = fs::read(path)?;
    if path.extension().is_none_or(|extension| extension != "gz") {
        return Ok(serde_json::from_slice(&bytes)?);
    }
    let mut text = String::new();
    GzDecoder::new(&*bytes).read_to_string(&mut text)?;
    Ok(serde_json::from_str(&text)?)
}
