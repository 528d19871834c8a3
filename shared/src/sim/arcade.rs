//! A named list of games.

use super::{erased::Sim, revision::Revision};
use crate::{
    ErrorCode, Refusal,
    game::{GameInfo, RealTimeGame, Setup, TurnBasedGame, check_id, check_text},
};

/// The picker shows every game on one screen.
const MOST_GAMES: usize = 16;
const LONGEST_NAME: usize = 24;

/// An arcade's name, and the games that it plays. Give the same one to its server and to its client.
///
/// Games are shown in the order in which they are added, and the title starts on the first.
///
/// ```
/// use seedcade_shared::Arcade;
///
/// // A game of your own is added by `.turn_based::<Chomp>()` or `.real_time::<Swarm>()`.
/// let arcade = Arcade::new("den", "The Den").built_in("acorn").built_in("hoshi");
///
/// arcade.check()?;
/// assert_eq!(Vec::from_iter(arcade.games().map(|game| game.name)), ["Acorn", "Hoshi"]);
/// # Ok::<(), seedcade_shared::ArcadeError>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Arcade {
    id: &'static str,
    name: &'static str,
    /// A game's revisions stand together, oldest first.
    revisions: Vec<Revision>,
    /// The first game that could not be added. Adding never fails, so that an arcade is one expression.
    missing: Option<Refusal>,
}

/// Why an arcade cannot start. It displays as one line that says what to change.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ArcadeError(String);

impl ArcadeError {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl Arcade {
    /// An arcade with no games yet. Players see its `name`, of at most 24 characters.
    ///
    /// Its `id` is lower-case letters, digits and dashes. That names the folders in which the server and the native
    /// client keep their data, so never change it.
    pub fn new(id: &'static str, name: &'static str) -> Self {
        Self { id, name, revisions: Vec::new(), missing: None }
    }

    /// Adds a real-time game, or a further revision of one.
    pub fn real_time<G: RealTimeGame>(self) -> Self {
        self.with(Revision::real_time::<G>())
    }

    /// Adds a turn-based game, or a further revision of one.
    pub fn turn_based<G: TurnBasedGame>(self) -> Self {
        self.with(Revision::turn_based::<G>())
    }

    /// The id that its folders are named by.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// Its name for people.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The newest revision of every game.
    pub fn games(&self) -> impl Iterator<Item = &'static GameInfo> {
        self.by_game().filter_map(<[_]>::last).map(|newest| newest.info)
    }

    /// Every revision of every game.
    pub fn all_revisions(&self) -> impl Iterator<Item = &'static GameInfo> {
        self.revisions.iter().map(|revision| revision.info)
    }

    /// The newest revision of the game with this id.
    pub fn find(&self, id: &str) -> Result<&'static GameInfo, Refusal> {
        self.games().find(|game| game.id == id).ok_or_else(|| {
            let known: Vec<_> = self.games().map(|game| game.id).collect();
            let message = format!("There is no game {id:?}. There is: {}.", known.join(", "));
            Refusal::new(ErrorCode::UnknownGame, message)
        })
    }

    /// One revision of the game with this id.
    pub fn find_revision(&self, id: &str, revision: u16) -> Result<&'static GameInfo, Refusal> {
        self.revision(id, revision).map(|revision| revision.info)
    }

    /// Checks that it has 1 to 16 games, that no two have one id, and that no game's [`GameInfo`] contradicts itself.
    /// The server, the client and the conformance suite all begin with this.
    pub fn check(&self) -> Result<(), ArcadeError> {
        let refuse = |why: String| ArcadeError(format!("the arcade cannot start: {why}."));
        check_id("its id", self.id, '-').map_err(refuse)?;
        check_text("its name", self.name, LONGEST_NAME).map_err(refuse)?;
        if let Some(missing) = &self.missing {
            return Err(ArcadeError(format!("a built-in game cannot be added. {missing}")));
        }
        let count = self.games().count();
        if !(1..=MOST_GAMES).contains(&count) {
            return Err(refuse(format!("it has {count} games, and may have 1 to {MOST_GAMES}")));
        }
        for revisions in self.by_game() {
            for (index, revision) in revisions.iter().enumerate() {
                let GameInfo { id, name, .. } = revision.info;
                let refuse = |why| ArcadeError(format!("the game {name:?} ({id}) cannot be added: {why}."));
                revision.check(revisions[..index].last()).map_err(refuse)?;
            }
        }
        Ok(())
    }

    /// Adds every revision of one of the games of `built_in`.
    pub(crate) fn with_game_of(mut self, built_in: &Self, id: &str) -> Self {
        self.missing = self.missing.or(built_in.find(id).err());
        let revisions = built_in.revisions.iter().filter(|revision| revision.info.id == id);
        revisions.fold(self, |arcade, &revision| arcade.with(revision.built_in()))
    }

    pub(crate) fn revisions(&self) -> &[Revision] {
        &self.revisions
    }

    /// The revision that a client asks for, which by default is the newest.
    pub(crate) fn requested(&self, id: &str, revision: Option<u16>) -> Result<&'static GameInfo, Refusal> {
        revision.map_or_else(|| self.find(id), |revision| self.find_revision(id, revision))
    }

    /// Checks a setup against the revision that it names, and starts its match.
    pub(crate) fn start(&self, setup: &Setup) -> Result<Box<dyn Sim>, Refusal> {
        self.revision(&setup.game, setup.revision)?.start(setup)
    }

    fn with(mut self, new: Revision) -> Self {
        let is_same_game = |old: &Revision| old.info.id == new.info.id;
        let end = self.revisions.iter().rposition(is_same_game).map_or(self.revisions.len(), |last| last + 1);
        let is_later = |old: &Revision| is_same_game(old) && old.info.revision > new.info.revision;
        self.revisions.insert(self.revisions.iter().position(is_later).unwrap_or(end), new);
        self
    }

    fn by_game(&self) -> impl Iterator<Item = &[Revision]> {
        self.revisions.chunk_by(|one, next| one.info.id == next.info.id)
    }

    fn revision(&self, id: &str, number: u16) -> Result<&Revision, Refusal> {
        let GameInfo { name, revision: newest, .. } = self.find(id)?;
        let is_wanted = |revision: &&Revision| (revision.info.id, revision.info.revision) == (id, number);
        self.revisions.iter().find(is_wanted).ok_or_else(|| {
            let message = format!(
                "This build has revisions 1 to {newest} of {name}, not {number}. Update {}.",
                self.name
            );
            Refusal::new(ErrorCode::WrongVersion, message)
        })
    }
}
