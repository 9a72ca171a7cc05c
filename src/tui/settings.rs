//! The settings that a GM can change: their names, values and explanations.

use itertools::Itertools;
use strum::VariantArray;

use super::command::Command;
use super::dialogs::Form;
use crate::campaign::{Campaign, Checklist, DeedNumber, Edit, Games, Options};
use crate::rules::how::Method;
use crate::rules::one_ring::Scheme;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Name,
    Games,
    FirstSession,
    Scheme,
    GreatTicksSuccess,
    RowPoints,
    SupportPoints,
    Wording(DeedNumber),
    Method,
    XpPerMark,
    XpPerDie,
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
    fn all(options: &Options) -> impl Iterator<Item = Self> {
        let first = [
            Self::Name,
            Self::Games,
            Self::FirstSession,
            Self::Scheme,
            Self::GreatTicksSuccess,
            Self::RowPoints,
            Self::SupportPoints,
        ];
        let wordings = options.deeds_in_play().map(|deed| Self::Wording(deed.number));
        first.into_iter().chain(wordings).chain([
            Self::Method,
            Self::XpPerMark,
            Self::XpPerDie,
            Self::StepCost,
        ])
    }

    /// The settings that apply under these options.
    pub fn listed(options: &Options) -> Vec<Self> {
        let applies = |setting: &Self| match setting {
            Self::GreatTicksSuccess | Self::RowPoints | Self::SupportPoints => options.has_grid(),
            Self::XpPerDie => options.games.how() && options.method == Method::GoalRoll,
            _ => options.games.overlap(setting.game()),
        };
        Self::all(options).filter(applies).collect()
    }

    pub fn game(self) -> Games {
        match self {
            Self::Name | Self::Games | Self::FirstSession | Self::Wording(_) => Games::Both,
            Self::Scheme | Self::GreatTicksSuccess | Self::RowPoints | Self::SupportPoints => {
                Games::OneRing
            }
            Self::Method | Self::XpPerMark | Self::XpPerDie | Self::StepCost => Games::How,
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Name => "Campaign".into(),
            Self::Games => "Games".into(),
            Self::FirstSession => "First session".into(),
            Self::Scheme => "One Ring award".into(),
            Self::GreatTicksSuccess => "Great ticks Success".into(),
            Self::RowPoints => "SP for a row".into(),
            Self::SupportPoints => "SP for support".into(),
            Self::Wording(number) => format!("Deed {number}"),
            Self::Method => "HOW method".into(),
            Self::XpPerMark => "XP per mark".into(),
            Self::XpPerDie => "XP per die".into(),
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
            Self::RowPoints => "What a row with Fail, Success and Great ticked pays.",
            Self::SupportPoints => "What Supported in every row pays.",
            Self::Wording(_) => {
                "Your group's words for this deed. Empty brings back the usual ones."
            }
            Self::Method => options.method.summary(),
            Self::XpPerMark => {
                "What a mark brings, at the rate of the session in which it is cashed."
            }
            Self::XpPerDie => "Goal-roll's bonus for each die above three.",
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
            Self::RowPoints => options.row_points.to_string(),
            Self::SupportPoints => options.support_points.to_string(),
            Self::Wording(number) => options.deed(number).map_or("", |deed| deed.wording).into(),
            Self::Method => options.method.to_string(),
            Self::XpPerMark => options.xp_per_mark.to_string(),
            Self::XpPerDie => options.xp_per_die.to_string(),
            Self::StepCost => options.step_cost.to_string(),
        }
    }

    /// Moves to the next choice, or opens a form for a setting that is typed.
    pub fn change(self, campaign: &Campaign) -> Command {
        let old = Options::clone(&campaign.open().options);
        let set = |options| Command::Apply(Edit::SetOptions(options));
        let form = Form::new("Change an option", self.explanation(&old)).with_text(
            self.label(),
            self.value(campaign, &old),
            "",
        );
        match self {
            Self::Games => set(Options { games: next(old.games), ..old }),
            Self::Scheme => set(Options { scheme: next(old.scheme), ..old }),
            Self::GreatTicksSuccess => {
                set(Options { great_ticks_success: !old.great_ticks_success, ..old })
            }
            Self::Method => set(Options { method: next(old.method), ..old }),
            Self::Name => form.open(|form| Ok(Command::Apply(Edit::Rename(form.name(0)?)))),
            Self::FirstSession => {
                form.open(|form| Ok(Command::Apply(Edit::Renumber(form.number(0)?))))
            }
            Self::RowPoints => form
                .open(move |form| Ok(set(Options { row_points: form.number(0)?, ..old.clone() }))),
            Self::SupportPoints => form.open(move |form| {
                Ok(set(Options { support_points: form.number(0)?, ..old.clone() }))
            }),
            Self::XpPerMark => form
                .open(move |form| Ok(set(Options { xp_per_mark: form.number(0)?, ..old.clone() }))),
            Self::XpPerDie => form
                .open(move |form| Ok(set(Options { xp_per_die: form.number(0)?, ..old.clone() }))),
            Self::StepCost => form
                .open(move |form| Ok(set(Options { step_cost: form.number(0)?, ..old.clone() }))),
            Self::Wording(number) => form.open(move |form| {
                let (mut options, index) = (old.clone(), number.get() as usize - 1);
                let standard =
                    Checklist::standard().into_iter().flat_map(|list| list.items).nth(index);
                let wording = Some(form.name(0)?).filter(|words| !words.is_empty()).or(standard);
                if let Some(item) =
                    options.checklists.iter_mut().flat_map(|list| &mut list.items).nth(index)
                {
                    *item = wording.unwrap_or_default();
                }
                Ok(set(options))
            }),
        }
    }

    /// The settings in which two sets of options differ, with their new values.
    pub fn differences(campaign: &Campaign, old: &Options, new: &Options) -> String {
        let values = Self::all(new).map(|setting| (setting, setting.value(campaign, new)));
        let changed = values.filter(|(setting, value)| *value != setting.value(campaign, old));
        let words =
            changed.map(|(setting, value)| format!("{}: {value}", setting.label())).join(", ");
        if words.is_empty() { "New checklists".into() } else { words }
    }
}
