//! The eighteen skills, in their three categories.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

/// A row of the grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
pub enum Category {
    Strength,
    Heart,
    Wits,
}

/// The second edition's skills: six to a category, in the order of the categories.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray,
)]
pub enum Skill {
    Awe,
    Athletics,
    Awareness,
    Hunting,
    Song,
    Craft,
    Enhearten,
    Travel,
    Insight,
    Healing,
    Courtesy,
    Battle,
    Persuade,
    Stealth,
    Scan,
    Explore,
    Riddle,
    Lore,
}

const SKILLS_PER_CATEGORY: usize = 6;

impl Category {
    pub fn skills(self) -> &'static [Skill] {
        &Skill::VARIANTS[self as usize * SKILLS_PER_CATEGORY..][..SKILLS_PER_CATEGORY]
    }
}

impl Skill {
    pub fn category(self) -> Category {
        Category::VARIANTS[self as usize / SKILLS_PER_CATEGORY]
    }
}

/// What was rolled, as closely as the GM recorded it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display)]
pub enum Subject {
    #[strum(transparent)]
    Any(Category),
    #[strum(transparent)]
    Skill(Skill),
}

impl Subject {
    pub fn category(self) -> Category {
        match self {
            Self::Any(category) => category,
            Self::Skill(skill) => skill.category(),
        }
    }
}
