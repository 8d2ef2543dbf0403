//! A manifest that the manual shows as bad breaks its rule, and the one shown as good breaks none.

use serde_json::Value;

use super::page::Page;
use crate::Folder;

#[test]
fn every_bad_manifest_is_denied_and_followed_by_a_good_one() {
    let denials = |manifests: &str| {
        let run = Folder::with(&[("a.yaml", manifests)]).run("check a.yaml -o json");
        let report: Value = serde_json::from_str(&run.out).unwrap();
        assert_ne!(run.code, 2, "{run:#?}");
        let findings = report["findings"].as_array().unwrap().iter();
        Vec::from_iter(findings.map(|finding| finding["rule"].as_str().unwrap().to_owned()))
    };
    let mut count = 0;
    for page in Page::all() {
        for (index, bad) in page.blocks.iter().enumerate() {
            let Some(rule) = bad.mark("breaks") else {
                continue;
            };
            assert_eq!(denials(&bad.text), [rule], "{}", page.place(bad));
            let good = page.blocks[index..].iter().find(|block| block.is("passes"));
            let good = good.expect(rule);
            // A good block may show only what is added to the bad one.
            let before = if good.is("added") { &bad.text } else { "" };
            let found = denials(&format!("{before}---\n{}", good.text));
            assert!(found.is_empty(), "{}: {found:?}", page.place(good));
            count += 1;
        }
    }
    assert!(count >= 3, "only {count} bad manifests were found");
}
