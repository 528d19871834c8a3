//! The server's address as other devices can reach it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::HeaderMap;
use url::{Host, Url};

/// Containers, virtual machines and VPNs: a phone on the Wi-Fi cannot reach these.
const VIRTUAL_INTERFACES: &[&str] = &[
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "podman",
    "cni",
    "lx",
    "bridge",
    "tun",
    "utun",
    "tap",
    "wg",
    "zt",
    "zerotier",
    "tailscale",
];

/// The longest domain name with a port. Every link in an answer repeats a host and a prefix.
const MAX_PART_BYTES: usize = 260;

/// What a proxy says about a request. They are gone by now unless it is trusted.
pub(crate) const FORWARDED: [&str; 4] =
    ["x-forwarded-for", "x-forwarded-proto", "x-forwarded-host", "x-forwarded-prefix"];

pub(crate) struct Address {
    pub(crate) public_url: Option<Url>,
    pub(crate) bound: SocketAddr,
    /// Whether this machine's interfaces are the ones that other devices reach.
    pub(crate) guesses: bool,
}

impl Address {
    /// For the start-up banner. Like the rest, it ends in `/`.
    pub(crate) fn advertised(&self) -> String {
        self.resolve(None, interfaces)
    }

    /// Whether [`Address::advertised`] is worth giving to another device.
    pub(crate) fn is_known(&self) -> bool {
        self.guesses || self.public_url.is_some()
    }

    /// For invites: the name that this visitor used, unless it only works on this machine.
    pub(crate) fn for_visitor(&self, headers: &HeaderMap) -> String {
        // Going round a proxy would not do.
        if FORWARDED.iter().any(|name| headers.contains_key(*name)) {
            return self.as_visited(headers);
        }
        self.resolve(visited(headers), interfaces)
    }

    /// For links in an answer: the name that this visitor used, even `localhost`.
    pub(crate) fn as_visited(&self, headers: &HeaderMap) -> String {
        self.public_url.clone().or_else(|| visited(headers)).map_or_else(|| self.advertised(), String::from)
    }

    /// Interfaces are listed anew each time, because a laptop changes networks.
    fn resolve(&self, visited: Option<Url>, interfaces: impl Fn() -> Vec<(String, Ipv4Addr)>) -> String {
        let will_do = |url: &Url| !self.guesses || url.host().is_some_and(|host| !is_this_machine(&host));
        if let Some(url) = self.public_url.clone().or(visited.filter(will_do)) {
            return url.into();
        }
        let ip = match self.bound.ip() {
            any if any.is_unspecified() => {
                home_network(interfaces()).filter(|_| self.guesses).unwrap_or(Ipv4Addr::LOCALHOST).into()
            }
            one => one,
        };
        format!("http://{}/", SocketAddr::new(ip, self.bound.port()))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("The {0} header may be at most {MAX_PART_BYTES} bytes.")]
pub(crate) struct TooLong(&'static str);

/// Every request must pass this before links are made from its headers.
pub(crate) fn check(headers: &HeaderMap) -> Result<(), TooLong> {
    let is_too_long =
        |name: &&str| first_value(headers, name).is_some_and(|text| text.len() > MAX_PART_BYTES);
    ["Host", "X-Forwarded-Host", "X-Forwarded-Prefix"]
        .into_iter()
        .find(is_too_long)
        .map(TooLong)
        .map_or(Ok(()), Err)
}

/// Of a chain of proxies, the first saw the visitor.
fn first_value<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()?.split(',').next().map(str::trim)
}

/// The root of the server, as the visitor's browser has it.
fn visited(headers: &HeaderMap) -> Option<Url> {
    let first = |name| first_value(headers, name);
    // For a WebSocket, Traefik names that protocol's own scheme.
    let is_secure = |scheme: &str| ["https", "wss"].iter().any(|secure| scheme.eq_ignore_ascii_case(secure));
    let scheme = if first("x-forwarded-proto").is_some_and(is_secure) { "https" } else { "http" };
    let typed = Url::parse(&format!("{scheme}://{}/", first("x-forwarded-host").or(first("host"))?)).ok()?;
    let mut root = Url::parse(&typed.origin().ascii_serialization()).ok()?;
    root.set_path(&format!("{}/", first("x-forwarded-prefix").unwrap_or_default().trim_end_matches('/')));
    Some(root)
}

fn is_this_machine(host: &Host<&str>) -> bool {
    match *host {
        Host::Domain(name) => name == "localhost" || name.ends_with(".localhost"),
        Host::Ipv4(ip) => ip.is_loopback() || ip.is_unspecified(),
        Host::Ipv6(ip) => ip.is_loopback() || ip.is_unspecified(),
    }
}

fn interfaces() -> Vec<(String, Ipv4Addr)> {
    let all =
        if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter(if_addrs::Interface::is_oper_up);
    all.filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) => Some((interface.name, ip)),
        IpAddr::V6(_) => None,
    })
    .collect()
}

/// The address likeliest to be on the home network.
fn home_network(interfaces: Vec<(String, Ipv4Addr)>) -> Option<Ipv4Addr> {
    let usable = interfaces.into_iter().filter(|(_, ip)| !ip.is_loopback() && !ip.is_link_local());
    let best = usable.min_by_key(|(name, ip)| {
        let is_virtual = VIRTUAL_INTERFACES.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
        // Windows may call any adapter "Ethernet 2". On a home network the router has the first address, so a
        // machine that has it made that network itself, as VirtualBox does.
        let is_own_network = ip.octets()[3] == 1;
        (is_virtual, !ip.is_private(), is_own_network, !matches!(ip.octets(), [192, 168, ..]))
    });
    best.map(|(_, ip)| ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn invite(bound: &str, public_url: Option<&str>, host: &str) -> String {
        let address = Address {
            public_url: public_url.map(|url| url.parse().unwrap()),
            bound: bound.parse().unwrap(),
            guesses: true,
        };
        let laptop = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("virbr0", "192.168.122.1"),
            ("wlan0", "10.0.0.7"),
        ];
        let headers = HeaderMap::from_iter([(axum::http::header::HOST, host.parse().unwrap())]);
        address.resolve(visited(&headers), || {
            laptop.iter().map(|(name, ip)| (name.to_string(), ip.parse().unwrap())).collect()
        })
    }

    #[test]
    fn a_visitor_on_localhost_gets_the_wifi_address() {
        for host in
            ["localhost:8080", "LOCALHOST:8080", "127.0.0.1:8080", "[::1]:8080", "0.0.0.0:8080", "a b"]
        {
            assert_eq!(invite("0.0.0.0:8080", None, host), "http://10.0.0.7:8080/", "{host}");
        }
    }

    #[test]
    fn a_virtual_machines_network_is_passed_over_whatever_windows_calls_it() {
        for (name, wifi) in [("VirtualBox Host-Only Network", "192.168.1.7"), ("Ethernet 2", "10.0.0.7")] {
            let interfaces = [(name, "192.168.56.1"), ("Wi-Fi", wifi)];
            let interfaces = interfaces.map(|(name, ip)| (name.into(), ip.parse().unwrap()));
            assert_eq!(home_network(interfaces.into()), wifi.parse().ok());
        }
    }

    #[test]
    fn any_other_visitor_gets_the_name_they_used() {
        assert_eq!(invite("0.0.0.0:8080", None, "arcade.local:8080"), "http://arcade.local:8080/");
    }

    #[test]
    fn a_server_on_one_address_offers_no_other() {
        assert_eq!(invite("127.0.0.1:9000", None, "localhost:9000"), "http://127.0.0.1:9000/");
    }

    #[test]
    fn the_public_url_wins() {
        assert_eq!(
            invite("0.0.0.0:80", Some("https://example.org/play/"), "other"),
            "https://example.org/play/"
        );
    }
}
