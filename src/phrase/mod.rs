//! A typed line becomes an edit, or a reason why not.

mod attendance;
mod candidate;
mod completion;
mod error;
mod examples;
mod grammar;
mod grants;
mod heroes;
mod how;
mod joining;
mod names;
mod parse;
mod purchase;
mod reader;
mod retype;
mod rolls;
mod scope;
mod sheet;
mod terms;
mod vocabulary;
mod words;

pub use completion::{address, completed, completions, could_begin_name, heroes_called};
pub use error::ParseError;
pub use examples::examples;
pub use parse::{Parsed, parse};
pub use retype::retype;
pub use scope::Destination;
pub use words::looks_like_note;
