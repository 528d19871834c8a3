//! Guest players and their tokens.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, Weak},
};

use seedcade_shared::{ErrorCode, PlayerId, Refusal, protocol::Player};
use sha2::{Digest, Sha256};

use crate::{
    app::lock,
    entropy,
    names::Name,
    store::{Store, StoreError},
};

const NAMING_ATTEMPTS: u32 = 12;

/// What is stored of a token. Tokens are 256 random bits, so a fast hash is enough.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct TokenHash(String);

impl TokenHash {
    fn of(token: &str) -> Self {
        Self(hex::encode(Sha256::digest(token)))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// A player who has shown a token. While a socket or a room holds one, that token needs no database.
pub(crate) struct Identity(Mutex<Player>);

impl Identity {
    pub(crate) fn player(&self) -> Player {
        lock(&self.0).clone()
    }
}

pub(crate) struct Players {
    store: Store,
    known: Mutex<HashMap<TokenHash, Weak<Identity>>>,
}

impl Players {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, known: Mutex::default() }
    }

    /// Returns the player and their token, which is never seen again.
    pub(crate) async fn create(&self, name: Option<Name>) -> Result<(Player, String), StoreError> {
        let (id, token) =
            (PlayerId::from_bits(entropy::bits()), format!("sct_{}", hex::encode(entropy::bytes::<32>())));
        let mut attempt = 0;
        loop {
            let tried = name.clone().unwrap_or_else(|| Name::generate(attempt));
            match self.store.create_player(id, &tried, &TokenHash::of(&token)).await {
                Err(StoreError::NameTaken) if name.is_none() && attempt < NAMING_ATTEMPTS => attempt += 1,
                done => return done.map(|()| (Player::new(id, tried.as_str()), token)),
            }
        }
    }

    pub(crate) async fn identify(&self, token: &str) -> Result<Arc<Identity>, Refusal> {
        let hash = TokenHash::of(token);
        if let Some(identity) = lock(&self.known).get(&hash).and_then(Weak::upgrade) {
            return Ok(identity);
        }
        let player = self.store.player_by_token(&hash).await.map_err(StoreError::into_refusal)?;
        let player = player
            .ok_or_else(|| Refusal::new(ErrorCode::BadToken, "No player on this server has that token."))?;
        let mut known = lock(&self.known);
        if known.len() == known.capacity() {
            known.retain(|_, identity| identity.strong_count() > 0);
        }
        // Another request may have looked the same token up meanwhile.
        let slot = known.entry(hash).or_default();
        let identity = slot.upgrade().unwrap_or_else(|| Arc::new(Identity(Mutex::new(player))));
        *slot = Arc::downgrade(&identity);
        Ok(identity)
    }

    pub(crate) async fn rename(&self, identity: &Identity, name: &Name) -> Result<Player, StoreError> {
        let player = Player::new(identity.player().id, name.as_str());
        self.store.rename_player(player.id, name).await?;
        lock(&identity.0).clone_from(&player);
        Ok(player)
    }
}
