//! A guest at a party who does things at random, including those that only the host may do.

use fastrand::Rng;
use seedcade_shared::{
    RoomCode,
    games::{self, five_point_five},
    protocol::PartyFormat,
    session::Session,
};

use super::server::CODE_BITS;

/// Does at most one thing. It is called about once a second.
pub(super) fn act(session: &mut Session, rng: &mut Rng) {
    if !session.wants_room() {
        return session.join(RoomCode::from_bits(CODE_BITS));
    }
    let members = session.attendance().map(|attendance| attendance.members.as_slice()).unwrap_or_default();
    let someone = rng.choice(members).map(|member| member.player.id);
    let game = rng.choice(games::all().collect::<Vec<_>>()).map_or(five_point_five::ID, |game| game.id);
    match rng.u8(..100) {
        0..30 => session.set_ready(true),
        30..32 => session.set_ready(false),
        32..35 => session.sit_out(),
        35 => session.leave(),
        36..38 => session.set_couch(rng.u8(1..=2)),
        38..48 => session.follow(rng.choice(session.tables()).map(|table| table.id)),
        48..58 => session.start(),
        58..66 => session.end_round(),
        66..74 => session.switch(game),
        74..76 => session.set_format(PartyFormat::Drawn { count: 2 }),
        76..82 => session.set_format(PartyFormat::Knockout { game: game.into() }),
        82..84 => session.set_format(PartyFormat::Free),
        84..90 => someone.into_iter().for_each(|player| session.hand_over(player)),
        _ => {}
    }
}
