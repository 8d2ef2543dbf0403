//! A pull request can link to any file of the machine.

use std::fs;
use std::os::unix::fs::symlink;

use super::argo::{HERE, application};
use crate::{Folder, WEB};

const MARKER: &str = "hunter2hunter2";

/// A work tree `repo` with this link. A finding or an error would quote what is outside it or in `.git`.
fn linked(link: &str, target: &str) -> Folder {
    let folder = Folder::with(&[("repo/other.yaml", crate::before::OTHER)]);
    folder.git("init repo");
    for place in ["outside", "repo/.git"] {
        folder.write(&format!("{place}/web.yaml"), &WEB.replace("web", MARKER));
        folder.write(&format!("{place}/token"), &format!("{MARKER}: a"));
    }
    let link = folder.0.path().join("repo").join(link);
    fs::create_dir_all(link.parent().unwrap()).unwrap();
    symlink(folder.0.path().join(target), link).unwrap();
    folder
}

fn assert_refused(folder: &Folder, args: &str) {
    let run = folder.run(args);
    let screen = run.screen();
    assert!(
        run.code == 2 && screen.contains("outside the repository") && !screen.contains(MARKER),
        "{args}: {screen}"
    );
}

#[test]
fn a_linked_manifest_folder_or_config_is_an_error_and_is_not_quoted() {
    for place in ["outside", "repo/.git"] {
        for (link, target, args) in [
            ("a.yaml", "web.yaml", "check repo"),
            ("a.yaml", "web.yaml", "check repo --render"),
            ("a.yaml", "web.yaml", "check repo/a.yaml"),
            ("apps", "", "check repo"),
            ("apps", "", "check repo/apps/"),
            ("apps", "", "check repo/apps/web.yaml"),
            (".fleetwarden.yaml", "token", "check repo/other.yaml repo"),
            ("mine", "token", "check repo --config repo/mine"),
            ("mine", "token", "check repo --baseline repo/mine"),
            ("mine", "token", "check repo --render --values repo/mine"),
        ] {
            assert_refused(&linked(link, &format!("{place}/{target}")), args);
        }
    }
}

#[test]
fn a_renderer_gets_no_linked_file() {
    let show = r#"{{ .Files.Get "link" | upper | lower | fail }}"#;
    for target in ["outside/token", "repo/.git/token"] {
        for chart in [".", "chart"] {
            let folder =
                linked(&format!("{chart}/link"), target).with_chart(&format!("repo/{chart}"));
            folder.write(&format!("repo/{chart}/templates/show.yaml"), show);
            assert_refused(&folder, "check repo --render");
        }
        let folder = linked("link", target);
        folder.write("repo/kustomization.yaml", "resources: [link]");
        assert_refused(&folder, "check repo --render");
    }
    let folder = linked("unused", "outside/token").with_chart("repo/chart");
    let source = format!("source: {{{HERE}, path: chart, helm: {{valueFiles: [/.git/token]}}}}");
    folder.write("repo/app.yaml", &application("web", &source));
    assert_refused(&folder, "check repo --render");
}

#[test]
fn a_link_inside_the_work_tree_is_followed() {
    let folder = linked("chart/templates/more", "repo/shared").with_chart("repo/chart");
    folder.write("repo/shared/cart.yaml", &WEB.replace("web", "cart"));
    let run = folder.run("check repo/chart --render --format json");
    assert_eq!(run.findings(&["rule", "name"]), ["missing-budget cart"]);
}

#[test]
fn a_link_that_git_ignores_is_read_only_if_it_is_named() {
    let folder = linked("result", "outside");
    folder.write("repo/.gitignore", "result");
    assert_eq!(folder.run("check repo").code, 0);
    assert_eq!(folder.run("check repo/result/web.yaml").code, 1);
    folder.git("-C repo add --force result");
    assert_refused(&folder, "check repo");
    assert_refused(&folder, "check repo/result/web.yaml");
}

/// Gives each of twelve folders under `parent` a workload, and a link to each of the others.
fn link_each_to_each(folder: &Folder, parent: &str) {
    for own in 0..12 {
        folder.write(
            &format!("{parent}/{own:02}/web.yaml"),
            &WEB.replace("web", &format!("web{own}")),
        );
        for other in (0..12).filter(|other| *other != own) {
            let link = folder.0.path().join(format!("{parent}/{own:02}/to{other}"));
            symlink(format!("../{other:02}"), link).unwrap();
        }
    }
}

#[test]
fn folders_that_link_to_each_other_are_read_once_by_their_own_names() {
    let folder = Folder::with(&[]);
    link_each_to_each(&folder, "apps");
    let files = Vec::from_iter((0..12).map(|own| format!("apps/{own:02}/web.yaml")));
    assert_eq!(folder.run("check apps -o json").findings(&["file"]), files);
    // These reach some folders by links alone.
    for args in ["apps/00", "apps --exclude 03"] {
        assert_eq!(
            folder
                .run(&format!("check {args} -o json"))
                .findings(&["name"])
                .len(),
            12
        );
    }
}

#[test]
fn a_chart_whose_folders_link_to_each_other_is_an_error() {
    let folder = Folder::with(&[]).with_chart("chart");
    link_each_to_each(&folder, "chart/files");
    let run = folder.run("check chart --render");
    assert!(
        run.code == 2 && run.err.contains("in more than 100 ways"),
        "{run:?}"
    );
}
