//! The names of enemies, upgrades and powers, and what a player should know about each.

use seedcade_shared::games::flight::{Breed, Power, Upgrade};

/// A breed's name, and a tip for the player who meets it for the first time.
pub(super) fn breed(breed: Breed) -> (&'static str, &'static str) {
    match breed {
        Breed::Dart => ("Dart", "It flashes, and then it lunges."),
        Breed::Wing => ("Wing", "They come at you from both sides."),
        Breed::Lancer => ("Lancer", "Get off its line before it fires."),
        Breed::Hulk => ("Hulk", "Slip between its shots."),
        Breed::Mite => ("Mite", "The pack circles you, and then dives."),
        Breed::Splitter => ("Splitter", "It breaks into mites."),
        Breed::Carrier => ("Carrier", "It launches mites until you sink it."),
        Breed::Mender => ("Mender", "It heals the others. Shoot it first."),
        Breed::Bomber => ("Bomber", "It lays mines. Shoot them from afar."),
        Breed::Warden => ("Warden", "Get behind it, or hit it as it fires."),
        Breed::Scout => ("Scout", "Shoot it before it raises the alarm."),
        Breed::Phantom => ("Phantom", "It shows itself only to fire."),
        Breed::Turret => ("Turret", "It fires only outwards."),
        Breed::Launcher => ("Launcher", "Its missiles can be shot down."),
        Breed::Emitter => ("Emitter", "Keep ahead of its beam."),
        Breed::Mine => ("Mine", "Shoot one, and its blast hurts them too."),
        Breed::Missile => ("Missile", "Shoot it, or outrun it."),
        Breed::Station => ("Station", "Shoot its turrets, and then its core."),
        _ => ("Mothership", "Shoot its parts, and then its core."),
    }
}

/// An upgrade's name, and what it does.
pub(super) fn upgrade(upgrade: Upgrade) -> (&'static str, &'static str) {
    match upgrade {
        Upgrade::RapidFire => ("Rapid fire", "Fire faster"),
        Upgrade::Spread => ("Spread", "Extra shots to the sides"),
        Upgrade::Pierce => ("Pierce", "Harder shots that go through"),
        Upgrade::TailGun => ("Tail gun", "Also fire backwards"),
        Upgrade::Blades => ("Blades", "They circle you, and cut"),
        Upgrade::Detonator => ("Detonator", "Your kills explode"),
        Upgrade::Armour => ("Armour", "Hits cost less"),
        Upgrade::Siphon => ("Siphon", "Close kills give energy"),
        _ => ("Daring", "A wider ring, and richer kills"),
    }
}

/// The name of a system that can be given the power, and what it then does.
pub(super) fn power(power: Power) -> (&'static str, &'static str) {
    match power {
        Power::Guns => ("Guns", "More shots, but a slow recharge."),
        Power::Shields => ("Shields", "Hits cost less energy."),
        _ => ("Engines", "More speed, and you can ram enemies."),
    }
}
