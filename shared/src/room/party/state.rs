//! What a party remembers from round to round.

use std::{cmp::Reverse, collections::BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    deal::{Entrant, deal},
    points::{self, Scored},
};
use crate::{
    ErrorCode, MatchId, PlayerId, Refusal,
    game::GameInfo,
    protocol::{Knockout, MAX_PLAYLIST_GAMES, MatchResult, Party, PartyFormat, PartyStanding, Playlist},
    rng::Rng,
    room::members::Members,
    sim::Arcade,
};

/// A party lists its latest matches, up to this many.
const MAX_LISTED_MATCHES: usize = 512;
/// The deal avoids the pairs of this many rounds.
const REMEMBERED_ROUNDS: u32 = 16;
/// A party remembers this many members. Beyond that, it forgets the one who has gone with the fewest points.
const MAX_REMEMBERED_MEMBERS: usize = 96;

#[derive(Clone, Default, Serialize, Deserialize)]
enum Format {
    #[default]
    Free,
    Playlist(Playlist),
    /// The bracket is drawn again whenever someone comes or goes, until its first match is due.
    Drawing(Knockout),
    Knockout(Knockout),
}

#[derive(Clone, Serialize, Deserialize)]
struct PastMatch {
    id: MatchId,
    round: u32,
    players: Vec<PlayerId>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct PartyState {
    /// The most seats at a table, if the party's maker has set that.
    table_size: Option<u8>,
    score: Vec<PartyStanding>,
    rounds: u32,
    matches: Vec<MatchId>,
    recent: Vec<PastMatch>,
    format: Format,
    /// Whether the score or the format has changed since the members were last told.
    #[serde(skip)]
    pub(crate) has_news: bool,
}

impl PartyState {
    pub(crate) fn new(table_size: Option<u8>) -> Self {
        Self { table_size, ..Self::default() }
    }

    pub(crate) fn table_size(&self, game: &GameInfo) -> u8 {
        self.table_size.unwrap_or(u8::MAX).clamp(game.min_seats, game.max_seats)
    }

    /// Whether two or more devices have points to lose.
    pub(crate) fn has_rivalry(&self) -> bool {
        self.score.iter().filter(|standing| standing.player.is_some() && standing.nth == 0).count() > 1
    }

    /// The players of a recent match.
    pub(crate) fn players_of(&self, id: MatchId) -> Option<&[PlayerId]> {
        self.recent.iter().find(|past| past.id == id).map(|past| past.players.as_slice())
    }

    /// The bracket of a knockout that has no champion yet.
    pub(crate) fn bracket(&self) -> Option<&Knockout> {
        let (Format::Drawing(bracket) | Format::Knockout(bracket)) = &self.format else { return None };
        bracket.champion().is_none().then_some(bracket)
    }

    /// The game that the playlist plays next.
    pub(crate) fn next_game(&self) -> Option<&str> {
        let Format::Playlist(playlist) = &self.format else { return None };
        playlist.games.get(usize::from(playlist.played)).map(String::as_str)
    }

    /// Whether a playlist or a knockout is under way.
    pub(crate) fn is_contest_open(&self) -> bool {
        self.bracket().is_some() || self.next_game().is_some()
    }

    /// Goes back to free play once a playlist or a knockout has ended, which takes its podium down.
    pub(crate) fn clear_podium(&mut self) {
        if !self.is_contest_open() && !matches!(self.format, Format::Free) {
            (self.format, self.has_news) = (Format::Free, true);
        }
    }

    /// Starts a format, and returns the game that it begins with, if it names one.
    pub(crate) fn set_format(
        &mut self,
        wanted: PartyFormat,
        arcade: &Arcade,
        members: &Members,
        rng: &mut Rng,
    ) -> Result<Option<&'static GameInfo>, Refusal> {
        let refuse = |message: String| Err(Refusal::new(ErrorCode::BadSetup, message));
        let (format, first) = match wanted {
            PartyFormat::Free => (Format::Free, None),
            PartyFormat::Playlist { games } if (1..=MAX_PLAYLIST_GAMES).contains(&games.len()) => {
                let found: Vec<_> = games.iter().map(|game| arcade.find(game)).collect::<Result<_, _>>()?;
                (Format::Playlist(Playlist { games, played: 0, standings: Vec::new() }), Some(found[0]))
            }
            PartyFormat::Playlist { games } => {
                return refuse(format!(
                    "A playlist has 1 to {MAX_PLAYLIST_GAMES} games, not {}.",
                    games.len()
                ));
            }
            PartyFormat::Drawn { count } => {
                let mut games: Vec<String> = arcade.games().map(|game| game.id.into()).collect();
                if !(1..=games.len()).contains(&count.into()) {
                    return refuse(format!("A drawn playlist has 1 to {} games, not {count}.", games.len()));
                }
                rng.shuffle(&mut games);
                games.truncate(count.into());
                return self.set_format(PartyFormat::Playlist { games }, arcade, members, rng);
            }
            PartyFormat::Knockout { game } => match arcade.find(&game)? {
                game if game.is_for_score() || game.check_seats(2).is_err() => {
                    return refuse(format!(
                        "A knockout needs a versus game for two, and {} is not one.",
                        game.name
                    ));
                }
                _ if entrants(members).count() < 2 => {
                    return refuse("A knockout needs two players or more.".into());
                }
                game => (Format::Drawing(Knockout::default()), Some(game)),
            },
        };
        (self.format, self.has_news) = (format, true);
        Ok(first)
    }

    /// Follows a change of members. It redraws a bracket that is still open, and drops anyone who is forgotten.
    pub(crate) fn follow_members(&mut self, members: &mut Members, rng: &mut Rng) {
        if members.list.len() > MAX_REMEMBERED_MEMBERS {
            let gone =
                members.list.iter().filter(|member| !member.is_present()).map(|member| member.player.id);
            gone.min_by_key(|&player| self.points_of(player))
                .into_iter()
                .for_each(|player| members.forget(player));
        }
        let is_known =
            |standing: &PartyStanding| standing.player.is_none_or(|player| members.get(player).is_some());
        self.has_news |= !self.score.iter().all(is_known);
        self.score.retain(is_known);
        match &mut self.format {
            Format::Free | Format::Knockout(_) => {}
            Format::Playlist(playlist) => playlist.standings.retain(is_known),
            Format::Drawing(bracket) => {
                let mut seeded: Vec<_> = entrants(members).collect();
                let drawn: BTreeSet<_> = bracket.entrants().collect();
                if drawn != seeded.iter().copied().filter(|_| seeded.len() > 1).collect() {
                    rng.shuffle(&mut seeded);
                    seeded.sort_by_key(|&player| Reverse(self.points_of(player)));
                    (self.format, self.has_news) = (Format::Drawing(Knockout::draw(&seeded)), true);
                }
            }
        }
    }

    /// From now on, a latecomer is not in the knockout, and someone who leaves forfeits.
    pub(crate) fn fix_draw(&mut self) {
        if let Format::Drawing(bracket) = &self.format {
            self.format = Format::Knockout(bracket.clone());
        }
    }

    /// Decides each due pairing that lacks a player, and returns whether there was one.
    pub(crate) fn forfeit(&mut self, is_absent: impl Fn(PlayerId) -> bool) -> bool {
        let Format::Knockout(bracket) = &mut self.format else { return false };
        let is_anyone_absent = bracket.due().into_iter().flatten().any(&is_absent);
        bracket.forfeit(is_absent);
        self.has_news |= is_anyone_absent;
        is_anyone_absent
    }

    pub(crate) fn deal(&self, entrants: &[Entrant], game: &GameInfo, rng: &mut Rng) -> Vec<Vec<Entrant>> {
        let first = self.recent.first().map_or(0, |past| past.round);
        let past = self.recent.iter().map(|past| (past.round.saturating_sub(first), past.players.as_slice()));
        deal(entrants, self.table_size(game), past, rng)
    }

    /// Notes who plays in a match of the round that is starting.
    pub(crate) fn start_match(&mut self, id: MatchId, players: Vec<PlayerId>) {
        self.recent.retain(|past| self.rounds.saturating_sub(past.round) < REMEMBERED_ROUNDS);
        self.recent.push(PastMatch { id, round: self.rounds, players });
    }

    /// Counts the results of a round. Each round ends once, so no match counts twice.
    pub(crate) fn finish_round(&mut self, game: &GameInfo, results: &[&MatchResult], scored: Scored) {
        let awards = points::of_round(game.contest, results, scored);
        points::add(&mut self.score, &awards);
        match &mut self.format {
            Format::Free | Format::Drawing(_) => {}
            Format::Playlist(playlist) => {
                points::add(&mut playlist.standings, &awards);
                playlist.played = playlist.played.saturating_add(1);
            }
            Format::Knockout(bracket) => results.iter().for_each(|result| bracket.record(result)),
        }
        self.matches.extend(results.iter().map(|result| result.id));
        self.matches.drain(..self.matches.len().saturating_sub(MAX_LISTED_MATCHES));
        (self.rounds, self.has_news) = (self.rounds.saturating_add(1), true);
    }

    /// The party as its members are told of it.
    pub(crate) fn describe(&self, members: &Members) -> Party {
        let ranked = |score: &[PartyStanding]| points::party_standings(score, entrants(members));
        let (standings, bots) =
            ranked(&self.score).into_iter().partition(|standing| standing.player.is_some());
        let mut party =
            Party { standings, bots, matches: self.matches.clone(), rounds: self.rounds, ..Party::default() };
        match &self.format {
            Format::Free => {}
            Format::Playlist(playlist) => {
                let standings = ranked(&playlist.standings);
                let is_on_podium =
                    |it: &&PartyStanding| self.next_game().is_none() && it.place <= 3 && it.played > 0;
                party.podium = standings.iter().filter(is_on_podium).copied().collect();
                party.playlist = Some(Playlist { standings, ..playlist.clone() });
            }
            Format::Drawing(bracket) | Format::Knockout(bracket) => {
                let placed = |(player, place)| {
                    self.standing_of(player)
                        .map_or(points::no_points(player, place), |it| PartyStanding { place, ..*it })
                };
                party.podium = bracket.podium().into_iter().map(placed).collect();
                party.knockout = Some(bracket.clone());
            }
        }
        party
    }

    fn standing_of(&self, player: PlayerId) -> Option<&PartyStanding> {
        self.score.iter().find(|standing| (standing.player, standing.nth) == (Some(player), 0))
    }

    fn points_of(&self, player: PlayerId) -> u32 {
        self.standing_of(player).map_or(0, |standing| standing.points)
    }
}

/// The members who want to play.
fn entrants(members: &Members) -> impl Iterator<Item = PlayerId> {
    members.list.iter().filter(|member| member.wants_to_play()).map(|member| member.player.id)
}
