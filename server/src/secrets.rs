//! Tokens, keys and codes. Only their hashes are stored.

use sha2::{Digest, Sha256};

use crate::random;

/// Crockford's base 32: no I, L, O or U.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH: usize = 20;

/// What a secret is for. Its first letters tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SecretKind {
    /// It acts as a player.
    Token,
    /// It lets a player's browser read the pages, and nothing else.
    PageKey,
    /// The admin has made it, for a dashboard or a screen.
    ReadKey,
}

impl SecretKind {
    pub(crate) fn of(secret: &str) -> Option<Self> {
        [Self::Token, Self::PageKey, Self::ReadKey].into_iter().find(|kind| secret.starts_with(kind.prefix()))
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::Token => "sct_",
            Self::PageKey => "scp_",
            Self::ReadKey => "sck_",
        }
    }

    fn write(self, bytes: &[u8]) -> (String, SecretHash) {
        let secret = format!("{}{}", self.prefix(), hex::encode(bytes));
        let hash = SecretHash::of(&secret);
        (secret, hash)
    }
}

/// The SHA-256 of a secret. Each has at least 100 random bits, so none needs a slow password hash.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct SecretHash(String);

impl SecretHash {
    pub(crate) fn of(secret: &str) -> Self {
        Self(hex::encode(Sha256::digest(secret)))
    }

    /// Hashes a recovery code or an invite as someone typed it. Letter case, spaces and dashes are ignored, and
    /// O, I and L are read as digits.
    pub(crate) fn of_code(typed: &str) -> Result<Self, WrongLength> {
        let meant = |typed: char| match typed.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            other => other,
        };
        let code: String = typed.chars().filter(|c| c.is_alphanumeric()).map(meant).collect();
        match code.chars().count() {
            CODE_LENGTH => Ok(Self::of(&code)),
            length => Err(WrongLength(length)),
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// Its message continues a sentence that starts with the kind of code.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("has {CODE_LENGTH} letters and digits, and this one has {0}.")]
pub(crate) struct WrongLength(usize);

pub(crate) fn new_token() -> (String, SecretHash) {
    SecretKind::Token.write(&random::bytes::<32>())
}

pub(crate) fn new_read_key() -> (String, SecretHash) {
    SecretKind::ReadKey.write(&random::bytes::<16>())
}

/// A token always has the same page key, so asking again stores nothing more. Neither the token nor its stored
/// hash can be worked out from the key, nor the key from that hash.
pub(crate) fn page_key(token: &str) -> (String, SecretHash) {
    SecretKind::PageKey.write(&Sha256::new_with_prefix("page key of ").chain_update(token).finalize()[..16])
}

/// Makes a recovery code or an invite.
pub(crate) fn new_code() -> (String, SecretHash) {
    let code =
        random::bytes::<CODE_LENGTH>().map(|byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]));
    let groups: Vec<_> = code.chunks(4).map(String::from_iter).collect();
    (groups.join("-"), SecretHash::of(&groups.concat()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_however_it_was_copied() {
        let (code, hash) = new_code();
        assert_eq!(SecretHash::of_code(&code), Ok(hash));
        let copied = SecretHash::of_code(" oOiI-lL23 \u{2013} abcd efgh\u{a0}jkmn\n");
        assert_eq!(copied, Ok(SecretHash::of("00111123ABCDEFGHJKMN")));
        assert_eq!(SecretHash::of_code(&code[1..]), Err(WrongLength(19)));
    }
}
