//! Server addresses, and links to rooms and replays.

use std::{fmt, net::IpAddr};

use seedcade_shared::{MatchId, RoomCode};

/// The most characters in a field that takes a link.
pub(crate) const LONGEST_LINK: usize = 400;

/// The root URL of a server, such as `http://192.168.1.7:8080/`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Address {
    secure: bool,
    /// The host and perhaps a port.
    authority: String,
    /// The path, which starts and ends with a slash.
    path: String,
}

impl Address {
    /// Reads a link, or a bare `host[:port]`. A bare host gets Seedcade's usual port.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim().split(['?', '#']).next()?;
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let secure = match scheme.to_ascii_lowercase().as_str() {
            "" | "http" | "ws" => false,
            "https" | "wss" => true,
            _ => return None,
        };
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let allowed = |c: char| c.is_ascii_alphanumeric() || ".-_:[]".contains(c);
        if authority.is_empty() || !authority.chars().all(allowed) || path.contains(char::is_whitespace) {
            return None;
        }
        let folders = path.split('/').filter(|part| !["", "index.html"].contains(part));
        let path = folders.fold(String::from("/"), |path, folder| path + folder + "/");
        let mut address = Self { secure, authority: authority.to_ascii_lowercase(), path };
        if scheme.is_empty() && address.host() == address.authority {
            address.authority += ":8080";
        }
        Some(address)
    }

    /// Finds the server of the first whole link in `text`, which may be a chat message.
    pub(crate) fn find(text: &str) -> Option<Self> {
        let start = text.to_ascii_lowercase().find("http")?;
        text[start..].split_whitespace().next().filter(|word| word.contains("://")).and_then(Self::parse)
    }

    /// Whether only this device can reach it.
    pub(crate) fn is_loopback(&self) -> bool {
        let host = self.host().trim_matches(['[', ']']);
        let is_local = |ip: IpAddr| ip.is_loopback() || ip.is_unspecified();
        host == "localhost" || host.ends_with(".localhost") || host.parse().is_ok_and(is_local)
    }

    pub(crate) fn invite(&self, room: RoomCode) -> String {
        format!("{self}?room={room}")
    }

    pub(crate) fn big_screen(&self, room: RoomCode) -> String {
        format!("{self}?watch={room}")
    }

    pub(crate) fn replay(&self, id: MatchId) -> String {
        format!("{self}?replay={id}")
    }

    pub(crate) fn socket_url(&self) -> String {
        format!("{}://{}{}ws", if self.secure { "wss" } else { "ws" }, self.authority, self.path)
    }

    fn host(&self) -> &str {
        match self.authority.rsplit_once(':') {
            Some((host, port)) if !port.ends_with(']') => host,
            _ => &self.authority,
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}{}", if self.secure { "https" } else { "http" }, self.authority, self.path)
    }
}

/// The value that a link's query gives to `name`.
pub(crate) fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    let mut pairs = link.trim().split(['?', '&', '#']).skip(1).filter_map(|pair| pair.split_once('='));
    pairs.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_however_it_is_given() {
        for (given, root) in [
            ("192.168.1.7", "http://192.168.1.7:8080/"),
            (" Den.local:9000\n", "http://den.local:9000/"),
            ("[::1]", "http://[::1]:8080/"),
            ("http://den/?room=KM7QX", "http://den/"),
            ("HTTPS://example.org/arcade/index.html#top", "https://example.org/arcade/"),
        ] {
            assert_eq!(Address::parse(given).unwrap().to_string(), root);
        }
        for bad in ["", "ftp://den", "two words", "http://", "http://me@den/"] {
            assert_eq!(Address::parse(bad), None, "{bad:?}");
        }
    }

    #[test]
    fn a_link_is_found_in_a_message_but_a_code_is_no_link() {
        let found = Address::find("Come play (https://example.org/arcade?room=KM7QX). Now!").unwrap();
        assert_eq!(found.socket_url(), "wss://example.org/arcade/ws");
        assert_eq!(Address::find("HTTPX"), None);
    }

    #[test]
    fn a_parameter_is_found_in_any_letter_case_and_ends_where_the_next_part_begins() {
        assert_eq!(parameter("den/?a=b&ROOM=x", "room"), Some("x"));
        assert_eq!(parameter("den/?replay=m_1#top", "replay"), Some("m_1"));
        assert_eq!(parameter("http://den/room=x", "room"), None);
    }

    #[test]
    fn loopback_is_known_in_all_its_spellings() {
        let is_loopback = |text| Address::parse(text).unwrap().is_loopback();
        assert!(["localhost", "127.0.0.2:80", "http://[::1]/", "0.0.0.0"].into_iter().all(is_loopback));
        assert!(!["192.168.1.7", "localhost.example.org"].into_iter().any(is_loopback));
    }
}
