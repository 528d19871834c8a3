//! Identifiers, each parsed once at the edge.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{ErrorCode, Refusal};

/// A place in a match, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    /// The log packs a seat into three bits.
    pub(crate) const LIMIT: u8 = 8;

    /// The seat's position in any list that has one item per seat.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The other of a game's two seats.
    #[must_use]
    pub fn rival(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Every seat that any match could have, in order. Zip it with a list that has one item per seat.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::LIMIT).map(Self)
    }
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $prefix:literal, $what:literal) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u64);

        impl $name {
            /// The id made of these random bits.
            pub const fn from_bits(bits: u64) -> Self {
                Self(bits)
            }
        }

        // The prefix keeps spreadsheets from reading an id as a number.
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}{:016x}", $prefix, self.0)
            }
        }

        impl FromStr for $name {
            type Err = Refusal;

            fn from_str(text: &str) -> Result<Self, Refusal> {
                text.strip_prefix($prefix)
                    .filter(|hex| hex.len() == 16 && hex.bytes().all(|byte| byte.is_ascii_hexdigit()))
                    .and_then(|hex| u64::from_str_radix(hex, 16).ok())
                    .map(Self)
                    .ok_or_else(|| {
                        let message = concat!("A ", $what, " id is ", $prefix, " and 16 hexadecimal digits.");
                        Refusal::new(ErrorCode::Malformed, message)
                    })
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if to.is_human_readable() { to.collect_str(self) } else { self.0.serialize(to) }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                if from.is_human_readable() { parse_text(from) } else { u64::deserialize(from).map(Self) }
            }
        }
    };
}

id!(
    /// A player, for as long as the account lasts.
    PlayerId, "p_", "player"
);
id!(
    /// One match. A rematch has a new id.
    MatchId, "m_", "match"
);

pub(crate) fn parse_text<'de, D: Deserializer<'de>, T: FromStr<Err = Refusal>>(
    from: D,
) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(de::Error::custom)
}

/// The short code that names a room.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomCode([u8; Self::LENGTH]);

impl RoomCode {
    const LENGTH: usize = 5;
    /// It has no characters that look alike, and no vowels, so that no code spells a word.
    const ALPHABET: &[u8] = b"CDFGHJKMNPQRTVWXY3479";

    /// The code made of these random bits.
    pub fn from_bits(mut bits: u64) -> Self {
        let base = Self::ALPHABET.len() as u64;
        Self(std::array::from_fn(|_| {
            let digit = bits % base;
            bits /= base;
            Self::ALPHABET[digit as usize]
        }))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&byte| write!(f, "{}", char::from(byte)))
    }
}

/// Takes any letter case, spaces and dashes, or a whole invite link.
impl FromStr for RoomCode {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = text.to_uppercase();
        let in_link = text
            .split(['?', '&', '#'])
            .find_map(|part| part.strip_prefix("ROOM=").or(part.strip_prefix("WATCH=")));
        // A link in a chat message may be followed by punctuation or more words.
        let typed = in_link.map_or(text.as_str(), |rest| rest.split_whitespace().next().unwrap_or(""));
        let code: Vec<char> = typed.replace("%20", "").chars().filter(|c| c.is_alphanumeric()).collect();
        let refuse = |message: String| Refusal::new(ErrorCode::UnknownRoom, message);
        let code: [char; Self::LENGTH] = code.try_into().map_err(|_| {
            refuse(format!(
                "That is not a room code or an invite link. A code has {} characters.",
                Self::LENGTH
            ))
        })?;
        match code.iter().find(|&&c| !c.is_ascii() || !Self::ALPHABET.contains(&(c as u8))) {
            Some(stray) => Err(refuse(format!("No room has that code: codes never contain {stray}."))),
            None => Ok(Self(code.map(|c| c as u8))),
        }
    }
}

impl Serialize for RoomCode {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for RoomCode {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        parse_text(from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;

    #[test]
    fn a_room_code_is_read_however_it_is_typed_or_pasted() {
        for typed in [
            "KM7QX",
            " km7qx\n",
            "km7-qx",
            "K M 7\u{a0}Q\u{2013}X",
            "http://192.168.1.7:8080/?room=KM7QX",
            "https://example.org/arcade/?from=chat&room=km7-qx#top",
            "http://example.org/?room=KM7%20QX",
            "http://example.org/?watch=km7qx",
            "Come play (http://example.org/?room=KM7QX). Now!",
        ] {
            assert_eq!(typed.parse::<RoomCode>().unwrap().to_string(), "KM7QX", "{typed:?}");
        }
    }

    #[test]
    fn a_wrong_room_code_is_told_why() {
        let why = |typed: &str| typed.parse::<RoomCode>().unwrap_err().message;
        assert!(why("KM7Q").contains("5 characters"));
        assert!(why("http://example.org/").contains("5 characters"));
        assert!(why("KM0QX").contains("never contain 0"));
        assert!(why("KM\u{143}QX").contains("never contain \u{143}"));
    }

    #[test]
    fn ids_and_seeds_are_strings_in_json() {
        let values = (PlayerId::from_bits(0x1e5), Seed::Open(u64::MAX));
        let json = serde_json::to_string(&values).unwrap();
        assert_eq!(json, r#"["p_00000000000001e5","18446744073709551615"]"#);
        assert_eq!(serde_json::from_str::<(PlayerId, Seed)>(&json).unwrap(), values);
        assert!("p_00000000000001e5".parse::<MatchId>().is_err());
    }
}
