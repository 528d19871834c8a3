//! The page of one player.

use axum::extract::State;
use maud::{Markup, html};

use super::{
    board_link::BoardLink, chart, game, match_list, page::HtmlPage, preview::Preview, versus, widgets,
};
use crate::{
    app::AppState,
    branding,
    http::{
        ApiError,
        api::{
            paging::{PageLimit, PagingParams},
            players::{self, RatingJson, StatisticsJson},
            schema::PlayerJson,
        },
        extract::{PathParams, QueryParams},
    },
    ranking::{self, BoardKind, Calendar, Period, PlayerKind},
    store::MatchFilter,
};

const CHARTED_MATCHES: u32 = 100;

pub(super) async fn show(
    State(app): State<AppState>,
    PathParams(id): PathParams,
    QueryParams(paging): QueryParams<PagingParams>,
) -> Result<HtmlPage, ApiError> {
    let id = id.parse()?;
    let profile = players::profile(&app, id).await?;
    let calendar = app.store.calendar();
    let mut sections = Vec::new();
    // The statistics are only on the first page. Someone who pages through old matches has seen them.
    for statistics in profile.games.iter().filter(|_| paging.cursor.is_none()) {
        // In a cluster, another node may have been given a game since this one started.
        let Ok(game) = ranking::known_game(&statistics.game) else { continue };
        let filter = MatchFilter { game: Some(game.id), ..MatchFilter::default() };
        let latest = PagingParams { limit: Some(PageLimit(CHARTED_MATCHES)), cursor: None };
        let ratings = players::ratings(&app, id, filter, &latest).await?.ratings;
        sections.push(game_section(&profile.player, statistics, &ratings, &calendar));
    }
    let rivals = if paging.cursor.is_none() {
        versus::rivals(&app, id).await?
    } else {
        html! {}
    };
    let own = MatchFilter { player: Some(id), ..MatchFilter::default() };
    let history = match_list::history(&app, own, paging, &format!("leaderboard/players/{id}")).await?;
    let main = html! {
        h1.player { (widgets::name(&profile.player)) }
        p.lead { "Here since " (widgets::day(profile.created.0, &calendar)) }
        .careers { @for section in sections { (section) } }
        (rivals)
        h2 { "Matches" }
        (history)
        p.note { a href={ "leaderboard/matches?player=" (id) } { "Filter or download these matches" } }
    };
    let preview = Some(preview(&profile.player, &profile.games));
    Ok(HtmlPage { preview, ..HtmlPage::new(profile.player.name, main) })
}

/// It names the board on which the player stands highest.
fn preview(player: &PlayerJson, games: &[StatisticsJson]) -> Preview {
    let positions = games.iter().flat_map(|game| game.boards.values().map(move |position| (game, position)));
    let best =
        positions.min_by_key(|(_, position)| (position.place, -position.total)).map(|(game, position)| {
            let (place, total) = (widgets::ordinal(position.place), widgets::number(position.total));
            format!("{place} of {total} in {}. ", game::name(&game.game))
        });
    let played = widgets::count(games.iter().map(|game| game.played).sum(), "match", "matches");
    Preview {
        title: format!("{} on {}", player.name, branding::name()),
        description: format!(
            "{}{played} played. See their scores, rivals and replays.",
            best.unwrap_or_default()
        ),
    }
}

fn game_section(
    player: &PlayerJson,
    statistics: &StatisticsJson,
    ratings: &[RatingJson],
    calendar: &Calendar,
) -> Markup {
    let link = |board, revision| BoardLink {
        game: Some(&statistics.game),
        board: Some(board),
        who: if player.program { PlayerKind::Programs } else { PlayerKind::People },
        revision,
        ..BoardLink::default()
    };
    let rules = ranking::known_game(&statistics.game).ok();
    // The revision is worth naming only if the game has more than one.
    let newest = rules.map_or(1, |game| game.revision);
    let named = |revision: Option<u16>| revision.filter(|&revision| revision.max(newest) > 1);
    let kinds = rules.map(BoardKind::of).unwrap_or_default();
    // A profile leaves out the boards for teams.
    let has_teams = rules.is_some_and(|game| game.largest_team() > 1);
    let label = |kind| if has_teams { "Best solo score" } else { widgets::board_label(kind) };
    html! {
        section.career.panel id=(statistics.game) data-game=(statistics.game) {
            header {
                (game::icon(&statistics.game))
                h2 { (game::name(&statistics.game)) }
                @if let Some(address) = game::play_address(&statistics.game) {
                    a.button href=(address) aria-label={ "Play " (game::name(&statistics.game)) } { "Play" }
                }
            }
            .cards {
                @for &kind in kinds.iter().filter(|kind| kind.periods().contains(&Period::All)) {
                    @if let Some(position) = statistics.boards.get(&kind.to_string()) {
                        @let revision = named(position.revision);
                        a.card href=(link(kind, position.revision).around(player.id)) {
                            span.label { (label(kind)) @if let Some(revision) = revision { ", revision " (revision) } }
                            strong { (widgets::value(position.value, position.evidence.provisional)) }
                            span { (widgets::ordinal(position.place)) " of " (widgets::number(position.total)) }
                        }
                    } @else {
                        .card.muted { span.label { (label(kind)) } strong { "–" } span { "None yet" } }
                    }
                }
            }
            @if let Some(rating) = statistics.boards.get(&BoardKind::Rating.to_string()) {
                p.evidence {
                    (if rating.evidence.provisional { "Provisional rating " } else { "Rating " }) (widgets::evidence(&rating.evidence))
                }
            }
            (chart::draw(ratings, calendar))
            dl.facts {
                div { dt { "Matches" } dd { (widgets::number(statistics.played)) } }
                @if kinds.contains(&BoardKind::Wins) { div { dt { "First places" } dd { (widgets::number(statistics.first_places)) } } }
                div { dt { "Time in play" } dd { (widgets::duration(statistics.seconds)) } }
                @for (name, &sum) in &statistics.stats { div { dt { (name) } dd { (widgets::number(sum)) } } }
            }
        }
    }
}
