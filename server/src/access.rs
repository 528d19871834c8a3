//! Who may use the server. The doc comments on the flags are the text of `--help`.

use clap::Args;

use crate::{
    flag_values::{self, OnOff},
    secrets::SecretHash,
};

const SHORTEST_ADMIN_TOKEN: usize = 16;

#[derive(Args, Clone)]
pub(crate) struct Access {
    /// Turns on the page /admin and the routes under /api/v1/admin, for whoever has this token
    #[arg(long, env = "SEEDCADE_ADMIN_TOKEN", hide_env_values = true)]
    admin_token: Option<String>,

    /// Whether new players need an invite, and only players and read keys can read. It needs --admin-token
    #[arg(long, env = "SEEDCADE_MEMBERS_ONLY", default_value = "off", value_name = "on|off",
          value_parser = flag_values::switch)]
    members_only: OnOff,

    /// With --members-only, whether the link to a member's private room also serves as an invite
    #[arg(long, env = "SEEDCADE_ROOM_INVITES", default_value = "off", value_name = "on|off",
          value_parser = flag_values::switch)]
    room_invites: OnOff,
}

impl Access {
    pub(crate) fn is_members_only(&self) -> bool {
        self.members_only == OnOff::On
    }

    pub(crate) fn has_room_invites(&self) -> bool {
        self.is_members_only() && self.room_invites == OnOff::On
    }

    pub(crate) fn has_admin(&self) -> bool {
        self.admin_token.is_some()
    }

    /// It compares hashes, so that the time that a refusal takes reveals nothing about the token. A script may
    /// read the token from the server's own settings file and send the quotes along, so those are ignored.
    pub(crate) fn is_admin_token(&self, sent: &str) -> bool {
        let hash = |token| SecretHash::of(flag_values::unquote(token));
        self.admin_token.as_deref().map(hash) == Some(hash(sent))
    }

    /// Clap could check these, but its error would repeat the token.
    pub(crate) fn check(&self) -> Result<(), String> {
        let is_valid = |token: &str| {
            token.len() >= SHORTEST_ADMIN_TOKEN && token.bytes().all(|byte| byte.is_ascii_graphic())
        };
        let fault = match self.admin_token.as_deref().map(flag_values::unquote) {
            Some(token) if !is_valid(token) => {
                format!("--admin-token needs {SHORTEST_ADMIN_TOKEN} or more ASCII characters and no space")
            }
            None if self.is_members_only() => {
                "--members-only needs --admin-token, with which you make the invites".into()
            }
            _ => return Ok(()),
        };
        Err(format!("{fault}. Make one with `openssl rand -hex 24`."))
    }
}
