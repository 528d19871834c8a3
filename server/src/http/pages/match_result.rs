//! The page of one match.

use std::collections::BTreeSet;

use axum::extract::State;
use maud::{Markup, html};
use seedcade_shared::games;

use super::{
    game,
    lineup::Lineup,
    page::{HtmlPage, Live},
    preview::Preview,
    versus, widgets,
};
use crate::{
    app::AppState,
    http::{
        ApiError,
        extract::{Links, PathParams},
    },
    ranking::BoardKind,
    store::{StoreError, StoredMatch, StoredStanding},
};

pub(super) async fn show(
    State(app): State<AppState>,
    PathParams(id): PathParams,
) -> Result<HtmlPage, ApiError> {
    let found = app.store.find_match(id.parse()?).await?;
    let (lineup, links) = (Lineup::of(&found), Links::relative());
    let has_replay = app.store.has_replay(found.id).await?;
    let calendar = app.store.calendar();
    let caption = html! { (widgets::minute(found.ended, &calendar)) " · " (widgets::length(found.ticks)) };
    let board = html! {
        a.button href={ "leaderboard?game=" (found.game) @if lineup == Lineup::Team { "&team=" (found.standings.len()) } } {
            "Leaderboard"
        }
    };
    let main = html! {
        (game::banner(&found.game, &caption, &board))
        @if lineup == Lineup::Rivals { (standings(&found)) } @else { (run(&found, lineup)) }
        p.actions {
            @if has_replay { a.button.replay href=(links.watch(found.id)) { (widgets::play_icon()) "Watch the replay" } }
            @if let ([first, second], Lineup::Rivals) = (&found.standings[..], lineup) {
                @if let Some((first, second)) = first.player.as_ref().zip(second.player.as_ref()).filter(|(a, b)| a.id != b.id) {
                    a.button href=(versus::address(first.id, second.id)) { "Head-to-head" }
                }
            }
        }
        (facts(&found))
        p.note {
            @match &found.unranked {
                Some(why) => { "This match does not count for the boards. " (why) }
                None => "This match counts for the boards.",
            }
            " " a href="leaderboard/rules" { "Which matches count?" }
        }
        @if has_replay { (how_to_check(&found, &links)) } @else { p.note { (StoreError::ReplayPruned) } }
    };
    let title = format!(
        "{}, {}",
        game::name(&found.game),
        widgets::date(calendar.zone().to_datetime(found.ended).date())
    );
    Ok(HtmlPage {
        preview: Some(Preview::of_match(&found)),
        live: Live::about(Some(&found.game)),
        ..HtmlPage::new(title, main)
    })
}

fn how_to_check(found: &StoredMatch, links: &Links) -> Markup {
    html! {
        details.panel {
            summary { "Check this result yourself" }
            p { "This command plays the replay file again, and fails if the result is different." }
            pre { (games::installed().id()) "-server verify " (found.id) ".seedcade" }
            dl.facts {
                div { dt { "Level seed" } dd { code { (found.seed) } } }
                div { dt { "Rules" } dd { "Revision " (found.revision) } }
            }
            p { a.button href=(links.replay(found.id)) { "Download the replay" } }
        }
    }
}

/// The result of one player or of one team, which is a score and no place.
fn run(found: &StoredMatch, lineup: Lineup) -> Markup {
    let Some(best) = found.standings.first() else { return html! {} };
    let names = found.standings.iter().map(|seat| widgets::seat_owner(seat, widgets::player_link));
    html! {
        section.run.panel data-game=(found.game) {
            span.label { (if lineup == Lineup::Team { "Team score" } else { "Score" }) }
            strong { (widgets::number(best.score)) }
            p.names { (lineup.join(names)) }
            @for seat in &found.standings {
                small {
                    @if lineup == Lineup::Team { (widgets::seat_owner(seat, widgets::name)) ": " }
                    (tallies(seat))
                    // A team-mate who leaves keeps the score that the team had then.
                    @if seat.score != best.score { " · left at " (widgets::number(seat.score)) " points" }
                }
            }
        }
    }
}

fn tallies(seat: &StoredStanding) -> Markup {
    let each: Vec<_> =
        seat.stats.iter().map(|(name, &sum)| format!("{name}\u{a0}{}", widgets::number(sum))).collect();
    html! { (each.join(" · ")) }
}

fn standings(found: &StoredMatch) -> Markup {
    let columns: BTreeSet<_> = found.standings.iter().flat_map(|seat| seat.stats.keys()).collect();
    let is_rated = found.standings.iter().any(|seat| seat.rated.is_some());
    html! {
        table {
            thead {
                tr {
                    th.rank { "#" }
                    th.wide { "Player" }
                    @for name in &columns { th.number.wide-only { (name) } }
                    th.number { "Score" }
                    @if is_rated { th.number { "Rating" } }
                }
            }
            tbody {
                @for seat in &found.standings {
                    tr {
                        td.rank { span.place data-place=(seat.place) { (seat.place) } }
                        td.wide.one-line {
                            span.seat data-seat=(seat.seat) {} (widgets::seat_owner(seat, widgets::player_link))
                            small.narrow-only { (tallies(seat)) }
                        }
                        @for &name in &columns {
                            td.number.wide-only.muted { @if let Some(&tally) = seat.stats.get(name) { (widgets::number(tally)) } }
                        }
                        td.number.value { (widgets::number(seat.score)) }
                        @if is_rated {
                            td.number {
                                @if let Some(rated) = seat.rated {
                                    span.wide-only { (widgets::number(rated.rating)) " " } (widgets::change(rated.change))
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The match's day, if it was a daily run, and its settings under the labels that its own revision gives them.
fn facts(found: &StoredMatch) -> Markup {
    let known = games::find_revision(&found.game, found.revision).map_or(&[][..], |rules| rules.settings);
    html! {
        dl.facts.centred {
            @if let Some(day) = found.daily {
                div { dt { (widgets::board_label(BoardKind::Daily)) } dd { (widgets::date(day)) } }
            }
            @for (name, value) in &found.settings {
                @let setting = known.iter().find(|setting| setting.name == name);
                div { dt { (setting.map_or(name.as_str(), |setting| setting.label)) } dd { (value) } }
            }
        }
    }
}
