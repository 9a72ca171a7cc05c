use super::field::TextField;
use super::form::Form;
use super::keys::Action;
use super::settings::Setting;
use super::status::StatusMessage;
use crate::campaign::{Edit, HeroId, Talent};
use crate::phrase::Destination;

/// What is in front of the screen, and takes the keys.
#[derive(Debug, Clone)]
pub enum Dialog {
    Typing(Typing),
    Form(Form, Purpose),
    Question(Question),
    Help { scroll: usize },
}

#[derive(Debug, Clone)]
pub struct Typing {
    pub field: TextField,
    pub place: Destination,
    /// What Enter would record and earn, or what is wrong.
    pub preview: StatusMessage,
}

/// What a form's answers are for.
#[derive(Debug, Clone)]
pub enum Purpose {
    NewHero,
    Hero(HeroId),
    /// Without a talent, the form also asks for the name of a HOW skill.
    OpeningRank(HeroId, Option<Talent>),
    Learn(HeroId),
    Title(usize),
    Setting(Setting),
    SaveElsewhere,
}

#[derive(Debug, Clone)]
pub struct Question {
    pub title: String,
    pub intro: String,
    pub answers: Vec<Answer>,
}

#[derive(Debug, Clone)]
pub struct Answer {
    pub key: Action,
    pub label: String,
    /// What it would do to the balances.
    pub effects: Vec<String>,
    pub then: Consequence,
}

#[derive(Debug, Clone)]
pub enum Consequence {
    Edit(Edit),
    /// Ask where to save, suggesting this path.
    SaveElsewhere(String),
    Abandon,
}

impl Question {
    /// Asked on quitting, when something could not be saved.
    pub fn unsaved(cause: &str, suggestion: String) -> Self {
        let answer =
            |key, label: &str, then| Answer { key, label: label.into(), effects: Vec::new(), then };
        Self {
            title: "Not everything is saved".into(),
            intro: format!("The latest changes could not be written: {cause}."),
            answers: vec![
                answer(
                    Action::Yes,
                    "Save elsewhere, then quit",
                    Consequence::SaveElsewhere(suggestion),
                ),
                answer(Action::Abandon, "Quit and lose them", Consequence::Abandon),
            ],
        }
    }
}
