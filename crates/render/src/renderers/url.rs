//! Keeps the passwords and tokens in URLs out of messages.

use super::secrets::HIDDEN;

/// The parameters that kustomize reads from a base's address. Any other may be a token.
const PLAIN_PARAMETERS: [&str; 4] = ["ref", "version", "timeout", "submodules"];

/// A text in which no URL has a user, a password or a token in its query.
pub fn without_credentials(text: &str) -> String {
    let is_separator = |character: char| character.is_whitespace() || "'\"`".contains(character);
    let pieces = text.split_inclusive(is_separator).map(|piece| {
        let word = piece.trim_end_matches(is_separator);
        let (shown, _) = split(word);
        piece.replacen(word, &shown, 1)
    });
    pieces.collect()
}

/// As [`without_credentials`], for a text that is one address even if it has spaces or quotes.
pub fn without_credentials_in_address(address: &str) -> String {
    split(address).0
}

/// The parts of a URL that [`without_credentials`] leaves out.
pub fn credentials(url: &str) -> Vec<&str> {
    split(url.trim()).1
}

fn split(word: &str) -> (String, Vec<&str>) {
    let (address, query) = word.split_once('?').unwrap_or((word, ""));
    let (scheme, rest) = address.split_at(address.find("://").map_or(0, |at| at + "://".len()));
    let user = user_of(rest).filter(|user| !scheme.is_empty() || user.contains(':'));
    let host = user.and_then(|user| rest.get(user.len() + 1..));
    let mut hidden = Vec::from_iter(user);
    let mut shown = [scheme, host.unwrap_or(rest)].concat();
    if !word.contains('?') {
        return (shown, hidden);
    }
    let parameters = query.split('&').map(|parameter| {
        let (key, value) = parameter.split_once('=').unwrap_or(("", parameter));
        if PLAIN_PARAMETERS.contains(&key) || value.is_empty() {
            return parameter.to_owned();
        }
        hidden.push(value);
        [parameter.strip_suffix(value).unwrap_or_default(), HIDDEN].concat()
    });
    shown = format!("{shown}?{}", Vec::from_iter(parameters).join("&"));
    (shown, hidden)
}

/// The user and password at the start of a URL that has no scheme.
fn user_of(address: &str) -> Option<&str> {
    let authority = address.split('/').next()?;
    let is_no_port = |(_, port): (&str, &str)| port.parse::<u16>().is_err();
    // A password with a slash in it makes the URL invalid, and an error then quotes the URL.
    let is_cut = !authority.contains('@') && authority.rsplit_once(':').is_some_and(is_no_port);
    let (user, _) = if is_cut { address } else { authority }.rsplit_once('@')?;
    Some(user)
}
