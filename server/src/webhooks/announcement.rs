//! What a chat channel is told about an event, in plain text.

use seedcade_shared::{MatchId, labels};
use unicode_segmentation::UnicodeSegmentation;
use url::Url;

use crate::{
    branding, names,
    ranking::{self, BoardKind, PlayerKind},
    store::{Change, EventId, Store, StoreError, StoredMatch, StoredStanding},
};

/// A name can have many code points in each letter. This many UTF-16 units of it keep a full match within
/// Discord's 2,000 characters.
const MAX_NAME_UNITS: usize = 100;

pub(super) struct Announcement {
    /// It holds nothing that a player or the host has typed.
    pub(super) headline: String,
    pub(super) lines: Vec<String>,
    pub(super) link: Option<Link>,
}

pub(super) struct Link {
    pub(super) label: &'static str,
    pub(super) url: String,
}

impl Link {
    fn new(label: &'static str, root: Option<&Url>, path: &str) -> Option<Self> {
        root.map(|root| Self { label, url: format!("{root}{path}") })
    }

    fn to_replay(root: Option<&Url>, id: MatchId) -> Option<Self> {
        Self::new("Watch the replay", root, &format!("?replay={id}"))
    }
}

impl Announcement {
    /// Returns `None` for an event that would be noise, or whose subject has been deleted since.
    pub(super) async fn of(
        change: &Change,
        store: &Store,
        root: Option<&Url>,
    ) -> Result<Option<Self>, StoreError> {
        let announcement = match change {
            Change::MatchSaved { r#match, .. } => {
                store.find_match(*r#match).await.map(|found| Some(Self::result(&found, root)))
            }
            // All of a cheat's matches would be thousands of messages.
            Change::MatchVoided { r#match, all_of: None, .. } => {
                store.find_match(*r#match).await.map(|found| Some(Self::voided(&found, root)))
            }
            _ => Self::leader(change, store, root).await,
        };
        match announcement {
            Err(StoreError::NoMatch(_) | StoreError::NoSeason(_)) => Ok(None),
            other => other,
        }
    }

    /// Stands in for a message that the service has refused.
    pub(super) fn in_place_of(event: EventId) -> Self {
        let lines = vec![format!("It was about the event {event}")];
        Self { headline: format!("A message from {} was refused", branding::name()), lines, link: None }
    }

    pub(super) fn test(root: Option<&Url>) -> Self {
        let lines = vec!["Results will be posted here.".into()];
        Self {
            headline: format!("👋 A test from {}", branding::name()),
            lines,
            link: Link::new("Open the arcade", root, ""),
        }
    }

    pub(super) fn result(found: &StoredMatch, root: Option<&Url>) -> Self {
        let has_places = ranking::is_versus(&found.game, found.revision);
        let line = |seat: &StoredStanding| {
            let place = match seat.place {
                _ if !has_places => String::new(),
                1 => "🥇 ".into(),
                2 => "🥈 ".into(),
                3 => "🥉 ".into(),
                place => format!("{place}th "),
            };
            let rating = seat.rated.map(|rated| format!(" · rating {} ({:+})", rated.rating, rated.change));
            format!("{place}{} · score {}{}", seat_name(seat), seat.score, rating.unwrap_or_default())
        };
        let what = match (has_places, found.daily) {
            (true, _) => "match",
            (false, Some(_)) => "daily run",
            (false, None) => "run",
        };
        let unranked = if found.unranked.is_some() { ", unranked" } else { "" };
        Self {
            headline: format!("🏁 {} {what}{unranked}", game_name(&found.game)),
            lines: found.standings.iter().map(line).collect(),
            link: Link::to_replay(root, found.id),
        }
    }

    fn voided(found: &StoredMatch, root: Option<&Url>) -> Self {
        let names: Vec<_> = found.standings.iter().map(seat_name).collect();
        Self {
            headline: format!("🚫 {} result voided", game_name(&found.game)),
            lines: vec![format!("It no longer counts for {}", names.join(", "))],
            link: Link::to_replay(root, found.id),
        }
    }

    /// One match can change the leader of all a game's boards, so only the main board is announced.
    async fn leader(change: &Change, store: &Store, root: Option<&Url>) -> Result<Option<Self>, StoreError> {
        let Change::BoardLeader { game, board, who, team, season, name: Some(name), value, .. } = change
        else {
            return Ok(None);
        };
        if !ranking::known_game(game).is_ok_and(|info| BoardKind::main(info) == *board) {
            return Ok(None);
        }
        let mut page = format!("leaderboard?game={game}&board={board}");
        let mut line = format!("{} leads ", shown(name));
        match season {
            Some(id) => {
                line += &format!("the season {}", shown(&store.season(*id).await?.name));
                page += &format!("&season={id}");
            }
            None => line += "the board of all time",
        }
        if *who == PlayerKind::Programs {
            line += " among programs";
            page += &format!("&who={who}");
        }
        if *team > 1 {
            line += &format!(" in a team of {team}");
            page += &format!("&team={team}");
        }
        Ok(Some(Self {
            headline: format!("👑 New leader in {}", game_name(game)),
            lines: vec![format!("{line}, with a {board} of {value}")],
            link: Link::new("See the board", root, &page),
        }))
    }
}

fn game_name(id: &str) -> &str {
    ranking::known_game(id).map_or(id, |game| game.name)
}

fn seat_name(seat: &StoredStanding) -> String {
    match (&seat.player, &seat.bot) {
        (Some(player), _) if player.program => format!("{} (program)", shown(&player.name)),
        (Some(player), _) => shown(&player.name),
        (None, Some(level)) => names::bot(level),
        (None, None) => labels::DELETED.into(),
    }
}

/// Cuts a name that is too long, between two letters.
fn shown(name: &str) -> String {
    let mut units = 0;
    let too_far = name.grapheme_indices(true).find(|(_, letter)| {
        units += letter.encode_utf16().count();
        units > MAX_NAME_UNITS
    });
    too_far.map_or_else(|| name.into(), |(end, _)| format!("{}…", &name[..end]))
}
