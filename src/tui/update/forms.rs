//! What each form asks, and the edit that its answers make.

use super::Effect;
use crate::campaign::{Edit, EditError, Event, Hero, OpeningPoints, Rank, Talent};
use crate::rules::Currency;
use crate::tui::app::App;
use crate::tui::dialog::{Dialog, Purpose};
use crate::tui::form::{Form, FormError};
use crate::tui::status::StatusMessage;
use crate::tui::wording::sentence;

const FREE: &str = "What the hero had before this campaign's records, free of charge.";

impl App {
    pub(super) fn open_form(&mut self, purpose: Purpose) {
        if self.may_edit() {
            self.dialog = self.form_for(&purpose).map(|form| Dialog::Form(form, purpose));
        }
    }

    fn form_for(&self, purpose: &Purpose) -> Option<Form> {
        let campaign = self.campaign();
        Some(match purpose {
            Purpose::NewHero => Form::new("New hero", "").with_text("Name", "", ""),
            Purpose::Hero(hero) => {
                let Hero { name, opening, .. } = campaign.hero(*hero)?;
                let form = Form::new(
                    name.to_string(),
                    "Opening points are unspent ones brought from earlier play.",
                );
                campaign.games().currencies().iter().fold(
                    form.with_text("Name", name, ""),
                    |form, &currency| {
                        form.with_text(
                            format!("Opening {currency}"),
                            opening.points()[currency],
                            "0",
                        )
                    },
                )
            }
            Purpose::OpeningRank(hero, talent) => {
                let form = Form::new(format!("Opening rank for {}", campaign.name_of(*hero)), FREE);
                match talent {
                    Some(talent) => form.with_text(
                        talent,
                        campaign.opening_ranks(*hero).of(talent),
                        &talent.lowest_rank().to_string(),
                    ),
                    None => form.with_text("Skill or spell", "", "").with_text("Bonus", "", "1"),
                }
            }
            Purpose::Learn(hero) => {
                let price =
                    Talent::How(Default::default()).price(1, campaign.open().options.step_cost)?;
                let title = format!("New skill or spell for {}", campaign.name_of(*hero));
                Form::new(title, format!("It starts at +1, for {price}.")).with_text("Name", "", "")
            }
            Purpose::Title(session) => {
                let title = &campaign.sessions()[*session].title;
                Form::new(format!("Session {}", campaign.number(*session)), "")
                    .with_text("Title", title, "")
            }
            Purpose::Setting(setting) => setting.form(campaign),
            Purpose::SaveElsewhere => return None,
        })
    }

    /// A form that is refused stays open, with the reason.
    pub(super) fn send_form(&mut self, mut form: Form, purpose: Purpose) -> Option<Effect> {
        let mut effect = None;
        match self.edit_from(&form, &purpose).transpose() {
            None => effect = Some(Effect::SaveElsewhere(form.text(0).into())),
            Some(Err(error)) => form.error = Some(sentence(error)),
            Some(Ok(edit)) => match self.try_submit(edit) {
                Ok(()) => return None,
                Err(EditError::Unchanged) => {
                    self.status = StatusMessage::info("Nothing changed.");
                    return None;
                }
                Err(error) => form.error = Some(sentence(error)),
            },
        }
        self.dialog = Some(Dialog::Form(form, purpose));
        effect
    }

    fn edit_from(&self, form: &Form, purpose: &Purpose) -> Result<Option<Edit>, FormError> {
        let campaign = self.campaign();
        Ok(Some(match *purpose {
            Purpose::NewHero => Edit::AddHero(form.name(0)?),
            Purpose::Hero(hero) => {
                let mut opening: OpeningPoints =
                    campaign.hero(hero).map(|hero| hero.opening).unwrap_or_default();
                for (field, currency) in (1..).zip(campaign.games().currencies()) {
                    *match currency {
                        Currency::SP => &mut opening.sp,
                        Currency::AP => &mut opening.ap,
                        Currency::XP => &mut opening.xp,
                    } = form.number(field)?;
                }
                Edit::ChangeHero { hero, name: form.name(0)?, opening }
            }
            Purpose::OpeningRank(hero, Some(ref talent)) => {
                Edit::SetOpeningRank { hero, talent: talent.clone(), rank: form.number(0)? }
            }
            Purpose::OpeningRank(hero, None) => Edit::SetOpeningRank {
                hero,
                talent: Talent::How(form.name(0)?),
                rank: form.number(1)?,
            },
            Purpose::Learn(hero) => {
                let event = Event::purchase(hero, Talent::How(form.name(0)?), Rank::of::<1>());
                Edit::Record { session: campaign.open_index(), event }
            }
            Purpose::Title(session) => Edit::Retitle { session, title: form.name(0)? },
            Purpose::Setting(setting) => setting.read(form, campaign)?,
            Purpose::SaveElsewhere => return Ok(None),
        }))
    }
}
