//! How Stance teaches itself.

use super::driver::Driver;

fn drafting() -> Driver {
    let mut driver = Driver::on_title("stance");
    driver.press("Play offline").press("Ready").says("Draft: take two cards");
    driver
}

#[test]
fn one_press_only_reads_a_card_of_the_deck() {
    let mut driver = drafting();
    driver.press("My deck").press("Read Jab").press("Read Kick").says("Press a card to read it");
    driver
        .wait(500)
        .press("Remove Kick")
        .says("One Kick goes.")
        .press("Keep Kick")
        .says("Press a card to read it");
}

#[test]
fn a_double_tap_on_a_card_of_the_deck_removes_nothing() {
    let mut driver = drafting();
    let place = driver.press("My deck").wait(1000).place_of("Read Kick");
    assert!(driver.tap(place).wait(100).tap(place).wait(1000).offers("Remove Kick"));
}

#[test]
fn the_deck_shows_the_cards_that_were_just_taken() {
    let mut driver = drafting();
    let take = driver.buttons().into_iter().find(|label| label.starts_with("Take ")).unwrap();
    let read = format!("{}, just taken", take.replace("Take ", "Read "));
    driver.press(&take).press("My deck").press(&read).press(&read).says("Press a card to read it");
}

#[test]
fn tips_last_until_they_are_turned_off_even_over_a_reload() {
    let mut driver = drafting();
    driver.says("Tip: Add two cards").press("No tips").wait(2000);
    let mut driver = driver.reload();
    assert!(!driver.settle().ui.settings.guides_stance);
}

#[test]
fn a_player_looks_back_at_the_last_turn_and_finds_their_plan_as_they_left_it() {
    let mut driver = drafting();
    driver.press("Done").press("Go on").wait_for("Your plan").press("Look back");
    assert!(!driver.says("has played only starter cards").offers("Last turn"));
    let place = |driver: &mut Driver| {
        let label = driver.buttons().into_iter().find(|label| label.starts_with("Place ")).unwrap();
        driver.press(&label);
        label.replace("Place ", "")
    };
    let first = place(driver.press("My plan"));
    driver.press("Fight").wait_for("turn 2 of 8").wait_for("Your plan");
    let second = place(driver.settle());
    let buttons = driver.press("Look back").says("The last turn").buttons();
    assert!(
        buttons.iter().any(|label| label.starts_with("Slot 1, ") && label.contains(&first)),
        "{buttons:?}"
    );
    driver
        .press("Their cards")
        .says("has played")
        .press("My plan")
        .says(&format!("Your plan: {second}, nothing"));
}

#[test]
fn a_double_tap_places_one_card() {
    let mut driver = drafting();
    let buttons = driver.press("Done").press("Go on").wait_for("Your plan").wait(1000).buttons();
    let first = buttons.iter().find(|label| label.starts_with("Place ")).unwrap();
    let place = driver.place_of(first);
    driver.tap(place).wait(200).tap(place).settle();
    driver.says(&format!("Your plan: {}, nothing", first.replace("Place ", "")));
}
