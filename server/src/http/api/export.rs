//! A whole board as CSV.

use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};

use super::leaderboards::Entry;
use crate::{
    http::{Problem, extract::Links},
    ranking::{Board, Period},
    store::{Cursor, Start, Store, StoreError},
};

/// A query at a time, so that a slow reader holds no connection to the database.
const ROWS_PER_QUERY: u32 = 1000;
/// Without the byte order mark, Excel takes UTF-8 for the local code page.
const HEADER: &str = "\u{feff}rank,player,name,value,played,at,match,replay,watch\r\n";

pub(super) async fn csv(store: Store, board: Board, links: Links) -> Result<Response, Problem> {
    let when = if board.period == Period::All { String::new() } else { format!("-{}", board.first_day) };
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (
            header::CONTENT_DISPOSITION,
            format!("attachment; filename=\"{}{when}.csv\"", board.series().replace('/', "-")),
        ),
    ];
    let export = Export { store, board, links };
    // Read before answering, while a fault can still be a problem document. A later one breaks the download off.
    let (first, next) = export.rows(Cursor::TOP).await?;
    let rest = stream::try_unfold((export, next), async |(export, next)| {
        let Some(cursor) = next else { return Ok::<_, StoreError>(None) };
        let (rows, next) = export.rows(cursor).await?;
        Ok(Some((rows, (export, next))))
    });
    Ok((headers, Body::from_stream(stream::iter([Ok(HEADER.into()), Ok(first)]).chain(rest))).into_response())
}

struct Export {
    store: Store,
    board: Board,
    links: Links,
}

impl Export {
    async fn rows(&self, from: Cursor) -> Result<(Vec<u8>, Option<Cursor>), StoreError> {
        let page = self.store.page(&self.board, Start::At(from), ROWS_PER_QUERY).await?;
        let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
        for entry in page.entries {
            let Entry { rank, player, value, played, at, match_id, replay, watch } =
                Entry::new(entry, &self.links);
            let row = (rank, player.id, inert(&player.name), value, played, at, match_id, replay, watch);
            writer.serialize(row).expect("a row is plain values");
        }
        Ok((writer.into_inner().expect("memory takes every write"), page.next))
    }
}

/// Puts an apostrophe before whatever a spreadsheet would run. Where the list separator is a semicolon,
/// a cell starts after each one too.
fn inert(name: &str) -> String {
    let is_formula = |cell: &str| {
        cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let cells: Vec<_> =
        name.split(';').map(|cell| if is_formula(cell) { format!("'{cell}") } else { cell.into() }).collect();
    cells.join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_could_be_a_formula_is_changed() {
        for (name, cell) in [
            ("=1+1", "'=1+1"),
            ("@SUM(A1)", "'@SUM(A1)"),
            ("－2", "'－2"),
            ("a; =A1;\"+2", "a;' =A1;'\"+2"),
            ("Jean-Luc; 1+1=2", "Jean-Luc; 1+1=2"),
        ] {
            assert_eq!(inert(name), cell);
        }
    }
}
