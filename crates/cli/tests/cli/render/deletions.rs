//! `--before` deletes what Flux, Helm and Argo CD would delete, and nothing else.

use super::argo::HERE;
use crate::before::{OTHER, PROD, run};
use crate::{Finished, Folder};

const SOURCE: &str = "sourceRef: {kind: GitRepository, name: flux-system}";
const PRUNE: &str = "prune: true";
const AUTOMATED: &str = "syncPolicy: {automated: {prune: true}}";
const FINALIZER: &str = "finalizers: [resources-finalizer.argocd.argoproj.io]";

/// The files of one revision.
#[derive(Clone, Default)]
struct Files(Vec<(String, String)>);

impl Files {
    /// Adds a file, or replaces it.
    fn with(&self, name: &str, content: &str) -> Self {
        let mut files = self.without(name);
        files.0.push((name.to_owned(), content.to_owned()));
        files
    }

    fn without(&self, name: &str) -> Self {
        let mut files = self.clone();
        files.0.retain(|(other, _)| other != name);
        files
    }

    fn change_to(&self, new: &Self) -> Finished {
        let [old, new] = [self, new]
            .map(|files| Vec::from_iter(files.0.iter().map(|(name, text)| (&**name, &**text))));
        run(&old, &new, " --render")
    }
}

/// What a run says of the protected cluster.
#[derive(Debug, PartialEq)]
enum Verdict {
    Kept,
    /// The deletion is denied, with a note that says what it waits for.
    AwaitsPerson,
    Deleted,
    Undecided,
}
use Verdict::{AwaitsPerson, Deleted, Kept, Undecided};

#[track_caller]
fn expect(verdict: Verdict, old: &Files, new: &Files) -> Finished {
    let run = old.change_to(new);
    let findings = run.findings(&["rule", "level"]).join(", ");
    let is_planned = (run.rows("changes", &["change"]).iter()).any(|change| change == "deleted");
    let found = match (run.code, &*findings, is_planned) {
        (0, "", false) => Kept,
        (1, "protected deny", true) if run.err.contains("default/prod is deleted ") => AwaitsPerson,
        (1, "protected deny", true) => Deleted,
        (2, "", false) if run.err.contains("either gone or now in") => Undecided,
        _ => panic!("{}", run.screen()),
    };
    assert_eq!(found, verdict, "{}", run.screen());
    run
}

#[track_caller]
fn expect_advice(old: &Files, new: &Files, advice: &str) {
    let run = expect(Deleted, old, new);
    assert!(run.out.contains(advice), "{}", run.out);
}

fn annotated(annotations: &str) -> String {
    PROD.replace(
        "  labels:",
        &format!("  annotations: {{{annotations}}}\n  labels:"),
    )
}

/// A folder `a` that holds the cluster, and a folder `b`.
fn folders(cluster: &str) -> Files {
    (Files::default().with("a/prod.yaml", cluster))
        .with("a/other.yaml", &OTHER.replace("other", "a"))
        .with("b/other.yaml", &OTHER.replace("other", "b"))
}

fn kustomization(name: &str, path: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {{name: {name}, namespace: flux-system}}, \
         spec: {{path: ./{path}, {SOURCE}, {spec}}}}}"
    )
}

fn flux(cluster: &str, spec: &str) -> Files {
    (folders(cluster).with("mgmt/a.yaml", &kustomization("a", "a", spec)))
        .with("mgmt/b.yaml", &kustomization("b", "b", PRUNE))
}

fn release(name: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {{name: {name}, namespace: default}}, \
         spec: {{chart: {{spec: {{chart: ./chart, {SOURCE}}}}}, {spec}}}}}"
    )
}

fn chart(cluster: &str) -> Files {
    (Files::default().with("chart/templates/prod.yaml", cluster))
        .with("chart/templates/other.yaml", &OTHER.replace("other", "c"))
        .with(
            "chart/Chart.yaml",
            "{apiVersion: v2, name: one, version: 1.0.0}",
        )
}

fn helm(cluster: &str, spec: &str) -> Files {
    chart(cluster).with("release.yaml", &release("r", spec))
}

fn application(name: &str, path: &str, metadata: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {{name: {name}, namespace: argocd, {metadata}}}, \
         spec: {{destination: {{name: in-cluster}}, source: {{{HERE}, path: {path}}}, {spec}}}}}"
    )
}

fn argo(cluster: &str, metadata: &str, spec: &str) -> Files {
    folders(cluster).with("apps/a.yaml", &application("a", "a", metadata, spec))
}

#[test]
fn the_reported_changes_are_denied() {
    for (input, advice) in [
        (
            "flux-rename",
            "set prune: false on Kustomization flux-system/clusters",
        ),
        (
            "release-name",
            "The release name of HelmRelease fleet/prod changes",
        ),
        ("becomes-a-hook", "becomes a hook"),
        (
            "application-set",
            "preserveResourcesOnDeletion: true on ApplicationSet",
        ),
        ("settings-too", "The old revision's settings still hold"),
    ] {
        let folder = Folder::of_input(&format!("changes/{input}"));
        let run = folder.run("check new --render --before old --format json");
        assert_eq!(run.findings(&["rule"])[0], "protected", "{input}");
        assert!(
            run.code == 1 && run.out.contains(advice),
            "{}",
            run.screen()
        );
    }
}

#[test]
fn a_kustomization_prunes_unless_it_or_the_object_says_otherwise() {
    let dropped = |verdict, cluster: &str, spec| {
        let old = flux(cluster, spec);
        expect(verdict, &old, &old.without("a/prod.yaml"));
    };
    dropped(Deleted, PROD, PRUNE);
    dropped(Deleted, PROD, "prune: true, deletionPolicy: Orphan");
    dropped(Kept, PROD, "prune: false, deletionPolicy: Delete");
    dropped(AwaitsPerson, PROD, "prune: true, suspend: true");
    for annotation in ["prune: Disabled", "reconcile: disabled", "ssa: Ignore"] {
        let cluster = annotated(&format!("kustomize.toolkit.fluxcd.io/{annotation}"));
        dropped(Kept, &cluster, PRUNE);
    }
    dropped(Deleted, &annotated("helm.sh/resource-policy: keep"), PRUNE);
}

#[test]
fn an_object_moves_between_kustomizations_only_after_pruning_is_off() {
    let moved = |files: Files| files.without("a/prod.yaml").with("b/prod.yaml", PROD);
    let (on, off) = (flux(PROD, PRUNE), flux(PROD, "prune: false"));
    let advice = "To keep it, first set prune: false on Kustomization flux-system/a";
    expect_advice(&on, &moved(on.clone()), advice);
    expect(Deleted, &on, &moved(off.clone()));
    expect(Kept, &on, &off);
    let run = expect(Kept, &off, &moved(off.clone()));
    assert_eq!(run.rows("changes", &["change"]), [""; 0]);
}

#[test]
fn a_renamed_kustomization_follows_its_deletion_policy() {
    for (verdict, spec) in [
        (Kept, "prune: false"),
        (Kept, "prune: true, deletionPolicy: Orphan"),
        (Kept, "prune: true, suspend: true"),
        (Deleted, "prune: true, deletionPolicy: MirrorPrune"),
        (Deleted, "prune: false, deletionPolicy: WaitForTermination"),
    ] {
        let old = flux(PROD, spec);
        expect(
            verdict,
            &old,
            &old.with("mgmt/a.yaml", &kustomization("z", "a", spec)),
        );
    }
}

#[test]
fn a_kustomization_may_move_within_its_cluster_but_not_to_another() {
    let old = flux(PROD, PRUNE);
    let (own, other) = (
        kustomization("a", "a", PRUNE),
        kustomization("b", "b", PRUNE),
    );
    let left = old.without("mgmt/a.yaml");
    expect(Kept, &old, &left.with("mgmt/z.yaml", &own));
    expect(Deleted, &old, &left.with("us/a.yaml", &own));
    let renamed = left.without("mgmt/b.yaml").with("eu/a.yaml", &own);
    expect(Kept, &old, &renamed.with("eu/b.yaml", &other));
}

#[test]
fn a_deletion_cascades_through_the_parents_that_prune() {
    let nested = |name, outer, inner| {
        (folders(PROD).with("mgmt/top.yaml", &kustomization(name, "b", outer)))
            .with("b/a.yaml", &kustomization("a", "a", inner))
    };
    let advice = "set prune: false on Kustomization flux-system/top";
    expect_advice(
        &nested("top", PRUNE, PRUNE),
        &nested("new", PRUNE, PRUNE),
        advice,
    );
    for (outer, inner) in [("prune: false", PRUNE), (PRUNE, "prune: false")] {
        expect(
            Kept,
            &nested("top", outer, inner),
            &nested("new", outer, inner),
        );
    }
}

#[test]
fn a_kustomization_that_its_parent_does_not_prune_runs_on() {
    let old = (folders(PROD).with("mgmt/top.yaml", &kustomization("top", "b", "prune: false")))
        .with("b/a.yaml", &kustomization("a", "a", PRUNE));
    let orphaned = old.without("b/a.yaml");
    expect(Kept, &old, &orphaned);
    expect(Deleted, &old, &orphaned.without("a/prod.yaml"));
    // Without its folder, the Kustomization fails before it prunes.
    expect(
        Kept,
        &old,
        &orphaned.without("a/prod.yaml").without("a/other.yaml"),
    );
}

#[test]
fn a_bootstrapped_cluster_prunes_through_its_own_kustomization() {
    let own = |spec| kustomization("flux-system", "mgmt", spec);
    for (verdict, spec) in [(Deleted, PRUNE), (Kept, "prune: false")] {
        let old = (flux(PROD, PRUNE).with("mgmt/sync.yaml", &own(spec))).with(
            "mgmt/kustomization.yaml",
            "resources: [sync.yaml, a.yaml, b.yaml]",
        );
        expect(
            verdict,
            &old,
            &old.with("mgmt/a.yaml", &kustomization("z", "a", PRUNE)),
        );
    }
}

#[test]
fn a_release_that_changes_its_identity_is_uninstalled() {
    let placed = PROD.replace("name: prod", "name: prod\n  namespace: default");
    let old = helm(&placed, "");
    for (verdict, spec) in [
        (Deleted, "storageNamespace: other"),
        (Deleted, "targetNamespace: other, releaseName: r"),
        // A target namespace becomes a part of the default name.
        (Deleted, "targetNamespace: default"),
        (
            Kept,
            "releaseName: r, targetNamespace: default, storageNamespace: default",
        ),
        (AwaitsPerson, "releaseName: other, suspend: true"),
    ] {
        expect(verdict, &old, &helm(&placed, spec));
    }
    let renamed = "{apiVersion: v2, name: two, version: 1.0.0}";
    expect_advice(
        &old,
        &old.with("chart/Chart.yaml", renamed),
        "The chart name of",
    );
    let in_place = helm(&placed, "upgrade: {chartNameChangeStrategy: InPlaceUpdate}");
    expect(Kept, &old, &in_place.with("chart/Chart.yaml", renamed));
}

#[test]
fn helm_keeps_what_had_the_annotation_before_the_change() {
    let kept = annotated("helm.sh/resource-policy: keep");
    let renamed = |files: &Files| files.with("release.yaml", &release("z", "releaseName: r"));
    let (plain, careful) = (helm(PROD, ""), helm(&kept, ""));
    expect_advice(&plain, &renamed(&careful), "helm.sh/resource-policy: keep");
    expect(Kept, &careful, &renamed(&careful));
    expect(Kept, &helm(PROD, "suspend: true"), &renamed(&plain));
    expect(Deleted, &plain, &plain.without("chart/templates/prod.yaml"));
    expect(
        Kept,
        &careful,
        &careful.without("chart/templates/prod.yaml"),
    );
}

#[test]
fn an_object_that_becomes_a_hook_is_deleted_and_a_hook_that_goes_is_not() {
    let hook = annotated("helm.sh/hook: post-install");
    expect(Deleted, &chart(PROD), &chart(&hook));
    let old = helm(&hook, "");
    expect(Kept, &old, &old.without("chart/templates/prod.yaml"));
    let careful = helm(&annotated("helm.sh/resource-policy: keep"), "");
    for (verdict, event) in [(Kept, "post-install"), (Deleted, "pre-upgrade")] {
        let hook = annotated(&format!(
            "helm.sh/resource-policy: keep, helm.sh/hook: {event}"
        ));
        expect(verdict, &careful, &helm(&hook, ""));
    }
    expect(
        Deleted,
        &argo(PROD, "", AUTOMATED),
        &argo(&hook, "", AUTOMATED),
    );
    expect(Kept, &flux(PROD, PRUNE), &flux(&hook, PRUNE));
}

#[test]
fn an_application_prunes_by_itself_only_if_it_is_automated() {
    let option = |option| annotated(&format!("argocd.argoproj.io/sync-options: '{option}'"));
    let never = "syncPolicy: {automated: {prune: true}, syncOptions: [Prune=false]}";
    for (verdict, cluster, spec) in [
        (Deleted, PROD, AUTOMATED),
        (AwaitsPerson, PROD, ""),
        (
            AwaitsPerson,
            PROD,
            "syncPolicy: {automated: {prune: true, enabled: false}}",
        ),
        (AwaitsPerson, &option("Prune=confirm"), AUTOMATED),
        (Kept, &option("Validate=false, Prune=false"), AUTOMATED),
        (Kept, PROD, never),
        (Deleted, &option("Prune=true"), never),
        (Deleted, &option("Delete=false"), AUTOMATED),
    ] {
        let old = argo(cluster, "", spec);
        expect(verdict, &old, &old.without("a/prod.yaml"));
    }
    for (verdict, allows) in [(AwaitsPerson, false), (Deleted, true)] {
        let spec = format!("syncPolicy: {{automated: {{prune: true, allowEmpty: {allows}}}}}");
        let old = argo(PROD, "", &spec).without("a/other.yaml");
        expect(
            verdict,
            &old,
            &old.without("a/prod.yaml").with("a/README.md", ""),
        );
    }
}

#[test]
fn a_renamed_application_deletes_only_with_the_finalizer() {
    let option = |option| annotated(&format!("argocd.argoproj.io/sync-options: {option}"));
    for (verdict, cluster, metadata) in [
        (Deleted, PROD, FINALIZER),
        (Kept, PROD, ""),
        (Kept, &option("Delete=false"), FINALIZER),
        (Kept, &annotated("helm.sh/resource-policy: keep"), FINALIZER),
        (Deleted, &option("Prune=false"), FINALIZER),
    ] {
        let old = argo(cluster, metadata, AUTOMATED);
        let renamed = application("z", "a", metadata, AUTOMATED);
        expect(verdict, &old, &old.with("apps/a.yaml", &renamed));
    }
    let old = argo(PROD, FINALIZER, AUTOMATED);
    let own = application("a", "a", FINALIZER, AUTOMATED);
    expect(
        Kept,
        &old,
        &old.without("apps/a.yaml").with("argo/z.yaml", &own),
    );
}

#[test]
fn an_application_goes_when_its_parent_prunes_it() {
    for (verdict, spec) in [(Deleted, AUTOMATED), (AwaitsPerson, "")] {
        let old = (argo(PROD, FINALIZER, "").with("apps/other.yaml", OTHER))
            .with("root.yaml", &application("root", "apps", "", spec));
        expect(verdict, &old, &old.without("apps/a.yaml"));
    }
}

#[test]
fn an_application_with_another_destination_leaves_its_objects_behind() {
    let old = argo(PROD, FINALIZER, AUTOMATED);
    let elsewhere = application("a", "a", FINALIZER, AUTOMATED).replace("in-cluster", "us");
    let run = expect(Kept, &old, &old.with("apps/a.yaml", &elsewhere));
    assert_eq!(run.rows("changes", &["change", "name"]), ["created prod"]);
}

/// A set with an Application for each of these folders.
fn application_set(name: &str, paths: &[&str], metadata: &str, spec: &str) -> Files {
    let elements = Vec::from_iter(paths.iter().map(|path| format!("{{path: {path}}}")));
    let set = format!(
        "{{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {{name: {name}, namespace: argocd, {metadata}}}, \
         spec: {{generators: [{{list: {{elements: [{}]}}}}], template: {{metadata: {{name: '{{{{path}}}}'}}, \
         spec: {{destination: {{name: in-cluster}}, source: {{{HERE}, path: '{{{{path}}}}'}}}}}}, {spec}}}}}",
        elements.join(", ")
    );
    folders(PROD).with("apps/set.yaml", &set)
}

#[test]
fn an_application_set_deletes_what_its_policy_lets_it() {
    let preserve = "syncPolicy: {preserveResourcesOnDeletion: true}";
    let no_deletion = "syncPolicy: {applicationsSync: create-update}";
    for (on_loss, on_rename, metadata, spec) in [
        (Deleted, Deleted, "", ""),
        (Kept, Kept, "", preserve),
        (Kept, Deleted, "", no_deletion),
        (Kept, Kept, FINALIZER, no_deletion),
    ] {
        let set = |name, paths| application_set(name, paths, metadata, spec);
        expect(on_loss, &set("all", &["a", "b"]), &set("all", &["b"]));
        expect(on_rename, &set("all", &["a"]), &set("new", &["a"]));
    }
    // The Application that is deleted still has its finalizer.
    let old = application_set("all", &["a", "b"], "", "");
    expect(Deleted, &old, &application_set("all", &["b"], "", preserve));
}

#[test]
fn a_set_adopts_an_application_only_under_its_name() {
    let set = application_set("all", &["a"], "", "");
    expect(Kept, &argo(PROD, FINALIZER, ""), &set);
    let other = folders(PROD).with("apps/a.yaml", &application("z", "a", FINALIZER, ""));
    expect(Deleted, &other, &set);
}

#[test]
fn a_resource_set_prunes_unless_the_object_says_otherwise() {
    let set = |name, annotations| {
        let cluster = "apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster";
        let metadata = "name: prod, namespace: default, labels: {fleetwarden/protect: 'true'}";
        let set = format!(
            "{{apiVersion: fluxcd.controlplane.io/v1, kind: ResourceSet, metadata: {{name: {name}}}, \
             spec: {{resources: [{{{cluster}, metadata: {{{metadata}, annotations: {{{annotations}}}}}}}]}}}}"
        );
        Files::default().with("set.yaml", &set)
    };
    for (verdict, annotations) in [
        (Deleted, ""),
        (Kept, "fluxcd.controlplane.io/prune: disabled"),
    ] {
        expect(verdict, &set("a", annotations), &set("z", annotations));
    }
}

#[test]
fn a_move_into_what_is_not_rendered_is_an_error() {
    let remote = |spec| release("r", spec).replace("GitRepository", "HelmRepository");
    let old = flux(PROD, PRUNE);
    let with_remote = old.with("b/release.yaml", &remote(""));
    let run = expect(Undecided, &old, &with_remote.without("a/prod.yaml"));
    assert!(run.err.contains("HelmRelease default/r"), "{}", run.err);
    // A chart that the change leaves alone has not gained the cluster.
    expect(Deleted, &with_remote, &with_remote.without("a/prod.yaml"));
    let edited = old.with("b/release.yaml", &remote("values: {cluster: prod}"));
    expect(Undecided, &with_remote, &edited.without("a/prod.yaml"));

    let unpublished = Files::default().with("release.yaml", &remote(""));
    expect(Undecided, &helm(PROD, ""), &unpublished);
    expect(
        Kept,
        &helm(&annotated("helm.sh/resource-policy: keep"), ""),
        &unpublished,
    );
}

#[test]
fn a_baseline_accepts_a_remote_chart_but_not_its_uninstall() {
    let remote = |spec| release("r", spec).replace("GitRepository", "HelmRepository");
    let folder = Folder::with(&[("old/prod.yaml", PROD), ("new/prod.yaml", PROD)]);
    folder.write("old/release.yaml", &remote(""));
    folder.write("known.json", &folder.run("check old --render -o json").out);
    for (code, new) in [
        (0, remote("")),
        (1, remote("releaseName: z")),
        (1, OTHER.into()),
    ] {
        folder.write("new/release.yaml", &new);
        let run =
            folder.run("check new --render --before old --baseline known.json --fail-on unjudged");
        assert_eq!(run.code, code, "{}", run.screen());
    }
}

#[test]
fn each_argo_cd_deletes_through_its_own_copy_of_an_application() {
    let own = application("a", "a", FINALIZER, "");
    let instance = |files: Files, name: &str| {
        let root = application(name, name, "", AUTOMATED);
        (files.with(&format!("{name}/a.yaml"), &own))
            .with(&format!("{name}/other.yaml"), OTHER)
            .with(&format!("{name}.yaml"), &root)
    };
    let old = instance(instance(folders(PROD), "eu"), "us");
    expect(Deleted, &old, &old.without("eu/a.yaml"));
    expect(Deleted, &old, &old.without("us/a.yaml"));
    let bootstrapped = old.with("bootstrap/a.yaml", &own);
    expect(Kept, &bootstrapped, &old);
}

/// The names in the denials and in the plan's deletions of a run that has errors.
#[track_caller]
fn deleted_beside_errors(old: &Files, new: &Files) -> Vec<String> {
    let run = old.change_to(new);
    let planned = run.rows("changes", &["name"]);
    assert_eq!(run.code, 2, "{}", run.screen());
    let mut denied = run.findings(&["name"]);
    denied.sort();
    assert_eq!(denied, planned, "{}", run.screen());
    planned
}

#[test]
fn a_broken_chart_hides_only_its_own_deletions() {
    let charted = PROD.replace("name: prod", "name: charted");
    let broken = |files: &Files| files.with("chart/templates/other.yaml", "{{ fail \"no\" }}");
    let (by_flux, by_argo) = (flux(PROD, PRUNE), argo(PROD, FINALIZER, AUTOMATED));
    for (files, deployer) in [
        (by_flux.with("a/release.yaml", &release("r", "")), "mgmt"),
        (by_flux, "mgmt"),
        (
            by_argo.with("apps/c.yaml", &application("c", "chart", "", AUTOMATED)),
            "apps",
        ),
    ] {
        let old = Files([files.0, chart(&charted).0].concat());
        let new = broken(&old);
        assert_eq!(deleted_beside_errors(&old, &new), [""; 0]);
        let pruned = new.without("a/prod.yaml");
        assert_eq!(deleted_beside_errors(&old, &pruned), ["prod"]);
        let removed = new.without(&format!("{deployer}/a.yaml"));
        let deleted = deleted_beside_errors(&old, &removed);
        assert!(deleted.contains(&"prod".into()), "{deleted:?}");
    }
}

#[test]
fn what_a_broken_kustomization_deploys_or_fills_in_is_not_deleted() {
    let name = "{apiVersion: v1, kind: ConfigMap, metadata: {name: vars, namespace: flux-system}, \
                data: {cluster: prod}}";
    let filled = "prune: true, postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}";
    let old = folders(&PROD.replace("name: prod", "name: ${cluster}"))
        .with("b/vars.yaml", name)
        .with("top/a.yaml", &kustomization("a", "a", filled))
        .with("top/b.yaml", &kustomization("b", "b", PRUNE))
        .with("mgmt/top.yaml", &kustomization("top", "top", PRUNE));
    for file in [
        "a/other.yaml",
        "b/other.yaml",
        "top/a.yaml",
        "mgmt/top.yaml",
    ] {
        let new = old.with(file, "kind: [");
        assert_eq!(deleted_beside_errors(&old, &new), [""; 0], "{file}");
    }
}

#[test]
fn an_error_of_both_revisions_is_given_once_and_hides_no_deletion() {
    let old = (Files::default().with("prod.yaml", PROD)).with("broken.yaml", "kind: [");
    let new = old.without("prod.yaml");
    assert_eq!(deleted_beside_errors(&old, &new), ["prod"]);
    let errors = old.change_to(&new).rows("errors", &["file"]);
    assert_eq!(errors, ["new/broken.yaml"]);
    let plan = new.change_to(&old).rows("changes", &["change"]);
    assert_eq!(plan, ["created"]);
}

#[test]
fn the_folders_of_two_clusters_may_be_renamed_together() {
    let clusters = |[first, second]: [&str; 2]| {
        folders(PROD)
            .with(
                &format!("{first}/apps.yaml"),
                &kustomization("apps", "b", PRUNE),
            )
            .with(
                &format!("{second}/apps.yaml"),
                &kustomization("apps", "a", PRUNE),
            )
    };
    expect(
        Kept,
        &clusters(["old/eu", "old/us"]),
        &clusters(["ci", "mgmt"]),
    );
}

#[test]
fn a_cluster_that_is_made_again_is_created_beside_a_namesake_that_is_not_rendered() {
    let remote = kustomization("z", "a", PRUNE).replace("GitRepository", "OCIRepository");
    let old = flux(PROD, PRUNE).with("us/z.yaml", &remote);
    let new = old.with("mgmt/a.yaml", &kustomization("z", "a", PRUNE));
    let plan = expect(Deleted, &old, &new).rows("changes", &["change"]);
    assert_eq!(plan, ["deleted", "created"]);
}
