//! Tells what a heading stands for by its words: what it counts, and which part of that.

use std::sync::LazyLock;

use itertools::Itertools;
use strum::VariantArray;

use crate::rules::Currency;
use crate::rules::one_ring::Ability;
use crate::text::fold;

/// What can be read for a hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    Name,
    Player,
    Retired,
    Points(Currency),
    Marks,
    Rank(Ability),
    /// A list of HOW skills.
    Skills,
    Spells,
}

/// Which of a hero's points a column counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Share {
    Unsaid,
    Left,
    Spent,
    Total,
    /// It has other words too, as in "XP this session".
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Plain(Field),
    /// Points or marks.
    Count(Field, Share),
    /// "Ath" or "Sword", which is a rank only on a One Ring sheet.
    Abbreviated(Ability),
    /// "Left" or "Points": what it counts is said elsewhere, if at all.
    Part(Share),
    /// "Reason": the rows are awards, and not heroes.
    Log,
}

const NAME: &str = "name names hero heroes character characters char pc pcs adventurer companion";
const POINTS: &str = "points point pts pt pnts";
const LEFT: &str = "left current curr cur unspent unused available avail remaining remain rem balance bal banked bank saved spend spendable free now pool";
const SPENT: &str = "spent used";
const TOTAL: &str = "total totals tot lifetime earned career overall all cumulative gained awarded accumulated ever sum";
const FILLER: &str =
    "of the on in to so far s no number count card hash rank ranks level lvl rating score value";
/// Points that are nobody's experience.
const OTHER_POINTS: &str = "hope shadow hit endurance fellowship treasure health life magic mana spell fate luck load fatigue armour armor wound damage";

static ABILITIES: LazyLock<Vec<(String, Ability)>> = LazyLock::new(|| {
    let names = Ability::all().map(|ability| (ability.to_string().to_lowercase(), ability));
    names.chain([("valor".into(), Ability::Valour)]).collect()
});

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The words of a label, with those that were run together parted: "SkillPts", "totalxp".
fn words(label: &str) -> Vec<String> {
    let lists = [NAME, POINTS, LEFT, SPENT, TOTAL, "skill adventure player hash marks xp sp ap"];
    let is_known = |word: &str| lists.iter().any(|list| is_in(list, word));
    let part = |word: &str| {
        let mut halves = (2..word.len().min(12)).filter_map(|at| word.split_at_checked(at));
        let halves = halves.find(|(first, rest)| is_known(first) && is_known(rest));
        halves.map_or(vec![word.into()], |(first, rest)| vec![first.into(), rest.into()])
    };
    let label = fold(label).replace('.', "");
    let words = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.flat_map(part).collect()
}

/// Takes every word of a list out of `words`, and says whether there was one.
fn take(words: &mut Vec<String>, list: &str) -> bool {
    words.extract_if(.., |word| is_in(list, word)).count() > 0
}

impl Heading {
    pub fn of(label: &str) -> Option<Self> {
        if label.len() > 80 || !label.contains(char::is_alphabetic) {
            return None;
        }
        let mut words = words(label);
        take(&mut words, FILLER);
        Self::of_text(&words)
            .or_else(|| Self::of_count(words.clone()))
            .or_else(|| Self::of_rank(words))
    }

    fn of_text(words: &[String]) -> Option<Self> {
        let has = |list| words.iter().any(|word| is_in(list, word));
        let only =
            |lists: &[&str]| words.iter().all(|word| lists.iter().any(|list| is_in(list, word)));
        let lists = "skills spells and bonus bonuses known learned learnt";
        Some(Self::Plain(match () {
            () if has("player players played") && only(&["player players played by name"]) => {
                Field::Player
            }
            () if has(NAME) && only(&[NAME, "player full"]) => Field::Name,
            () if has("retired") && only(&["retired is"]) => Field::Retired,
            () if has("skills") && only(&[lists]) => Field::Skills,
            () if has("spells") && only(&[lists]) => Field::Spells,
            () if has("reason why amount currency") && words.len() == 1 => return Some(Self::Log),
            () => return None,
        }))
    }

    fn of_count(mut words: Vec<String>) -> Option<Self> {
        let mut has = |list| take(&mut words, list);
        let is_points = has(POINTS);
        let adventure = "adventure adventures adventuring adv advent";
        let sp = has("sp sps skp") | (is_points && has("skill skills skl sk"));
        let ap = has("ap aps") | (is_points && has(adventure));
        let xp = has("xp xps exp experience");
        let marks = has("marks mark hashes hashmarks tally tallies");
        let fields = Currency::VARIANTS.iter().copied().map(Field::Points).chain([Field::Marks]);
        let mut kinds = fields.zip([sp, ap, xp, marks]).filter_map(|(one, is)| is.then_some(one));
        let shares = [(Share::Left, LEFT), (Share::Spent, SPENT), (Share::Total, TOTAL)];
        let shares = Vec::from_iter(shares.into_iter().filter(|one| has(one.1)).map(|one| one.0));
        let share = match shares[..] {
            _ if !words.is_empty() => Share::Other,
            [] => Share::Unsaid,
            // "Total XP left" is what is left.
            [share] | [share @ (Share::Left | Share::Spent), Share::Total] => share,
            _ => Share::Other,
        };
        match (kinds.next(), kinds.next()) {
            (Some(field), None) => Some(Self::Count(field, share)),
            (Some(_), Some(_)) => Some(Self::Part(Share::Other)),
            _ if take(&mut words, OTHER_POINTS) => None,
            _ => (is_points || !matches!(share, Share::Other | Share::Unsaid))
                .then_some(Self::Part(share)),
        }
    }

    fn of_rank(mut words: Vec<String>) -> Option<Self> {
        take(&mut words, "skill proficiency prof combat str hrt strength heart wits");
        let [word] = &words[..] else { return None };
        if let Some(&(_, ability)) = ABILITIES.iter().find(|(name, _)| name == word) {
            return Some(Self::Plain(Field::Rank(ability)));
        }
        // "Awa" and "Enh", "Trvl" and "Athletic", "Riddles", and a slip such as "Atheltics".
        let is_short_for = |name: &str| {
            let mut letters = name.chars();
            name[..1] == word[..word.ceil_char_boundary(1)]
                && word.chars().all(|letter| letters.any(|other| other == letter))
                && (name.starts_with(word.as_str())
                    || !word[1..].contains(['a', 'e', 'i', 'o', 'u']) && word.len() > 3)
                || word.strip_suffix('s') == Some(name)
                || word.len() > 5
                    && word.starts_with(&name[..1])
                    && strsim::damerau_levenshtein(word, name) == 1
        };
        let fitting = ABILITIES.iter().filter(|(name, _)| word.len() >= 3 && is_short_for(name));
        fitting.map(|(_, ability)| *ability).all_equal_value().ok().map(Self::Abbreviated)
    }

    /// The field, if the heading is enough to say what a number or a text in it means.
    pub fn field(self) -> Option<Field> {
        match self {
            Self::Plain(field) | Self::Count(field, Share::Unsaid | Share::Left) => Some(field),
            _ => None,
        }
    }

    pub fn is_value(self) -> bool {
        let is_text = matches!(self, Self::Plain(Field::Name | Field::Player | Field::Retired));
        !is_text && !matches!(self, Self::Log | Self::Abbreviated(_))
    }
}
