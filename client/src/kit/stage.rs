//! The trait that a game maker implements.

use macroquad::prelude::Vec2;
use seedcade_shared::{
    Seat,
    game::{Controls, Game},
};
use serde::de::DeserializeOwned;

use super::{intent::Intent, scene::Scene};

/// The view type of a stage's game.
pub type View<S> = <<S as Stage>::Game as Game>::View;
/// The event type of a stage's game.
pub type Event<S> = <<S as Stage>::Game as Game>::Event;

/// Shows one game. The same code draws its live matches, its replays and its picture in the menus.
///
/// Each match gets a new stage from [`Default`], and so does a jump in a replay. A stage may keep animations in its
/// fields, but must be able to draw any view without having seen the earlier ones.
///
/// ```
/// use seedcade_client::kit::{Scene, Stage, Vec2, View, palette, vec2};
/// # use seedcade_shared::game::Game;
/// # use std::marker::PhantomData;
/// # struct Example<G>(PhantomData<G>);
/// # impl<G> Default for Example<G> { fn default() -> Self { Self(PhantomData) } }
/// # impl<MyGame: Game<View = u32, Event = ()>> Stage for Example<MyGame> {
/// # /*
///
/// #[derive(Default)]
/// struct Counter;
///
/// impl Stage for Counter {
/// # */
///     type Game = MyGame;
///     const SIZE: Vec2 = vec2(400.0, 400.0);
///
///     fn draw(&mut self, count: &View<Self>, scene: &mut Scene<MyGame>) {
///         scene.ring(Self::SIZE / 2.0, 150.0, 6.0, palette::CYAN);
///         scene.heading(&count.to_string(), Self::SIZE / 2.0, 80.0, palette::GOLD);
///     }
/// }
/// ```
pub trait Stage: Default + 'static {
    /// The game's rules. Its view and its event must derive `Deserialize`. For a game with several revisions, name any.
    type Game: Game<View: DeserializeOwned, Event: DeserializeOwned>;

    /// The width and height of the world that it draws in, in pixels of its own. The origin is the top left corner.
    ///
    /// The world is scaled to fit each screen, and what lies outside it is cut off. It has no border or background
    /// until you draw one. A square suits phones held either way.
    /// The world is about 340 points wide there, and a finger needs 44 of them.
    const SIZE: Vec2;

    /// Up to three cards for "How to play", each a heading and a sentence or two. A card on the controls is added.
    const HELP: &'static [(&'static str, &'static str)] = &[];

    /// Roughly how many minutes a match takes, or 0 for less than one.
    const MINUTES: u8 = 3;

    /// What [`Intent::fire`] does in a real-time game, in one word. Make it empty if the game has no use for it.
    const BUTTON: &'static str = "Fire";

    /// Whether a real-time game uses [`Intent::aim_from`], so that its help explains how to aim.
    const AIMS: bool = false;

    /// Draws one frame from back to front. A turn-based game also offers its moves here, with [`Scene::tap`].
    fn draw(&mut self, view: &View<Self>, scene: &mut Scene<Self::Game>);

    /// Starts the sounds and effects of an event. It is called once for each, just before [`Self::draw`].
    fn on_event(&mut self, _event: &Event<Self>, _view: &View<Self>, _scene: &mut Scene<Self::Game>) {}

    /// Turns what a player wants into the controls that their seat holds. A real-time game must implement this. It is
    /// called in each frame, for each seat of this device. [`Intent::arrows`] has an example.
    fn controls(&mut self, _view: &View<Self>, _seat: Seat, _intent: &Intent) -> Controls {
        Controls::NONE
    }

    /// Where a seat's character is in the world, in a real-time game. It lets [`Scene::correction`] hide the jump
    /// when a guess about another player proves wrong.
    fn position(_view: &View<Self>, _seat: Seat) -> Option<Vec2> {
        None
    }
}
