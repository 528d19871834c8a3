//! The screens' decisions, tested with no window. Each test uses the client as a screen reader would.

mod absences;
mod account;
mod club;
mod driver;
mod dungeon;
mod five_point_five;
mod flight;
mod games;
mod head_to_head;
mod kit;
mod kit_games;
mod league;
mod lists;
mod lobby;
mod matches;
mod menus;
mod monkey;
mod navigation;
mod party;
mod replays;
mod rest;
mod stance;
mod stray_taps;
