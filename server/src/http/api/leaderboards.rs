//! `/api/v1/leaderboards`.

use std::num::NonZeroU8;

use axum::{
    Json,
    extract::State,
    response::{IntoResponse, Response},
};
use jiff::{Timestamp, civil::Date};
use seedcade_shared::{MatchId, PlayerId, game::GameInfo, games, protocol};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    cursor, export,
    paging::Paging,
    schema::{self, Player},
    time::Day,
};
use crate::{
    app::App,
    http::{
        Code, Problem,
        extract::{Links, Path, Query},
    },
    ranking::{Board, Kind, Mark, Period, Who},
    store::{self, Cursor, Start},
};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(get_leaderboard)).routes(routes!(get_rank))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Choice {
    /// What to rank by; `score` by default. A score game has `daily`, and a versus game `rating` and `wins`.
    #[param(inline)]
    board: Option<Kind>,
    /// `all` by default; the `daily` board has only `day`. Days are in UTC, and weeks start on Monday.
    #[param(inline)]
    period: Option<Period>,
    /// Any day of a past week or day; today by default.
    #[param(value_type = Option<Date>)]
    date: Option<Day>,
    /// The size of the team, in a game that has teams.
    #[param(value_type = Option<u8>, minimum = 1, maximum = 255, default = 1)]
    team: Option<NonZeroU8>,
}

impl Choice {
    fn board(&self, game: &GameInfo, who: Who) -> Result<Board, Problem> {
        let (kind, team) = (self.board.unwrap_or_default(), self.team.map_or(1, NonZeroU8::get));
        let period = self.period.unwrap_or(kind.periods()[0]);
        if !Kind::of(game).contains(&kind) {
            let known: Vec<_> = Kind::of(game).iter().map(Kind::to_string).collect();
            return Err(Problem::not_found(format!(
                "{} has no {kind} board. It has: {}.",
                game.name,
                known.join(", ")
            )));
        }
        if !kind.periods().contains(&period) {
            return Err(Problem::new(
                Code::Contradictory,
                "The daily board covers one day. Leave `period` out.",
            ));
        }
        if team > game.largest_team() {
            return Err(Problem::not_found(format!("{} has no boards for a team of {team}.", game.name)));
        }
        let today = Period::day_of(Timestamp::now());
        let day = match self.date {
            None => today,
            Some(_) if period == Period::All => {
                return Err(Problem::new(
                    Code::Contradictory,
                    "A `date` needs `period=week` or `period=day`.",
                ));
            }
            Some(Day(day)) if day.year() < 1970 => return Err(Problem::not_found("Boards start in 1970.")),
            Some(Day(day)) if period.first_day(day) > today => {
                return Err(Problem::not_found(format!(
                    "That {period} has not begun: in UTC it is now {today}."
                )));
            }
            Some(Day(day)) => day,
        };
        Ok(Board::new(game.id, kind, who, period, day).for_team(team))
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Focus {
    /// Programs are ranked apart; `people` by default.
    #[param(inline)]
    who: Option<Who>,
    /// Gives the page that has this player in its middle, in place of a `cursor`.
    #[param(value_type = Option<schema::PlayerId>)]
    pub(crate) around: Option<PlayerId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Format {
    Json,
    Csv,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Shape {
    /// `csv` gives the whole board, so it takes no `limit`, `cursor` or `around`.
    #[param(inline)]
    format: Option<Format>,
}

/// One page of one board.
#[derive(Serialize, ToSchema)]
pub(crate) struct Leaderboard {
    #[schema(value_type = schema::GameId)]
    pub(crate) game: &'static str,
    pub(crate) board: Kind,
    pub(crate) period: Period,
    /// The period's first day; null for all time.
    #[schema(required)]
    pub(crate) date: Option<Date>,
    /// The `date` of the nearest earlier period that has entries.
    #[schema(required)]
    pub(crate) earlier: Option<Date>,
    /// The `date` of the nearest later period that has entries.
    #[schema(required)]
    pub(crate) later: Option<Date>,
    pub(crate) who: Who,
    /// How many shared each score.
    pub(crate) team: u8,
    /// What gets onto this board, in a sentence.
    pub(crate) counts: String,
    pub(crate) entries: Vec<Entry>,
    /// How many players are on the whole board.
    pub(crate) total: i64,
    /// The cursor of the page below.
    #[schema(required)]
    pub(crate) next: Option<String>,
    /// The cursor of the page above.
    #[schema(required)]
    pub(crate) previous: Option<String>,
}

/// A player's row.
#[derive(Serialize, ToSchema)]
pub(crate) struct Entry {
    /// From 1. Equal values rank by who got there first.
    pub(crate) rank: i64,
    pub(crate) player: Player,
    /// The score, the rating or the number of wins.
    pub(crate) value: i64,
    /// How many of their matches counted for this board.
    pub(crate) played: i64,
    /// When they reached this value.
    pub(crate) at: Timestamp,
    /// The match in which they did.
    #[serde(rename = "match")]
    #[schema(value_type = schema::MatchId)]
    pub(crate) match_id: MatchId,
    /// The address of that match's replay file.
    pub(crate) replay: String,
    /// The address that plays it in a browser.
    pub(crate) watch: String,
}

impl Entry {
    pub(super) fn new(store::Entry { rank, player, mark }: store::Entry, links: &Links) -> Self {
        let Mark { value, at, match_id, played } = mark;
        let (replay, watch) = (links.replay(match_id), links.watch(match_id));
        Self { rank, player: player.into(), value, played, at, match_id, replay, watch }
    }
}

/// Read a board
///
/// One row per player. No client can submit a score: each entry comes from a match that the server ran, and
/// links to its replay.
#[utoipa::path(
    get, path = "/api/v1/leaderboards/{game}", tag = "Leaderboards",
    params(("game" = schema::GameId, Path), Choice, Focus, Paging, Shape),
    responses(
        (status = 200, description = "A page, or the whole board as CSV", content(
            (Leaderboard = "application/json"), (String = "text/csv"),
        )),
        (status = 404, description = "There is no such board, or the player is not on it"),
        (status = 409, description = "The parameters contradict each other, or the cursor is not this board's"),
    ),
)]
async fn get_leaderboard(
    State(app): State<App>,
    Path(game): Path,
    Query(choice): Query<Choice>,
    Query(focus): Query<Focus>,
    Query(paging): Query<Paging>,
    Query(Shape { format }): Query<Shape>,
    links: Links,
) -> Result<Response, Problem> {
    let game = games::find(&game)?;
    if format != Some(Format::Csv) {
        return Ok(Json(read(&app, game, (&choice, &focus, &paging), &links).await?).into_response());
    }
    if paging.limit.is_some() || paging.cursor.is_some() || focus.around.is_some() {
        let detail = "CSV is the whole board, so it takes no `limit`, `cursor` or `around`.";
        return Err(Problem::new(Code::Contradictory, detail));
    }
    export::csv(app.store.clone(), choice.board(game, focus.who.unwrap_or_default())?, links).await
}

pub(crate) async fn read(
    app: &App,
    game: &'static GameInfo,
    (choice, focus, paging): (&Choice, &Focus, &Paging),
    links: &Links,
) -> Result<Leaderboard, Problem> {
    let board = choice.board(game, focus.who.unwrap_or_default())?;
    let start = match focus.around {
        None => Start::At(paging.position(&board.id())?.unwrap_or(Cursor::TOP)),
        Some(_) if paging.cursor.is_some() => {
            return Err(Problem::new(Code::Contradictory, "Give `cursor` or `around`, not both."));
        }
        Some(id) => Start::Around(entry_of(app, &board, &app.store.player(id).await?.0).await?),
    };
    let page = app.store.page(&board, start, paging.limit()).await?;
    let extent = app.store.extent(&board).await?;
    let as_text = |position: Cursor| cursor::write(position, &board.id());
    Ok(Leaderboard {
        game: game.id,
        board: board.kind,
        period: board.period,
        date: (board.period != Period::All).then_some(board.first_day),
        earlier: extent.earlier,
        later: extent.later,
        who: board.who,
        team: board.team,
        counts: board.counts(),
        entries: page.entries.into_iter().map(|entry| Entry::new(entry, links)).collect(),
        total: extent.total,
        next: page.next.map(as_text),
        previous: page.previous.map(as_text),
    })
}

/// A player's row, and the size of its board.
#[derive(Serialize, ToSchema)]
struct Rank {
    #[serde(flatten)]
    entry: Entry,
    /// How many players are on the whole board.
    total: i64,
}

/// Read one player's rank
///
/// A program is ranked among programs, and a person among people.
#[utoipa::path(
    get, path = "/api/v1/leaderboards/{game}/players/{id}", tag = "Leaderboards",
    params(("game" = schema::GameId, Path), ("id" = schema::PlayerId, Path), Choice),
    responses(
        (status = 200, description = "Their row", body = Rank),
        (status = 404, description = "There is no such board, or the player is not on it"),
        (status = 409, description = "The parameters contradict each other"),
    ),
)]
async fn get_rank(
    State(app): State<App>,
    Path((game, id)): Path<(String, String)>,
    Query(choice): Query<Choice>,
    links: Links,
) -> Result<Json<Rank>, Problem> {
    let game = games::find(&game)?;
    let (player, _) = app.store.player(id.parse()?).await?;
    let board = choice.board(game, Who::of(player.program))?;
    let entry = Entry::new(entry_of(&app, &board, &player).await?, &links);
    Ok(Json(Rank { entry, total: app.store.extent(&board).await?.total }))
}

async fn entry_of(app: &App, board: &Board, player: &protocol::Player) -> Result<store::Entry, Problem> {
    app.store.entry(board, player).await?.ok_or_else(|| match Who::of(player.program) {
        who if who == board.who => Problem::not_found("That player is not on this board."),
        who => Problem::not_found(format!("That player is not on this board. Ask for `who={who}`.")),
    })
}
