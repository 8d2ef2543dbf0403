//! Runs Go templates with Sprig's functions, through Helm's template engine.
//!
//! Each template becomes a file of a scratch chart, and one run of helm executes them all. They are
//! called with `include` and not with `tpl`, which parses its text at every call and removes the
//! `<no value>` that Argo CD prints for a missing key.

mod dialect;

use std::collections::HashMap;
use std::fs;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

pub use self::dialect::{Controller, Dialect, MissingKey};
use super::outcome::Failure;
use super::process::Scratch;
use super::tool::Tool;
use super::{Renderers, secrets};

const CHART: &str = "{apiVersion: v2, name: set, version: 1.0.0}";

/// Prints the result of each template on a line of its own. Base64 keeps the data and the results
/// from being read as YAML.
const DRIVER: &str = r#"results:
{{- range $job := .Values.jobs | b64dec | mustFromJson }}
{{- range $job.templates }}
- ={{ include . $job.data | b64enc }}
{{- end }}
{{- end }}
"#;

/// The functions that Argo CD and the Flux Operator have, and Helm lacks.
const FUNCTIONS: &str = include_str!("functions.tpl");

/// Some templates, and the data that they are executed with.
pub struct Job<'a> {
    pub templates: Vec<&'a str>,
    pub data: &'a Value,
}

/// The result of each template of each job. Helm is run once, or not at all if there is no template.
pub fn execute(
    renderers: &Renderers<'_>,
    dialect: Dialect,
    jobs: &[Job<'_>],
) -> Result<Vec<Vec<String>>, Failure> {
    if jobs.iter().all(|job| job.templates.is_empty()) {
        return Ok(vec![Vec::new(); jobs.len()]);
    }
    let scratch = Scratch::new()?;
    let chart = scratch.path().join("chart");
    fs::create_dir(&chart)?;
    fs::create_dir(chart.join("templates"))?;
    fs::write(chart.join("Chart.yaml"), CHART)?;
    fs::write(chart.join("templates/results.yaml"), DRIVER)?;
    let mut functions = FUNCTIONS.to_owned();
    let mut names = HashMap::new();
    for template in jobs.iter().flat_map(|job| &job.templates) {
        if !names.contains_key(template) {
            let file = format!("templates/_{}.tpl", names.len());
            fs::write(
                chart.join(&file),
                dialect.for_helm(template, &mut functions),
            )?;
            names.insert(template, format!("set/{file}"));
        }
    }
    fs::write(chart.join("templates/_functions.tpl"), functions)?;
    let described = jobs.iter().map(|job| {
        let templates = job.templates.iter().map(|template| names.get(template));
        json!({"templates": Vec::from_iter(templates), "data": job.data})
    });
    let encoded = BASE64_STANDARD.encode(Value::from_iter(described).to_string());
    let values = json!({"jobs": encoded}).to_string();
    fs::write(scratch.path().join("jobs.yaml"), values)?;

    let args = ["template", "--values=jobs.yaml", "set", "./chart"];
    let output = Tool::Helm.run(renderers, scratch.path(), &args);
    let output = output.map_err(|failure| explain(failure, jobs))?;
    let output = String::from_utf8_lossy(&output);
    let mut results = output.lines().filter_map(|line| {
        let bytes = BASE64_STANDARD.decode(line.strip_prefix("- =")?).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    });
    let mut of_job = |job: &Job<'_>| job.templates.iter().map(|_| results.next()).collect();
    let results: Option<_> = jobs.iter().map(&mut of_job).collect();
    results.ok_or_else(|| Failure::Broken("helm left out the result of a template".into()))
}

/// Helm's message, without the scratch chart's part in it and without any value.
fn explain(failure: Failure, jobs: &[Job<'_>]) -> Failure {
    let Failure::Broken(message) = failure else {
        return failure;
    };
    if let Some(key) = dialect::missing_key_in(&message) {
        return Failure::Broken(format!(
            "its template reads the key {key}, which is not set"
        ));
    }
    if message.contains("slugify: not ASCII") {
        return Failure::NotJudged("its template gives slugify a text that is not ASCII".into());
    }
    let is_in_scratch = |word: &&str| word.contains("set/templates/");
    let words = Vec::from_iter(message.split(' '));
    let cause = words.rsplit(is_in_scratch).next().unwrap_or_default();
    let values = jobs.iter().flat_map(|job| {
        let templates = job.templates.iter();
        let written = templates.flat_map(|template| secrets::in_template(template.as_bytes()));
        written.chain(secrets::all_values(job.data.to_string().as_bytes()))
    });
    let cause = secrets::without_secrets(&cause.join(" "), &Vec::from_iter(values));
    Failure::Broken(format!("its template fails: {cause}"))
}
