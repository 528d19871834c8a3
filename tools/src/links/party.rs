//! An evening of a party over bad links, which checks after every change where each member is.

use std::collections::BTreeSet;

use fastrand::Rng;
use seedcade_shared::{
    Millis, PlayerId,
    games::five_point_five,
    protocol::{Lobby, Member, MemberStatus, Party, TableScore},
    room::RoomConfig,
    session::Session,
};

use super::{
    client::{Behaviour, DeviceProfile},
    server::SimulatedServer,
    simulation::Simulation,
};

const EVENING: Millis = 5 * 60_000;
/// Long enough for every hidden tab to wake, and for every dropped link to be noticed and made again.
const SETTLING: Millis = 90_000;
/// Long enough for a message to cross the worst link.
const DELIVERY: Millis = 3000;

/// What an evening had, so that a test can tell that it proved something.
#[derive(Default)]
#[cfg_attr(not(test), expect(dead_code, reason = "only the test reads it"))]
pub(super) struct Coverage {
    pub(super) matches: usize,
    pub(super) most_tables: usize,
    pub(super) had_knockout: bool,
}

pub(super) fn play_evening(seed: u64) -> Result<Coverage, String> {
    let mut rng = Rng::with_seed(!seed);
    let guests = if seed.is_multiple_of(8) { 32 } else { rng.u8(2..=13) };
    let device = |_| DeviceProfile { frames_per_second: 10, ..DeviceProfile::unlucky(&mut rng) };
    let devices: Vec<_> = (0..guests).map(device).collect();
    let mut config = RoomConfig::new(five_point_five::ID);
    config.party = Some(true);
    let (mut simulation, mut coverage) =
        (Simulation::in_room(seed, &devices, &config, Behaviour::PartyGuest), Coverage::default());
    while simulation.now < EVENING {
        simulation.step();
        if std::mem::take(&mut simulation.server.has_changed) {
            let room = simulation.server.room();
            check_places(&simulation.server).map_err(|why| format!("at {} ms, {why}", simulation.now))?;
            coverage.most_tables = coverage.most_tables.max(room.table_scores().len());
            coverage.had_knockout |=
                room.party().is_some_and(|party| party.knockout.is_some()) && room.summary().playing;
        }
    }
    simulation.clients.iter_mut().for_each(|client| client.behaviour = Behaviour::Resting);
    simulation.run_for(SETTLING);
    deliver_news(&mut simulation)?;
    check_score(&simulation)?;
    Ok(Coverage { matches: simulation.server.replays.len(), ..coverage })
}

/// A round can still end while everyone rests, so this plays on until the room has no news on its way.
fn deliver_news(simulation: &mut Simulation) -> Result<(), String> {
    let news = |server: &SimulatedServer| (server.room().party(), server.room().members());
    let is_delivered = |_| {
        let before = news(&simulation.server);
        simulation.run_for(DELIVERY);
        news(&simulation.server) == before
    };
    (0..SETTLING / DELIVERY).any(is_delivered).then_some(()).ok_or("the party never comes to rest".into())
}

/// Every member is at exactly one table or on the bench, and was last told so. No round waits for nobody.
fn check_places(server: &SimulatedServer) -> Result<(), String> {
    let tables = server.room().table_scores();
    let told: Vec<_> = (server.sockets.iter())
        .filter_map(|socket| Some((PlayerId::from_bits(socket.player as u64), socket.lobby.as_ref()?)))
        .collect();
    let members = server.room().members();
    let count = |status| members.iter().filter(|member| member.status == status).count();
    let is_free_play = server.room().party().is_some_and(|it| it.knockout.is_none() && it.podium.is_empty());
    if tables.is_empty()
        && is_free_play
        && count(MemberStatus::Ready) > 1
        && count(MemberStatus::NotReady) + count(MemberStatus::Away) == 0
    {
        return Err("everyone is ready, and the round has not started".into());
    }
    let is_gone = |id| members.iter().any(|it| it.player.id == id && it.status == MemberStatus::Gone);
    for Member { player, status, .. } in members.clone() {
        let has_them = |table: &&TableScore| table.seats.iter().any(|seat| seat.player == Some(player.id));
        let own: Vec<_> = tables.iter().filter(has_them).collect();
        let playing = own
            .first()
            .filter(|table| table.playing && status == MemberStatus::Playing)
            .map(|table| table.id);
        if own.len() > 1 || playing.is_some() != (status == MemberStatus::Playing) {
            return Err(format!("{} is {status:?} and at {} tables", player.id, own.len()));
        }
        let Some(&(_, lobby)) = told.iter().find(|(id, _)| *id == player.id) else { continue };
        let is_dealt = matches!(status, MemberStatus::NotReady | MemberStatus::Ready);
        let is_knockout = server.room().party().is_some_and(|party| party.knockout.is_some());
        if tables.is_empty()
            && !is_knockout
            && lobby.seats.iter().any(|seat| seat.player.as_ref().is_some_and(|it| is_gone(it.id)))
        {
            return Err(format!("someone who has gone still has a seat in {lobby:?}"));
        }
        let is_right = match tables[..] {
            // A knockout keeps the seat of someone who sits out until they have forfeited.
            [] => lobby.seat.is_some() == is_dealt || is_knockout,
            _ => lobby.seat.and(lobby.playing) == playing,
        };
        let seats_them =
            |other: &&Lobby| other.seats.iter().any(|seat| seat.player.as_ref() == Some(&player));
        let has_one_table =
            told.iter().map(|(_, it)| *it).filter(seats_them).all(|other| other.seats == lobby.seats);
        if !is_right || lobby.seat.is_some() && !has_one_table {
            return Err(format!("{} is {status:?}, and was told {lobby:?}", player.id));
        }
    }
    Ok(())
}

/// Each match of a finished round has counted once, and every client has the server's score and members.
fn check_score(simulation: &Simulation) -> Result<(), String> {
    let (room, replays) = (simulation.server.room(), &simulation.server.replays);
    let party = room.party().ok_or("the room is no party")?;
    let unfinished: BTreeSet<_> = room.table_scores().iter().map(|table| table.id).collect();
    let counted: Vec<_> = replays.iter().filter(|replay| !unfinished.contains(&replay.id())).collect();
    let seats_played =
        counted.iter().flat_map(|replay| replay.standings()).filter(|seat| seat.player.is_some());
    if party.matches != counted.iter().map(|replay| replay.id()).collect::<Vec<_>>()
        || seats_played.count()
            != party.standings.iter().map(|standing| standing.played as usize).sum::<usize>()
    {
        return Err("the score does not follow from the results".into());
    }
    let score =
        |party: &Party| party.standings.iter().filter(|it| it.played > 0).copied().collect::<Vec<_>>();
    let agrees = |session: &Session| {
        session.party().map(score) == Some(score(&party))
            && session.attendance().is_some_and(|attendance| attendance.members == room.members())
    };
    let mut sessions = simulation.clients.iter().map(|client| &client.session);
    if !sessions.all(|session| !session.wants_room() || agrees(session)) {
        return Err("a client has another score or other members than the server".into());
    }
    replays.iter().try_for_each(|replay| replay.verify().map(drop)).map_err(|why| why.to_string())?;
    if simulation.desyncs() == (0, 0) { Ok(()) } else { Err("a hash did not match".into()) }
}
