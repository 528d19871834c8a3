//! The game stage: the traits that each game implements, and the parts that games share. It names no game.

mod animation_queue;
mod auto_playback;
mod convert;
mod corrections;
mod frame;
mod game;
mod help;
mod picker;
pub(crate) mod picker_cards;
mod replay_player;
pub(crate) mod scoreline;
pub(crate) mod ships;
mod source;
mod steering;
mod strip;

pub(crate) use self::{
    animation_queue::AnimationQueue,
    auto_playback::{AutoPlayback, PlaybackSource},
    convert::{direction, px, side_of},
    corrections::Corrections,
    frame::{MirroredFrame, ViewedFrame},
    game::{
        ClientGame, DashButton, Ghost, Highlight, OverlayAreas, SettingGroup, Stage, Team, summarise_stats,
    },
    help::{Help, HelpCard, Legend, Lesson},
    picker::{Card, CardLook, Hand, Picker},
    replay_player::ReplayPlayer,
    source::MatchSource,
    steering::{ShipButtons, Steering},
    strip::Strip,
};
