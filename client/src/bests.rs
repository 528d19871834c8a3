//! The best scores of offline matches, kept on this device.

use seedcade_shared::{
    game::{GameInfo, Settings},
    games,
    replay::Replay,
};
use serde::{Deserialize, Serialize};

use crate::platform::{Storage, StorageKey};

/// The number of scores that are kept for each revision of a game, set of settings and size of team.
const KEPT: usize = 5;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Best {
    /// See [`stored_name`].
    game: String,
    settings: Settings,
    pub(crate) score: i64,
    pub(crate) place: u8,
    pub(crate) seats: u8,
}

impl Best {
    /// Whether this score competes with a run of `rules`. Teams of different sizes do not compete.
    fn is_of(&self, rules: &GameInfo, settings: &Settings, seats: usize) -> bool {
        let is_same_team_size = rules.largest_team() == 1 || usize::from(self.seats) == seats;
        self.game == stored_name(rules.id, rules.revision) && self.settings == *settings && is_same_team_size
    }
}

/// The name under which the scores of a game's revision are stored: `hoshi` for revision 1, and `hoshi@2` after it.
///
/// The revision is part of the name so that an older client, which would drop a new field when it rewrites the
/// file, never mixes the scores of two revisions.
fn stored_name(game: &str, revision: u16) -> String {
    if revision == 1 { game.into() } else { format!("{game}@{revision}") }
}

/// All the scores on this device, highest first. Of two equal scores, the older comes first.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bests {
    bests: Vec<Best>,
}

impl Bests {
    pub(crate) fn load(storage: &dyn Storage) -> Result<Self, String> {
        storage
            .load(StorageKey::Bests)
            .and_then(|bytes| Self::parse(&bytes))
            .map_err(|why| explain(storage, &why))
    }

    /// Adds a match to the stored scores, which are read again because another window may have changed them.
    /// Returns all the scores, and whether this match set a new best.
    pub(crate) fn record(replay: &Replay, storage: &mut dyn Storage) -> Result<(Self, bool), String> {
        let (mut bests, setup) = (Self::load(storage)?, replay.setup());
        let own =
            replay.standings().iter().filter(|standing| standing.player.is_some() && standing.score > 0);
        let Some(own) = own.max_by_key(|standing| standing.score) else { return Ok((bests, false)) };
        let rules = games::find_revision(&setup.game, setup.revision).map_err(|refusal| refusal.message)?;
        let (game, settings) = (stored_name(rules.id, rules.revision), setup.settings.clone());
        let is_best =
            bests.add(rules, Best { game, settings, score: own.score, place: own.place, seats: setup.seats });
        let text = serde_json::to_string_pretty(&bests).expect("scores are plain data");
        storage.store(StorageKey::Bests, &text).map_err(|why| explain(storage, &why))?;
        Ok((bests, is_best))
    }

    pub(crate) fn of<'a>(
        &'a self,
        rules: &'a GameInfo,
        settings: &'a Settings,
        seats: usize,
    ) -> impl Iterator<Item = &'a Best> {
        self.bests.iter().filter(move |best| best.is_of(rules, settings, seats))
    }

    /// The highest score with the standard settings. In a game for teams, it is the highest made alone.
    pub(crate) fn standard(&self, rules: &GameInfo) -> Option<i64> {
        let is_standard = |best: &&Best| {
            let has_defaults = rules.settings.iter().all(|it| it.value_in(&best.settings) == it.default);
            has_defaults && best.is_of(rules, &best.settings, 1)
        };
        self.bests.iter().find(is_standard).map(|best| best.score)
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        match bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii() {
            [] => Ok(Self::default()),
            json => serde_json::from_slice(json).map_err(|why| why.to_string()),
        }
    }

    fn add(&mut self, rules: &GameInfo, new: Best) -> bool {
        let is_best = self.of(rules, &new.settings, new.seats.into()).all(|old| new.score > old.score);
        self.bests.insert(self.bests.partition_point(|old| old.score >= new.score), new.clone());
        let mut alike = 0;
        self.bests.retain(|best| {
            let is_alike = best.is_of(rules, &new.settings, new.seats.into());
            alike += usize::from(is_alike);
            !is_alike || alike <= KEPT
        });
        is_best
    }
}

fn explain(storage: &dyn Storage, why: &str) -> String {
    format!("{}, {why}. It is left as it is, and no score is kept.", storage.locate(StorageKey::Bests))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file as a released client wrote it. It must keep loading.
    const FILE: &str =
        r#"{"bests": [{"game": "g", "settings": {"wins": 5}, "score": 40, "place": 2, "seats": 3}]}"#;

    #[test]
    fn the_best_five_are_kept_for_each_set_of_settings() {
        let mut bests = Bests::parse(FILE.as_bytes()).unwrap();
        let best =
            |score| Best { game: "dungeon".into(), settings: Settings::new(), score, place: 1, seats: 2 };
        bests.add(first_revision("dungeon"), Best { settings: [("wins".into(), 5)].into(), ..best(40) });
        assert_eq!(
            [30, 10, 30, 50, 20, 5, 60].map(|score| bests.add(first_revision("dungeon"), best(score))),
            [true, false, false, true, false, false, true]
        );
        let scores = |settings| {
            bests.of(first_revision("dungeon"), &settings, 2).map(|best| best.score).collect::<Vec<_>>()
        };
        assert_eq!(
            (scores(Settings::new()), scores([("wins".into(), 5)].into())),
            (vec![60, 50, 30, 30, 20], vec![40])
        );
        // This build has no such game, and keeps its score all the same.
        assert!(bests.bests.contains(&Bests::parse(FILE.as_bytes()).unwrap().bests[0]));
    }

    fn first_revision(game: &str) -> &'static GameInfo {
        games::find_revision(game, 1).unwrap()
    }

    #[test]
    fn a_score_of_another_revision_is_kept_but_does_not_compete() {
        assert_eq!([1, 2].map(|revision| stored_name("hoshi", revision)), ["hoshi", "hoshi@2"]);
        let best = |revision, score| Best {
            game: stored_name("hoshi", revision),
            settings: Settings::new(),
            score,
            place: 1,
            seats: 1,
        };
        let mut bests = Bests { bests: vec![best(2, 900); KEPT] };
        assert!(bests.add(first_revision("hoshi"), best(1, 100)));
        assert_eq!(bests.of(first_revision("hoshi"), &Settings::new(), 1).count(), 1);
        assert_eq!(bests.bests.len(), KEPT + 1);
    }

    #[test]
    fn a_teams_score_is_no_best_for_someone_alone() {
        let best =
            |(score, seats)| Best { game: "hoshi".into(), settings: Settings::new(), score, place: 1, seats };
        let mut bests = Bests::default();
        assert_eq!(
            [(900, 4), (100, 1), (200, 4)].map(|run| bests.add(first_revision("hoshi"), best(run))),
            [true, true, false]
        );
    }

    #[test]
    fn the_standard_best_leaves_out_changed_settings_and_teams() {
        let best = |game: &str, settings: Settings, score, seats| Best {
            game: game.into(),
            settings,
            score,
            place: 1,
            seats,
        };
        let bests = Bests {
            bests: vec![
                best("stance", [("wins".into(), 3)].into(), 900, 2),
                best("hoshi", Settings::new(), 800, 2),
                best("stance", [("wins".into(), 2)].into(), 700, 2),
            ],
        };
        assert_eq!(["stance", "hoshi"].map(|game| bests.standard(first_revision(game))), [Some(700), None]);
    }

    #[test]
    fn an_empty_file_has_no_scores_and_a_cut_one_names_its_line() {
        assert_eq!(Bests::parse(b"\r\n"), Ok(Bests::default()));
        assert!(Bests::parse(&FILE.as_bytes()[..30]).unwrap_err().contains("line 1"));
    }
}
