//! The address at which other devices can reach this server, for invites, links and the start-up banner.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::HeaderMap;
use url::{Host, Url};

use crate::flag_values::OnOff;

/// How the network interfaces of containers, virtual machines and VPNs are named. A phone on the Wi-Fi cannot
/// reach those.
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

/// Enough for the longest domain name with a port. Every link in an answer repeats the host and the prefix,
/// so a longer one would make answers huge.
const MAX_PART_BYTES: usize = 260;

/// The headers in which a proxy describes the original request. The server removes them from every request
/// that did not come through a trusted proxy.
pub(crate) const FORWARDED_HEADERS: [&str; 4] =
    ["x-forwarded-for", "x-forwarded-proto", "x-forwarded-host", "x-forwarded-prefix"];

/// Works out the server's root URL. Every URL that it returns ends in `/`.
pub(crate) struct PublicAddress {
    pub(crate) public_url: Option<Url>,
    pub(crate) bound: SocketAddr,
    /// Whether to offer the address of one of this machine's network interfaces. Inside a container, other
    /// devices cannot reach those.
    pub(crate) guess: OnOff,
}

impl PublicAddress {
    /// The URL for the start-up banner.
    pub(crate) fn advertised(&self) -> String {
        self.resolve(None, interfaces)
    }

    /// Whether another device could use the URL from [`PublicAddress::advertised`].
    pub(crate) fn is_known(&self) -> bool {
        self.guess == OnOff::On || self.public_url.is_some()
    }

    /// The URL for an invite. It has the host name that the request used, unless that name only works on this
    /// machine.
    pub(crate) fn for_invite(&self, headers: &HeaderMap) -> String {
        // Behind a proxy, a guessed address would send guests around the proxy.
        if FORWARDED_HEADERS.iter().any(|name| headers.contains_key(*name)) {
            return self.for_links(headers);
        }
        self.resolve(requested_root(headers), interfaces)
    }

    /// The URL for links in an answer. It has the host name that the request used, even `localhost`.
    pub(crate) fn for_links(&self, headers: &HeaderMap) -> String {
        self.public_url
            .clone()
            .or_else(|| requested_root(headers))
            .map_or_else(|| self.advertised(), String::from)
    }

    /// Lists the network interfaces anew each time, because a laptop can change networks.
    fn resolve(
        &self,
        requested_root: Option<Url>,
        interfaces: impl Fn() -> Vec<(String, Ipv4Addr)>,
    ) -> String {
        let may_guess = self.guess == OnOff::On;
        let is_usable = |url: &Url| !may_guess || url.host().is_some_and(|host| !is_this_machine(&host));
        if let Some(url) = self.public_url.clone().or(requested_root.filter(is_usable)) {
            return url.into();
        }
        let ip = match self.bound.ip() {
            any if any.is_unspecified() => {
                home_network(interfaces()).filter(|_| may_guess).unwrap_or(Ipv4Addr::LOCALHOST).into()
            }
            one => one,
        };
        format!("http://{}/", SocketAddr::new(ip, self.bound.port()))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("The {0} header may be at most {MAX_PART_BYTES} bytes.")]
pub(crate) struct HeaderTooLong(&'static str);

/// Refuses a request whose headers are too long to make links from.
pub(crate) fn check_header_lengths(headers: &HeaderMap) -> Result<(), HeaderTooLong> {
    let is_too_long =
        |name: &&str| first_value(headers, name).is_some_and(|text| text.len() > MAX_PART_BYTES);
    ["Host", "X-Forwarded-Host", "X-Forwarded-Prefix"]
        .into_iter()
        .find(is_too_long)
        .map(HeaderTooLong)
        .map_or(Ok(()), Err)
}

/// The first value in a header's list. In a chain of proxies, it comes from the proxy nearest to the client.
fn first_value<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()?.split(',').next().map(str::trim)
}

/// The server's root URL, as it appears in the client's browser.
pub(crate) fn requested_root(headers: &HeaderMap) -> Option<Url> {
    let first = |name| first_value(headers, name);
    // For a WebSocket, Traefik sends `wss` rather than `https`.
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

/// The address that is most likely to be on the home network.
fn home_network(interfaces: Vec<(String, Ipv4Addr)>) -> Option<Ipv4Addr> {
    let usable = interfaces.into_iter().filter(|(_, ip)| !ip.is_loopback() && !ip.is_link_local());
    let best = usable.min_by_key(|(name, ip)| {
        let is_virtual = VIRTUAL_INTERFACES.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
        // Windows may call any adapter "Ethernet 2", so names are not enough. On a home network, the router
        // has the address that ends in 1. If this machine has it, the machine made that network itself, as
        // VirtualBox does.
        let is_own_network = ip.octets()[3] == 1;
        (is_virtual, !ip.is_private(), is_own_network, !matches!(ip.octets(), [192, 168, ..]))
    });
    best.map(|(_, ip)| ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn invite(bound: &str, public_url: Option<&str>, host: &str) -> String {
        let address = PublicAddress {
            public_url: public_url.map(|url| url.parse().unwrap()),
            bound: bound.parse().unwrap(),
            guess: OnOff::On,
        };
        let laptop = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("virbr0", "192.168.122.1"),
            ("wlan0", "10.0.0.7"),
        ];
        let headers = HeaderMap::from_iter([(axum::http::header::HOST, host.parse().unwrap())]);
        address.resolve(requested_root(&headers), || {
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
