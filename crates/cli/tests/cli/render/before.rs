//! `--render` with `--before`.

use crate::before::{PROD, run};

#[test]
fn rendered_targets_are_compared_each_with_itself() {
    need_renderers!();
    let base = [
        ("base/a.yaml", PROD),
        ("base/kustomization.yaml", "resources: [a.yaml]"),
    ];
    let with = |overlays: &[(&'static str, &'static str)]| [&base[..], overlays].concat();
    let (all, renamed) = (
        "resources: [../base]",
        "{resources: [../base], nameSuffix: -2}",
    );
    let east = ("east/kustomization.yaml", all);
    let old = with(&[east, ("west/kustomization.yaml", all)]);
    let found =
        |new: &[_]| run(&old, &with(new), " --render").findings(&["rule", "file", "target"]);
    assert!(found(&[east, ("europe/kustomization.yaml", all)]).is_empty());
    assert_eq!(found(&[east]), ["protected old/base/a.yaml old/west"]);
    assert_eq!(
        found(&[east, ("west/kustomization.yaml", renamed)]),
        ["protected old/base/a.yaml new/west"]
    );
}

#[test]
fn each_revision_is_rendered_with_its_own_values() {
    need_renderers!();
    let template = &PROD.replace("name: prod", "name: {{ .Values.name }}");
    let chart = |values| {
        [
            (
                "chart/Chart.yaml",
                "{apiVersion: v2, name: fleet, version: 1.0.0}",
            ),
            ("chart/templates/a.yaml", &**template),
            ("chart/eu.yaml", values),
        ]
    };
    let code = |new| {
        run(
            &chart("name: prod"),
            &chart(new),
            " --render --values new/chart/eu.yaml",
        )
        .code
    };
    assert_eq!((code("name: prod"), code("name: other")), (0, 1));
}
