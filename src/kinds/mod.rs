//! What is known of Kubernetes' kinds and their names.

/// The group and the version in an `apiVersion`. The core group is empty.
pub fn group_and_version(api_version: &str) -> (&str, &str) {
    api_version.split_once('/').unwrap_or(("", api_version))
}

/// The name of a kind's resource, by the rule that nearly every API follows.
///
/// ```
/// assert_eq!(fleetwarden_rules::plural("Proxy"), "proxies");
/// assert_eq!(fleetwarden_rules::plural("Gateway"), "gateways");
/// assert_eq!(fleetwarden_rules::plural("Ingress"), "ingresses");
/// ```
pub fn plural(kind: &str) -> String {
    let kind = kind.to_ascii_lowercase();
    let takes_es = ["s", "x", "z", "ch", "sh"].map(|end| kind.ends_with(end));
    match kind.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => format!("{stem}ies"),
        _ if kind == "endpoints" => kind,
        _ if takes_es.contains(&true) => kind + "es",
        _ => kind + "s",
    }
}
