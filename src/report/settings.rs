//! The settings that a GM can change: their names, values and explanations.

use itertools::Itertools;

use crate::campaign::Campaign;
use crate::rules::how::Method;
use crate::rules::one_ring::Scheme;
use crate::rules::{Games, Options};
use crate::text::counted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Name,
    Games,
    FirstSession,
    Scheme,
    GreatTicksSuccess,
    RowPoints,
    SupportPoints,
    /// A checklist, by its index.
    List(usize),
    /// A deed, by its list and its place there.
    Wording(usize, usize),
    AddDeed(usize),
    AddList,
    Method,
    XpPerMark,
    XpPerDie,
    StepCost,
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
        let (currencies, mut lists) = (options.list_currencies(), Vec::new());
        for (index, list) in options.checklists.iter().enumerate() {
            if currencies.contains(&list.currency) {
                lists.push(Self::List(index));
                lists.extend((0..list.items.len()).map(|item| Self::Wording(index, item)));
                lists.push(Self::AddDeed(index));
            }
        }
        lists.extend((!currencies.is_empty()).then_some(Self::AddList));
        // The lists come last, since there may be many.
        let how = [Self::Method, Self::XpPerMark, Self::XpPerDie, Self::StepCost];
        first.into_iter().chain(how).chain(lists)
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
            Self::Scheme | Self::GreatTicksSuccess | Self::RowPoints | Self::SupportPoints => {
                Games::OneRing
            }
            Self::Method | Self::XpPerMark | Self::XpPerDie | Self::StepCost => Games::How,
            _ => Games::Both,
        }
    }

    pub fn label(self, options: &Options) -> String {
        match self {
            Self::Name => "Campaign".into(),
            Self::Games => "Games".into(),
            Self::FirstSession => "First session".into(),
            Self::Scheme => "One Ring award".into(),
            Self::GreatTicksSuccess => "Great ticks Success".into(),
            Self::RowPoints => "SP for a row".into(),
            Self::SupportPoints => "SP for support".into(),
            Self::List(index) => format!("List {}", index + 1),
            Self::Wording(list, item) => {
                let earlier: usize =
                    options.checklists[..list].iter().map(|one| one.items.len()).sum();
                format!("Deed {}", earlier + item + 1)
            }
            Self::AddDeed(_) => "+ Add a deed".into(),
            Self::AddList => "+ Add a list".into(),
            Self::Method => "HOW method".into(),
            Self::XpPerMark => "XP per mark".into(),
            Self::XpPerDie => "XP per die".into(),
            Self::StepCost => "XP per step".into(),
        }
    }

    pub fn explanation(self, options: &Options) -> String {
        let words = match self {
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
            Self::Wording(..) => {
                "Your group's words for this deed. Empty brings back the usual ones."
            }
            Self::List(_) => {
                "A list pays when the session ends: for each deed, for any and for all."
            }
            Self::AddDeed(_) => "One more deed at the end of this list.",
            Self::AddList => "A list of your own, for the party or for each hero.",
            Self::Method => return options.method_summary(),
            Self::XpPerMark => {
                "What a mark brings, at the rate of the session in which it is cashed."
            }
            Self::XpPerDie => "Goal-roll's bonus for each die above three.",
            Self::StepCost => "A skill or spell costs this much XP times its new bonus.",
        };
        words.into()
    }

    pub fn value(self, campaign: &Campaign, options: &Options) -> String {
        let lists = &options.checklists;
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
            Self::Wording(list, item) => lists[list].items[item].to_string(),
            Self::List(list) => format!("{}: {}", lists[list].title, lists[list].terms()),
            Self::AddDeed(_) | Self::AddList => String::new(),
            Self::Method => options.method.to_string(),
            Self::XpPerMark => options.xp_per_mark.to_string(),
            Self::XpPerDie => options.xp_per_die.to_string(),
            Self::StepCost => options.step_cost.to_string(),
        }
    }

    /// How a session's rules differ from those of the one before, if they do.
    pub fn new_in(campaign: &Campaign, index: usize) -> Option<String> {
        let [old, new] =
            [index.checked_sub(1)?, index].map(|index| &campaign.sessions()[index].options);
        (old != new).then(|| Self::differences(campaign, old, new))
    }

    /// The settings in which two sets of options differ, with their new values.
    pub fn differences(campaign: &Campaign, old: &Options, new: &Options) -> String {
        let lengths = |options: &Options| {
            options.checklists.iter().map(|list| list.items.len()).collect_vec()
        };
        // Once a deed comes or goes, the numbers after it no longer compare.
        let reshaped = (lengths(old) != lengths(new)).then(|| {
            let lists = counted(new.checklists.len(), "list");
            format!("{lists} with {}", counted(new.deeds().count(), "deed"))
        });
        let changed = Self::all(new)
            .filter(|setting| {
                reshaped.is_none() || !matches!(setting, Self::List(_) | Self::Wording(..))
            })
            .map(|setting| (setting, setting.value(campaign, new)))
            .filter(|(setting, value)| *value != setting.value(campaign, old))
            .map(|(setting, value)| format!("{}: {value}", setting.label(new)));
        let words = changed.chain(reshaped.clone()).join(", ");
        if words.is_empty() { "New checklists".into() } else { words }
    }
}
