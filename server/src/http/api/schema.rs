//! How OpenAPI describes the types of `shared`, which knows nothing of HTTP.

use seedcade_shared::{games, protocol};
use serde::Serialize;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

macro_rules! text_schema {
    ($name:ident, $narrow:expr) => {
        pub(crate) struct $name;

        impl ToSchema for $name {}

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                let narrow: fn(ObjectBuilder) -> ObjectBuilder = $narrow;
                narrow(ObjectBuilder::new().schema_type(Type::String)).into()
            }
        }
    };
}

text_schema!(GameId, |text| text.enum_values(Some(games::all().map(|game| game.id))));
text_schema!(PlayerId, |text| text.pattern(Some("^p_[0-9a-fA-F]{16}$")).examples(["p_5e3d0c4a9b7f1e26"]));
text_schema!(MatchId, |text| text.pattern(Some("^m_[0-9a-fA-F]{16}$")).examples(["m_8c21f7d04b6a93e5"]));

/// A player as others see them.
#[derive(Serialize, ToSchema)]
pub(crate) struct Player {
    /// Never changes.
    #[schema(value_type = PlayerId)]
    pub(crate) id: seedcade_shared::PlayerId,
    /// May change, and may hold any printable character: escape it.
    #[schema(example = "Plucky Otter")]
    pub(crate) name: String,
    /// Whether it declared itself a program.
    pub(crate) program: bool,
}

impl From<protocol::Player> for Player {
    fn from(protocol::Player { id, name, program, .. }: protocol::Player) -> Self {
        Self { id, name, program }
    }
}
