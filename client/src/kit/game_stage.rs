//! A stage of any game, so that one list can hold them all.

use seedcade_shared::{ArcadeError, game::Game};

use super::{help::MOST_CARDS, menu_entry::MenuEntry, stage::Stage};
use crate::stage::ClientGame;

/// One entry of the list that [`run_arcade`](crate::run_arcade) takes. [`stage`] makes it.
pub struct GameStage(pub(crate) Result<Box<dyn ClientGame>, ArcadeError>);

/// Names a [`Stage`] for [`run_arcade`](crate::run_arcade).
pub fn stage<S: Stage>() -> GameStage {
    let refuse =
        |why| Err(ArcadeError::new(format!("the stage of {:?} cannot be used: {why}.", S::Game::INFO.name)));
    GameStage(if !(S::SIZE.is_finite() && S::SIZE.min_element() > 0.0) {
        refuse(format!("its SIZE is {}, and both sides must be above 0", S::SIZE))
    } else if S::HELP.len() > MOST_CARDS {
        refuse(format!("its HELP has {} cards, and may have {MOST_CARDS}", S::HELP.len()))
    } else {
        Ok(Box::new(MenuEntry::<S>::default()))
    })
}
