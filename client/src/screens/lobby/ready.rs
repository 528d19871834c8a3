//! The lobby's buttons for getting ready, sitting out, and starting without the rest.

use macroquad::prelude::Rect;
use seedcade_shared::{protocol::MemberStatus, session::Session};

use crate::{
    gfx::palette,
    screens::room_view::RoomView,
    ui::{Button, Layout, Ui},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Ready,
    NotReady,
    StartNow,
    SitOut,
    JoinIn,
    StartWithoutRest,
}

pub(super) fn frame(ui: &mut Ui, view: &RoomView, session: &mut Session, mut rect: Rect) {
    let (main, extra) = choices(view);
    let extra_rect = if extra.is_some() && main.is_some() { rect.cut_left(rect.w * 0.4) } else { rect };
    let pressed_extra = extra.filter(|choice| ui.button(extra_rect, choice.button(view).changeable()));
    match main.filter(|choice| ui.button(rect, choice.button(view))).or(pressed_extra) {
        Some(Choice::Ready | Choice::StartNow) => session.set_ready(true),
        Some(Choice::NotReady | Choice::JoinIn) => session.set_ready(false),
        Some(Choice::SitOut) => session.sit_out(),
        Some(Choice::StartWithoutRest) => session.start(),
        None => {}
    }
}

/// How many buttons to leave room for. In a larger party the second comes and goes, and the layout should not.
pub(super) fn most_buttons(view: &RoomView) -> usize {
    let is_large = view.party.is_some() && view.present().count() > 2;
    if is_large || matches!(choices(view), (Some(_), Some(_))) { 2 } else { 1 }
}

/// The main button, and a smaller one beside it.
fn choices(view: &RoomView) -> (Option<Choice>, Option<Choice>) {
    let is_knockout = view.open_knockout().is_some();
    let may_start =
        view.party.is_some() && view.is_host() && !view.is_round_running() && !view.awaited().is_empty();
    let has_ready_guest =
        view.present().any(|it| it.status == MemberStatus::Ready && Some(it.player.id) != view.own);
    let start = (may_start && (is_knockout || has_ready_guest)).then_some(Choice::StartWithoutRest);
    let may_sit_out = view.party.is_some() && view.present().count() > 2 && !is_knockout;
    match view.own_status() {
        Some(MemberStatus::NotReady) if view.lobby.starts_in_ms.is_some() => (Some(Choice::StartNow), None),
        Some(MemberStatus::NotReady) => (Some(Choice::Ready), may_sit_out.then_some(Choice::SitOut)),
        Some(MemberStatus::Ready) => (Some(Choice::NotReady), start),
        Some(MemberStatus::SittingOut) => (Some(Choice::JoinIn), start),
        _ => (None, start),
    }
}

impl Choice {
    fn button(self, view: &RoomView) -> Button<'static> {
        match self {
            Self::Ready => Button::primary("Ready").color(palette::GREEN),
            Self::StartNow => Button::primary("Start now").color(palette::GREEN),
            Self::NotReady => Button::primary("Not ready").color(palette::VIOLET),
            Self::JoinIn => Button::primary("Join in").color(palette::VIOLET),
            Self::SitOut => Button::new("Sit out"),
            Self::StartWithoutRest if view.open_knockout().is_some() => {
                Button::new("Last call").color(palette::ORANGE).marked(true)
            }
            Self::StartWithoutRest => {
                Button::new("Start").spoken("Start without the others").color(palette::GREEN).marked(true)
            }
        }
    }
}
