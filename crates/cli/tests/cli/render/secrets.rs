//! A Secret's values appear in no renderer's error, wherever they are written and however damaged.

#[path = "../../../../check/tests/damage/mod.rs"]
mod damage;

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::json;

use self::damage::{Damage, MARKER, TRACE};
use super::argo::{HERE, application};
use crate::Folder;

/// [`TRACE`] in base64.
const ENCODED_TRACE: &str = "enE3enE3";

const SECRET: &str = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: cloud\nstringData:\n  key: ";
const CHART: &str = "{apiVersion: v2, name: web, version: 1.0.0}";

/// A way for a value to reach a renderer.
#[derive(Clone, Copy, Debug)]
enum Route {
    Resource,
    PatchFile,
    InlinePatch,
    OlderPatch,
    JsonPatch,
    Transformer,
    FluxPatch,
    ArgoPatch,
    Literal,
    EnvFile,
    LiteralAsFile,
    LiteralAsEnvFile,
    Template,
    DefaultValues,
    InlineValues,
    ReleaseValues,
    Parameter,
}

const ROUTES: [Route; 17] = [
    Route::Resource,
    Route::PatchFile,
    Route::InlinePatch,
    Route::OlderPatch,
    Route::JsonPatch,
    Route::Transformer,
    Route::FluxPatch,
    Route::ArgoPatch,
    Route::Literal,
    Route::EnvFile,
    Route::LiteralAsFile,
    Route::LiteralAsEnvFile,
    Route::Template,
    Route::DefaultValues,
    Route::InlineValues,
    Route::ReleaseValues,
    Route::Parameter,
];

impl Route {
    /// The sound text that holds the marker.
    fn text(self) -> String {
        match self {
            Self::JsonPatch => format!("- op: add\n  value: {MARKER}\n  path: /stringData/key\n"),
            Self::Literal | Self::EnvFile | Self::LiteralAsFile | Self::LiteralAsEnvFile => {
                format!("key={MARKER}")
            }
            Self::DefaultValues | Self::InlineValues | Self::ReleaseValues | Self::Parameter => {
                MARKER.to_owned()
            }
            _ => format!("{SECRET}{MARKER}\n"),
        }
    }

    /// A repository in a folder of this name, in which the text takes this route.
    fn write(self, text: &str, folder: &Folder, at: &str) {
        let write = |name: &str, content: &str| folder.write(&format!("{at}/{name}"), content);
        let base = |field: &str, value| {
            write("base/secret.yaml", &format!("{SECRET}a"));
            let content = json!({"resources": ["secret.yaml"], field: value});
            write("base/kustomization.yaml", &content.to_string());
            write("base/given", text);
        };
        let chart = |template: &str| {
            write("charts/web/Chart.yaml", CHART);
            write("charts/web/templates/secret.yaml", template);
        };
        let flux = |group: &str, kind: &str, spec| {
            let object = json!({"apiVersion": format!("{group}.toolkit.fluxcd.io/v1"), "kind": kind, "metadata": {"name": "a"}, "spec": spec});
            write("flux.yaml", &object.to_string());
        };
        let argo = |source: String| {
            write(
                "argo.yaml",
                &application("a", &format!("source: {{{HERE}, {source}}}")),
            )
        };
        let (template, values) = (
            format!("{SECRET}{{{{ .Values.key }}}}"),
            json!({"key": text}),
        );
        let source = json!({"kind": "GitRepository", "name": "flux-system"});
        let patches = json!([{"patch": text}]);
        // An entry that has lost its `=` is a path, which an error has to show.
        let keyed = format!("key={}", text.trim_start_matches("key="));
        match self {
            Self::Resource => base("resources", json!(["given"])),
            Self::PatchFile => base("patches", json!([{"path": "given"}])),
            Self::InlinePatch => base("patches", patches),
            Self::OlderPatch => base("patchesStrategicMerge", json!([text])),
            Self::JsonPatch => base(
                "patches",
                json!([{"patch": text, "target": {"name": "cloud"}}]),
            ),
            Self::Transformer => {
                let config = json!({"apiVersion": "builtin", "kind": "PatchTransformer", "metadata": {"name": "a"}, "patch": text});
                base("transformers", json!([config.to_string()]));
            }
            Self::FluxPatch => {
                base("patches", json!([]));
                flux(
                    "kustomize",
                    "Kustomization",
                    json!({"path": format!("{at}/base"), "sourceRef": source, "patches": patches}),
                );
            }
            Self::ArgoPatch => {
                base("patches", json!([]));
                argo(format!(
                    "path: {at}/base, kustomize: {{patches: {patches}}}"
                ));
            }
            Self::Literal => base(
                "secretGenerator",
                json!([{"name": "a", "literals": [text]}]),
            ),
            Self::EnvFile => base("secretGenerator", json!([{"name": "a", "envs": ["given"]}])),
            Self::LiteralAsFile => {
                base("secretGenerator", json!([{"name": "a", "files": [keyed]}]))
            }
            Self::LiteralAsEnvFile => {
                base("secretGenerator", json!([{"name": "a", "envs": [keyed]}]))
            }
            Self::Template => chart(text),
            Self::DefaultValues => {
                chart(&template);
                write("charts/web/values.yaml", &values.to_string());
            }
            Self::InlineValues => {
                chart(&template);
                write(
                    "kustomization.yaml",
                    &json!({"helmCharts": [{"name": "web", "valuesInline": values}]}).to_string(),
                );
            }
            Self::ReleaseValues => {
                chart(&template);
                flux(
                    "helm",
                    "HelmRelease",
                    json!({"chart": {"spec": {"chart": format!("{at}/charts/web"), "sourceRef": source}}, "values": values}),
                );
            }
            Self::Parameter => {
                chart(&template);
                argo(format!(
                    "path: {at}/charts/web, helm: {{parameters: [{}]}}",
                    json!({"name": "key", "value": text})
                ));
            }
        }
    }
}

fn leak(screen: &str) -> Option<&str> {
    let mut lines = screen.lines();
    lines.find(|line| line.contains(TRACE) || line.contains(ENCODED_TRACE))
}

#[test]
fn no_damage_brings_a_value_into_an_error() {
    let mut runner = TestRunner::new(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 20,
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Default::default()
    });
    // Each case damages every route, so that one run of the command renders them all.
    let damages = prop::collection::vec((Damage::any(), any::<Index>()), 1..3);
    let prefixes = select(&["", "", "*", "!!int ", "{", "{a: b}: ", "!!map "][..]);
    let cases = prop::collection::vec((prefixes, damages), ROUTES.len());
    let outcome = runner.run(&cases, |cases| {
        let folder = Folder::with(&[]);
        for (route, (prefix, damages)) in ROUTES.iter().zip(cases) {
            let mut text = route.text().replace(MARKER, &format!("{prefix}{MARKER}"));
            for (damage, place) in damages {
                damage.apply(&mut text, place);
            }
            route.write(&text, &folder, &format!("{route:?}"));
        }
        let screen = folder.run("check . --render").screen();
        prop_assert!(screen.contains(" says: "), "{}", screen);
        prop_assert_eq!(leak(&screen), None);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn an_error_says_what_is_wrong_without_the_value() {
    for (input, cause) in [
        ("secret-patch", "unable to parse SM or JSON patch"),
        ("secret-value", "c/templates/s.yaml"),
    ] {
        let screen = Folder::of_input(input).render("").screen();
        assert!(
            screen.contains(cause) && !screen.contains("CANARY"),
            "{screen}"
        );
    }
}

#[test]
fn a_misplaced_literal_is_not_shown() {
    for generator in [
        format!("secretGenerator: [{{name: a, literals: [{MARKER}]}}]"),
        format!("SecretGenerator: [{{name: a, Literals: [{MARKER}]}}]"),
        format!("secretGenerator: [{{name: a, files: [password={MARKER}]}}]"),
        format!("secretGenerator: [{{name: a, envs: [PASSWORD={MARKER}]}}]"),
        format!("secretGenerator: [{{name: a, env: PASSWORD={MARKER}}}]"),
        format!("secretGenerator: [{{name: a, files: ['login=me:{MARKER}']}}]"),
        format!("secretGenerator: [{{name: a, key={MARKER}: b}}]"),
    ] {
        let run = Folder::with(&[("kustomization.yaml", &generator)]).render("");
        assert_eq!((run.code, leak(&run.screen())), (2, None));
    }
}

#[test]
fn a_value_that_a_template_has_changed_is_not_shown() {
    for template in [
        format!("{SECRET}*{{{{ .Values.key | upper }}}}"),
        format!("{SECRET}{{{{ .Values.key | b64enc | fail }}}}"),
        format!("{SECRET}{{{{ .Values.key | trunc 8 | fail }}}}"),
        format!("{SECRET}{{{{ \"{MARKER}x\" | b64enc 1 }}}}"),
    ] {
        let run = Folder::with(&[
            ("Chart.yaml", CHART),
            ("values.yaml", &format!("key: {MARKER}")),
            ("templates/secret.yaml", &template),
        ])
        .render("");
        let screen = run.screen();
        assert_eq!(
            (run.code, leak(&screen), leak(&screen.to_lowercase())),
            (2, None, None)
        );
    }
}

#[test]
fn a_token_in_a_url_is_not_shown() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let host = server.local_addr().unwrap();
    thread::spawn(move || {
        for mut stream in server.incoming().flatten() {
            if stream.read(&mut [0; 4096]).is_ok() {
                write!(stream, "HTTP/1.0 403 Forbidden\r\n\r\n").ok();
            }
        }
    });
    for url in [
        format!("http://{host}/a.yaml?ref=v1&private_token={MARKER}"),
        format!("http://{host}/a.yaml?{MARKER}"),
        format!("http://me:{MARKER}@{host}/a.yaml"),
        format!("http://{MARKER}@{host}/a.yaml"),
    ] {
        let source = format!("source: {{repoURL: '{url}', path: gone}}");
        let folder = Folder::with(&[
            ("a/kustomization.yaml", &format!("resources: ['{url}']")),
            (
                "b/kustomization.yaml",
                &format!("patches: [{{path: '{url}'}}]"),
            ),
            ("c/kustomization.yaml", &format!("generators: ['{url}']")),
            (
                "d/kustomization.yaml",
                &format!("helmCharts: [{{name: a, repo: '{url}'}}]"),
            ),
            ("e.yaml", &application("a", &source)),
        ]);
        for flags in ["", " --render", " --render --fetch"] {
            let mut command = folder.command(&format!("check . --format json{flags}"));
            command
                .env("no_proxy", "127.0.0.1")
                .env("NO_PROXY", "127.0.0.1");
            let screen = crate::Finished::running(&mut command, "").screen();
            assert_eq!(leak(&screen), None);
            assert!(
                flags.is_empty() || screen.contains(&host.to_string()),
                "{screen}"
            );
        }
    }
}
