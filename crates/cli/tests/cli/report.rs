//! `report` on audit logs as people keep them.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{Folder, repository};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_log_is_the_same_gzipped_split_or_saved_on_windows() {
    let log = fs::read_to_string(repository().join("examples/audit.log")).unwrap();
    let (first, rest) = log.split_at(log.find('\n').unwrap() + 1);
    let windows = format!("\u{feff}{}", log.replace('\n', "\r\n"));
    let folder = Folder::with(&[
        ("plain.log", &log),
        ("windows.log", &windows),
        ("rotated/audit.log.1", rest),
    ]);
    let write = |name: &str, bytes: &[u8]| fs::write(folder.0.path().join(name), bytes).unwrap();
    write("rotated/audit-1.log.gz", &gzip(first.as_bytes()));
    write(
        "joined",
        &[gzip(first.as_bytes()), gzip(rest.as_bytes())].concat(),
    );
    write(
        "wide.log",
        &Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    let report = |path: &str| folder.run(&format!("report --log-only --from {path}"));
    assert_eq!(report("plain.log").code, 1);
    for path in ["windows.log", "rotated", "joined", "wide.log"] {
        assert_eq!(
            report(path).screen(),
            report("plain.log").screen(),
            "{path}"
        );
    }

    write("cut.gz", &gzip(log.as_bytes())[..60]);
    for (path, words) in [
        ("cut.gz", "cut.gz from line 1"),
        ("absent.log", "cannot read absent.log"),
    ] {
        let ran = report(path);
        assert!(ran.code == 2 && ran.screen().contains(words), "{ran:?}");
    }
}
