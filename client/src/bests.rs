//! The best scores of offline matches, kept on this device.

use seedcade_shared::{game::Settings, games, replay::Replay};
use serde::{Deserialize, Serialize};

use crate::platform::{Platform, Shelf};

/// For each game, settings and size of team.
const KEPT: usize = 5;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Best {
    game: String,
    settings: Settings,
    pub(crate) score: i64,
    pub(crate) place: u8,
    pub(crate) seats: u8,
}

impl Best {
    fn is_of(&self, game: &str, settings: &Settings, seats: usize) -> bool {
        let has_teams = games::find(game).is_ok_and(|game| game.largest_team() > 1);
        self.game == game && self.settings == *settings && (!has_teams || usize::from(self.seats) == seats)
    }
}

/// Best first, and among equals the oldest.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bests {
    bests: Vec<Best>,
}

impl Bests {
    pub(crate) fn load(platform: &Platform) -> Result<Self, String> {
        platform
            .load(Shelf::Bests)
            .and_then(|bytes| Self::parse(&bytes))
            .map_err(|why| explain(platform, &why))
    }

    /// Adds a match to what is stored, which another window may have changed. Gives all that, and whether it is the best.
    pub(crate) fn record(replay: &Replay, platform: &mut Platform) -> Result<(Self, bool), String> {
        let (mut bests, setup) = (Self::load(platform)?, replay.setup());
        let own =
            replay.standings().iter().filter(|standing| standing.player.is_some() && standing.score > 0);
        let Some(own) = own.max_by_key(|standing| standing.score) else { return Ok((bests, false)) };
        let (game, settings) = (setup.game.clone(), setup.settings.clone());
        let is_best =
            bests.add(Best { game, settings, score: own.score, place: own.place, seats: setup.seats });
        let text = serde_json::to_string_pretty(&bests).expect("scores are plain data");
        platform.store(Shelf::Bests, &text).map_err(|why| explain(platform, &why))?;
        Ok((bests, is_best))
    }

    pub(crate) fn of<'a>(
        &'a self,
        game: &'a str,
        settings: &'a Settings,
        seats: usize,
    ) -> impl Iterator<Item = &'a Best> {
        self.bests.iter().filter(move |best| best.is_of(game, settings, seats))
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        match bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii() {
            [] => Ok(Self::default()),
            json => serde_json::from_slice(json).map_err(|why| why.to_string()),
        }
    }

    fn add(&mut self, new: Best) -> bool {
        let is_best = self.of(&new.game, &new.settings, new.seats.into()).all(|old| new.score > old.score);
        self.bests.insert(self.bests.partition_point(|old| old.score >= new.score), new.clone());
        let mut alike = 0;
        self.bests.retain(|best| {
            let is_alike = best.is_of(&new.game, &new.settings, new.seats.into());
            alike += usize::from(is_alike);
            !is_alike || alike <= KEPT
        });
        is_best
    }
}

fn explain(platform: &Platform, why: &str) -> String {
    format!("{}, {why}. It is left as it is, and no score is kept.", platform.locate(Shelf::Bests))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As released. It must keep loading.
    const FILE: &str =
        r#"{"bests": [{"game": "g", "settings": {"wins": 5}, "score": 40, "place": 2, "seats": 3}]}"#;

    #[test]
    fn the_best_five_are_kept_for_each_set_of_settings() {
        let mut bests = Bests::parse(FILE.as_bytes()).unwrap();
        let best = |score| Best { game: "g".into(), settings: Settings::new(), score, place: 1, seats: 2 };
        assert_eq!(
            [30, 10, 30, 50, 20, 5, 60].map(|score| bests.add(best(score))),
            [true, false, false, true, false, false, true]
        );
        let scores = |settings| bests.of("g", &settings, 2).map(|best| best.score).collect::<Vec<_>>();
        assert_eq!(
            (scores(Settings::new()), scores([("wins".into(), 5)].into())),
            (vec![60, 50, 30, 30, 20], vec![40])
        );
    }

    #[test]
    fn a_teams_score_is_no_best_for_someone_alone() {
        let best =
            |(score, seats)| Best { game: "hoshi".into(), settings: Settings::new(), score, place: 1, seats };
        let mut bests = Bests::default();
        assert_eq!([(900, 4), (100, 1), (200, 4)].map(|run| bests.add(best(run))), [true, true, false]);
    }

    #[test]
    fn an_empty_file_has_no_scores_and_a_cut_one_names_its_line() {
        assert_eq!(Bests::parse(b"\r\n"), Ok(Bests::default()));
        assert!(Bests::parse(&FILE.as_bytes()[..30]).unwrap_err().contains("line 1"));
    }
}
