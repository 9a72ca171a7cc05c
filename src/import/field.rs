//! What a column can hold, and the headers that name it.

use crate::rules::Currency;
use crate::rules::one_ring::Ability;
use crate::text::fold;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name,
    Points(Currency),
    Marks,
    Rank(Ability),
    Skills,
    Spells,
    Retired,
    Player,
}

impl Field {
    /// The field that a header names, whatever its case and spacing.
    pub fn named(header: &str) -> Option<Self> {
        let key = fold(header).replace([' ', '_', '-'], "");
        Some(match key.trim_end_matches(':') {
            "name" | "hero" | "character" => Self::Name,
            "sp" | "skillpoints" => Self::Points(Currency::SP),
            "ap" | "adventurepoints" => Self::Points(Currency::AP),
            "xp" => Self::Points(Currency::XP),
            "marks" => Self::Marks,
            "skills" => Self::Skills,
            "spells" => Self::Spells,
            "retired" => Self::Retired,
            "player" => Self::Player,
            key => Self::Rank(
                Ability::all().find(|ability| ability.to_string().eq_ignore_ascii_case(key))?,
            ),
        })
    }
}
