//! `fetch`, `--fetch` and the cache. Every address is that of a server which the test starts.

mod server;

use std::fs;
use std::process::Command;

use serde_json::json;

use self::server::Server;
use crate::{Finished, Folder, WEB};

const CONFIG: &str = ".fleetwarden.yaml";
const KUSTOMIZATION: &str = "app/kustomization.yaml";
const NOTHING: [&str; 0] = [];

impl Server {
    /// Serves a chart `web` whose Deployment has no budget, and is named after the version.
    fn add_archive(&self, path: &str, version: &str, dependencies: &str) {
        let name = format!("name: v{}", version.replace('.', "-"));
        let about = format!(
            "{{apiVersion: v2, name: web, version: {version}, dependencies: [{dependencies}]}}"
        );
        let chart = Folder::with(&[
            ("web/Chart.yaml", &about),
            ("web/templates/a.yaml", &WEB.replace("name: web", &name)),
        ]);
        self.files.write(path, "");
        let mut tar = Command::new("tar");
        tar.arg("-czf")
            .arg(self.files.0.path().join(path))
            .arg("web");
        assert!(tar.current_dir(&chart.0).status().unwrap().success());
    }

    /// Serves an index of the chart `web`, with the URL of each version.
    fn add_index(&self, folder: &str, versions: &[(&str, &str)]) {
        let entry = |(version, url): &(&str, &str)| json!({"apiVersion": "v2", "name": "web", "version": version, "urls": [url]});
        let entries = Vec::from_iter(versions.iter().map(entry));
        let index = json!({"apiVersion": "v1", "entries": {"web": entries}});
        (self.files).write(&format!("{folder}/index.yaml"), &index.to_string());
    }

    /// A server whose repository `good` has the chart's version 1.0.0.
    fn with_chart() -> Self {
        let server = Self::start();
        server.add_archive("good/web.tgz", "1.0.0", "");
        server.add_index("good", &[("1.0.0", "web.tgz")]);
        server
    }

    /// Serves a Git repository with the tag v1.0.0.
    fn add_repository(&self, path: &str, files: &[(&str, &str)]) {
        for (name, content) in files {
            self.files.write(&format!("{path}/{name}"), content);
        }
        for args in ["init", "add .", "commit -m a", "tag v1.0.0"] {
            self.files.git(&format!("-C {path} {args}"));
        }
    }

    fn config(&self) -> String {
        format!("fetch: ['{}/good']", self.url)
    }

    fn chart(&self, folder: &str, version: &str) -> String {
        let repo = format!("{}/{folder}", self.url);
        json!({"helmCharts": [{"name": "web", "repo": repo, "version": version}]}).to_string()
    }

    /// A repository with this kustomization, which allows what is under `good`.
    fn user(&self, kustomization: &str) -> Folder {
        Folder::committed(&[(CONFIG, &self.config()), (KUSTOMIZATION, kustomization)])
    }
}

impl Finished {
    /// The names of the Deployments that were rendered.
    fn workloads(&self) -> Vec<String> {
        assert_eq!(self.rows("errors", &["message"]), NOTHING);
        self.findings(&["name"])
    }

    #[track_caller]
    fn expect_refusal_of(&self, url: &str) {
        let advice = format!("allow {url} under `fetch`");
        assert!(self.out.contains(&advice), "{self:?}");
    }
}

#[test]
fn a_chart_is_fetched_from_under_a_prefix_and_from_nowhere_else() {
    let server = Server::with_chart();
    let run = server.user(&server.chart("good", "1.0.0")).render("");
    assert_eq!(
        run.placed(),
        [format!("missing-budget {KUSTOMIZATION} 1 app")]
    );
    assert_eq!(server.asked(), ["good/index.yaml", "good/web.tgz"]);

    for folder in ["goodies", "good/../other", "good/%2e%2e/other"] {
        let run = server.user(&server.chart(folder, "1.0.0")).render("");
        assert_eq!(run.unjudged(), ["Chart web"]);
    }
    let as_alias = server.chart("good", "1.0.0").replace("http", "@http");
    assert_eq!(server.user(&as_alias).render("").unjudged(), ["Chart web"]);
    assert_eq!(server.asked(), NOTHING);
}

#[test]
fn a_range_gives_the_version_that_helm_pulls() {
    let server = Server::start();
    let versions = ["1.2.0", "1.10.0", "2.0.0", "3.0.0-rc.1"];
    for version in versions {
        server.add_archive(&format!("good/{version}"), version, "");
    }
    server.add_index("good", &versions.map(|version| (version, version)));
    for (range, name) in [("1.x", "v1-10-0"), ("", "v2-0-0"), (">1-0", "v3-0-0-rc-1")] {
        let folder = server.user(&server.chart("good", range));
        for flags in ["", " --fetch"] {
            assert_eq!(folder.render(flags).workloads(), [name], "{range}{flags}");
        }
    }
    let run = server.user(&server.chart("good", "4.x")).render("");
    assert!(
        run.code == 2 && run.err.contains("has no chart web 4.x"),
        "{run:?}"
    );
}

#[test]
fn an_index_or_a_redirect_leads_only_to_what_is_allowed() {
    let (server, other) = (Server::start(), Server::with_chart());
    let archive = format!("{}/good/web.tgz", other.url);
    server.files.write("good/moved.tgz.redirect", &archive);
    for url in [&archive, "moved.tgz"] {
        server.add_index("good", &[("1.0.0", url)]);
        let folder = server.user(&server.chart("good", "1.0.0"));
        folder.render("").expect_refusal_of(&archive);
        assert_eq!(other.asked(), NOTHING);

        folder.write(
            CONFIG,
            &format!("fetch: ['{}', '{}']", server.url, other.url),
        );
        assert_eq!(folder.render("").workloads(), ["v1-0-0"]);
        assert_eq!(other.asked(), ["good/web.tgz"]);
    }
}

#[test]
fn the_dependencies_of_a_fetched_chart_are_bounded_too() {
    let (server, other) = (Server::with_chart(), Server::with_chart());
    let repository = format!("{}/good", other.url);
    let dependency = format!("{{name: web, version: 1.0.0, repository: '{repository}'}}");
    server.add_archive("good/web.tgz", "1.0.0", &dependency);
    let run = server.user(&server.chart("good", "1.0.0")).render("");
    run.expect_refusal_of(&repository);
    assert!(!run.out.contains("fleetwarden-"), "{run:?}");
    assert_eq!(other.asked(), NOTHING);
}

#[test]
fn a_registry_is_asked_only_for_a_chart_under_a_prefix() {
    let server = Server::start();
    for (path, is_asked) in [("other", false), ("good", true)] {
        let folder = server.user(&server.chart(path, "1.0.0").replace("http:", "oci:"));
        folder.write(CONFIG, &server.config().replace("http:", "oci:"));
        // The server has no TLS, so the pull fails.
        assert_eq!(folder.render("").code, if is_asked { 2 } else { 0 });
        assert_eq!(!server.asked().is_empty(), is_asked);
    }
}

#[test]
fn a_base_is_fetched_and_what_it_names_is_bounded_too() {
    let (server, other) = (Server::start(), Server::start());
    let (near, far) = (&server.url, &other.url);
    server
        .files
        .write("good/a.yaml", &WEB.replace("web", "file"));
    let list = format!("resources: [../a.yaml, '{near}/good/a.yaml', '{far}/a/b//c']");
    let list = format!("{{namespace: a, {list}}}");
    server.add_repository(
        "good/base",
        &[("a.yaml", WEB), ("top/kustomization.yaml", &list)],
    );
    let run = server
        .user(&format!("resources: ['{near}/good/base/top?ref=v1.0.0']"))
        .render("");
    let mut listed = run.unjudged();
    listed.sort();
    let base = format!("Base {far}/a/b//c");
    assert_eq!(listed, [&base, "Deployment file", "Deployment web"]);
    run.expect_refusal_of(&format!("{far}/a/b"));
    assert_eq!(other.asked(), NOTHING);
}

#[test]
fn git_follows_no_redirect() {
    let (server, other) = (Server::start(), Server::start());
    let moved = format!("{}/a/b/info/refs?service=git-upload-pack", other.url);
    server.files.write("good/base/info/refs.redirect", &moved);
    let run = server
        .user(&format!("resources: ['{}/good/base?ref=a']", server.url))
        .render("");
    assert!(run.code == 2 && run.err.contains("302"), "{run:?}");
    assert_eq!(other.asked(), NOTHING);
}

#[test]
fn under_before_only_the_old_revision_allows_an_address() {
    let server = Server::with_chart();
    let folder = Folder::committed(&[(KUSTOMIZATION, &server.chart("good", "1.0.0"))]);
    let config = server.config();
    for (name, flags) in [(CONFIG, ""), ("ci.yaml", " --config ci.yaml")] {
        folder.write(name, &config);
        let run = folder.render(&format!(" --before main{flags}"));
        assert!(run.out.contains("once it is merged"), "{run:?}");
        assert_eq!(server.asked(), NOTHING);
    }
    folder.commit();
    // Only a target that the change reaches is reported.
    let moved = (server.chart("good", "1.0.0")).replacen('{', "{namespace: a, ", 1);
    folder.write(KUSTOMIZATION, &moved);
    assert_eq!(folder.render(" --before HEAD").workloads(), ["v1-0-0"]);
    assert_eq!(server.asked(), ["good/index.yaml", "good/web.tgz"]);
}

#[test]
fn the_cache_keeps_what_is_pinned() {
    let server = Server::with_chart();
    let files = [
        ("a.yaml", WEB),
        ("kustomization.yaml", "resources: [a.yaml]"),
    ];
    server.add_repository("good/base", &files);
    let base = |query| format!("resources: ['{}/good/base{query}']", server.url);
    for (kustomization, is_pinned) in [
        (server.chart("good", "1.0.0"), true),
        (server.chart("good", "1.x"), false),
        (base("?ref=v1.0.0"), true),
        (base(""), false),
    ] {
        let folder = server.user(&kustomization);
        let first = folder.render(" --cache-dir .cache");
        assert_eq!(first.workloads().len(), 1);
        server.asked();
        let mut again = folder.command("check . --render --format json");
        let again = Finished::running(again.env("FLEETWARDEN_CACHE_DIR", ".cache"), "");
        assert_eq!(again.out, first.out);
        assert_eq!(server.asked().is_empty(), is_pinned, "{kustomization}");
    }
}

#[test]
fn a_damaged_committed_or_forbidden_entry_of_the_cache_is_not_used() {
    let server = Server::with_chart();
    let folder = server.user(&server.chart("good", "1.0.0"));
    let is_downloaded = || {
        assert_eq!(folder.render(" --cache-dir cache").workloads(), ["v1-0-0"]);
        !server.asked().is_empty()
    };
    assert!(is_downloaded());
    for entry in fs::read_dir(folder.0.path().join("cache/downloads")).unwrap() {
        let path = entry.unwrap().path();
        let bytes = fs::read(&path).unwrap();
        if path.extension().is_some() {
            fs::write(path, &bytes[..bytes.len() - 4]).unwrap();
        }
    }
    assert!(is_downloaded() && !is_downloaded());

    folder.write(CONFIG, &format!("fetch: ['{}/other']", server.url));
    assert_eq!(
        folder.render(" --cache-dir cache").unjudged(),
        ["Chart web"]
    );

    folder.write(CONFIG, &server.config());
    folder.git("add --force cache");
    assert!(is_downloaded());
}

#[test]
fn a_failed_download_is_an_error_without_its_password() {
    let server = Server::start();
    let url = server.url.replace("//", "//me:hunter2@");
    for kustomization in [
        server.chart("good", "1.0.0").replace(&server.url, &url),
        format!("resources: ['{url}/good/a.yaml?token=hunter2']"),
        format!("resources: ['{url}/good/base?ref=a']"),
    ] {
        let run = server.user(&kustomization).render(" --verbose");
        assert!(
            run.code == 2 && !run.screen().contains("hunter2"),
            "{run:?}"
        );
    }
}
