//! Who a request comes from, and what that address has used.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    sync::{
        Arc, Mutex,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

use axum::http::HeaderMap;
use ipnet::IpNet;
use strum::EnumCount;
use tokio::time::Instant;

use super::{Exceeded, Limits, Pace, Rate};
use crate::{address::FORWARDED, app::lock, values::Switch};

/// File handles kept for the database, the spool and refusals.
const SPARE_HANDLES: u64 = 128;

/// What an address may do only so often.
#[derive(Debug, Clone, Copy, EnumCount)]
pub(crate) enum Quota {
    Requests,
    Players,
    Rooms,
    /// Only leaving ends a match early, so this also bounds the results that one address can make.
    Joins,
    WrongCodes,
}

struct Usage {
    connections: u32,
    /// By [`Quota`].
    paces: [Pace; Quota::COUNT],
}

pub(crate) struct Gate {
    pub(crate) limits: Limits,
    proxies: Vec<IpNet>,
    connections: AtomicU32,
    usage: Mutex<HashMap<IpAddr, Usage>>,
}

impl Gate {
    pub(crate) fn new(mut limits: Limits, proxies: Vec<IpNet>) -> Self {
        let handles = rlimit::increase_nofile_limit(u64::from(limits.max_connections) + SPARE_HANDLES);
        let possible = handles.map_or(u32::MAX, |handles| {
            u32::try_from(handles.saturating_sub(SPARE_HANDLES)).unwrap_or(u32::MAX)
        });
        if possible < limits.max_connections {
            tracing::warn!(
                "the limit on open files leaves room for {possible} connections; raise it for more"
            );
            limits.max_connections = possible;
        }
        Self { limits, proxies, connections: AtomicU32::new(0), usage: Mutex::default() }
    }

    pub(crate) fn connections(&self) -> u32 {
        self.connections.load(Ordering::Relaxed)
    }

    /// Counts a TCP connection. A proxy's are not held against its address, since they are everyone's.
    pub(crate) fn connect(self: &Arc<Self>, peer: IpAddr) -> Result<Pass, Exceeded> {
        if self.connections() >= self.limits.max_connections {
            return Err(Exceeded::in_all(
                "max-connections",
                "The server is full. Try again in a while.".into(),
            ));
        }
        let seat = if self.is_proxy(peer) { None } else { self.visitor(peer).connect()? };
        self.connections.fetch_add(1, Ordering::Relaxed);
        Ok(Pass { gate: self.clone(), peer, _seat: seat })
    }

    fn is_proxy(&self, ip: IpAddr) -> bool {
        self.proxies.iter().any(|range| range.contains(&ip))
    }

    fn visitor(self: &Arc<Self>, ip: IpAddr) -> Visitor {
        // One household has a whole /64.
        let address = match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            four => four,
        };
        Visitor { gate: self.clone(), address }
    }
}

/// One open TCP connection.
pub(crate) struct Pass {
    gate: Arc<Gate>,
    peer: IpAddr,
    _seat: Option<Seat>,
}

impl Pass {
    /// Who sent a request on this connection. Forwarded headers are taken away unless a trusted proxy sent them.
    pub(crate) fn visitor(&self, headers: &mut HeaderMap) -> Visitor {
        if !self.is_proxy() {
            FORWARDED.iter().for_each(|name| _ = headers.remove(*name));
        }
        let hops = headers.get_all("x-forwarded-for").iter().rev();
        let nearest_first = hops.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','));
        let mut sender = self.peer;
        // Each hop is vouched for by the one after it, so belief ends at the first that is no proxy of ours.
        for hop in nearest_first.map(str::trim) {
            let ip = hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|with_port| with_port.ip()));
            let Some(ip) = ip.ok().filter(|_| self.gate.is_proxy(sender)) else { break };
            sender = ip.to_canonical();
        }
        self.gate.visitor(sender)
    }

    pub(crate) fn is_proxy(&self) -> bool {
        self.gate.is_proxy(self.peer)
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        self.gate.connections.fetch_sub(1, Ordering::Relaxed);
    }
}

/// One of an address's open connections.
pub(crate) struct Seat(Visitor);

impl Drop for Seat {
    fn drop(&mut self) {
        self.0.with_usage(|usage| usage.connections -= 1);
    }
}

/// An address, as the limits see it.
#[derive(Clone)]
pub(crate) struct Visitor {
    gate: Arc<Gate>,
    address: IpAddr,
}

impl Visitor {
    pub(crate) fn connect(&self) -> Result<Option<Seat>, Exceeded> {
        let most = self.gate.limits.connections_per_address;
        let counted = self.with_usage(|usage| {
            if usage.connections >= most {
                let sentence =
                    format!("One address may have {most} connections open. Close some, and try again.");
                return Err(Exceeded::by_visitor("connections-per-address", sentence, None));
            }
            usage.connections += 1;
            Ok(())
        });
        Ok(counted.transpose()?.map(|()| Seat(self.clone())))
    }

    pub(crate) fn spend(&self, quota: Quota) -> Result<(), Exceeded> {
        self.take(quota, |pace, after| *pace = after)
    }

    /// Whether [`Visitor::spend`] would succeed. A guess is refused before it is looked at, or the refusal
    /// would tell a right one from a wrong one.
    pub(crate) fn check(&self, quota: Quota) -> Result<(), Exceeded> {
        self.take(quota, |_, _| {})
    }

    fn take(&self, quota: Quota, record: impl FnOnce(&mut Pace, Pace)) -> Result<(), Exceeded> {
        let limits = &self.gate.limits;
        let (limit, count, seconds, what) = match quota {
            Quota::Requests => ("requests-per-minute", limits.requests_per_minute, 60, "requests a minute"),
            Quota::Players => ("players-per-hour", limits.players_per_hour, 3600, "new players an hour"),
            Quota::Rooms => ("rooms-per-minute", limits.rooms_per_minute, 60, "new rooms a minute"),
            Quota::Joins => ("joins-per-minute", limits.joins_per_minute, 60, "entries into a room a minute"),
            Quota::WrongCodes => {
                ("wrong-codes-per-minute", limits.wrong_codes_per_minute, 60, "wrong codes a minute")
            }
        };
        let taken = self.with_usage(|usage| {
            let pace = &mut usage.paces[quota as usize];
            pace.after_one(Rate { count, period: Duration::from_secs(seconds) }, Instant::now())
                .map(|after| record(pace, after))
        });
        taken.unwrap_or(Ok(())).map_err(|wait| {
            let wait = wait.as_secs() + 1;
            let sentence = format!("One address is allowed {count} {what}. Try again in {wait} s.");
            Exceeded::by_visitor(limit, sentence, Some(wait))
        })
    }

    /// `None` if addresses are not limited.
    fn with_usage<T>(&self, change: impl FnOnce(&mut Usage) -> T) -> Option<T> {
        if self.gate.limits.rate_limits == Switch::Off {
            return None;
        }
        let (mut all, now) = (lock(&self.gate.usage), Instant::now());
        if all.len() == all.capacity() {
            all.retain(|_, usage| usage.connections > 0 || usage.paces.iter().any(|pace| pace.0 > now));
            // Room to spare, so that sweeps stay rare.
            let kept = all.len();
            all.reserve(kept + 1);
        }
        Some(change(
            all.entry(self.address).or_insert(Usage { connections: 0, paces: [Pace(now); Quota::COUNT] }),
        ))
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::config::Cli;

    #[test]
    fn a_forwarded_address_counts_only_as_far_as_trusted_proxies_vouch_for_it() {
        let config = Cli::parse_from(["server", "--trusted-proxy", "10.0.0.0/8, ::1"]).config;
        let gate = Arc::new(Gate::new(config.limits, config.trusted_proxy));
        for (peer, forwarded, sender) in [
            ("192.0.2.1", &["198.51.100.7"][..], "192.0.2.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["203.0.113.9, 198.51.100.7"], "198.51.100.7"),
            ("::1", &["203.0.113.9", "198.51.100.7:443 , 10.1.1.1"], "198.51.100.7"),
            ("10.0.0.1", &["198.51.100.7, unknown"], "10.0.0.1"),
            ("10.0.0.1", &["2001:db8:1:2:3:4:5:6"], "2001:db8:1:2::"),
            ("10.0.0.1", &["::ffff:198.51.100.7"], "198.51.100.7"),
        ] {
            let mut headers = HeaderMap::new();
            forwarded.iter().for_each(|list| _ = headers.append("x-forwarded-for", list.parse().unwrap()));
            let pass = gate.connect(peer.parse().unwrap()).unwrap();
            assert_eq!(pass.visitor(&mut headers).address.to_string(), sender, "{forwarded:?}");
        }
        assert_eq!(gate.connections(), 0);
    }
}
