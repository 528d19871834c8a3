//! Counts connections and requests, for the whole server and for each client address.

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
use seedcade_shared::RoomCode;
use tokio::time::Instant;

use super::{
    exceeded::LimitExceeded,
    flags::Limits,
    rate::{Rate, RateLimiter},
    view_budget::ViewBudget,
};
use crate::{address::FORWARDED_HEADERS, flag_values::OnOff, mutex::lock};

/// File handles that connections may not use. They are left for the database, the spool, and telling clients
/// that the server is full.
const SPARE_HANDLES: u64 = 128;

/// An action that one address may take only so often.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Quota {
    Requests,
    Players,
    /// Each rename is an event, which is kept and goes to every stream.
    Renames,
    Rooms,
    /// A match can only end early if a player leaves it, so this also limits how many results one address can
    /// cause.
    Joins,
    WrongCodes,
}

impl Quota {
    const COUNT: usize = Self::WrongCodes as usize + 1;
}

struct AddressUsage {
    connections: u32,
    /// Indexed by [`Quota`].
    rates: [RateLimiter; Quota::COUNT],
    /// How many of its sockets are in each room.
    rooms: HashMap<RoomCode, u32>,
    view_sharers: Arc<()>,
}

impl AddressUsage {
    fn new(now: Instant) -> Self {
        let rates = [RateLimiter(now); Quota::COUNT];
        Self { connections: 0, rates, rooms: HashMap::new(), view_sharers: Arc::default() }
    }

    fn has_anything_to_count(&self, now: Instant) -> bool {
        self.connections > 0
            || Arc::strong_count(&self.view_sharers) > 1
            || self.rates.iter().any(|rate_limiter| rate_limiter.0 > now)
    }
}

/// Applies the limits of the whole server, and holds what each address has used.
pub(crate) struct ServerLimiter {
    pub(crate) limits: Limits,
    proxies: Vec<IpNet>,
    connections: AtomicU32,
    usage: Mutex<HashMap<IpAddr, AddressUsage>>,
}

impl ServerLimiter {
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

    /// Counts a new TCP connection. A proxy's connections do not count against its own address, since they
    /// carry everyone's requests.
    pub(crate) fn connect(self: &Arc<Self>, peer: IpAddr) -> Result<ConnectionPermit, LimitExceeded> {
        if self.connections() >= self.limits.max_connections {
            return Err(LimitExceeded::for_server(
                "max-connections",
                "The server is full. Try again in a while.".into(),
            ));
        }
        let slot = if self.is_proxy(peer) { None } else { self.client(peer).connect()? };
        self.connections.fetch_add(1, Ordering::Relaxed);
        Ok(ConnectionPermit { limiter: self.clone(), peer, _slot: slot })
    }

    /// The budget for one more JSON socket from this address, or `None` if addresses are not limited.
    pub(crate) fn view_budget(self: &Arc<Self>, address: IpAddr) -> Option<ViewBudget> {
        let sharers = self.client(address).with_usage(|usage| usage.view_sharers.clone())?;
        let bytes_per_second = 1000.0 * f64::from(self.limits.view_kilobytes_per_second);
        Some(ViewBudget { sharers, bytes_per_second, paid_until: Instant::now() })
    }

    fn is_proxy(&self, ip: IpAddr) -> bool {
        self.proxies.iter().any(|range| range.contains(&ip))
    }

    fn client(self: &Arc<Self>, ip: IpAddr) -> ClientLimiter {
        // One household gets a whole IPv6 /64, so all of that counts as one address.
        let address = match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            four => four,
        };
        ClientLimiter { limiter: self.clone(), address }
    }
}

/// One open TCP connection. It counts against the limits until this is dropped.
pub(crate) struct ConnectionPermit {
    limiter: Arc<ServerLimiter>,
    peer: IpAddr,
    _slot: Option<AddressSlot>,
}

impl ConnectionPermit {
    /// Finds out which address sent a request on this connection. Also removes the `X-Forwarded` headers,
    /// unless a trusted proxy sent them.
    pub(crate) fn client(&self, headers: &mut HeaderMap) -> ClientLimiter {
        if !self.is_proxy() {
            FORWARDED_HEADERS.iter().for_each(|name| _ = headers.remove(*name));
        }
        let hops = headers.get_all("x-forwarded-for").iter().rev();
        let nearest_first = hops.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','));
        let mut sender = self.peer;
        // Each proxy adds the address that it got the request from. So the list can be believed only up to
        // the first address that is not a trusted proxy.
        for hop in nearest_first.map(str::trim) {
            let ip = hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|with_port| with_port.ip()));
            let Some(ip) = ip.ok().filter(|_| self.limiter.is_proxy(sender)) else { break };
            sender = ip.to_canonical();
        }
        self.limiter.client(sender)
    }

    pub(crate) fn is_proxy(&self) -> bool {
        self.limiter.is_proxy(self.peer)
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        self.limiter.connections.fetch_sub(1, Ordering::Relaxed);
    }
}

/// One connection that counts against its address until this is dropped.
pub(crate) struct AddressSlot(ClientLimiter);

impl Drop for AddressSlot {
    fn drop(&mut self) {
        self.0.with_usage(|usage| usage.connections -= 1);
    }
}

/// One socket in a room. The room counts against the socket's address until the last of these is dropped.
pub(crate) struct RoomSlot<'a>(&'a ClientLimiter, RoomCode);

impl Drop for RoomSlot<'_> {
    fn drop(&mut self) {
        self.0.with_usage(|usage| {
            usage.rooms.entry(self.1).and_modify(|sockets| *sockets -= 1);
            usage.rooms.retain(|_, sockets| *sockets > 0);
        });
    }
}

/// Applies the limits of one client address.
#[derive(Clone)]
pub(crate) struct ClientLimiter {
    limiter: Arc<ServerLimiter>,
    pub(crate) address: IpAddr,
}

impl ClientLimiter {
    /// Counts a connection against this address. Returns `None` if addresses are not limited.
    pub(crate) fn connect(&self) -> Result<Option<AddressSlot>, LimitExceeded> {
        let most = self.limiter.limits.connections_per_address;
        let counted = self.with_usage(|usage| {
            if usage.connections >= most {
                let message =
                    format!("One address may have {most} connections open. Close some, and try again.");
                return Err(LimitExceeded::for_address("connections-per-address", message, None));
            }
            usage.connections += 1;
            Ok(())
        });
        Ok(counted.transpose()?.map(|()| AddressSlot(self.clone())))
    }

    /// Counts a room that the address is making. It is refused if the address could not enter it.
    pub(crate) fn count_new_room(&self) -> Result<(), LimitExceeded> {
        self.check_room(None)?;
        self.spend(Quota::Rooms)
    }

    /// Checks that the address may be in this room, or with `None` in one more.
    pub(crate) fn check_room(&self, code: Option<RoomCode>) -> Result<(), LimitExceeded> {
        self.check_rooms_within(self.limiter.limits.rooms_per_address, code)
    }

    /// Like [`ClientLimiter::check_room`], for a member who is going back. Someone else at the address cannot keep
    /// them out by filling its limit, nor can the address escape the limit by leaving rooms and coming back.
    pub(crate) fn check_return(&self, code: RoomCode) -> Result<(), LimitExceeded> {
        self.check_rooms_within(self.limiter.limits.rooms_per_address.saturating_mul(2), Some(code))
    }

    fn check_rooms_within(&self, most: u32, code: Option<RoomCode>) -> Result<(), LimitExceeded> {
        let is_over = self.with_usage(|AddressUsage { rooms, .. }| {
            rooms.len() >= most as usize && code.is_none_or(|code| !rooms.contains_key(&code))
        });
        if is_over == Some(true) {
            let message = format!("One address may be in {most} rooms at once. Leave one, and try again.");
            return Err(LimitExceeded::for_address("rooms-per-address", message, None));
        }
        Ok(())
    }

    pub(crate) fn enter_room(&self, code: RoomCode) -> RoomSlot<'_> {
        self.with_usage(|usage| *usage.rooms.entry(code).or_default() += 1);
        RoomSlot(self, code)
    }

    /// Counts one action, or refuses it if the address has used up its quota.
    pub(crate) fn spend(&self, quota: Quota) -> Result<(), LimitExceeded> {
        self.take(quota, |rate_limiter, after| *rate_limiter = after)
    }

    /// Checks that [`ClientLimiter::spend`] would succeed, without counting anything.
    ///
    /// Call this before looking at a guessed code. If only wrong guesses were refused, the refusal would
    /// still tell the guesser which one was right.
    pub(crate) fn check(&self, quota: Quota) -> Result<(), LimitExceeded> {
        self.take(quota, |_, _| {})
    }

    /// Looks a code or a key up, within the limit on wrong ones. `find` gives `None` for a wrong one.
    pub(crate) async fn guess<T, E: From<LimitExceeded>>(
        &self,
        find: impl Future<Output = Result<Option<T>, E>>,
    ) -> Result<Option<T>, E> {
        self.check(Quota::WrongCodes)?;
        let found = find.await?;
        match found {
            // Many guesses can be under way at once, and the right one must not outlast the limit.
            Some(_) => self.check(Quota::WrongCodes)?,
            None => self.spend(Quota::WrongCodes)?,
        }
        Ok(found)
    }

    fn take(
        &self,
        quota: Quota,
        record: impl FnOnce(&mut RateLimiter, RateLimiter),
    ) -> Result<(), LimitExceeded> {
        let limits = &self.limiter.limits;
        let (limit, count, seconds, what) = match quota {
            Quota::Requests => ("requests-per-minute", limits.requests_per_minute, 60, "requests a minute"),
            Quota::Players => ("players-per-hour", limits.players_per_hour, 3600, "new players an hour"),
            Quota::Renames => ("renames-per-hour", limits.renames_per_hour, 3600, "new names an hour"),
            Quota::Rooms => ("rooms-per-minute", limits.rooms_per_minute, 60, "new rooms a minute"),
            Quota::Joins => ("joins-per-minute", limits.joins_per_minute, 60, "entries into a room a minute"),
            Quota::WrongCodes => {
                ("wrong-codes-per-minute", limits.wrong_codes_per_minute, 60, "wrong codes a minute")
            }
        };
        let taken = self.with_usage(|usage| {
            let rate_limiter = &mut usage.rates[quota as usize];
            rate_limiter
                .after_one(Rate { count, period: Duration::from_secs(seconds) }, Instant::now())
                .map(|after| record(rate_limiter, after))
        });
        taken.unwrap_or(Ok(())).map_err(|wait| {
            let wait = wait.as_secs() + 1;
            let message = format!("One address is allowed {count} {what}. Try again in {wait} s.");
            LimitExceeded::for_address(limit, message, Some(wait))
        })
    }

    /// Runs `change` on this address's counters. Returns `None` if addresses are not limited.
    fn with_usage<T>(&self, change: impl FnOnce(&mut AddressUsage) -> T) -> Option<T> {
        if self.limiter.limits.rate_limits == OnOff::Off {
            return None;
        }
        let (mut all, now) = (lock(&self.limiter.usage), Instant::now());
        // Before the map would grow, it forgets the addresses that have nothing left to count.
        if all.len() == all.capacity() {
            all.retain(|_, usage| usage.has_anything_to_count(now));
            // Spare capacity keeps these sweeps rare.
            let kept = all.len();
            all.reserve(kept + 1);
        }
        Some(change(all.entry(self.address).or_insert_with(|| AddressUsage::new(now))))
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct LimitFlags {
        #[command(flatten)]
        limits: Limits,
    }

    #[test]
    fn a_forwarded_address_counts_only_as_far_as_trusted_proxies_vouch_for_it() {
        let proxies = ["10.0.0.0/8", " ::1"].map(|range| crate::flag_values::address_range(range).unwrap());
        let limiter = Arc::new(ServerLimiter::new(LimitFlags::parse_from(["server"]).limits, proxies.into()));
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
            let permit = limiter.connect(peer.parse().unwrap()).unwrap();
            assert_eq!(permit.client(&mut headers).address.to_string(), sender, "{forwarded:?}");
        }
        assert_eq!(limiter.connections(), 0);
    }
}
