use crossterm::event::Event;

use crate::campaign::{Edit, Refusal};
use crate::phrase::{self, Place, Unclear};

use crate::tui::app::App;
use crate::tui::dialog::{Dialog, Typing};
use crate::tui::echo::{Echo, sentence};
use crate::tui::field::TextField;
use crate::tui::keys::Action;

impl App {
    pub(super) fn start_typing(&mut self, place: Place, line: String) {
        if self.may_edit() {
            let preview = self.preview(&line, place);
            self.dialog = Some(Dialog::Typing(Typing {
                field: TextField::starting_with(line),
                place,
                preview,
            }));
        }
    }

    pub(super) fn type_on(&mut self, mut typing: Typing, action: Option<Action>, event: &Event) {
        let (line, place) = (typing.field.text(), typing.place);
        let objection = match action {
            Some(Action::Submit) if line.trim().is_empty() => return,
            Some(Action::Submit) => {
                match self.read(line, place).map(|edit| self.try_submit(edit)) {
                    Ok(Ok(())) => return,
                    Ok(Err(Refusal::Unchanged)) => {
                        return self.echo = Echo::quiet("Nothing changed.");
                    }
                    Ok(Err(refusal)) => Some(Echo::refused(format!("not recorded: {refusal}"))),
                    Err(unclear) => Some(Echo::refused(format!("not recorded: {unclear}"))),
                }
            }
            Some(Action::Complete) => {
                if let Some(longer) = phrase::complete(line, self.campaign(), place) {
                    typing.field = TextField::starting_with(longer);
                }
                None
            }
            _ => typing.field.handle(event).err().map(Echo::refused),
        };
        typing.preview = objection.unwrap_or_else(|| self.preview(typing.field.text(), place));
        self.dialog = Some(Dialog::Typing(typing));
    }

    fn read(&self, line: &str, place: Place) -> Result<Edit, Unclear> {
        phrase::parse(line, self.campaign(), place).map(|event| place.edit(event))
    }

    fn preview(&self, line: &str, place: Place) -> Echo {
        if line.trim().is_empty() {
            return Echo::quiet(self.examples(place));
        }
        match self
            .read(line, place)
            .map(|edit| (self.journal.preview(edit.clone(), self.now), edit))
        {
            Ok((Ok((change, journal)), edit)) => Echo::edit(&edit, change, &journal),
            Ok((Err(Refusal::Unchanged), _)) => {
                Echo::quiet("Change any word, or the name to give it to another hero.")
            }
            Ok((Err(limit @ Refusal::PastPhaseLimit { .. }), _)) => {
                Echo::quiet(format!("{limit}: this will ask first."))
            }
            Ok((Err(refusal), _)) => Echo::refused(refusal),
            // A line that is still being typed is not a mistake yet.
            Err(unclear @ (Unclear::Incomplete(_) | Unclear::Ambiguous { .. })) => {
                Echo::quiet(sentence(unclear))
            }
            Err(unclear) => Echo::refused(unclear),
        }
    }

    fn examples(&self, place: Place) -> String {
        let session = &self.campaign().sessions()[place.session];
        let options = &session.options;
        let roster = session.roster();
        let name = roster.first().and_then(|&hero| self.campaign().name_of(hero).split(' ').next());
        let name = name.unwrap_or("name").to_lowercase();
        let examples = [
            (options.checklists(), "awe great".into()),
            (options.games.how(), format!("{name} 12 9 4d")),
            (options.games.how() && options.method.rewards_feats(), format!("{name} damage 7")),
            (options.games.how(), format!("{name} +25 xp the map")),
            (!options.games.how(), "all +1 sp Yule".into()),
            (true, "note …".into()),
        ];
        let examples: Vec<String> =
            examples.into_iter().filter_map(|(applies, line)| applies.then_some(line)).collect();
        format!("Such as: {}", examples.join(" · "))
    }
}
