//! The binary encoding of snapshots, views, moves and messages. It never changes.
//!
//! It stores neither names nor types. So a type that it decodes cannot use serde's `flatten`, `tag`, `untagged` or
//! `skip_serializing_if`, and a stored type cannot gain, lose or reorder fields.

use bincode::config::{self, Configuration, Limit, LittleEndian, Varint};
use serde::{Serialize, de::DeserializeOwned};

/// This limits the decoded size, so that a short input cannot make the decoder allocate a huge list.
const MAX_DECODED_BYTES: usize = 16 << 20;
const CONFIG: Configuration<LittleEndian, Varint, Limit<MAX_DECODED_BYTES>> = config::standard().with_limit();

/// Bytes that are not an encoding of the expected type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Malformed {
    /// The bytes end before the value does.
    #[error("it ends too early")]
    Truncated,
    /// The value ends before the bytes do.
    #[error("it has bytes after its end")]
    Trailing,
    /// The bytes hold a value that the type or the rules do not allow.
    #[error("it holds a value that is not allowed")]
    Invalid,
}

/// Encodes a value.
///
/// # Panics
///
/// It panics if the type uses `#[serde(flatten)]`, which needs names for its fields.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::new();
    append(value, &mut bytes);
    bytes
}

pub(crate) fn append<T: Serialize + ?Sized>(value: &T, bytes: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(value, bytes, CONFIG)
        .expect("the binary encoding cannot hold a `#[serde(flatten)]` field");
}

/// Decodes a value that fills `bytes` exactly.
pub fn decode<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<T, Malformed> {
    let value = take(&mut bytes)?;
    if bytes.is_empty() { Ok(value) } else { Err(Malformed::Trailing) }
}

/// Decodes a value from the front of `bytes` and steps over it.
pub(crate) fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, Malformed> {
    let (value, used) = bincode::serde::decode_from_slice(bytes, CONFIG).map_err(|error| match error {
        bincode::error::DecodeError::UnexpectedEnd { .. } => Malformed::Truncated,
        _ => Malformed::Invalid,
    })?;
    *bytes = &bytes[used..];
    Ok(value)
}

/// The 64-bit FNV-1a hash, which is the same on every machine.
// It is written out here because replays store it, and `std`'s hashers may change.
pub fn hash(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_is_fnv_1a() {
        assert_eq!(hash(b""), 0xcbf2_9ce4_8422_2325);
        assert_eq!(hash(b"foobar"), 0x8594_4171_f739_67e8);
    }

    #[test]
    fn decoding_says_what_is_wrong() {
        assert_eq!(decode::<(u8, u8)>(&[1]), Err(Malformed::Truncated));
        assert_eq!(decode::<u8>(&[1, 2]), Err(Malformed::Trailing));
        assert_eq!(decode::<bool>(&[2]), Err(Malformed::Invalid));
        assert_eq!(decode::<String>(&encode(&(1_u64 << 40))), Err(Malformed::Invalid));
    }
}
