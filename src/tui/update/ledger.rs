use crate::campaign::{Edit, Event, HeroId, Offer, Rank};
use crate::tui::app::App;
use crate::tui::cursor::Pane;
use crate::tui::dialog::Purpose;
use crate::tui::echo::Echo;
use crate::tui::keys::Action;

impl App {
    /// The hero whose page is open; without one, says what to do.
    fn page_hero(&mut self) -> Option<HeroId> {
        let hero = self.hero_in(Pane::Heroes);
        if hero.is_none() {
            self.echo = Echo::quiet(self.no_heroes());
        }
        hero
    }

    fn selected_offer(&self) -> Option<Offer> {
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
        let Some(Offer { talent, rank, price, .. }) = self.selected_offer() else {
            return self.open_form(Purpose::Learn(hero));
        };
        let (Some(price), Ok(next)) = (price, Rank::try_from(rank + 1)) else {
            return self.echo =
                Echo::refused(format!("there is no rank above {}", talent.at(rank)));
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
        } else if campaign.open().has_play() {
            self.submit(Edit::Retire { hero, played: true });
        } else {
            // With nothing logged, only the GM knows whether this evening has begun.
            let (name, number) = (campaign.name_of(hero), campaign.number(campaign.open_index()));
            let choices = vec![
                (
                    Action::Yes,
                    format!("Yes: {name} takes no part in session {number}"),
                    Edit::Retire { hero, played: false },
                ),
                (
                    Action::No,
                    format!("No: {name} earns session {number}, then retires"),
                    Edit::Retire { hero, played: true },
                ),
            ];
            self.ask(format!("Retire {name} before session {number}?"), String::new(), choices);
        }
        if let Some(row) = self.heroes().iter().position(|&other| other == hero) {
            self.select(Pane::Heroes, row);
        }
    }
}
