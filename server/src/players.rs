//! Creates, recognises, renames, bans and deletes players.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex, OnceLock, Weak,
        atomic::{AtomicU64, Ordering},
    },
};

use seedcade_shared::{ErrorCode, PlayerId, Refusal, protocol::Player};

use crate::{
    limits::{ClientLimiter, LimitExceeded},
    mutex::lock,
    names::PlayerName,
    random,
    ranking::PlayerKind,
    secrets::{self, SecretHash, SecretKind},
    store::{self, AccountStatus, Admission, Store, StoreError},
};

const NAMING_ATTEMPTS: u32 = 12;

pub(crate) fn unknown_token() -> Refusal {
    Refusal::new(ErrorCode::BadToken, "No player on this server has that token.")
}

/// A player whose token has been checked, or the spectator of a read key. While a socket or a room holds this,
/// the same token is recognised without the database.
pub(crate) struct AuthenticatedPlayer {
    player: Mutex<Player>,
    revoked: OnceLock<Refusal>,
}

impl AuthenticatedPlayer {
    pub(crate) fn new(player: Player) -> Self {
        Self { player: Mutex::new(player), revoked: OnceLock::new() }
    }

    pub(crate) fn player(&self) -> Player {
        lock(&self.player).clone()
    }

    /// Fails once the player has been banned or deleted.
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        self.revoked.get().cloned().map_or(Ok(()), Err)
    }
}

pub(crate) struct PlayerRegistry {
    store: Store,
    /// The tokens and keys that are in use.
    known: Mutex<HashMap<SecretHash, Weak<AuthenticatedPlayer>>>,
    revocations: AtomicU64,
}

impl PlayerRegistry {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, known: Mutex::default(), revocations: AtomicU64::new(0) }
    }

    /// Returns the player and their token. Only the token's hash is stored, so it cannot be shown again. With
    /// no name, one is made up.
    pub(crate) async fn create(
        &self,
        name: Option<PlayerName>,
        kind: PlayerKind,
        admission: Option<&Admission>,
    ) -> Result<(Player, String), StoreError> {
        let (id, (token, hash)) = (PlayerId::from_bits(random::bits()), secrets::new_token());
        let mut attempt = 0;
        loop {
            let mut player =
                Player::new(id, name.clone().unwrap_or_else(|| PlayerName::generate(attempt)).as_str());
            player.program = kind == PlayerKind::Programs;
            match self.store.create_player(&player, &hash, admission).await {
                Err(StoreError::NameTaken | StoreError::NameLooksTaken)
                    if name.is_none() && attempt < NAMING_ATTEMPTS =>
                {
                    attempt += 1;
                }
                done => return done.map(|()| (player, token)),
            }
        }
    }

    /// Finds the player who has this token or page key, or the spectator of this read key. The caller chooses
    /// the error type, since HTTP and WebSockets report a limit differently.
    pub(crate) async fn identify<E: From<Refusal> + From<LimitExceeded>>(
        &self,
        secret: &str,
        client: &ClientLimiter,
    ) -> Result<Option<Arc<AuthenticatedPlayer>>, E> {
        let found = async { Ok(self.recognise(secret).await?) };
        // A player's own secrets are under no limit, or one pupil's guesses would lock a whole school out.
        if SecretKind::of(secret) == Some(SecretKind::ReadKey) {
            client.guess(found).await
        } else {
            found.await
        }
    }

    /// Like [`PlayerRegistry::identify`], with no limit on guesses.
    pub(crate) async fn recognise(&self, secret: &str) -> Result<Option<Arc<AuthenticatedPlayer>>, Refusal> {
        let hash = SecretHash::of(secret);
        // In a cluster, another node may just have renamed or banned the player.
        if let Some(identity) =
            lock(&self.known).get(&hash).and_then(Weak::upgrade).filter(|_| !self.store.is_node())
        {
            return Ok(Some(identity));
        }
        let look_up = async {
            loop {
                // A ban during the look-up would have found nothing here to revoke.
                let before = self.revocations.load(Ordering::Relaxed);
                let found = self.look_up(secret).await?;
                if before == self.revocations.load(Ordering::Relaxed) {
                    return Ok(found);
                }
            }
        };
        let found = store::with_timeout(store::REQUEST_TIMEOUT, look_up).await;
        let Some(player) = found.map_err(StoreError::into_refusal)? else { return Ok(None) };
        let mut known = lock(&self.known);
        if known.len() == known.capacity() {
            known.retain(|_, identity| identity.strong_count() > 0);
        }
        // Another request may have looked the same token up meanwhile.
        let slot = known.entry(hash).or_default();
        let identity = slot.upgrade().unwrap_or_else(|| Arc::new(AuthenticatedPlayer::new(player.clone())));
        if self.store.is_node() {
            *lock(&identity.player) = player;
        }
        *slot = Arc::downgrade(&identity);
        Ok(Some(identity))
    }

    /// Asks the database whose secret this is. It fails for a banned player's.
    pub(crate) async fn look_up(&self, secret: &str) -> Result<Option<Player>, StoreError> {
        let hash = SecretHash::of(secret);
        let found = match SecretKind::of(secret) {
            Some(SecretKind::ReadKey) => {
                return Ok(self.store.read_key(&hash).await?.map(|key| key.as_spectator()));
            }
            Some(SecretKind::PageKey) => self.store.player_by_page_key(&hash).await?,
            Some(SecretKind::Token) | None => self.store.player_by_token(&hash).await?,
        };
        match found {
            Some((_, AccountStatus::Banned)) => Err(StoreError::Banned),
            found => Ok(found.map(|(player, _)| player)),
        }
    }

    /// Gives the key with which a browser reads the pages for the player who has this token.
    pub(crate) async fn page_key(&self, token: &str) -> Result<String, StoreError> {
        let (key, hash) = secrets::page_key(token);
        self.store.set_page_key(&SecretHash::of(token), &hash).await.map(|()| key)
    }

    /// Gives the player's open connections their new name.
    pub(crate) fn show_name(&self, player: &Player) {
        self.each_identity(player.id, |identity| lock(&identity.player).clone_from(player));
    }

    /// The players whose tokens are in use.
    pub(crate) fn connected(&self) -> Vec<PlayerId> {
        lock(&self.known)
            .values()
            .filter_map(Weak::upgrade)
            .map(|identity| lock(&identity.player).id)
            .collect()
    }

    /// Returns the error to send to the player's open connections.
    pub(crate) async fn delete(&self, id: PlayerId) -> Result<Refusal, StoreError> {
        self.store.delete_player(id).await?;
        Ok(self.revoke_deleted(id))
    }

    /// Returns the error to send to the player's open connections.
    pub(crate) async fn ban(&self, id: PlayerId) -> Result<Refusal, StoreError> {
        self.store.set_account_status(id, AccountStatus::Banned).await?;
        Ok(self.revoke_banned(id))
    }

    pub(crate) fn revoke_deleted(&self, id: PlayerId) -> Refusal {
        self.revoke(
            id,
            Refusal::new(ErrorCode::BadToken, "This player has been deleted, or this key revoked."),
        )
    }

    pub(crate) fn revoke_banned(&self, id: PlayerId) -> Refusal {
        self.revoke(id, StoreError::Banned.into_refusal())
    }

    /// Makes the player's open connections fail their next check, and makes new ones ask the database.
    fn revoke(&self, id: PlayerId, why: Refusal) -> Refusal {
        self.revocations.fetch_add(1, Ordering::Relaxed);
        self.each_identity(id, |identity| _ = identity.revoked.set(why.clone()));
        lock(&self.known)
            .retain(|_, identity| identity.upgrade().is_some_and(|identity| identity.check().is_ok()));
        why
    }

    /// Replaces the player's recovery code.
    pub(crate) async fn new_recovery_code(&self, id: PlayerId) -> Result<String, StoreError> {
        let (code, hash) = secrets::new_code();
        self.store.set_recovery_code(id, &hash).await.map(|()| code)
    }

    /// Finds the player who has this recovery code, and gives them one more token.
    pub(crate) async fn recover(&self, code: &SecretHash) -> Result<Option<(Player, String)>, StoreError> {
        let (token, hash) = secrets::new_token();
        Ok(self.store.recover_player(code, &hash).await?.map(|player| (player, token)))
    }

    /// Visits one [`AuthenticatedPlayer`] for each of the player's tokens that is in use.
    fn each_identity(&self, id: PlayerId, visit: impl Fn(&AuthenticatedPlayer)) {
        let known = lock(&self.known);
        let theirs = known.values().filter_map(Weak::upgrade).filter(|one| lock(&one.player).id == id);
        theirs.for_each(|identity| visit(&identity));
    }
}
