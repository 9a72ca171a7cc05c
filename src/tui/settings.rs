//! The rows of the Options screen.

use itertools::Itertools;
use strum::VariantArray;

use super::form::{Form, FormError};
use crate::campaign::{Campaign, Edit, Games, Options};
use crate::rules::one_ring::{Deed, Scheme};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Name,
    Games,
    FirstSession,
    Scheme,
    GreatTicksSuccess,
    Wording(Deed),
    Method,
    StepCost,
}

fn next<T: VariantArray + PartialEq + Copy>(current: T) -> T {
    T::VARIANTS
        .iter()
        .cycle()
        .skip_while(|&&variant| variant != current)
        .nth(1)
        .copied()
        .unwrap_or(current)
}

impl Setting {
    pub fn listed(games: Games) -> Vec<Self> {
        let wordings = Deed::VARIANTS.iter().copied().map(Self::Wording);
        let all =
            [Self::Name, Self::Games, Self::FirstSession, Self::Scheme, Self::GreatTicksSuccess];
        let all = all.into_iter().chain(wordings).chain([Self::Method, Self::StepCost]);
        all.filter(|setting| games.overlap(setting.game())).collect()
    }

    pub fn game(self) -> Games {
        match self {
            Self::Name | Self::Games | Self::FirstSession => Games::Both,
            Self::Scheme | Self::GreatTicksSuccess | Self::Wording(_) => Games::OneRing,
            Self::Method | Self::StepCost => Games::How,
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Name => "Campaign".into(),
            Self::Games => "Games".into(),
            Self::FirstSession => "First session".into(),
            Self::Scheme => "One Ring award".into(),
            Self::GreatTicksSuccess => "Great ticks Success".into(),
            Self::Wording(deed) => format!("Deed {}", deed.number()),
            Self::Method => "HOW method".into(),
            Self::StepCost => "XP per step".into(),
        }
    }

    pub fn explanation(self, options: &Options) -> &'static str {
        match self {
            Self::Name => "Shown at the top and in recaps. The file keeps its name.",
            Self::Games => "A game that is off is hidden, and keeps all that it had.",
            Self::FirstSession => {
                "The first session's number, for a group that starts in mid-campaign."
            }
            Self::Scheme => "The grid and the deeds, or the book's 3 SP + 3 AP for turning up.",
            Self::GreatTicksSuccess => {
                "Whether a great roll ticks the Success box as well as its own."
            }
            Self::Wording(_) => {
                "Your group's words for this deed. Empty brings back the usual ones."
            }
            Self::Method => options.method.summary(),
            Self::StepCost => "A skill or spell costs this much XP times its new bonus.",
        }
    }

    pub fn value(self, campaign: &Campaign, options: &Options) -> String {
        match self {
            Self::Name => campaign.name.to_string(),
            Self::Games => options.games.to_string(),
            Self::FirstSession => campaign.first_session.to_string(),
            Self::Scheme if options.scheme == Scheme::Book => "The book's flat award".into(),
            Self::Scheme => "Checklists".into(),
            Self::GreatTicksSuccess => {
                if options.great_ticks_success { "Yes" } else { "No" }.into()
            }
            Self::Wording(deed) => options.wording_of(deed).into(),
            Self::Method => options.method.to_string(),
            Self::StepCost => options.step_cost.to_string(),
        }
    }

    /// The edit that moves to the next choice; none for a setting that is typed.
    pub fn cycle(self, campaign: &Campaign) -> Option<Edit> {
        let mut options = campaign.open().options.clone();
        match self {
            Self::Games => options.games = next(options.games),
            Self::Scheme => options.scheme = next(options.scheme),
            Self::GreatTicksSuccess => options.great_ticks_success ^= true,
            Self::Method => options.method = next(options.method),
            _ => return None,
        }
        Some(Edit::SetOptions(options))
    }

    pub fn form(self, campaign: &Campaign) -> Form {
        let options = &campaign.open().options;
        Form::new("Change an option", self.explanation(options)).with_text(
            self.label(),
            self.value(campaign, options),
            "",
        )
    }

    pub fn read(self, form: &Form, campaign: &Campaign) -> Result<Edit, FormError> {
        let mut options = campaign.open().options.clone();
        match self {
            Self::FirstSession => return Ok(Edit::Renumber(form.number(0)?)),
            Self::Wording(deed) => options.reword(deed, form.name(0)?),
            Self::StepCost => options.step_cost = form.number(0)?,
            _ => return Ok(Edit::Rename(form.name(0)?)),
        }
        Ok(Edit::SetOptions(options))
    }

    /// The settings in which two sets of options differ, with their new values.
    pub fn differences(campaign: &Campaign, old: &Options, new: &Options) -> String {
        let values = Self::listed(Games::Both)
            .into_iter()
            .map(|setting| (setting, setting.value(campaign, new)));
        let changed = values.filter(|(setting, value)| *value != setting.value(campaign, old));
        changed.map(|(setting, value)| format!("{}: {value}", setting.label())).join(", ")
    }
}
