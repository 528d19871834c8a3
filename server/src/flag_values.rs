//! Parsers for the values of flags, which forgive the ways in which people type them.
//!
//! For example, `docker run --env-file` passes on quotes, comments and Windows line endings that a shell
//! would remove. Each parser either understands a value for certain, or says what it must look like.

use std::{
    ffi::OsStr,
    net::{IpAddr, SocketAddr},
    ops::RangeInclusive,
    path::{self, Path, PathBuf},
};

use clap::{Arg, Command, builder::TypedValueParser, error::ErrorKind};
use ipnet::IpNet;
use jiff::tz::{self, TimeZone};
use url::Url;

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OnOff {
    On,
    Off,
}

/// Wraps the parser of a secret, since clap's usual error would repeat the value. The parser's error continues a
/// sentence that starts with the flag's name.
#[derive(Clone)]
pub(crate) struct SecretParser<T>(pub(crate) fn(&str) -> Result<T, &'static str>);

impl<T: Clone + Send + Sync + 'static> TypedValueParser for SecretParser<T> {
    type Value = T;

    fn parse_ref(&self, _: &Command, arg: Option<&Arg>, typed: &OsStr) -> Result<T, clap::Error> {
        let flag = arg.and_then(Arg::get_long).unwrap_or_default();
        let parsed = typed.to_str().ok_or("must be in UTF-8").and_then(self.0);
        parsed.map_err(|why| clap::Error::raw(ErrorKind::InvalidValue, format!("--{flag} {why}")))
    }
}

/// Removes the spaces and one pair of quotes around a value.
pub(crate) fn unquote(typed: &str) -> &str {
    let text = typed.trim();
    QUOTES
        .iter()
        .find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        .map_or(text, str::trim)
}

pub(crate) fn switch(typed: &str) -> Result<OnOff, &'static str> {
    match unquote(typed).to_lowercase().as_str() {
        "on" | "true" | "yes" | "1" => Ok(OnOff::On),
        "off" | "false" | "no" | "0" => Ok(OnOff::Off),
        _ => Err("it must be one of: on, off"),
    }
}

/// Parses a whole number, which may have separators between its thousands. A point is refused, since `10.000`
/// is ten in some countries and ten thousand in others.
pub(crate) fn number(range: RangeInclusive<u32>) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |typed| {
        let groups: Vec<_> = unquote(typed).split([',', '_', '\'', ' ', '\u{a0}', '\u{202f}']).collect();
        let are_thousands = groups.len() == 1
            || ((1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3));
        let number = groups.concat().parse().ok().filter(|number| are_thousands && range.contains(number));
        number.ok_or_else(|| format!("it must be a whole number from {} to {}", range.start(), range.end()))
    }
}

pub(crate) fn at_least(least: u32) -> impl Fn(&str) -> Result<u32, String> + Clone {
    number(least..=u32::MAX)
}

/// Parses a zone's name from the IANA database, in any letter case. An offset is refused, since it would not follow
/// summer time.
pub(crate) fn time_zone(typed: &str) -> Result<TimeZone, String> {
    let name = unquote(typed).replace(' ', "_");
    TimeZone::get(&name).ok().filter(|zone| zone.iana_name().is_some()).ok_or_else(|| {
        let city = |name: &str| name.rsplit('/').next().unwrap_or_default().to_lowercase();
        let likeness = |zone: &String| (strsim::jaro(&city(zone), &city(&name)) * 100.0) as u8;
        let nearest = tz::db().available().map(|zone| zone.to_string()).max_by_key(likeness);
        let hint = nearest.filter(|zone| likeness(zone) > 85).map(|zone| format!(". The nearest is {zone}"));
        format!("it must be the name of a time zone, like Europe/Lisbon or UTC{}", hint.unwrap_or_default())
    })
}

pub(crate) fn socket_address(typed: &str) -> Result<SocketAddr, &'static str> {
    let text = unquote(typed).to_lowercase().replacen("localhost:", "127.0.0.1:", 1);
    text.parse().or(Err("it must be an address and a port, like 0.0.0.0:8080 or [::]:8080"))
}

/// Parses one address or range. Its list has already been split at the commas, so it may carry just one of
/// the list's two quotes.
pub(crate) fn address_range(typed: &str) -> Result<IpNet, &'static str> {
    let is_padding =
        |c: char| c.is_whitespace() || QUOTES.iter().any(|&(open, close)| c == open || c == close);
    let text = typed.trim_matches(is_padding);
    let one = text.parse::<IpAddr>().map(IpNet::from);
    one.or_else(|_| text.parse()).or(Err("it must look like 127.0.0.1 or 10.0.0.0/8"))
}

pub(crate) fn public_url(typed: &str) -> Result<Url, &'static str> {
    let is_plain = |url: &Url| url.query().is_none() && url.fragment().is_none() && url.username().is_empty();
    let url = Url::parse(unquote(typed)).ok();
    let url = url.filter(|url| matches!(url.scheme(), "http" | "https") && is_plain(url));
    let mut url = url.ok_or("it must look like https://example.org/arcade/")?;
    if !url.path().ends_with('/') {
        url.set_path(&format!("{}/", url.path()));
    }
    Ok(url)
}

/// Parses the path of a file or a folder. One that exists is taken as it is written. A path that looks like a
/// mistake is refused, so that nothing is created with that name.
pub(crate) fn path(typed: PathBuf) -> Result<PathBuf, String> {
    let Some(text) = typed.to_str().filter(|_| !typed.exists()).map(unquote) else { return Ok(typed) };
    if Path::new(text).exists() {
        return Ok(text.into());
    }
    let parts = || text.split(path::is_separator);
    let mistake = if parts().any(|part| part.starts_with('$') || part.matches('%').count() > 1) {
        Some("a variable in it has not been replaced by its value")
    } else if text.contains(|c: char| c.is_whitespace() && c != ' ') {
        Some("it has a tab, a line break or a no-break space")
    } else if text.contains(" #") {
        Some("it seems to end in a comment")
    } else if text.contains('"') || text.starts_with('\'') {
        Some("it has a stray quote")
    } else if !cfg!(windows) && (text.contains('\\') || text.get(1..3) == Some(":/")) {
        Some("it seems to be a path on Windows")
    } else if text.starts_with('~') && parts().next() != Some("~") {
        Some("only your own home folder can be written with ~")
    } else {
        None
    };
    if let Some(mistake) = mistake {
        return Err(format!("{mistake}. If that really is its name, create it first"));
    }
    match Path::new(text).strip_prefix("~") {
        Ok(rest) => {
            Ok(directories::BaseDirs::new().ok_or("this user has no home folder")?.home_dir().join(rest))
        }
        Err(_) => Ok(text.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_may_have_its_thousands_set_off_and_nothing_else() {
        for typed in ["10000", "10,000", "10_000", "10 000", "10\u{202f}000", "\"10,000\"", " '10000'\r"] {
            assert_eq!(at_least(1)(typed), Ok(10_000), "{typed}");
        }
        for typed in ["10.000", "1,5", "1,0000", "1000,000", ",100", "10k", "0", "-1", "100 # rooms", "5 10"]
        {
            assert!(at_least(1)(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_switch_takes_the_usual_words_in_any_case() {
        assert_eq!(["OFF", "false", "No", "0", "\"off\"\r"].map(switch), [Ok(OnOff::Off); 5]);
        assert_eq!(["On", "TRUE", "yes", "1"].map(switch), [Ok(OnOff::On); 4]);
        assert!(switch("of").is_err());
    }

    #[test]
    fn a_new_folder_is_understood_or_refused_and_an_existing_one_is_taken_as_written() {
        let home = directories::BaseDirs::new().unwrap().home_dir().to_owned();
        assert_eq!(path("~/no such arcade".into()), Ok(home.join("no such arcade")));
        assert_eq!(path("\"/no such/arcade\"\r".into()), Ok("/no such/arcade".into()));
        for typed in [
            "$HOME/a",
            "${HOME}/a",
            "%APPDATA%/a",
            "/a # data",
            "/my\u{a0}data",
            "\"/a",
            "C:\\a",
            "C:/a",
            "~ada/a",
        ] {
            assert!(path(typed.into()).is_err(), "{typed}");
        }
        let odd = tempfile::Builder::new().prefix("$a # \"b").tempdir().unwrap();
        assert_eq!(path(odd.path().into()).as_deref(), Ok(odd.path()));
    }
}
