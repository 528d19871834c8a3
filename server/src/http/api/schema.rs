//! OpenAPI descriptions of the types in `seedcade-shared`, which knows nothing about HTTP.

use seedcade_shared::{game::BotLevel, games, protocol};
use serde::Serialize;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{KnownFormat, ObjectBuilder, RefOr, Schema, SchemaFormat, Type},
};

/// Defines a type that stands for a string in the document, under the name `$title`.
macro_rules! text_schema {
    ($name:ident, $title:literal, $narrow:expr) => {
        pub(crate) struct $name;

        impl ToSchema for $name {
            fn name() -> std::borrow::Cow<'static, str> {
                $title.into()
            }
        }

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                let narrow: fn(ObjectBuilder) -> ObjectBuilder = $narrow;
                narrow(ObjectBuilder::new().schema_type(Type::String)).into()
            }
        }
    };
}

// It is no enum, since a client that was generated today must be able to read about tomorrow's games.
text_schema!(GameIdSchema, "GameId", |text| {
    let description = "One of the ids that `/api/v1/games` lists. Later releases add more.";
    text.description(Some(description)).examples(games::all().map(|game| game.id))
});
text_schema!(BotLevelSchema, "BotLevel", |text| {
    text.enum_values(Some([BotLevel::Easy, BotLevel::Medium, BotLevel::Hard].map(BotLevel::name)))
});
text_schema!(PlayerIdSchema, "PlayerId", |text| {
    text.pattern(Some("^p_[0-9a-fA-F]{16}$")).examples(["p_5e3d0c4a9b7f1e26"])
});
text_schema!(MatchIdSchema, "MatchId", |text| {
    text.pattern(Some("^m_[0-9a-fA-F]{16}$")).examples(["m_8c21f7d04b6a93e5"])
});
text_schema!(SeasonIdSchema, "SeasonId", |text| {
    text.pattern(Some("^s_[0-9a-fA-F]{16}$")).examples(["s_41b7e09c2d5a8f63"])
});
text_schema!(InviteIdSchema, "InviteId", |text| {
    text.pattern(Some("^i_[0-9a-fA-F]{16}$")).examples(["i_9f3a61c07e2b84d5"])
});
text_schema!(KeyIdSchema, "KeyId", |text| {
    text.pattern(Some("^k_[0-9a-fA-F]{16}$")).examples(["k_27d8b5e1a40c963f"])
});
text_schema!(FileSchema, "File", |text| text.format(Some(SchemaFormat::KnownFormat(KnownFormat::Binary))));

/// A player as others see them.
#[derive(Serialize, ToSchema)]
#[schema(as = Player)]
pub(crate) struct PlayerJson {
    /// A player's id never changes.
    #[schema(value_type = PlayerIdSchema)]
    pub(crate) id: seedcade_shared::PlayerId,
    /// A name can change, and can hold any printable character. Escape it before you put it in a page.
    #[schema(example = "Plucky Otter")]
    pub(crate) name: String,
    /// Whether the player declared itself a program.
    pub(crate) program: bool,
}

impl From<protocol::Player> for PlayerJson {
    fn from(protocol::Player { id, name, program, .. }: protocol::Player) -> Self {
        Self { id, name, program }
    }
}
