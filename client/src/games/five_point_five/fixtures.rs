//! Views of real matches between bots, for tests to start from.

use seedcade_shared::{
    Seed,
    game::BotLevel,
    games::{
        self,
        five_point_five::{ID, Phase, View},
    },
    replay::Exhibition,
};

/// Every tick of a match between `ships` bots.
pub(super) fn views(ships: u8) -> impl Iterator<Item = View> {
    let setup = games::find(ID).unwrap().setup(Seed::Open(1), ships);
    let mut exhibition = Exhibition::new(setup, &vec![BotLevel::Medium; ships.into()]).unwrap();
    std::iter::from_fn(move || exhibition.step().then(|| exhibition.view().unwrap()))
}

/// The first tick after the countdown.
pub(super) fn in_play(ships: u8) -> View {
    views(ships).find(|view| view.phase == Phase::Rocks).unwrap()
}

/// The first tick of the pause after the first round.
pub(super) fn round_over() -> View {
    views(2).find(|view| matches!(view.phase, Phase::RoundOver { .. })).unwrap()
}
