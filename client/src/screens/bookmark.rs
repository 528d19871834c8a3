//! Names the open screens in a way that outlasts a reload, and reads those names back.

use seedcade_shared::MatchId;

use super::{
    location::Location,
    route::{ReplayOrigin, Route},
    screen::Screen,
};
use crate::{
    address,
    api::boards::{ALL_TIME, BoardPage, BoardQuery, DAILY, PERIODS, PROGRAMS, TEAMS, measures},
    client::Client,
    games,
    platform::Bookmark,
    wording::date_parts,
};

/// The screens that were open before a reload. They open again once the player is back where they were.
pub(super) struct SavedScreens {
    location: String,
    names: String,
}

impl SavedScreens {
    pub(super) fn of_link(link: &str) -> Option<Self> {
        let (location, names) = address::parameter(link, "at").zip(address::parameter(link, "screens"))?;
        Some(Self { location: location.into(), names: names.into() })
    }

    pub(super) fn of(location: Location, screens: &[Screen]) -> Self {
        let names: Vec<_> = screens.iter().filter_map(name).collect();
        Self { location: location.name().into(), names: names.join(",") }
    }

    /// The screens to open over `location`. There are none if the room has moved on meanwhile.
    pub(super) fn routes(&self, location: Location) -> Vec<Route> {
        let names = self.names.split(',').filter(|_| self.location == location.name());
        names.take(MOST_SCREENS).filter_map(route).collect()
    }
}

/// The most screens that are open over the title. A link can be made up, so it is held to this too.
pub(super) const MOST_SCREENS: usize = 8;

/// `replay` is the match whose replay is on top.
pub(super) fn bookmark(
    client: &Client,
    saved: &SavedScreens,
    replay: Option<MatchId>,
    depth: usize,
) -> Bookmark {
    let rooms = [
        ("room", client.room_to_return_to()),
        ("watch", client.big_screen_room()),
        ("spectate", client.watched_room()),
    ];
    let game = Some(client.game.id()).filter(|&id| id != games::all()[0].id()).map(|id| format!("game={id}"));
    let query = (rooms.into_iter().find_map(|(name, room)| Some(format!("{name}={}", room?))))
        .or(replay.map(|id| format!("replay={id}")))
        .or(game.clone());
    let screens = (!saved.names.is_empty()).then(|| format!("at={}&screens={}", saved.location, saved.names));
    let offline = client.connection.offline.as_ref().map(|_| "offline=1".into());
    let invite = client.invite.as_ref().map(|invite| format!("invite={invite}"));
    let private: Vec<_> = [game.filter(|game| Some(game) != query.as_ref()), screens, offline, invite]
        .into_iter()
        .flatten()
        .collect();
    Bookmark { query: query.unwrap_or_default(), private: private.join("&"), depth }
}

/// A screen that the room opens by itself has no name, and nor has one that a reload should cancel.
fn name(screen: &Screen) -> Option<String> {
    Some(match screen {
        Screen::Leaderboard(screen) => board_name(screen.query()),
        Screen::Replay(screen) => format!("replay.{}", screen.match_id?),
        Screen::GamePicker(_) => "games".into(),
        Screen::Help(_) => "help".into(),
        Screen::Join(_) => "join".into(),
        Screen::Settings(_) => "settings".into(),
        Screen::Controls(_) => "controls".into(),
        Screen::Credits(_) => "credits".into(),
        Screen::Profile(screen) => screen.visited.map_or("player".into(), |id| format!("player.{id}")),
        Screen::Rename(_) => "rename".into(),
        Screen::RecoveryCode(_) => "code".into(),
        Screen::SwitchGame(_) => "switch".into(),
        Screen::Party(_) => "party".into(),
        Screen::PartyFormat(_) => "format".into(),
        Screen::MatchOptions(_) => "options".into(),
        _ => return None,
    })
}

fn route(name: &str) -> Option<Route> {
    Some(match name.split('.').collect::<Vec<_>>()[..] {
        ["board", game, measure, ref filters @ ..] => {
            let game = games::find(game)?;
            let &measure = measures(game.newest()).iter().find(|known| known.id == measure)?;
            board_route(BoardQuery::new(game.id(), measure), game.newest().largest_team(), filters)
        }
        ["overall", ref filters @ ..] => board_route(BoardQuery::overall(), 1, filters),
        ["replay", id] => Route::Replay(ReplayOrigin::Server(id.parse().ok()?)),
        ["games"] => Route::GamePicker,
        ["help"] => Route::Help,
        ["join"] => Route::Join,
        ["settings"] => Route::Settings,
        ["controls"] => Route::Controls,
        ["credits"] => Route::Credits,
        ["player"] => Route::Profile,
        ["player", id] => Route::Player(id.parse().ok()?),
        ["rename"] => Route::Rename,
        ["code"] => Route::RecoveryCode,
        ["switch"] => Route::SwitchGame,
        ["party"] => Route::Party,
        ["format"] => Route::PartyFormat,
        ["options"] => Route::MatchOptions,
        _ => return None,
    })
}

/// Names a board, and then each filter that is not at its default, such as `board.hoshi.score.week.2026-01-05.2`.
fn board_name(query: &BoardQuery) -> String {
    let board = query.game.map_or("overall".into(), |game| format!("board.{game}.{}", query.measure.id));
    let [period, who, team] = [query.period, query.who, query.team].map(|option| Some(option.id));
    let words = [
        Some(board.as_str()),
        period.filter(|_| query.period != ALL_TIME),
        query.date.as_deref(),
        query.season.as_deref(),
        who.filter(|_| query.who == PROGRAMS),
        team.filter(|_| query.team != TEAMS[0]),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(".")
}

/// Reads the filters of [`board_name`]. One that the board cannot have is ignored.
fn board_route(mut query: BoardQuery, largest_team: u8, filters: &[&str]) -> Route {
    let find =
        |is_wanted: fn(&str) -> bool| filters.iter().find(|word| is_wanted(word)).map(|&word| word.into());
    if let Some(&period) =
        PERIODS.iter().find(|period| filters.contains(&period.id) && query.measure != DAILY)
    {
        query.period = period;
    }
    if query.period == ALL_TIME {
        query.season =
            find(|word| word.strip_prefix("s_").is_some_and(|id| u64::from_str_radix(id, 16).is_ok()));
    } else {
        query.date = find(|word| date_parts(word).is_some());
    }
    if filters.contains(&PROGRAMS.id) {
        query.who = PROGRAMS;
    }
    if let Some(&team) = TEAMS.iter().take(largest_team.into()).find(|team| filters.contains(&team.id)) {
        query.team = team;
    }
    Route::Leaderboard(query, BoardPage::Top)
}
