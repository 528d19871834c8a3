//! Where a ghost can be raced, and what the player is asked before the race.

use crate::{api::rooms::LevelRequest, client::ServerConnection, ui::Question};

/// What is known of the level that a ghost ran.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GhostLevel {
    TodaysDaily,
    EarlierDaily,
    /// A new room on the server plays the newest revision, in which this ghost would run another course.
    OlderRevision,
    Ordinary,
    /// The server could not be asked.
    Unknown,
}

impl GhostLevel {
    pub(super) fn request(self) -> LevelRequest {
        if self == Self::TodaysDaily { LevelRequest::Daily } else { LevelRequest::Ordinary }
    }

    /// The question to ask first, unless the race counts and leaves no room.
    pub(super) fn question(self, connection: &ServerConnection) -> Option<Question> {
        let leaving = connection.session.lobby().map(|lobby| match connection.offline {
            Some(_) => "You will leave your offline lobby.".into(),
            None => format!("You will leave room {}.", lobby.room),
        });
        let verdict = match self.why_it_does_not_count() {
            Some(why) => {
                format!("The race is offline and will not count for the leaderboard, because {why}.")
            }
            None if leaving.is_some() => "The race is today's Daily run, in a new room.".into(),
            None => return None,
        };
        Some(match leaving {
            Some(leaving) => Question {
                heading: "Leave and race?",
                text: format!("{leaving} {verdict}"),
                answers: ["Stay", "Leave and race"],
            },
            None => Question { heading: "Race offline?", text: verdict, answers: ["Cancel", "Race"] },
        })
    }

    fn why_it_does_not_count(self) -> Option<&'static str> {
        Some(match self {
            Self::TodaysDaily => return None,
            Self::EarlierDaily => "this Daily run is from an earlier day",
            Self::OlderRevision => "this ghost ran in an older version of the game",
            Self::Ordinary => "only a ghost from today's Daily run can be raced online",
            Self::Unknown => "the server could not say whether this is today's Daily run",
        })
    }
}
