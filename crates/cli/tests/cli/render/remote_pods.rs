//! A budget whose pods may come from a chart that was not rendered.

use super::tight_budget;
use crate::{Folder, WEB};

#[test]
fn a_budget_for_a_remote_charts_pods_is_listed() {
    let run = Folder::of_input("remote-workload").render("");
    let listed = run.rows("unjudged", &["kind", "reason"]);
    let budget = "PodDisruptionBudget its pods may come from apps/issuer.yaml:1".to_owned();
    assert!(run.code == 0 && listed.contains(&budget), "{run:?}");
}

#[test]
fn only_a_budget_that_may_select_the_charts_pods_is_listed() {
    let own = "{matchLabels: {app: web}}";
    for (namespace, chart, selector, is_listed, code) in [
        ("default", "other", own, false, 1),
        ("default", "web", own, true, 0),
        ("default", "other", "{}", true, 0),
        ("default", "other", "{matchLabels: {app: api}}", true, 0),
        ("apart", "web", own, false, 1),
        ("apart", "other", "{matchLabels: {app: api}}", false, 0),
    ] {
        let release = format!(
            "{{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {{name: a, namespace: {namespace}}}, spec: {{chart: {{spec: {{chart: {chart}, sourceRef: {{kind: HelmRepository, name: a}}}}}}}}}}"
        );
        let workload = match selector.contains("api") {
            true => WEB.replace('2', "1"),
            false => WEB.to_owned(),
        };
        let budget = tight_budget().replace(own, selector);
        let folder = Folder::with(&[
            ("a.yaml", &release),
            ("b.yaml", &budget),
            ("c.yaml", &workload),
        ]);
        let run = folder.render("");
        let listed = run
            .unjudged()
            .contains(&"PodDisruptionBudget web".to_owned());
        assert_eq!(
            (listed, run.code),
            (is_listed, code),
            "{chart} {selector}: {run:?}"
        );
    }
}
