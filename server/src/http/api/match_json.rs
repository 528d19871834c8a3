//! A finished match as JSON.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use seedcade_shared::{MatchId, PlayerId};
use serde::Serialize;
use utoipa::ToSchema;

use super::schema::{self, PlayerJson};
use crate::{
    http::extract::Links,
    json_time::JsonTime,
    ranking::{self, Calendar},
    store::{StoredMatch, StoredStanding},
};

/// A finished match.
#[derive(Serialize, ToSchema)]
#[schema(as = Match)]
pub(super) struct MatchJson {
    #[schema(value_type = schema::MatchIdSchema)]
    id: MatchId,
    #[schema(value_type = schema::GameIdSchema)]
    game: String,
    /// The revision of the game's rules.
    #[schema(value_type = i64)]
    revision: u16,
    /// The seed from which the level was generated.
    seed: String,
    /// For a daily run, the day whose level was played. Otherwise null.
    #[schema(required)]
    daily: Option<Date>,
    settings: BTreeMap<String, i32>,
    /// The length of the match, at 60 ticks a second.
    ticks: i64,
    /// When the match ended.
    at: JsonTime,
    /// The date of `at` in the server's time zone. The match is on the boards of that day.
    day: Date,
    /// Why the match does not count for the leaderboards, or null if it counts.
    #[schema(required)]
    unranked: Option<String>,
    /// The same reason as a word, or null if the match counts. It is one of `settings`, `seed`, `easy_bot`,
    /// `mixed_team`, `shared_device`, `paused`, `abandoned`, `older_rules`, `room_closed`, `voided` and `other`.
    /// Later releases may add more.
    #[schema(required)]
    unranked_code: Option<&'static str>,
    /// How each seat finished, best place first.
    standings: Vec<StandingJson>,
    /// The players in `standings`, under their present names. Deleted and banned players are left out.
    players: Vec<PlayerJson>,
    /// One item for each player whose rating this match affected.
    ratings: Vec<RatingChangeJson>,
    /// The URL of the replay file.
    replay: String,
    /// The URL that plays the match in a browser.
    watch: String,
}

/// How one seat finished.
#[derive(Serialize, ToSchema)]
#[schema(as = Standing)]
struct StandingJson {
    /// The seat's number, counting from 0.
    seat: i64,
    /// The player's id, or null for one of the server's bots. People who share one device have the same id.
    #[schema(required, value_type = Option<schema::PlayerIdSchema>)]
    player: Option<PlayerId>,
    /// For one of the server's bots, its level: `easy`, `medium` or `hard`. Null for a player.
    #[schema(required)]
    bot: Option<String>,
    /// The best place is 1. Seats that tie share a place.
    place: i64,
    score: i64,
    /// The game's own tallies, such as `rounds` and `kills`.
    stats: BTreeMap<String, i64>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Rated)]
struct RatingChangeJson {
    #[schema(value_type = schema::PlayerIdSchema)]
    player: PlayerId,
    /// The player's rating after the match.
    rating: i64,
    change: i64,
}

impl MatchJson {
    pub(super) fn new(stored: StoredMatch, calendar: &Calendar, links: &Links) -> Self {
        let StoredMatch { id, game, revision, seed, daily, settings, ticks, ended: at, unranked, standings } =
            stored;
        let mut listed = BTreeSet::new();
        let players = standings.iter().filter_map(|seat| seat.player.clone());
        let players = players.filter(|player| listed.insert(player.id)).map(PlayerJson::from).collect();
        let ratings = standings
            .iter()
            .filter_map(|seat| seat.player_id.zip(seat.rated))
            .map(|(player, rated)| RatingChangeJson { player, rating: rated.rating, change: rated.change })
            .collect();
        let standing = |StoredStanding { seat, player_id: player, bot, place, score, stats, .. }| {
            StandingJson { seat, player, bot, place, score, stats }
        };
        let standings = standings.into_iter().map(standing).collect();
        let (replay, watch) = (links.replay(id), links.watch(id));
        Self {
            id,
            game,
            revision,
            seed,
            daily,
            settings,
            ticks,
            at: JsonTime(at),
            day: calendar.day_of(at),
            unranked_code: unranked.as_deref().map(ranking::unranked_code),
            unranked,
            standings,
            players,
            ratings,
            replay,
            watch,
        }
    }
}
