//! Writing many rows with few statements.

/// SQLite looks each parameter up in a list, so much longer statements cost more than they save.
const MAX_ROWS: usize = 32;

/// Runs of rows whose lengths are powers of two, so that a few prepared statements cover any number.
pub(super) fn runs<T>(mut rows: &[T]) -> impl Iterator<Item = &[T]> {
    std::iter::from_fn(move || rows.split_off(..1 << rows.len().min(MAX_ROWS).checked_ilog2()?))
}

/// `($1, $2), ($3, $4)`
pub(super) fn placeholders(rows: usize, columns: usize) -> String {
    let row = |row| {
        (1..=columns).map(|column| format!("${}", row * columns + column)).collect::<Vec<_>>().join(", ")
    };
    format!("({})", (0..rows).map(row).collect::<Vec<_>>().join("), ("))
}
