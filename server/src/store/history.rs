//! Reads a player's ranked matches back as the results that were counted.

use std::collections::BTreeMap;

use seedcade_shared::{MatchId, PlayerId};
use sqlx::{AnyConnection, Row, any::AnyRow};

use super::{
    decode::{column, decode_many, narrow, optional_column, player_kind, timestamp},
    error::StoreError,
    players::{AccountStatus, LockedPlayer},
    skills,
};
use crate::ranking::{self, Calendar, PlayerRecord, RankedResult, Rating, Rival, Season, SeasonId, Skill};

#[derive(Clone)]
pub(super) struct HistoryReader {
    pub(super) player: PlayerId,
    pub(super) account: LockedPlayer,
    pub(super) seasons: Vec<Season>,
    pub(super) calendar: Calendar,
}

impl HistoryReader {
    /// Reads all the player's ranked matches. With `after`, it reads only those of one game, after so many of it.
    pub(super) async fn read(
        &self,
        database: &mut AnyConnection,
        after: Option<(&str, i64)>,
    ) -> Result<History, StoreError> {
        let after = after.unwrap_or_default();
        let seats = sqlx::query(
            "SELECT own.match_id, own.game, own.ended_ms, own.score, own.place, own.rating, revision, daily,
                    other.player_id AS other_id, other.place AS other_place,
                    COALESCE(other.sequence, other.left_early) AS other_is_known,
                    COALESCE(players.program, deleted_players.program) AS other_program
             FROM standings AS own JOIN matches ON matches.id = own.match_id
             JOIN standings AS other ON other.match_id = own.match_id
             LEFT JOIN players ON players.id = other.player_id
             LEFT JOIN deleted_players ON deleted_players.id = other.player_id
             WHERE own.player_id = $1 AND $2 IN (own.game, '') AND own.sequence >= $3 AND unranked IS NULL
             ORDER BY own.sequence, own.match_id",
        )
        .bind(self.player.to_string())
        .bind(after.0)
        .bind(after.1)
        .fetch(&mut *database);
        Ok(History {
            reader: self.clone(),
            seats: decode_many(seats, Ok).await?,
            skills: skills::read_all(database, self.player, after).await?,
        })
    }
}

pub(super) struct History {
    reader: HistoryReader,
    /// Every seat of each match, in the order in which the matches were counted.
    seats: Vec<AnyRow>,
    skills: BTreeMap<(MatchId, Option<SeasonId>), Skill>,
}

impl History {
    pub(super) fn record(&self) -> Result<PlayerRecord, StoreError> {
        let mut record = PlayerRecord::default();
        self.count_on(&mut record).map(|()| record)
    }

    pub(super) fn count_on(&self, record: &mut PlayerRecord) -> Result<(), StoreError> {
        for result in self.results() {
            record.count(&result?);
        }
        if self.reader.account.status == AccountStatus::Banned {
            record.rows.clear();
        }
        Ok(())
    }

    pub(super) fn results(&self) -> impl Iterator<Item = Result<RankedResult, StoreError>> {
        let id = |seat: &AnyRow| seat.try_get::<String, _>("match_id").ok();
        self.seats.chunk_by(move |one, next| id(one) == id(next)).map(|seats| self.result(seats))
    }

    fn result(&self, seats: &[AnyRow]) -> Result<RankedResult, StoreError> {
        let own = &seats[0];
        let (match_id, at) = (column(own, "match_id")?, timestamp(own.try_get("ended_ms")?)?);
        let (game, revision): (String, u16) = (own.try_get("game")?, narrow(own.try_get("revision")?)?);
        let day = self.reader.calendar.day_of(at);
        let skill = |season| self.skills.get(&(match_id, season)).copied();
        let all_time = own
            .try_get::<Option<i64>, _>("rating")?
            .map(|value| Rating { value, uncertainty: skill(None).map(Skill::uncertainty) });
        let seasons =
            self.reader.seasons.iter().filter(|season| season.covers(day)).map(|season| Some(season.id));
        Ok(RankedResult {
            team: ranking::team_size(&game, revision, narrow(seats.len() as i64)?),
            rivals: if ranking::is_versus(&game, revision) { self.rivals(seats)? } else { Vec::new() },
            ratings: seasons
                .map(|season| (season, skill(season).map(Rating::from)))
                .chain([(None, all_time)])
                .collect(),
            game,
            revision,
            who: self.reader.account.who,
            match_id,
            at,
            day,
            score: own.try_get("score")?,
            place: narrow(own.try_get("place")?)?,
            daily: optional_column(own, "daily")?,
        })
    }

    fn rivals(&self, seats: &[AnyRow]) -> Result<Vec<Rival>, StoreError> {
        let mut rivals = Vec::new();
        for seat in seats {
            let id = optional_column(seat, "other_id")?;
            // A rival whom an older release left out of the match has no tally for it, so neither has this player.
            let is_known = seat.try_get::<Option<i64>, _>("other_is_known")?.is_some();
            if let Some(id) = id.filter(|&id| id != self.reader.player && is_known) {
                // Nothing is kept of a player whom an older release deleted. Most likely they were of this kind.
                let who = seat
                    .try_get::<Option<i64>, _>("other_program")?
                    .map_or(self.reader.account.who, player_kind);
                rivals.push(Rival { id, who, place: narrow(seat.try_get("other_place")?)? });
            }
        }
        Ok(rivals)
    }
}
