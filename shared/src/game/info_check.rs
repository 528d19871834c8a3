//! Finds what is wrong with a game's description of itself.

use super::{
    info::{Contest, GameInfo},
    setting::Setting,
};

/// The lobby, the colours and the bots' names are made for this many.
const MOST_SEATS: u8 = 6;
const MOST_SETTINGS: usize = 16;
const MOST_CONTROLS: usize = u32::BITS as usize;
const LONGEST_NAME: usize = 24;
const LONGEST_SUMMARY: usize = 100;

impl GameInfo {
    /// Returns the first contradiction or broken limit, as a clause.
    pub(crate) fn check_itself(&self) -> Result<(), String> {
        let &Self { min_seats: least, max_seats: most, .. } = self;
        check_id("its id", self.id, '-')?;
        check_text("its name", self.name, LONGEST_NAME)?;
        check_text("its summary", self.summary, LONGEST_SUMMARY)?;
        if self.id == "overall" {
            return Err("its id is that of the board across all games".into());
        }
        if least == 0 || least > most || most > MOST_SEATS {
            return Err(format!(
                "it takes {least} to {most} seats. Give the fewer first, and keep both from 1 to {MOST_SEATS}"
            ));
        }
        if self.contest == Contest::Versus && least < 2 {
            return Err(
                "it is a versus game that can have one seat. Give it two, or another `Contest`".into()
            );
        }
        if self.in_turns != self.controls.is_empty() {
            return Err("a real-time game names its controls, and a turn-based game has none".into());
        }
        check_names("control", self.controls.iter().copied(), MOST_CONTROLS)?;
        check_names("setting", self.settings.iter().map(|setting| setting.name), MOST_SETTINGS)?;
        self.settings.iter().try_for_each(check_setting)
    }
}

fn check_setting(&Setting { name, label, min, max, default, words }: &Setting) -> Result<(), String> {
    check_text(&format!("the label of its setting {name:?}"), label, LONGEST_NAME)?;
    if !(min..=max).contains(&default) {
        return Err(format!(
            "its setting {name:?} goes from {min} to {max}, which leaves out its default of {default}. \
             The order is least, default, greatest"
        ));
    }
    if words.len() as u64 > u64::from(max.abs_diff(min)) + 1 {
        return Err(format!("its setting {name:?} has more words than values"));
    }
    Ok(())
}

fn check_names<'a>(kind: &str, names: impl Iterator<Item = &'a str>, most: usize) -> Result<(), String> {
    let names: Vec<_> = names.collect();
    if names.len() > most {
        return Err(format!("it has {} {kind}s, and may have {most}", names.len()));
    }
    for (index, name) in names.iter().enumerate() {
        check_id(&format!("its {kind}"), name, '_')?;
        if names[..index].contains(name) {
            return Err(format!("it has two {kind}s named {name:?}"));
        }
    }
    Ok(())
}

/// Ids go into URLs, folders' names and boards' keys, so they have few kinds of character.
pub(crate) fn check_id(what: &str, id: &str, separator: char) -> Result<(), String> {
    let is_allowed = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || it == separator;
    if (1..=LONGEST_NAME).contains(&id.len()) && id.chars().all(is_allowed) && !id.starts_with(separator) {
        return Ok(());
    }
    Err(format!(
        "{what} {id:?} must be 1 to {LONGEST_NAME} of a to z, 0 to 9 and {separator:?}, and start with a letter or a digit"
    ))
}

pub(crate) fn check_text(what: &str, text: &str, longest: usize) -> Result<(), String> {
    if text.trim().is_empty() || text.chars().count() > longest || text.contains(char::is_control) {
        return Err(format!("{what} {text:?} must be one line of 1 to {longest} characters"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn tag() -> GameInfo {
        GameInfo::real_time("tag", "Tag", "Run.", &["left", "right"])
    }

    #[test]
    fn each_contradiction_is_named() {
        const LOW: &[Setting] = &[Setting::new("laps", "Laps", [1, 9, 3])];
        const WORDY: &[Setting] = &[Setting::new("map", "Map", [0, 0, 1]).with_words(&["a", "b", "c"])];
        const TWICE: &[Setting] = &[Setting::new("map", "Map", [0; 3]), Setting::new("map", "Other", [0; 3])];
        assert_eq!(tag().check_itself(), Ok(()));
        for (info, words) in [
            (GameInfo::turn_based("Tic Tac", "Tic", "Go."), "its id \"Tic Tac\" must be"),
            (GameInfo::turn_based("a/b", "Tic", "Go."), "its id \"a/b\" must be"),
            (GameInfo::turn_based("overall", "Tic", "Go."), "the board across all games"),
            (GameInfo::turn_based("tic", " ", "Go."), "its name \" \" must be one line"),
            (tag().with_summary("Run.\nHide."), "its summary"),
            (tag().with_seats(4, 2), "4 to 2 seats"),
            (tag().with_seats(2, 7), "from 1 to 6"),
            (tag().with_seats(1, 2), "a versus game that can have one seat"),
            (tag().with_controls(&[]), "a real-time game names its controls"),
            (GameInfo::turn_based("tic", "Tic", "Go.").with_controls(&["go"]), "a turn-based game has none"),
            (tag().with_controls(&["go", "go"]), "two controls named \"go\""),
            (tag().with_controls(&["go"; 33]), "33 controls, and may have 32"),
            (tag().with_settings(LOW), "leaves out its default of 9"),
            (tag().with_settings(WORDY), "more words than values"),
            (tag().with_settings(TWICE), "two settings named \"map\""),
        ] {
            let why = info.check_itself().unwrap_err();
            assert!(why.contains(words), "{why}");
        }
    }
}
