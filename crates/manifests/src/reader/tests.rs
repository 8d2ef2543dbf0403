use fleetwarden_rules::Premise;

use super::*;
use crate::read::{MAX_INPUT_BYTES, MAX_PACKED_BYTES, MAX_VALUES, Position};

const WEB: &str = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}";

/// What a file in a folder turns out to hold.
fn contents(text: &str) -> Vec<String> {
    let mut reader = Reader::new("shop");
    reader.add_found("f", text.as_bytes(), Role::Plain);
    let inputs = reader.finish();
    let objects = inputs
        .manifests
        .iter()
        .map(|manifest| manifest.id.to_string());
    let requests = (inputs.requests.iter()).map(|request| {
        if request.is_report {
            "report"
        } else {
            "request"
        }
    });
    let events = inputs
        .events
        .iter()
        .map(|event| format!("event {}", event.version.id));
    let problems = inputs
        .problems
        .iter()
        .map(|problem| format!("{}: {}", problem.location, problem.cause));
    let all = objects.chain(requests.map(str::to_owned)).chain(events);
    all.chain(problems).collect()
}

#[test]
fn objects_are_found_in_every_wrapping() {
    for text in [
        WEB.to_owned(),
        format!("[{WEB}]"),
        format!("{{apiVersion: v1, items: [{WEB}], kind: List}}"),
        format!("{{kind: List, items: [{{kind: List, items: [{WEB}]}}]}}"),
        format!("{{apiVersion: v1, kind: List, items: }}\n---\n{WEB}"),
        "{items: [{metadata: {name: web}}], kind: DeploymentList, apiVersion: apps/v1}".to_owned(),
    ] {
        assert_eq!(contents(&text), ["Deployment shop/web"], "{text}");
    }
}

#[test]
fn a_kind_that_ends_in_list_may_be_an_object() {
    for (rest, expected) in [
        ("metadata: {name: a}", &["AccessList shop/a"][..]),
        ("metadata: {generateName: a-}", &["AccessList shop/a-xxxxx"]),
        (
            "metadata: {}, spec: {}",
            &["f:1: this object has no metadata.name"],
        ),
        ("metadata: {resourceVersion: '7'}, items: ", &[]),
    ] {
        let text = format!("{{apiVersion: a.test/v1, kind: AccessList, {rest}}}");
        assert_eq!(contents(&text), expected, "{rest}");
    }
}

#[test]
fn requests_reports_and_events_are_told_apart() {
    let request = format!("{{operation: CREATE, kind: {{kind: Deployment}}, object: {WEB}}}");
    let review =
        format!("{{apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {request}}}");
    for (text, expected) in [
        (request.as_str(), "request"),
        (&review, "request"),
        ("{resource: {}, report: {}}", "report"),
        ("{request: {resource: {}, report: {}}}", "report"),
        (
            &format!("{{type: ADDED, object: {WEB}}}"),
            "event Deployment shop/web",
        ),
        (
            "{type: ERROR, object: {message: too old}}",
            "f:1: the watch failed: too old",
        ),
        (
            "kind: AdmissionReview",
            "f:1: this AdmissionReview has no request",
        ),
    ] {
        assert_eq!(contents(text), [expected]);
    }
}

#[test]
fn other_tools_files_are_skipped() {
    for text in [
        "",
        "replicaCount: 2\nreport: {enabled: true}\nkind: Deployment",
        "kind: Deployment\nmetadata: {labels: {a: b}}",
        "kind: Kustomization\nmetadata: {name: a}",
        "apiVersion: v2\nname: chart",
        "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nmetadata: {}",
        "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\nname: a.b",
        "apiVersion: bootstrap.aws.infrastructure.cluster.x-k8s.io/v1beta1\nkind: AWSIAMConfiguration\nspec: {region: a}",
        "on: push\njobs: {a: {if: '${{ x }}'}}",
        "- {op: add, path: /a}",
    ] {
        assert_eq!(contents(text), [""; 0], "{text}");
    }
    let flux =
        "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: a}}";
    assert_eq!(contents(flux), ["Kustomization shop/a"]);
}

#[test]
fn an_object_that_the_api_server_would_refuse_is_a_problem() {
    for (text, expected) in [
        (
            "kind: Pod\nmetadata: {name: a}",
            "f:1: this object has no apiVersion",
        ),
        (
            "apiVersion: v1\nkind: Pod\nspec: {}",
            "f:1: this object has no metadata.name",
        ),
        (
            "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nspec: {}",
            "f:1: this object has no metadata.name",
        ),
        (
            "apiVersion: v1\nkind: Pod\nmetadata:\n  name: no",
            "f:4: metadata.name: expected a string, found the boolean false; put it in quotes",
        ),
        (
            "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  labels:\n    a: b\n    a.io/v: 1.5",
            "f:7: metadata.labels.a.io/v: expected a string, found the number 1.5",
        ),
        (
            "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a-{{ .X }}",
            "f:4: this is an unrendered",
        ),
        (
            &format!("{WEB}\n---\nPushed: chart"),
            "f:3: this is not a Kubernetes object",
        ),
        (
            &WEB.replace("Deployment", "Deployment."),
            "f:1: kind: it may hold only",
        ),
        (
            &WEB.replace("Deployment", "deployment"),
            "f:1: Kubernetes does not serve apps/v1 deployment",
        ),
        (
            &WEB.replace("apps/v1", "v1"),
            "f:1: Kubernetes does not serve v1 Deployment; write apps/v1",
        ),
        (
            &WEB.replace("apps/v1", "apps.k8s.io/v1"),
            "f:1: Kubernetes does not serve apps.k8s.io/v1 Deployment",
        ),
        (
            &WEB.replace("Deployment", "Deploymnet"),
            "f:1: apps/v1 has no kind Deploymnet",
        ),
        (
            &WEB.replace("apps/v1", "cluster.x-k8s.io"),
            "f:1: apiVersion: \"cluster.x-k8s.io\" needs a version",
        ),
        (
            &WEB.replace("metadata", "Metadata"),
            "f:1: this object has no metadata.name",
        ),
        (
            &format!("{WEB}\n---\n{{apiVersion: a.test/v1, kind: A, Metadata: {{name: a}}}}"),
            "f:3: this is not a Kubernetes object",
        ),
        (
            &WEB.replace(
                "}}",
                "},\n  spec: {selector: {matchLabels: {app: '{{ .X }}'}}}}",
            ),
            "f:2: this is an unrendered",
        ),
        (
            "kind: List\nitems: []\nkind: List\nitems: []",
            "f:3: a second object starts in this document",
        ),
        (
            "kind: A\nmetadata: {}\nkind: List\nitems: []",
            "f:3: a second object starts in this document",
        ),
        (
            "kind: AdmissionReview\nrequest: {}\nkind: A\nmetadata: {}",
            "f:3: a second object starts in this document",
        ),
        (
            "kind: AdmissionReview\nrequest: {}\nkind: AdmissionReview\nrequest: {}",
            "f:3: a second object starts in this document",
        ),
        (
            "type: ADDED\nobject: {}\ntype: MODIFIED\nobject: {}",
            "f:3: a second object starts in this document",
        ),
        (
            "kind: List\nitems:\n- kind: A\n  metadata: {}\n  kind: B\n  metadata: {}",
            "f:5: a second object starts in this item",
        ),
        ("a: '{{ .X }}'\nb: c: d", "f:2: invalid YAML"),
        ("kind: List\nitems: 3", "f:2: items: expected a list"),
    ] {
        let last = contents(text).pop().unwrap();
        assert!(last.starts_with(expected), "{text}: {last}");
    }
}

#[test]
fn a_request_without_a_namespace_gets_the_default_one() {
    let mut reader = Reader::new("shop");
    for rest in [
        "kind: {kind: Pod}",
        "kind: {kind: Pod}, namespace: own",
        "kind: {kind: Node}",
    ] {
        reader.add("f", format!("{{operation: CREATE, {rest}}}").as_bytes());
    }
    let placed =
        reader.inputs.requests.iter().map(|request| {
            Some(request.namespace.as_str()).filter(|namespace| !namespace.is_empty())
        });
    assert_eq!(
        placed.collect::<Vec<_>>(),
        [Some("shop"), Some("own"), None]
    );
}

#[test]
fn a_broken_document_hides_no_other() {
    let found = contents(&format!("a: [\n---\n{WEB}"));
    assert_eq!(found[0], "Deployment shop/web");
    assert_eq!(found.len(), 2);
}

#[test]
fn only_helms_source_comment_renames_the_file() {
    let place = |comment: &str| {
        let inputs = Reader::new("shop").read(
            "f",
            format!("\n\n---\n# Source: {comment}\n{WEB}").as_bytes(),
        );
        inputs.manifests[0].written.locate("").to_string()
    };
    assert_eq!(place("c/templates/web.yaml"), "c/templates/web.yaml:1");
    assert_eq!(place("https://example.test/templates/web.yaml"), "f:5");
    assert_eq!(place("the vendor's manual"), "f:5");
}

#[test]
fn a_column_counts_characters_however_long_the_line() {
    let text = format!(
        r#"{{"a":"{}","apiVersion":"v1","kind":"Pod","metadata":{{"name":"a"}}}}"#,
        "é".repeat(1000)
    );
    let inputs = Reader::new("shop").read("f", text.as_bytes());
    let location = inputs.manifests[0].written.locate("kind");
    assert_eq!(
        location.position,
        Some(Position {
            line: 1,
            column: 1027
        })
    );
    assert!(location.excerpt.unwrap().marked.starts_with("\"kind\""));
}

#[test]
fn an_event_or_a_request_that_runs_into_an_object_is_a_problem() {
    let event = format!("type: ADDED\nobject: {WEB}\n");
    let request = format!("operation: CREATE\nkind: {{kind: Deployment}}\nobject: {WEB}\n");
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ntype: Opaque\n";
    let list = "kind: List\nitems: []\n";
    for (first, second) in [
        (&*event, secret),
        (&event, list),
        (&request, secret),
        (&event, &request),
    ] {
        for text in [[first, second].concat(), [second, first].concat()] {
            let found = contents(&text);
            assert!(
                found.len() == 1 && found[0].ends_with("put `---` between the two"),
                "{text}: {found:?}"
            );
        }
    }
}

#[test]
fn a_passed_limit_is_named_once_and_puts_every_premise_in_doubt() {
    for (bytes, values, limit) in [
        (MAX_INPUT_BYTES, 0, "256 MiB;"),
        (0, MAX_VALUES, "10 million keys"),
    ] {
        let mut reader = Reader::new("shop");
        reader.usage.parsed = usage::ParsedSize { bytes, values };
        reader.add("first", WEB.as_bytes());
        let inputs = reader.read("second", WEB.as_bytes());
        assert_eq!(inputs.problems.len(), 1);
        for premise in [Premise::AllBudgets, Premise::AllPods] {
            assert!(inputs.doubts.about(premise).unwrap().cause.contains(limit));
        }
    }
}

#[test]
fn an_item_is_held_without_its_bulk_and_has_a_limit_of_its_own() {
    let item = "- apiVersion: apps/v1\n  kind: Deployment\n  metadata: {name: web}\n  spec: {template: {spec: {containers: []}}}\n";
    let text = format!("apiVersion: v1\nitems:\n{}kind: List\n", item.repeat(3));
    let mut reader = Reader::new("shop").dropping(Some(Bulk::default()));
    reader.add_in_pieces("dump", text.as_bytes(), None).unwrap();
    assert!(!reader.inputs.manifests[0].json.contains("containers"));
    assert!(
        reader.usage.parsed.bytes < item.len(),
        "only the frame counts as a file"
    );
    reader.usage.packed_bytes = MAX_PACKED_BYTES;
    reader.add_in_pieces("more", text.as_bytes(), None).unwrap();
    assert_eq!(reader.inputs.problems.len(), 1);
    assert!(reader.inputs.problems[0].cause.contains("1 GiB"));
}
