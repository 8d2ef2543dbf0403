//! The address of a remote chart or base, in the form in which `fetch` compares it.

use std::fmt;
use std::str::FromStr;

use http::Uri;
use percent_encoding::percent_decode_str;
use serde::Deserialize;

/// The schemes that can be fetched, each with its default port.
const SCHEMES: [(&str, u16); 4] = [("https", 443), ("http", 80), ("oci", 443), ("ssh", 22)];

/// A URL that curl, git, helm and a server all read alike. One that they might not is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    scheme: &'static str,
    host: String,
    /// The port, unless it is the scheme's default.
    port: Option<u16>,
    segments: Vec<String>,
}

/// An entry of `fetch`, which allows an address and those below it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct AddressPrefix(Address);

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(url: &str) -> Result<Self, Self::Err> {
        const NO_URL: &str = "it is no URL that starts with https://, http://, oci:// or ssh://";
        let uri: Uri = url.parse().map_err(|_| NO_URL)?;
        let mut schemes = SCHEMES.into_iter();
        let known = schemes.find(|(scheme, _)| uri.scheme_str() == Some(scheme));
        let ((scheme, default_port), authority) = known.zip(uri.authority()).ok_or(NO_URL)?;

        let authority = authority.as_str();
        let (user, server) = authority.split_once('@').unwrap_or(("", authority));
        let host = uri.host().unwrap_or_default();
        let port = match server.strip_prefix(host) {
            Some("") => Some(default_port),
            rest => rest.and_then(|rest| rest.strip_prefix(':')?.parse().ok()),
        };
        let is_plain = has_only(user, "-._~:%") && has_only(host, "-._[:]") && !host.is_empty();
        // Git decodes an SSH address before it looks for the host.
        let is_encoded = scheme == "ssh" && user.contains('%');
        let port = port
            .filter(|_| is_plain && !is_encoded && !authority.starts_with('-'))
            .ok_or("its user, host or port is malformed")?;

        let path = percent_decode_str(uri.path()).decode_utf8_lossy();
        // Some servers drop what follows a semicolon in a segment, and some decode a path twice.
        let mut parts = path.split(['/', ';']);
        if parts.any(|part| part == "..") || path.contains(['%', '\\']) || url.contains('#') {
            return Err("it has `..`, a backslash, a fragment or an encoded `%`");
        }
        let segments = uri.path().split('/').filter(|segment| !segment.is_empty());
        Ok(Self {
            scheme,
            host: host.to_ascii_lowercase(),
            port: Some(port).filter(|port| *port != default_port),
            segments: segments.map(String::from).collect(),
        })
    }
}

fn has_only(text: &str, punctuation: &str) -> bool {
    (text.chars()).all(|letter| letter.is_ascii_alphanumeric() || punctuation.contains(letter))
}

/// Shows the address without its user, password and query.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", self.scheme, self.host)?;
        if let Some(port) = self.port {
            write!(f, ":{port}")?;
        }
        (self.segments.iter()).try_for_each(|segment| write!(f, "/{segment}"))
    }
}

impl AddressPrefix {
    /// Whether the address has this scheme, host and port, and its path starts with these segments.
    pub fn allows(&self, address: &Address) -> bool {
        let Self(prefix) = self;
        (prefix.scheme, &prefix.host, prefix.port) == (address.scheme, &address.host, address.port)
            && address.segments.starts_with(&prefix.segments)
    }

    /// As [`Self::allows`], for a Git repository, whose name may or may not end in `.git`.
    pub fn allows_repository(&self, address: &Address) -> bool {
        let bare = |address: &Address| {
            let mut address = address.clone();
            if let Some(last) = address.segments.last_mut() {
                last.truncate(last.strip_suffix(".git").unwrap_or(last).len());
            }
            address
        };
        self.allows(address) || bare(&self.0) == bare(address)
    }
}

impl TryFrom<String> for AddressPrefix {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let address = match text.contains(['*', '?']) {
            true => Err("it has a wildcard or a query, and a prefix allows all that is below it"),
            false => text.parse(),
        };
        (address.map(Self)).map_err(|cause| format!("fetch: this is no prefix, since {cause}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(prefix: &str, url: &str) -> bool {
        let prefix = AddressPrefix::try_from(prefix.to_owned()).unwrap();
        url.parse().is_ok_and(|address| prefix.allows(&address))
    }

    #[test]
    fn a_prefix_ends_at_a_boundary_of_the_path() {
        for prefix in [
            "https://charts.example/team",
            "https://charts.example/team/",
        ] {
            for url in [
                "https://charts.example/team",
                "https://charts.example/team/web-1.0.0.tgz?sig=a",
                "https://CHARTS.example:443/team/a%2Fb",
                "https://me:secret@charts.example/team/",
            ] {
                assert!(allows(prefix, url), "{url}");
            }
            for url in [
                "https://charts.example",
                "https://charts.example/teams",
                "https://charts.example/team%2Fa",
                "https://charts.example/?/team",
                "https://charts.example/team/../other",
                "https://charts.example/team/%2e%2E/other",
                "https://charts.example/team/..%2fother",
                "https://charts.example/team/%252e%252e/other",
                "https://charts.example/team/..;/other",
                "https://charts.example/team/..\\other",
                "https://charts.example.other.example/team",
                "https://charts.example@other.example/team",
                "https://a@other.example@charts.example/team",
                "https://other.example#@charts.example/team",
                "https://charts.example:8443/team",
                "https://charts.example:99999/team",
                "http://charts.example/team",
                "oci://charts.example/team",
                "charts.example/team",
            ] {
                assert!(!allows(prefix, url), "{url}");
            }
        }
    }

    #[test]
    fn a_repository_may_end_in_dot_git() {
        let allows = |prefix: &str, url: &str| {
            let prefix = AddressPrefix::try_from(format!("ssh://git.example/{prefix}")).unwrap();
            prefix.allows_repository(&format!("ssh://git@git.example/{url}").parse().unwrap())
        };
        assert!(allows("a/b", "a/b.git") && allows("a/b.git", "a/b") && allows("a", "a/b.git"));
        assert!(!allows("a/b", "a/bc.git") && !allows("a/b/c", "a/b.git"));
    }

    #[test]
    fn an_entry_that_would_not_mean_what_it_seems_to_is_refused() {
        for entry in ["", "charts.example", "https://*.example", "file:///charts"] {
            assert!(
                AddressPrefix::try_from(entry.to_owned()).is_err(),
                "{entry}"
            );
        }
    }
}
