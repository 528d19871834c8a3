//! One revision of one game, with its types erased.

use std::any::TypeId;

use super::{
    erased::Sim,
    input::{InputStyle, RealTime, TurnBased},
    running::RunningGame,
};
use crate::{
    Refusal,
    game::{Game, GameInfo, PredictionHints, RealTimeGame, Setup, TurnBasedGame},
};

/// The most buttons whose presses can be passed on early.
const MOST_EARLY_BUTTONS: usize = 4;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Revision {
    pub(crate) info: &'static GameInfo,
    /// Whether it was taken from the built-in games, which have their own tests.
    pub(crate) is_built_in: bool,
    /// Whether it was added as a turn-based game.
    in_turns: bool,
    prediction: PredictionHints,
    view_and_event: TypeId,
    new: fn(&Setup) -> Box<dyn Sim>,
}

impl Revision {
    pub(super) fn real_time<G: RealTimeGame>() -> Self {
        Self::of::<G, RealTime>(false)
    }

    pub(super) fn turn_based<G: TurnBasedGame>() -> Self {
        Self::of::<G, TurnBased>(true)
    }

    fn of<G: Game, I: InputStyle<G>>(in_turns: bool) -> Self {
        Self {
            info: &G::INFO,
            is_built_in: false,
            in_turns,
            prediction: I::PREDICTION,
            view_and_event: TypeId::of::<(G::View, G::Event)>(),
            new: RunningGame::<G, I>::start,
        }
    }

    pub(super) fn built_in(self) -> Self {
        Self { is_built_in: true, ..self }
    }

    /// Checks a setup, and starts its match.
    pub(crate) fn start(&self, setup: &Setup) -> Result<Box<dyn Sim>, Refusal> {
        self.info.check(setup)?;
        Ok((self.new)(setup))
    }

    /// Returns what is wrong with this revision, as a clause. `previous` is the one before it with the same id.
    pub(super) fn check(&self, previous: Option<&Self>) -> Result<(), String> {
        let info = self.info;
        if info.in_turns != self.in_turns {
            let wanted = if self.in_turns { "turn_based" } else { "real_time" };
            return Err(format!(
                "it was added with `Arcade::{wanted}`, so its `INFO` needs `GameInfo::{wanted}`"
            ));
        }
        info.check_itself()?;
        if self.prediction.early.len() > MOST_EARLY_BUTTONS {
            return Err(format!("at most {MOST_EARLY_BUTTONS} of its buttons can be passed on early"));
        }
        let expected = previous.map_or(1, |previous| previous.info.revision + 1);
        let kind = |it: &Self| (it.view_and_event, it.in_turns, it.info.contest, it.info.sync);
        match previous {
            Some(other) if other.info.revision == info.revision => Err(format!(
                "the game {:?} has the same id. Give each game an id of its own, and add each once. \
                 New rules for one game need `with_revision`",
                other.info.name
            )),
            _ if info.revision != expected => Err(format!(
                "it is revision {}, where revision {expected} should be. Revisions count up from 1, and the old \
                 ones must stay, since stored replays need them",
                info.revision
            )),
            Some(other) if kind(other) != kind(self) => Err(format!(
                "it has the id of {:?}, but another `View`, `Event`, `Contest` or kind of play. \
                 Revisions of one game share those, and another game needs another id",
                other.info.name
            )),
            _ => Ok(()),
        }
    }
}
