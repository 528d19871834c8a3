//! Where the player is, as the server sees it. The screens of a room follow from that alone.

use seedcade_shared::MatchId;

use super::route::Route;
use crate::client::Client;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Location {
    Outside,
    Entering,
    /// The lobby of the game that has this id.
    Lobby(&'static str),
    Match(MatchId),
    Results(MatchId),
    BigScreen,
}

/// Which of the open screens close when the location changes.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Closing {
    Nothing,
    Top,
    AllButTitle,
}

impl Location {
    pub(super) fn of(client: &Client) -> Self {
        let connection = &client.connection;
        match (connection.session.lobby(), connection.result_to_show()) {
            (Some(_), _) if client.big_screen_room().is_some() => Self::BigScreen,
            (Some(_), Some(result)) => Self::Results(result.id),
            (Some(lobby), None) => lobby.playing.map_or(Self::Lobby(client.game.id()), Self::Match),
            (None, _) if client.wants_room() => Self::Entering,
            (None, _) => Self::Outside,
        }
    }

    /// Names the kind of place, for a bookmark.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Outside | Self::Entering => "title",
            Self::Lobby(_) => "lobby",
            Self::Match(_) => "match",
            Self::Results(_) => "results",
            Self::BigScreen => "big",
        }
    }

    /// An entry that fails returns to the screen that began it, with whatever was typed there.
    pub(super) fn closing(self, next: Self) -> Closing {
        match (self, next) {
            (Self::Outside, Self::Entering) => Closing::Nothing,
            (Self::Entering, Self::Outside) => Closing::Top,
            _ => Closing::AllButTitle,
        }
    }

    /// The screens that open on arriving here, the lowest first.
    pub(super) fn routes(self) -> Vec<Route> {
        match self {
            Self::Outside => vec![],
            Self::Entering => vec![Route::Entering],
            Self::Lobby(_) => vec![Route::Lobby],
            Self::Match(_) => vec![Route::Match],
            Self::Results(_) => vec![Route::Results, Route::Highlight],
            Self::BigScreen => vec![Route::BigScreen],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Location::*, *};

    #[test]
    fn only_the_way_into_a_room_keeps_the_screens_under_it() {
        let id = MatchId::from_bits(1);
        assert_eq!(Outside.closing(Entering), Closing::Nothing);
        assert_eq!(Entering.closing(Outside), Closing::Top);
        for pair in [Entering, Lobby("a"), Match(id), Results(id), Lobby("a"), Lobby("b"), Outside].windows(2)
        {
            assert_eq!(pair[0].closing(pair[1]), Closing::AllButTitle, "{pair:?}");
        }
    }
}
