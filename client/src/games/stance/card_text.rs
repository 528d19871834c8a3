//! Cards and their outcomes, in words.

use seedcade_shared::games::stance::{Card, Deed, Face, Outcome, Perk, Stance};

use crate::wording::count;

pub(super) fn stance(stance: Stance) -> &'static str {
    match stance {
        Stance::Air => "in the air",
        Stance::Standing => "standing",
        Stance::Crouching => "crouching",
    }
}

/// Names a stance that a card needs, in few enough letters for a stamp.
pub(super) fn need(card: Card) -> &'static str {
    match card.face().from {
        [Stance::Air] => "Needs air",
        [Stance::Crouching] => "Needs crouch",
        _ => "Must stand",
    }
}

fn stances(all: &[Stance]) -> String {
    match all {
        [_, _, _] => "in any stance".into(),
        _ => all.iter().copied().map(stance).collect::<Vec<_>>().join(" or "),
    }
}

/// Describes all that a card does, such as "Jump: use standing or crouching, speed 8. Steps 1. Ends in the
/// air."
pub(super) fn card(card: Card) -> String {
    let Face { name, from, speed, step, into, guard, hits, reach, damage, pierces, is_spent, .. } =
        *card.face();
    let parts = [
        Some(format!("{name}: use {}, speed {speed}.", stances(from))),
        (step != 0).then(|| format!("Steps {}{}.", if step < 0 { "back " } else { "" }, step.abs())),
        into.map(|into| format!("Ends {}.", stance(into))),
        (guard > 0).then(|| format!("Blocks {guard}.")),
        (damage > 0).then(|| format!("{damage} damage within {reach} to a rival {}.", stances(hits))),
        pierces.then(|| "Ignores blocks.".into()),
        Some(effects(card)).filter(|effects| !effects.is_empty()),
        is_spent.then(|| "Once a bout.".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Describes what a card does besides moving its user and doing damage.
pub(super) fn effects(card: Card) -> String {
    let Face { push, victim, perk, .. } = *card.face();
    let parts = [
        (push != 0).then(|| format!("{} {}.", if push < 0 { "Pulls" } else { "Pushes" }, push.abs())),
        victim.map(|victim| format!("Leaves them {}.", stance(victim))),
        perk.map(describe_perk),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn describe_perk(perk: Perk) -> String {
    let name = |card: Card| card.face().name;
    match perk {
        Perk::Heal(health) => format!("Heals {health}."),
        Perk::Mend(turns) => format!("Heals 1 for {}.", count(turns, "turn")),
        Perk::Draw(cards) => format!("Draw {cards} more next turn."),
        Perk::OnTop(card) => format!("Puts a {} on your deck.", name(card)),
        Perk::AtBottom(card) => format!("Puts a {} under your deck.", name(card)),
        Perk::Under(card, over) => format!("Puts a {} under your next {}.", name(card), name(over)),
        Perk::Burn(turns) => format!("Burns 1 for {}.", count(turns, "turn")),
        Perk::Curse(card) => format!("Puts {} on their deck.", name(card)),
        _ => String::new(),
    }
}

/// Names a card's most important effect besides damage, in a word or two.
pub(super) fn summary(card: Card) -> String {
    match *card.face() {
        Face { perk: Some(Perk::Heal(health) | Perk::Mend(health)), .. } => format!("heal {health}"),
        Face { perk: Some(Perk::Draw(cards)), .. } => format!("draw {cards}"),
        Face { perk: Some(Perk::Burn(turns)), .. } => format!("burn {turns}"),
        Face { perk: Some(_), .. } => "+ card".into(),
        Face { guard: guard @ 1.., .. } => format!("block {guard}"),
        Face { victim: Some(Stance::Air), .. } => "launch".into(),
        Face { victim: Some(_), .. } => "trip".into(),
        Face { push: push @ 1.., .. } => format!("push {push}"),
        Face { push: ..=-1, .. } => "pull".into(),
        Face { step: step @ 1.., .. } => format!("step {step}"),
        Face { is_spent: true, .. } => "once".into(),
        _ => String::new(),
    }
}

/// Describes what a played card did, such as "Move is skipped: it cannot be used crouching."
pub(super) fn deed(Deed { card, outcome, .. }: Deed) -> String {
    let name = card.face().name;
    match outcome {
        Outcome::Skipped(now) => format!("{name} is skipped: it cannot be used {}.", stance(now)),
        Outcome::TooFar => format!("{name} falls short."),
        Outcome::Missed(theirs) => format!("{name} misses a rival {}.", stance(theirs)),
        Outcome::Blocked => format!("{name} is blocked."),
        Outcome::Hit(damage) => format!("{name} hits for {damage}."),
        _ => format!("{name}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_says_of_every_card_what_the_game_does() {
        let manual = include_str!("../../../../docs/stance.md");
        let row = |&one: &Card| format!("| `{}` | {} |", serde_json::json!(one).as_str().unwrap(), card(one));
        let missing: Vec<_> = Card::ALL.iter().map(row).filter(|row| !manual.contains(row)).collect();
        assert!(missing.is_empty(), "docs/stance.md lacks:\n{}", missing.join("\n"));
    }
}
