//! Downloads one file with curl, which knows the user's proxies and certificates.

use std::path::Path;

use fleetwarden_check::AddressPrefix;
use fleetwarden_manifests::MAX_INPUT_BYTES;

use crate::renderers::outcome::Failure;
use crate::renderers::tool::Tool;
use crate::renderers::{Renderers, url};

const MAX_REDIRECTS: usize = 10;

/// Saves a URL's content under `name` in a folder. The URL and each redirect must be allowed.
pub fn get(renderers: &Renderers<'_>, url: &str, folder: &Path, name: &str) -> Result<(), Failure> {
    let (mut url, mut subject) = (url.to_owned(), "it needs a file that is");
    let limit = MAX_INPUT_BYTES.to_string();
    for _ in 0..=MAX_REDIRECTS {
        (renderers.fetcher).check(subject, &url, AddressPrefix::allows)?;
        let args: [&[&str]; 5] = [
            // This must come first. It skips the user's .curlrc, which could turn redirects on.
            &["--disable"],
            &["--silent", "--show-error", "--globoff", "--netrc-optional"],
            &["--proto", "=http,https", "--max-filesize", &limit],
            &["--write-out", "%{http_code} %{redirect_url}"],
            &["--output", name, "--url", &url],
        ];
        let answer = Tool::Curl.run(renderers, folder, &args.concat())?;
        let answer = String::from_utf8_lossy(&answer);
        match answer.split_once(' ').unwrap_or((&answer, "")) {
            ("200", _) => return Ok(()),
            (status, "") => return Err(broken(&url, &format!("answers with status {status}"))),
            (_, next) => (url, subject) = (next.to_owned(), "a redirect leads to a file that is"),
        }
    }
    Err(broken(&url, "redirects without end"))
}

pub fn broken(url: &str, cause: &str) -> Failure {
    let url = url::without_credentials_in_address(url);
    Failure::Broken(format!("{url} {cause}"))
}
