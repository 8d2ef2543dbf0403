//! Each proof that a replacement will not start, on both sides of its boundary.

use super::*;

const HOSTNAME: &str = "kubernetes.io/hostname";
const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";

/// Builds a node with 2 CPUs from `name@zone`.
fn node(written: &str, patch: Value) -> Value {
    let (name, zone) = written.split_once('@').unwrap();
    let node = json!({
        "apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "labels": {HOSTNAME: name, "zone": zone}},
        "status": {"allocatable": {"cpu": 2, "pods": "110"}},
    });
    patched(node, patch)
}

fn nodes(written: &[&str]) -> Vec<Value> {
    written.iter().map(|one| node(one, json!({}))).collect()
}

fn with(written: &str, spec: &Value) -> Value {
    patched(pod(written), json!({"spec": spec}))
}

fn cpu(amount: &str) -> Value {
    json!({"containers": [{"resources": {"requests": {"cpu": amount}}}]})
}

fn term(kind: &str, app: &str, key: &str) -> Value {
    let term = json!({"labelSelector": {"matchLabels": {"app": app}}, "topologyKey": key});
    json!({"affinity": {kind: {REQUIRED: [term]}}})
}

/// The pods of `web` on the nodes with these letters, under a budget that lets one go at a time.
fn web(nodes: &str, spec: &Value) -> Vec<Value> {
    let pods =
        (nodes.chars().enumerate()).map(|(at, node)| with(&format!("web-{at}@{node}"), spec));
    let count = nodes.len() as i64;
    pods.chain([one_at_a_time([count, count - 1, count])])
        .collect()
}

fn ask(text: &str, question: Question<'_>) -> Drains {
    let mut dump = Dump::default();
    dump.add("dump.yaml", text.as_bytes());
    assert!(dump.problems().is_none());
    answer(&dump, &question).unwrap()
}

fn question() -> Question<'static> {
    Question::at("2026-01-01T12:00:00Z".parse().unwrap())
}

/// The outcome of the first node's drain, with its causes and notes.
fn said(answer: &Drains) -> String {
    let drain = &answer.nodes[0];
    let causes = drain.blockers.iter().map(|blocker| &*blocker.why.cause);
    let notes = drain.notes.iter().map(String::as_str);
    format!(
        "{} {}",
        drain.outcome,
        String::from_iter(causes.chain(notes))
    )
}

fn text(objects: &[&[Value]]) -> String {
    Value::from(objects.concat()).to_string()
}

#[track_caller]
fn hangs(objects: &[&[Value]], words: &str) {
    let said = said(&ask(&text(objects), question()));
    assert!(said.starts_with("hangs") && said.contains(words), "{said}");
}

#[track_caller]
fn ends(objects: &[&[Value]]) {
    assert_eq!(said(&ask(&text(objects), question())), "drains ");
}

#[track_caller]
fn notes(objects: &[&[Value]], words: &str) {
    let said = said(&ask(&text(objects), question()));
    assert!(said.starts_with("drains") && said.contains(words), "{said}");
}

fn with_surge(objects: &[&[Value]]) -> DrainOutcome {
    let surge = Surge::Always;
    ask(
        &text(objects),
        Question {
            surge,
            ..question()
        },
    )
    .nodes[0]
        .outcome
}

#[test]
fn the_reported_drains_hang() {
    for (input, words) in [
        (
            include_str!("inputs/only-node.yaml"),
            "no node can take a new pod of Deployment dns",
        ),
        (
            include_str!("inputs/webhook.yaml"),
            "webhook pods.guard.example.test of",
        ),
        (
            include_str!("inputs/other-daemon-set.yaml"),
            "kruise/agent needs 1 healthy",
        ),
    ] {
        let said = said(&ask(input, question()));
        assert!(said.starts_with("hangs") && said.contains(words), "{said}");
    }
}

#[test]
fn only_a_pod_that_waits_needs_room() {
    let (only, plain) = (nodes(&["a@x"]), json!({}));
    hangs(&[&only, &web("aa", &plain)], "the drain cordons this node");
    assert_eq!(
        with_surge(&[&only, &web("aa", &plain)]),
        DrainOutcome::Drains
    );
    let two_at_once = budget(json!({"maxUnavailable": 2}), [2, 0, 2]);
    ends(&[&only, &[pod("web-0@a"), pod("web-1@a"), two_at_once]]);
    ends(&[
        &only,
        &web("aa", &json!({"tolerations": [{"operator": "Exists"}]})),
    ]);
    ends(&[&only, &web("aa", &json!({"schedulerName": "other"}))]);
    let unready = [
        pod("web-0@a"),
        pod("web-1@a unready"),
        one_at_a_time([1, 1, 2]),
    ];
    hangs(&[&only, &unready], "no node can take");
}

#[test]
fn a_surge_can_differ_by_node() {
    let objects = text(&[&nodes(&["a@x"]), &web("aa", &json!({}))]);
    for (name, outcome) in [("a", DrainOutcome::Drains), ("b", DrainOutcome::Hangs)] {
        let names = [name.to_owned()].into();
        let surge = Surge::Nodes(&names);
        assert_eq!(
            ask(
                &objects,
                Question {
                    surge,
                    ..question()
                }
            )
            .nodes[0]
                .outcome,
            outcome
        );
    }
}

#[test]
fn a_dump_that_lacks_nodes_proves_nothing_and_says_so() {
    for shown in [&[][..], &["a@x"]] {
        let answer = ask(&text(&[&nodes(shown), &web("aab", &json!({}))]), question());
        assert_eq!(said(&answer), "drains ");
        assert!(answer.to_text().contains("the dump lacks nodes"));
    }
}

#[test]
fn cordons_and_taints_close_a_node() {
    let both = |spec| [node("a@x", json!({})), node("b@x", json!({"spec": spec}))];
    let taint = |effect| both(json!({"taints": [{"key": "gpu", "value": "1", "effect": effect}]}));
    let tolerating = |toleration| web("aa", &json!({"tolerations": [toleration]}));
    let plain = web("aa", &json!({}));
    hangs(
        &[&both(json!({"unschedulable": true})), &plain],
        "a cordon closes 1 node",
    );
    hangs(&[&taint("NoExecute"), &plain], "gpu=1:NoExecute");
    ends(&[&taint("PreferNoSchedule"), &plain]);
    ends(&[
        &taint("NoSchedule"),
        &tolerating(json!({"key": "gpu", "value": "1"})),
    ]);
    for other in [
        json!({"key": "gpu", "value": "2"}),
        json!({"key": "gpu", "operator": "Exists", "effect": "NoExecute"}),
    ] {
        hangs(&[&taint("NoSchedule"), &tolerating(other)], "gpu=1");
    }
}

#[test]
fn a_selector_needs_one_of_its_terms() {
    let both = [
        node("a@x", json!({})),
        node("b@y", json!({"metadata": {"labels": {"cores": "8"}}})),
    ];
    let terms = |terms| {
        web(
            "aa",
            &json!({"affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": terms}}}}),
        )
    };
    let cores = |operator, value| json!({"matchExpressions": [{"key": "cores", "operator": operator, "values": [value]}]});
    let named = |name| json!({"matchFields": [{"key": "metadata.name", "operator": "In", "values": [name]}]});
    hangs(
        &[&both, &web("aa", &json!({"nodeSelector": {"zone": "x"}}))],
        "selector",
    );
    for refusing in [
        cores("Gt", "8"),
        cores("Lt", "8"),
        cores("NotIn", "8"),
        named("a"),
        json!({}),
    ] {
        hangs(&[&both, &terms(json!([refusing]))], "selector");
        for fitting in [
            cores("Gt", "7"),
            cores("Lt", "9"),
            cores("In", "8"),
            named("b"),
        ] {
            ends(&[&both, &terms(json!([refusing, fitting]))]);
        }
    }
}

#[test]
fn room_is_counted_for_all_but_the_last_replacement() {
    let both = nodes(&["a@x", "b@x"]);
    let beside = |amount| [with("db-0@b", &cpu(amount))];
    ends(&[&both, &web("aaa", &cpu("500m")), &beside("1")]);
    hangs(
        &[&both, &web("aaa", &cpu("500m")), &beside("1001m")],
        "only 1 of the new pods",
    );
    hangs(
        &[&both, &web("aa", &cpu("500m")), &beside("2")],
        "too little cpu is left on 1 node",
    );
    for gone in ["db-0@b Succeeded", "db-0@b 12:00:00"] {
        ends(&[&both, &web("aa", &cpu("500m")), &[with(gone, &cpu("2"))]]);
    }
    let small = [
        node("a@x", json!({})),
        node("b@x", json!({"status": {"allocatable": {"pods": 1}}})),
    ];
    hangs(&[&small, &web("aab", &json!({}))], "limit on pods");
}

#[test]
fn requests_add_up_as_the_scheduler_adds_them() {
    let requests = |amount| json!({"requests": {"cpu": amount}});
    let (init, sidecar) = (
        |amount| json!({"resources": requests(amount)}),
        json!({"resources": requests("1"), "restartPolicy": "Always"}),
    );
    let cluster = |patch| [nodes(&["a@x", "b@x"]), web("aa", &patched(cpu("1"), patch))].concat();
    ends(&[&cluster(json!({"initContainers": [init("2"), sidecar]}))]);
    for patch in [
        json!({"initContainers": [sidecar, init("2")]}),
        json!({"initContainers": [sidecar, sidecar]}),
        json!({"overhead": {"cpu": "1001m"}}),
        json!({"resources": requests("3")}),
    ] {
        hangs(&[&cluster(patch)], "cpu");
    }
}

#[test]
fn preemption_makes_room() {
    let full = [nodes(&["a@x", "b@x"]), vec![with("db-0@b", &cpu("2"))]].concat();
    let urgent = patched(cpu("500m"), json!({"priority": 1}));
    ends(&[&full, &web("aa", &urgent)]);
    let patient = patched(urgent.clone(), json!({"preemptionPolicy": "Never"}));
    hangs(&[&full, &web("aa", &patient)], "cpu");
    let (other, waiting) = ([with("dns-0@a", &urgent)], web("aa", &cpu("1")));
    notes(&[&full, &waiting, &other], "preemption");
    let small = [node(
        "c@x",
        json!({"status": {"allocatable": {"cpu": "500m"}}}),
    )];
    hangs(&[&full, &small, &waiting, &other], "cpu");
}

/// Two pods of `web` on node a, with volumes that reach the nodes with this label.
fn with_volumes(key: &str, value: &str) -> Vec<Value> {
    let term = json!({"matchExpressions": [{"key": key, "operator": "In", "values": [value]}]});
    let objects = ["web-0", "web-1"].into_iter().flat_map(|name| {
        let object = |kind, spec| json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": name}, "spec": spec});
        [
            with(&format!("{name}@a"), &json!({"volumes": [{"persistentVolumeClaim": {"claimName": name}}]})),
            object("PersistentVolumeClaim", json!({"volumeName": name})),
            object("PersistentVolume", json!({"nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}})),
        ]
    });
    objects.chain([one_at_a_time([2, 1, 2])]).collect()
}

#[test]
fn a_volume_holds_its_pod_to_a_node_or_a_zone() {
    let (apart, together) = (nodes(&["a@x", "b@y"]), nodes(&["a@x", "b@x"]));
    let (local, zonal) = (with_volumes(HOSTNAME, "a"), with_volumes("zone", "x"));
    hangs(
        &[&together, &local],
        "PersistentVolume web-0 is out of reach",
    );
    hangs(&[&apart, &zonal], "PersistentVolume");
    ends(&[&together, &zonal]);
    assert_eq!(with_surge(&[&apart, &zonal]), DrainOutcome::Drains);
    assert_eq!(with_surge(&[&apart, &local]), DrainOutcome::Hangs);
    // The drain ends if the pod without a volume leaves first.
    notes(&[&together, &local, &[pod("web-1@a")]], "evicted before");
}

#[test]
fn an_autoscaler_turns_lack_of_room_into_a_note() {
    let (only, waiting) = (nodes(&["a@x"]), web("aa", &json!({})));
    let status = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "cluster-autoscaler-status", "namespace": "kube-system"}});
    let karpenter = [node(
        "a@x",
        json!({"metadata": {"labels": {"karpenter.sh/nodepool": "main"}}}),
    )];
    notes(
        &[&only, &waiting, &[status]],
        "until Cluster Autoscaler adds a node",
    );
    notes(&[&karpenter, &waiting], "Karpenter");
    let autoscaler = pod("cluster-autoscaler-0@a");
    notes(
        &[&only, &waiting, std::slice::from_ref(&autoscaler)],
        "Cluster Autoscaler",
    );
    let hosted =
        json!({"metadata": {"labels": {"hypershift.openshift.io/hosted-control-plane": "east"}}});
    hangs(
        &[
            &only,
            &waiting,
            &[
                patched(autoscaler, hosted),
                pod("cluster-autoscaler-operator-0@a"),
            ],
        ],
        "cordons",
    );
    hangs(
        &[&karpenter, &with_volumes(HOSTNAME, "a")],
        "no node can take",
    );
    notes(&[&karpenter, &with_volumes("zone", "x")], "Karpenter");
}

#[test]
fn anti_affinity_counts_the_pods_that_stay() {
    let (both, plain) = (nodes(&["a@x", "b@x"]), json!({}));
    let shy = web("aa", &term("podAntiAffinity", "db", "zone"));
    hangs(&[&both, &shy, &[pod("db-0@b")]], "anti-affinity by zone");
    ends(&[&both, &shy, &[pod("db-0@a")]]);
    ends(&[&both, &shy, &[with("db-0@b", &json!({"priority": -1}))]]);
    ends(&[
        &both,
        &shy,
        &[patched(
            pod("db-0@b"),
            json!({"metadata": {"namespace": "other"}}),
        )],
    ]);
    let repelling = [with("db-0@b", &term("podAntiAffinity", "web", HOSTNAME))];
    hangs(&[&both, &web("aa", &plain), &repelling], "anti-affinity");
    // The pod that waits keeps the replacement out of its own zone.
    let zonal = web("aa", &term("podAntiAffinity", "web", "zone"));
    hangs(&[&both, &zonal], "anti-affinity by zone");
    ends(&[&nodes(&["a@x", "b@y"]), &zonal]);
    let apart = term("podAntiAffinity", "web", HOSTNAME);
    ends(&[&both, &web("aa", &apart)]);
    hangs(&[&both, &web("aaa", &apart)], "only 1");
}

#[test]
fn affinity_needs_a_companion_that_can_be_elsewhere() {
    let both = nodes(&["a@x", "b@x"]);
    let beside = web("aa", &term("podAffinity", "db", HOSTNAME));
    ends(&[&both, &beside, &[pod("db-0@b")]]);
    ends(&[&both, &beside, &[pod("db-0@a")]]);
    hangs(
        &[&both, &beside, &[pod("db-0@a DaemonSet")]],
        "pod affinity",
    );
    hangs(
        &[&both, &web("aa", &term("podAffinity", "web", HOSTNAME))],
        "pod affinity",
    );
    ends(&[&both, &web("aa", &term("podAffinity", "web", "zone"))]);
    // The pods of another namespace may be missing from the input.
    let mut abroad = term("podAffinity", "db", HOSTNAME);
    abroad["affinity"]["podAffinity"][REQUIRED][0]["namespaces"] = json!(["other"]);
    let stranger = patched(
        pod("cache-0@b"),
        json!({"metadata": {"namespace": "other"}}),
    );
    let objects = [both, web("aa", &abroad), vec![stranger]].concat();
    hangs(&[&objects], "pod affinity");
    let namespace = Some("default");
    assert_eq!(
        said(&ask(
            &text(&[&objects]),
            Question {
                namespace,
                ..question()
            }
        )),
        "drains "
    );
}

#[test]
fn a_spread_still_counts_the_drained_domain() {
    let both = nodes(&["a@x", "b@y"]);
    let spread = |patch| {
        let constraint = json!({
            "maxSkew": 1, "topologyKey": "zone", "whenUnsatisfiable": "DoNotSchedule",
            "labelSelector": {"matchLabels": {"app": "web"}},
        });
        json!({"topologySpreadConstraints": [patched(constraint, patch)]})
    };
    let strict = spread(json!({}));
    ends(&[&both, &web("aab", &strict)]);
    hangs(&[&both, &web("aabb", &strict)], "spread over zone");
    hangs(&[&both, &web("aaab", &strict)], "only 1");
    assert_eq!(
        with_surge(&[&both, &web("aabb", &strict)]),
        DrainOutcome::Drains
    );
    // The pod that waits still counts in its zone, so a new node there does not help.
    let closed = [node("b@y", json!({"spec": {"unschedulable": true}}))];
    let lopsided = [&nodes(&["a@x"])[..], &closed, &web("aa", &strict)];
    assert_eq!(with_surge(&lopsided), DrainOutcome::Hangs);
    for patch in [
        json!({"maxSkew": 2}),
        json!({"nodeTaintsPolicy": "Honor"}),
        json!({"whenUnsatisfiable": "ScheduleAnyway"}),
        json!({"labelSelector": {"matchLabels": null}}),
    ] {
        ends(&[&both, &web("aabb", &spread(patch))]);
    }
    hangs(
        &[&both, &web("aab", &spread(json!({"minDomains": 3})))],
        "spread",
    );
}

#[test]
fn a_webhook_stops_replacements_only_if_it_cannot_come_back() {
    let cluster = |guards: &[&str], patch| {
        let rule = json!({"apiGroups": ["*"], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]});
        let webhook = json!({"name": "w", "clientConfig": {"service": {"namespace": "default", "name": "guard"}}, "rules": [rule]});
        let others = vec![
            json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "guard"}, "spec": {"selector": {"app": "guard"}}}),
            json!({
                "apiVersion": "admissionregistration.k8s.io/v1", "kind": "MutatingWebhookConfiguration",
                "metadata": {"name": "guard"}, "webhooks": [patched(webhook, patch)],
            }),
        ];
        let guards = guards.iter().map(|written| pod(written)).collect();
        [
            nodes(&["a@x", "b@x"]),
            web("aa", &json!({})),
            guards,
            others,
        ]
        .concat()
    };
    let only = |app| json!({"objectSelector": {"matchLabels": {"app": app}}});
    hangs(
        &[&cluster(&["guard-0@a"], json!({}))],
        "cannot come back: guard-0 in default",
    );
    hangs(&[&cluster(&["guard-0@a bare"], only("web"))], "webhook w");
    let pinned = with("guard-0@a", &json!({"nodeSelector": {HOSTNAME: "a"}}));
    hangs(&[&cluster(&[], only("web")), &[pinned]], "webhook w");
    ends(&[&cluster(&["guard-0@a", "guard-1@b"], json!({}))]);
    ends(&[&cluster(&["guard-0@a DaemonSet"], json!({}))]);
    let in_turn = json!({"metadata": {"name": "guard"}, "spec": {"selector": {"matchLabels": {"app": "guard"}}}});
    ends(&[
        &cluster(&["guard-0@a", "guard-1@a"], json!({})),
        &[patched(one_at_a_time([2, 1, 2]), in_turn)],
    ]);
    for patch in [
        only("web"),
        only("guard"),
        json!({"failurePolicy": "Ignore"}),
        json!({"matchConditions": [{"name": "a", "expression": "false"}]}),
        json!({"namespaceSelector": {"matchExpressions": [{"key": "exempt", "operator": "DoesNotExist"}]}}),
        json!({"rules": [{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["UPDATE"], "resources": ["pods"]}]}),
    ] {
        ends(&[&cluster(&["guard-0@a"], patch)]);
    }
}

#[test]
fn a_pod_whose_daemon_set_is_gone_is_evicted() {
    let set =
        |name| json!({"apiVersion": "apps/v1", "kind": "DaemonSet", "metadata": {"name": name}});
    let guarded = [
        pod("web-0@a DaemonSet"),
        budget(json!({"minAvailable": 1}), [1, 1, 1]),
    ];
    ends(&[&guarded]);
    ends(&[&guarded, &[set("web")]]);
    hangs(&[&guarded, &[set("other")]], "needs 1 healthy");
}

#[test]
fn a_hang_beside_a_failure_is_a_hang() {
    let twin = patched(
        one_at_a_time([3, 2, 3]),
        json!({"metadata": {"name": "twin"}}),
    );
    let failing = [pod("web-0@a"), one_at_a_time([3, 2, 3]), twin];
    hangs(&[&failing, &[pod("db-0@a held 11:00:00")]], "500");
}

#[test]
fn a_bad_quantity_is_named() {
    let answer = drains(&[], &web("aa", &cpu("lots")));
    let text = answer.to_text();
    assert!(
        text.contains("default/web-0: spec.containers[0].resources.requests"),
        "{text}"
    );
    assert_eq!(answer.status(), RunStatus::Incomplete);
}
