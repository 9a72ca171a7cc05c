//! The command line.

mod args;
mod choice;
mod dashboard;
mod demo;
mod export;
mod import;
mod merge;
mod new;
mod print;
mod restore;
mod rules;
mod writable;

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, anyhow};
use args::{Command, NewArgs};
use choice::{chosen, load};
use clap::CommandFactory;

pub use args::Args;

use crate::report;
use crate::tui::{Dashboard, Welcome};

pub fn run(args: Args) -> Result<()> {
    let unchanged = |error| anyhow!("{error:#}\nNothing was changed.");
    let Some(command) = args.command else { return dashboard::open(args.file, args.share) };
    let text = match command {
        Command::Demo => return demo::demo(),
        Command::Watch { file } => return dashboard::watch(&chosen(file)?),
        Command::New(args)
            if args == NewArgs::default()
                && io::stdin().is_terminal()
                && io::stdout().is_terminal() =>
        {
            return dashboard::create(Dashboard::start(None)?, Welcome::new_campaign(), None);
        }
        Command::New(args) => new::run(args).map_err(unchanged)?,
        Command::Import(args) => {
            import::run(args).map_err(|error| anyhow!("{error}\nNothing was imported."))?
        }
        Command::Merge(args) => merge::run(args).map_err(unchanged)?,
        Command::Rules(args) => rules::run(args).map_err(unchanged)?,
        Command::List => print::list()?,
        Command::Status { file, json: false } => report::status(&load(file)?),
        Command::Status { file, .. } => report::status_json(&load(file)?)?,
        Command::Recap { file, session } => print::recap(file, session)?,
        Command::Sheet { file, hero } => print::sheet(file, hero)?,
        Command::Export(args) => export::run(args)?,
        Command::Restore { file, number } => restore::run(file, number)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "tallymark", &mut script);
            String::from_utf8(script)?
        }
    };
    match writeln!(io::stdout(), "{}", text.trim_suffix('\n')) {
        // A reader that has seen enough, such as `head`, is not an error.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
