//! CAPZ's manager, against a stand-in for Azure's API.

use libtest_mimic::Trial;

pub fn trials() -> Vec<Trial> {
    Vec::new()
}
