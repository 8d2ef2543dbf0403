//! What fails the run, what is exempt, and how much of it is printed.

use fleetwarden_check::Config;

use super::*;

const NOON: &str = "2026-01-01T12:00:00Z";

pub(super) fn dump_of(objects: impl IntoIterator<Item = Value>) -> Dump {
    let mut dump = Dump::default();
    let text = Value::from_iter(objects).to_string();
    dump.add("dump.json", text.as_bytes());
    assert!(dump.problems().is_none());
    dump
}

pub(super) fn at_noon() -> Question<'static> {
    Question::at(NOON.parse().unwrap())
}

pub(super) fn under(config: &str, fail_on: FailOn, objects: &[Value]) -> Drains {
    let config = Config::read(config.as_bytes()).unwrap();
    let exemptions = Exemptions::of(&config, NOON.parse().unwrap());
    let question = Question {
        exemptions: Some(&exemptions),
        fail_on,
        ..at_noon()
    };
    answer(&dump_of(objects.to_vec()), &question).unwrap()
}

#[test]
fn an_outage_fails_the_run_only_when_asked_to() {
    let single = [pod("web-0@a")];
    let passed = under("", FailOn::Hang, &single);
    assert_eq!(passed.status(), RunStatus::Passed);
    assert!(passed.to_text().contains("StatefulSet default/web"));
    assert_eq!(
        under("", FailOn::Outage, &single).status(),
        RunStatus::Failed
    );
    assert_eq!(
        under("", FailOn::Outage, &[pod("web-0@a"), pod("web-1@b")]).status(),
        RunStatus::Passed
    );
}

#[test]
fn an_exemption_covers_a_finding_by_the_rule_that_check_would_report() {
    let never = |replicas| budget(json!({"maxUnavailable": 0}), [replicas; 3]);
    let labelled = patched(never(1), json!({"metadata": {"labels": {"team": "a"}}}));
    let pinned = [pod("web-0@a"), labelled];
    let blocked = [pod("web-0@a"), pod("web-1@b"), never(2)];
    let spent = one_at_a_time([1, 1, 2]);
    let broken = [pod("web-0@a"), pod("web-1@ Pending"), spent];
    let (outage, bare) = ([pod("web-0@a")], [pod("web-0@a bare")]);
    let cases: [(&str, &[Value], bool); 17] = [
        ("{rules: [pins-single-replica]}", &pinned, true),
        ("{rules: [pins-single-replica]}", &blocked, false),
        ("{rules: [blocks-drain]}", &blocked, true),
        ("{rules: [blocks-drain]}", &broken, false),
        ("{rules: [blocked-now]}", &broken, true),
        ("{rules: [missing-budget], names: [web]}", &outage, true),
        ("{rules: [blocks-drain]}", &outage, false),
        ("{names: [web-*]}", &bare, true),
        ("{rules: [missing-budget]}", &bare, false),
        ("{namespaces: [def*]}", &blocked, true),
        ("{namespaces: [other]}", &blocked, false),
        ("{labels: {team: a}}", &pinned, true),
        ("{labels: {team: b}}", &pinned, false),
        ("{names: [web], users: ['*']}", &blocked, false),
        ("{names: [web], groups: ['*']}", &blocked, false),
        ("{names: [web], until: '2026-01-01'}", &blocked, true),
        ("{names: [web], until: '2025-12-31'}", &blocked, false),
    ];
    for (entry, objects, is_exempt) in cases {
        let shared = format!("exempt: [{entry}]");
        for config in [format!("policies: {{ha-pdb: {{{shared}}}}}"), shared] {
            let status = under(&config, FailOn::Outage, objects).status();
            assert_eq!(status == RunStatus::Passed, is_exempt, "{config}");
        }
    }
    let excluded = under("excludedNamespaces: [default]", FailOn::Hang, &blocked);
    assert_eq!(excluded.status(), RunStatus::Failed);

    let exempt = under("exempt: [{names: [web]}]", FailOn::Hang, &blocked);
    let text = exempt.to_text();
    assert!(
        text.contains("0 would drain, 2 hang") && text.contains("2 findings exempt"),
        "{text}"
    );
    assert!(
        text.contains("still block a drain") && text.contains("default/web-0 on a"),
        "{text}"
    );
    assert_eq!(exempt.nodes[0].exempt.blockers[0].pod, "web-0");
}

#[test]
fn an_exempt_rule_does_not_hide_a_replacement_that_has_no_place() {
    let node = json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}});
    let budget = one_at_a_time([2, 1, 2]);
    let objects = [node, pod("web-0@a"), pod("web-1@a"), budget];
    let status = |config| under(config, FailOn::Hang, &objects).status();
    assert_eq!(status("exempt: [{rules: ['*']}]"), RunStatus::Failed);
    assert_eq!(status("exempt: [{names: [web-*]}]"), RunStatus::Passed);
}

/// The control planes of 300 hosted clusters on 60 nodes. Each has three budgets that pin a single
/// replica, and the last has a crashing member of etcd too.
fn hosted_control_planes() -> Vec<Value> {
    let mut objects = Vec::new();
    for number in 0..300 {
        let host = format!("team{number:03}");
        let placed = json!({"metadata": {"namespace": format!("clusters-{host}")}});
        let mut add = |object| objects.push(patched(object, placed.clone()));
        let of_app = |budget, app: &str| {
            let owner = json!({"kind": "HostedControlPlane", "name": host, "controller": true});
            let metadata = json!({"name": app, "ownerReferences": [owner]});
            let spec = json!({"selector": {"matchLabels": {"app": app}}});
            patched(budget, json!({"metadata": metadata, "spec": spec}))
        };
        for app in ["apiserver", "oauth", "router"] {
            add(pod(&format!("{app}-0@node{:02}", number % 60)));
            add(of_app(budget(json!({"minAvailable": 1}), [1, 1, 1]), app));
        }
        add(pod(&format!("scheduler-0@node{:02}", number % 60)));
        if number == 299 {
            add(pod("etcd-0@node57"));
            add(pod("etcd-1@node58"));
            add(pod("etcd-2@node59 crashing"));
            add(of_app(one_at_a_time([2, 2, 3]), "etcd"));
        }
    }
    objects
}

#[test]
fn three_hundred_hosted_clusters_fit_one_screen_with_what_is_broken_first() {
    let text = under("", FailOn::Hang, &hosted_control_planes()).to_text();
    assert!(text.lines().count() <= 40, "{text}");
    insta::assert_snapshot!(text);
}

#[test]
fn causes_fold_only_if_they_differ_in_nothing_but_their_place() {
    let crashing = |namespace: &str, written: &str| {
        [pod("web-0@a"), pod(written), one_at_a_time([1, 1, 2])]
            .map(|object| patched(object, json!({"metadata": {"namespace": namespace}})))
    };
    let causes = |second: &str| {
        let objects = [
            crashing("one", "web-6d4cf-b7x2k@b crashing"),
            crashing("two", second),
        ];
        let text = under("", FailOn::Hang, &objects.concat()).to_text();
        text.matches("hangs: ").count()
    };
    assert_eq!(causes("web-79c5d-q9wzt@c crashing"), 1);
    assert_eq!(causes("web-79c5d-q9wzt@c restarting"), 2);
}
