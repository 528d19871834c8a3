//! The screens, and the stack that holds them.
//!
//! A screen draws itself and returns a `Transition`, which names the next screen by its `Route`. To add a screen,
//! write its file, give it a route in `route.rs`, and list it in `screen.rs` with the parts of the client that it needs.

mod absences;
mod attract_mode;
mod backdrop;
mod background;
mod big_screen;
mod bookmark;
mod bot_match;
mod bracket;
mod controls;
mod couch_keys;
mod countdown;
mod credits;
mod crossfade;
mod delete_player;
mod emotes;
mod entering;
mod fireworks;
mod game_icon;
mod game_picker;
mod game_picture;
mod help;
mod help_sheet;
mod highlight;
mod invite;
mod join;
mod leaderboard;
mod list;
mod live_match;
mod lobby;
mod location;
mod match_options;
mod name_grid;
mod outage;
mod party;
mod party_format;
mod play;
mod podium;
mod profile;
mod recover;
mod recovery_code;
mod rename;
mod replay;
mod results;
mod room_full;
mod room_view;
mod route;
mod screen;
mod seat_name;
mod seating;
mod seed;
mod settings;
mod settings_layout;
mod shut_out;
mod stack;
mod standings;
mod tally;
mod teams;
#[cfg(test)]
mod tests;
mod text_form;
mod title;
mod warm_up;

pub(crate) use self::stack::ScreenStack;
