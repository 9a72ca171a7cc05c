use crate::campaign::{Edit, Event, HeroId, NextRank, Rank};
use crate::tui::app::App;
use crate::tui::cursor::Pane;
use crate::tui::dialog::Purpose;
use crate::tui::keys::Action;
use crate::tui::status::StatusMessage;

impl App {
    /// The hero whose page is open; without one, says what to do.
    fn page_hero(&mut self) -> Option<HeroId> {
        let hero = self.hero_in(Pane::Heroes);
        if hero.is_none() {
            self.status = StatusMessage::info(self.no_heroes());
        }
        hero
    }

    fn selected_offer(&self) -> Option<NextRank> {
        let offers = self.offers();
        let row = self.cursor.row(Pane::Ranks, offers.len());
        offers.into_iter().nth(row).flatten()
    }

    pub(super) fn revise(&mut self) {
        let Some(hero) = self.page_hero() else { return };
        self.open_form(match self.focus() {
            Some(Pane::Ranks) => {
                Purpose::OpeningRank(hero, self.selected_offer().map(|offer| offer.talent))
            }
            _ => Purpose::Hero(hero),
        });
    }

    pub(super) fn ask_to_buy(&mut self) {
        let Some(hero) = self.page_hero() else { return };
        let Some(NextRank { talent, rank, price, .. }) = self.selected_offer() else {
            return self.open_form(Purpose::Learn(hero));
        };
        let (Some(price), Ok(next)) = (price, Rank::try_from(rank + 1)) else {
            return self.status =
                StatusMessage::refused(format!("there is no rank above {}", talent.at(rank)));
        };
        let title = format!("Buy {} for {}?", talent.at(next.get()), self.campaign().name_of(hero));
        let edit =
            Edit::Record { session: self.viewed(), event: Event::purchase(hero, talent, next) };
        self.ask(title, String::new(), vec![(Action::Yes, format!("Pay {price}"), edit)]);
    }

    pub(super) fn toggle_retirement(&mut self) {
        let Some(hero) = self.page_hero() else { return };
        let campaign = self.campaign();
        if campaign.is_retired(hero) {
            self.submit(Edit::BringBack(hero));
            let row = self.heroes().iter().position(|&other| other == hero);
            return self.select(Pane::Heroes, row.unwrap_or(0));
        }
        let (name, number) = (campaign.name_of(hero), campaign.open_number());
        let now = (format!("Before session {number}"), Edit::Retire { hero, played: false });
        let later = (
            format!("After session {number}, which {name} still earns"),
            Edit::Retire { hero, played: true },
        );
        // With nothing logged, only the GM knows whether this evening has begun.
        let choices = if campaign.open().has_play() { vec![later] } else { vec![now, later] };
        let choices = [Action::Yes, Action::Also]
            .into_iter()
            .zip(choices)
            .map(|(key, (label, edit))| (key, label, edit));
        self.ask(format!("Retire {name}?"), String::new(), choices.collect());
    }
}
