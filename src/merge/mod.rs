//! Combines two copies of one campaign, so that no entry of either is lost or doubled.
//!
//! The copies need no common ancestor. An entry is known by its time and what it says, and each
//! copy records what has been removed from it.

mod entries;
mod evenings;
mod heroes;
mod removals;
pub mod report;
mod sessions;

use std::collections::HashSet;
use std::fmt::{Debug, Display};

use crate::campaign::{Campaign, Moment, ValidationError};
use crate::rules::is_default;
use crate::text::{Name, fold};

/// Two copies as one, and how they differed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Combined {
    pub campaign: Campaign,
    pub arrivals: Arrivals,
    /// What our copy had, and theirs has removed.
    pub removed: Removed,
    /// What their copy still has, and ours has removed.
    pub left_out: Removed,
    /// Whether our copy has anything that theirs lacks.
    pub theirs_lacks: bool,
    pub conflicts: Vec<Conflict>,
}

/// What their copy has and ours lacked. Sessions are indexes into the combined campaign.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Arrivals {
    /// Each session that gained entries, and how many.
    pub entries: Vec<(usize, usize)>,
    pub heroes: Vec<Name>,
    /// Sessions that ended there, or that had to end because a later evening follows.
    pub endings: Vec<usize>,
    /// What only their copy had filled in, such as "the title of session 4".
    pub details: Vec<String>,
}

/// Things that the GM has removed or corrected, in words.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Removed {
    pub entries: Vec<String>,
    pub details: Vec<String>,
}

/// One thing that the copies have differently.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Conflict {
    pub what: String,
    pub ours: String,
    pub theirs: String,
    pub kept: Kept,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    Ours,
    Theirs,
    Both,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CombineError {
    #[error("it holds a different campaign, {0}")]
    DifferentCampaign(Name),
    #[error("the two do not fit together ({0})")]
    Impossible(#[from] ValidationError),
}

/// Takes time in proportion to the size of the copies.
///
/// Where they disagree, a name, title or date stays ours. Whatever bears on a balance is settled
/// the same way whichever copy is ours.
pub fn combine(ours: &Campaign, theirs: &Campaign) -> Result<Combined, CombineError> {
    let mut findings = Findings {
        arrivals: Arrivals::default(),
        removed: Removed::default(),
        left_out: Removed::default(),
        theirs_lacks: false,
        share_an_entry: false,
        conflicts: Vec::new(),
        last_played: [ours, theirs].map(Campaign::last_played),
    };
    let originals = [ours, theirs];
    let (copies, removals) = removals::apply(originals, &mut findings);
    let [ours, theirs] = copies.each_ref().map(AsRef::as_ref);
    let name = findings.label("the campaign's name", &ours.name, &theirs.name);
    if ours.first_session != theirs.first_session {
        let what = "the first session's number";
        findings.conflict(what, ours.first_session, theirs.first_session, Kept::Ours);
    }
    let (heroes, ids) = heroes::combine(ours, theirs, &mut findings);
    let logs = entries::identify(ours, theirs, &ids, &mut findings);
    if !is_one_campaign(originals, findings.share_an_entry) {
        return Err(CombineError::DifferentCampaign(theirs.name.clone()));
    }
    let founders = ours.founders.clone().followed_by(theirs.founders.heroes().map(|id| ids.of(id)));
    let evenings = evenings::line_up([ours, theirs], &logs);
    let sessions = sessions::build(&evenings, ours, &founders, &ids, &mut findings);
    let campaign = Campaign::from_parts(name, ours.first_session, heroes, founders, sessions)?;
    let Findings { arrivals, removed, left_out, theirs_lacks, conflicts, .. } = findings;
    Ok(Combined {
        campaign: campaign.with_removals(removals),
        arrivals,
        removed,
        left_out,
        theirs_lacks,
        conflicts,
    })
}

/// Any one sign can be lost to a rename or shared by chance, so it takes two of the three.
fn is_one_campaign([ours, theirs]: [&Campaign; 2], share_an_entry: bool) -> bool {
    let names: HashSet<_> = ours.heroes.iter().map(|hero| fold(&hero.name)).collect();
    let signs = [
        fold(&ours.name) == fold(&theirs.name),
        names.is_empty()
            || theirs.heroes.is_empty()
            || theirs.heroes.iter().any(|hero| names.contains(&fold(&hero.name))),
        share_an_entry || ours.last_played().or(theirs.last_played()).is_none(),
    ];
    signs.into_iter().filter(|&sign| sign).count() >= 2
}

impl Campaign {
    /// Whether `other` has an entry or an ended session that this campaign does not, even a removed one.
    pub fn lacks_play_of(&self, other: &Self) -> bool {
        combine(self, other).map_or(true, |Combined { arrivals, left_out, .. }| {
            !(arrivals.entries.is_empty()
                && arrivals.endings.is_empty()
                && left_out.entries.is_empty())
        })
    }

    fn last_played(&self) -> Option<Moment> {
        self.sessions.iter().flat_map(|session| &session.entries).map(|entry| entry.at).max()
    }
}

/// What has been learnt so far, and the rules that settle a disagreement.
struct Findings {
    arrivals: Arrivals,
    removed: Removed,
    left_out: Removed,
    theirs_lacks: bool,
    /// Whether any entry is in both copies, or once was.
    share_an_entry: bool,
    conflicts: Vec<Conflict>,
    last_played: [Option<Moment>; 2],
}

impl Findings {
    fn conflict(&mut self, what: &str, ours: impl Display, theirs: impl Display, kept: Kept) {
        let (ours, theirs) = (ours.to_string(), theirs.to_string());
        self.conflicts.push(Conflict { what: what.into(), ours, theirs, kept });
    }

    /// The value, if the copies agree or only one of them has filled it in.
    fn undisputed<T: Clone + Default + PartialEq>(
        &mut self,
        what: &str,
        ours: &T,
        theirs: &T,
    ) -> Option<T> {
        if ours == theirs || is_default(theirs) {
            self.theirs_lacks |= ours != theirs;
            return Some(ours.clone());
        }
        is_default(ours).then(|| {
            self.arrivals.details.push(what.into());
            theirs.clone()
        })
    }

    /// Text that bears on no balance.
    fn label(&mut self, what: &str, ours: &Name, theirs: &Name) -> Name {
        self.undisputed(what, ours, theirs).unwrap_or_else(|| {
            self.conflict(what, ours, theirs, Kept::Ours);
            ours.clone()
        })
    }

    /// The copy that was played last. In a tie the values decide, so that the order never does.
    fn later<T: Debug>(&self, ours: &T, theirs: &T) -> Kept {
        let [our_time, their_time] = self.last_played;
        let is_theirs = (their_time, format!("{theirs:?}")) > (our_time, format!("{ours:?}"));
        if is_theirs { Kept::Theirs } else { Kept::Ours }
    }
}

impl Kept {
    fn pick<T>(self, ours: T, theirs: T) -> T {
        if self == Self::Theirs { theirs } else { ours }
    }
}
