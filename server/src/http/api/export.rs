//! A whole board as CSV.

use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};

use super::board_entry::EntryJson;
use crate::{
    http::{ApiError, extract::Links},
    ranking::{BoardKey, Period},
    store::{BoardCursor, PageStart, Store, StoreError},
};

/// The board is read in batches, so that a slow reader does not hold a database connection.
const ROWS_PER_QUERY: u32 = 1000;
/// The first character is a byte order mark. Without it, Excel would not read the file as UTF-8.
const HEADER: &str = "\u{feff}rank,player,name,value,played,at,match,replay,watch\r\n";

pub(super) async fn csv(store: Store, board: BoardKey, links: Links) -> Result<Response, ApiError> {
    let when = if board.period == Period::All { String::new() } else { format!("-{}", board.first_day) };
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (
            header::CONTENT_DISPOSITION,
            format!("attachment; filename=\"{}{when}.csv\"", board.series().replace('/', "-")),
        ),
    ];
    let export = CsvExport { store, board, links };
    // The first batch is read before answering, so that a failure can still get a proper error. A later
    // failure can only break the download off.
    let (first, next) = export.rows(BoardCursor::TOP).await?;
    let rest = stream::try_unfold((export, next), async |(export, next)| {
        let Some(cursor) = next else { return Ok::<_, StoreError>(None) };
        let (rows, next) = export.rows(cursor).await?;
        Ok(Some((rows, (export, next))))
    });
    Ok((headers, Body::from_stream(stream::iter([Ok(HEADER.into()), Ok(first)]).chain(rest))).into_response())
}

struct CsvExport {
    store: Store,
    board: BoardKey,
    links: Links,
}

impl CsvExport {
    async fn rows(&self, from: BoardCursor) -> Result<(Vec<u8>, Option<BoardCursor>), StoreError> {
        let page = self.store.board_page(&self.board, PageStart::At(from), ROWS_PER_QUERY).await?;
        let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
        for entry in page.entries {
            let EntryJson { rank, player, value, played, at, match_id, replay, watch } =
                EntryJson::new(entry, &self.links);
            let row =
                (rank, player.id, escape_formulas(&player.name), value, played, at, match_id, replay, watch);
            writer.serialize(row).expect("a row is plain values");
        }
        Ok((writer.into_inner().expect("memory takes every write"), page.next))
    }
}

/// Puts an apostrophe before any text that a spreadsheet would run as a formula. Some countries separate
/// cells with semicolons, so the text after each semicolon is checked too.
fn escape_formulas(name: &str) -> String {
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
            assert_eq!(escape_formulas(name), cell);
        }
    }
}
