//! Which proxy a connection takes, as kubectl decides it.

use std::env;
use std::net::IpAddr;

use http::Uri;
use http::uri::Scheme;

/// Takes the entries that are no host out of NO_PROXY, as after a trailing comma. kubectl skips
/// them, while kube-rs reads the variable itself and then refuses the whole kubeconfig.
///
/// Only `main` may call this, before it starts a thread.
#[allow(
    unsafe_code,
    reason = "kube-rs takes NO_PROXY from nowhere but the environment"
)]
pub fn sanitize_no_proxy() {
    for name in ["NO_PROXY", "no_proxy"] {
        if let Ok(list) = env::var(name) {
            // SAFETY: no other thread is there yet to read the environment.
            unsafe { env::set_var(name, sanitized(&list)) };
        }
    }
}

fn sanitized(list: &str) -> String {
    let is_host = |entry: &&str| {
        let address = entry.split_once('/').map_or(*entry, |(address, _)| address);
        address.parse::<IpAddr>().is_ok()
            || entry.parse::<Uri>().is_ok_and(|uri| uri.host().is_some())
    };
    let entries = Vec::from_iter(list.split(',').map(str::trim));
    if entries.contains(&"*") {
        return "*".into();
    }
    Vec::from_iter(entries.into_iter().filter(is_host)).join(",")
}

/// The proxy for `server`. The kubeconfig's own proxy always applies. The environment's applies
/// only to HTTPS connections to another machine.
pub fn choose(
    server: &Uri,
    own: Option<&str>,
    of_environment: Option<Uri>,
) -> anyhow::Result<Option<Uri>> {
    let host = server.host().unwrap_or_default().trim_matches(['[', ']']);
    let is_local = host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    let proxy = match own.filter(|proxy| !proxy.is_empty()) {
        Some(proxy) => Some(proxy.parse()?),
        None => of_environment.filter(|_| !is_local && server.scheme() == Some(&Scheme::HTTPS)),
    };
    Ok(proxy.as_ref().map(with_scheme).transpose()?)
}

/// Adds `http://` to an address with no scheme, as kubectl does.
pub fn with_scheme(address: &Uri) -> Result<Uri, http::uri::InvalidUri> {
    match address.scheme() {
        Some(_) => Ok(address.clone()),
        None => format!("http://{address}").parse(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_proxy_keeps_its_hosts_and_networks() {
        assert_eq!(
            sanitized("a.test, .b.test,,10.0.0.0/8,::1,<local>,"),
            "a.test,.b.test,10.0.0.0/8,::1"
        );
        assert_eq!(sanitized("a.test,*"), "*");
    }

    #[test]
    fn the_environments_proxy_is_for_https_to_another_machine() {
        let chosen = |server: &str, own| {
            let of_environment = Some(Uri::from_static("proxy.test:3128"));
            let proxy = choose(&server.parse().unwrap(), own, of_environment).unwrap();
            proxy.map(|proxy| proxy.to_string())
        };
        assert_eq!(
            chosen("https://api.test", None).unwrap(),
            "http://proxy.test:3128/"
        );
        for server in [
            "https://localhost",
            "https://127.0.0.2:1",
            "https://[::1]",
            "http://api.test",
        ] {
            assert_eq!(chosen(server, None), None, "{server}");
        }
        assert_eq!(
            chosen("https://localhost", Some("socks5://own.test")).unwrap(),
            "socks5://own.test/"
        );
    }
}
