//! Downloads a chart from a Helm repository or an OCI registry.

use std::fs;
use std::path::{Path, PathBuf};

use fleetwarden_check::AddressPrefix;

use super::index::Index;
use super::web::{self, broken};
use super::{Source, archive, is_exact_version};
use crate::renderers::outcome::Failure;
use crate::renderers::process::Scratch;
use crate::renderers::secrets::without_secrets;
use crate::renderers::tool::Tool;
use crate::renderers::{Renderers, url};
use crate::repository::CHART_FILE;

const OCI: &str = "oci://";
const SUBJECT: &str = "its chart is";

/// Where a remote chart is, as the arguments of `helm pull`.
struct ChartAddress<'a> {
    /// The URL of a repository that has an index.
    repository: Option<&'a str>,
    chart: String,
    version: &'a str,
}

impl Renderers<'_> {
    /// The folder of a remote chart, if its address is allowed. With no `name`, the `repository` is
    /// the chart's own address.
    pub fn download(
        &self,
        repository: &str,
        name: &str,
        version: &str,
    ) -> Result<PathBuf, Failure> {
        let address = ChartAddress::new(repository, name, version);
        address.check(self)?;
        let source = Source {
            url: match address.repository {
                Some(repository) => format!("{repository}#{name}"),
                None => address.chart.clone(),
            },
            version: Some(version.to_owned()),
            // An alias may stand for another repository on another machine.
            is_pinned: is_exact_version(version) && alias_in(repository).is_none(),
        };
        let download = self.folder_of(&source, |to| match address.repository {
            Some(repository) if !self.fetcher.is_unbounded() => {
                address.download_by_index(self, repository, to)
            }
            _ => address.pull(self, to),
        })?;
        let entries = fs::read_dir(download)?.flatten();
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        let mut folders = folders.map(|entry| entry.path());
        let folder = folders.find(|folder| folder.join(CHART_FILE).is_file());
        folder.ok_or_else(|| broken(&address.chart, "is no chart"))
    }
}

/// The name of a repository in the user's own list, if a chart names it so.
fn alias_in(repository: &str) -> Option<&str> {
    (repository.strip_prefix('@')).or(repository.strip_prefix("alias:"))
}

impl<'a> ChartAddress<'a> {
    fn new(repository: &'a str, name: &str, version: &'a str) -> Self {
        let (repository, chart) = match alias_in(repository) {
            Some(alias) => (None, format!("{alias}/{name}")),
            None if repository.starts_with("http") => (Some(repository), name.to_owned()),
            None => {
                let registry = repository.trim_start_matches(OCI).trim_end_matches('/');
                let path = format!("{registry}/{name}");
                (None, format!("{OCI}{}", path.trim_end_matches('/')))
            }
        };
        Self {
            repository,
            chart,
            version,
        }
    }

    fn check(&self, renderers: &Renderers<'_>) -> Result<(), Failure> {
        // An alias is no address, whatever it looks like.
        let in_registry = self
            .chart
            .starts_with(OCI)
            .then(|| without_tag(&self.chart));
        let url = self.repository.or(in_registry).unwrap_or_default();
        (renderers.fetcher).check(SUBJECT, url, AddressPrefix::allows)
    }

    fn download_by_index(
        &self,
        renderers: &Renderers<'_>,
        repository: &str,
        to: &Path,
    ) -> Result<(), Failure> {
        let url = Index::of(renderers, repository)?.find(renderers, &self.chart, self.version)?;
        if url.starts_with(OCI) {
            let in_registry = ChartAddress::new(&url, "", "");
            in_registry.check(renderers)?;
            return in_registry.pull(renderers, to);
        }
        let (scratch, name) = (Scratch::new()?, "chart.tgz");
        web::get(renderers, &url, scratch.path(), name)?;
        archive::unpack(&scratch.path().join(name), to)
            .map_err(|error| broken(&url, &format!("is no chart: {error}")))
    }

    fn pull(&self, renderers: &Renderers<'_>, to: &Path) -> Result<(), Failure> {
        let mut args = vec![
            "pull".to_owned(),
            "--untar".to_owned(),
            format!("--version={}", self.version),
        ];
        args.extend(self.repository.iter().map(|url| format!("--repo={url}")));
        args.extend(["--".to_owned(), self.chart.clone()]);
        let addresses = self.repository.into_iter().chain([&*self.chart]);
        let credentials = Vec::from_iter(addresses.flat_map(url::credentials));
        let pulled = Tool::Helm.run(renderers, to, &args);
        pulled.map(drop).map_err(|failure| match failure {
            Failure::Broken(stderr) => Failure::Broken(without_secrets(&stderr, &credentials)),
            failure => failure,
        })
    }
}

/// An OCI address without the tag or the digest at its end.
fn without_tag(address: &str) -> &str {
    let name = address.rfind('/').filter(|at| *at >= OCI.len());
    let end = name.and_then(|at| Some(at + address.get(at..)?.find([':', '@'])?));
    end.and_then(|end| address.get(..end)).unwrap_or(address)
}
