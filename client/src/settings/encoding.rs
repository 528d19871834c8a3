//! Reads text files in the forms that editors really save them in.

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, or else Latin-1. Every line ending becomes
/// `\n`. No-break spaces, which come with text that was pasted from a web page, become plain spaces.
pub(super) fn decode(bytes: &[u8]) -> String {
    let wide = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => wide(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => wide(u16::from_be_bytes),
        _ => String::from_utf8(bytes.into())
            .unwrap_or_else(|_| bytes.iter().copied().map(char::from).collect()),
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}

/// Puts booleans in lower case. TOML has only `true` and `false`, but people write `True` too.
pub(super) fn lower_booleans(text: &str) -> String {
    let lower = |line: &str| {
        let (key, rest) = line.split_once('=').filter(|(key, _)| !key.contains('#'))?;
        let word = rest.split('#').next()?.trim();
        let is_boolean = ["true", "false"].iter().any(|known| word.eq_ignore_ascii_case(known));
        is_boolean.then(|| format!("{key}={}", rest.replacen(word, &word.to_lowercase(), 1)))
    };
    text.split_inclusive('\n').map(|line| lower(line).unwrap_or(line.into())).collect()
}
