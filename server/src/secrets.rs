//! Tokens and recovery codes. Only their hashes are stored.

use sha2::{Digest, Sha256};

use crate::random;

/// Crockford's base 32: no I, L, O or U.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH: usize = 20;

/// The SHA-256 of a secret. Tokens and codes have at least 100 random bits, so they need no slow password
/// hash.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct SecretHash(String);

impl SecretHash {
    pub(crate) fn of(secret: &str) -> Self {
        Self(hex::encode(Sha256::digest(secret)))
    }

    /// Hashes a code as someone typed it. Letter case, spaces and dashes are ignored, and O, I and L are read
    /// as digits.
    pub(crate) fn of_recovery_code(typed: &str) -> Result<Self, RecoveryCodeError> {
        let meant = |typed: char| match typed.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            other => other,
        };
        let code: String = typed.chars().filter(|c| c.is_alphanumeric()).map(meant).collect();
        match code.chars().count() {
            CODE_LENGTH => Ok(Self::of(&code)),
            length => Err(RecoveryCodeError::Length(length)),
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RecoveryCodeError {
    #[error("A recovery code has {CODE_LENGTH} letters and digits, and this one has {0}.")]
    Length(usize),
    #[error("No player on this server has that recovery code. A newer code replaces an older one.")]
    Unknown,
}

pub(crate) fn new_token() -> (String, SecretHash) {
    let token = format!("sct_{}", hex::encode(random::bytes::<32>()));
    let hash = SecretHash::of(&token);
    (token, hash)
}

pub(crate) fn new_recovery_code() -> (String, SecretHash) {
    let code =
        random::bytes::<CODE_LENGTH>().map(|byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]));
    let groups: Vec<_> = code.chunks(4).map(String::from_iter).collect();
    (groups.join("-"), SecretHash::of(&groups.concat()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recovery_code_is_read_however_it_was_copied() {
        let (code, hash) = new_recovery_code();
        assert_eq!(SecretHash::of_recovery_code(&code), Ok(hash));
        let copied = SecretHash::of_recovery_code(" oOiI-lL23 \u{2013} abcd efgh\u{a0}jkmn\n");
        assert_eq!(copied, Ok(SecretHash::of("00111123ABCDEFGHJKMN")));
        assert_eq!(SecretHash::of_recovery_code(&code[1..]), Err(RecoveryCodeError::Length(19)));
    }
}
