//! The command line.

mod args;
mod choice;
mod dashboard;
mod demo;
mod export;
mod import;
mod merge;
mod new;
mod restore;
mod rules;
mod sheet;
mod writable;

use std::io::{self, Write};

use anyhow::{Result, anyhow};
pub use args::Args;
use args::Command;
use choice::{chosen, file_or_number, load};
use clap::CommandFactory;

use crate::campaign::{Books, Campaign};
use crate::report::{self, Status};
use crate::store::{AppDirs, KnownCampaign, display_path};

pub fn run(args: Args) -> Result<()> {
    let outcome = dispatch(args, &mut io::stdout());
    // A reader that has seen enough, such as `head`, is not an error.
    let closed_pipe = |error: &anyhow::Error| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    outcome.or_else(|error| if closed_pipe(&error) { Ok(()) } else { Err(error) })
}

fn dispatch(args: Args, out: &mut impl Write) -> Result<()> {
    let Some(command) = args.command else { return dashboard::open(args.file, args.share) };
    match command {
        Command::Demo => demo::demo()?,
        Command::Watch { file } => dashboard::watch(&chosen(file)?)?,
        Command::New(args) => new::run(args, out)?,
        Command::Import(args) => import::run(args, out)?,
        Command::Merge(args) => merge::run(args, out)?,
        Command::Rules(args) => rules::run(args, out)?,
        Command::List => list(out)?,
        Command::Status { file, json } => {
            let campaign = load(&chosen(file)?)?;
            let status = Status::of(&campaign);
            if json {
                writeln!(out, "{}", serde_json::to_string_pretty(&status)?)?
            } else {
                write!(out, "{status}")?
            }
        }
        Command::Recap { file, session } => {
            let (file, session) = file_or_number(file, session);
            let campaign = load(&chosen(file)?)?;
            let index = recapped(&campaign, session)?;
            writeln!(out, "{}", report::recap(&Books::new(campaign), index).join("\n\n"))?;
        }
        Command::Sheet { file, hero } => sheet::run(&chosen(file)?, hero.as_deref(), out)?,
        Command::Export(args) => export::run(args, out)?,
        Command::Restore { file, number } => restore::run(file, number, out)?,
        Command::Completions { shell } => {
            // Through a buffer, because the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "tallymark", &mut script);
            out.write_all(&script)?;
        }
    }
    Ok(())
}

fn list(out: &mut impl Write) -> Result<()> {
    let known = AppDirs::of_user()?.known();
    if known.is_empty() {
        writeln!(
            out,
            "No campaigns yet. Run `tallymark` to make one, or `tallymark demo` to look around."
        )?;
    }
    for (index, path) in known.iter().enumerate() {
        let what = match KnownCampaign::read(path) {
            Ok(known) => format!("{}, session {}", known.name, known.session),
            Err(_) if !path.exists() => "Missing".into(),
            Err(_) => "Unreadable".into(),
        };
        writeln!(
            out,
            "{what}{}\n  {}",
            if index == 0 { " (last used)" } else { "" },
            display_path(path)
        )?;
    }
    Ok(())
}

fn recapped(campaign: &Campaign, number: Option<i64>) -> Result<usize> {
    let (first, open) = (campaign.number(0), campaign.open_number());
    match number {
        Some(number) => campaign.index_of(number).ok_or_else(|| {
            anyhow!("there is no session {number}; they run from {first} to {open}")
        }),
        None => campaign.last_ended().ok_or_else(|| {
            anyhow!("no session has ended yet; `--session {open}` recaps the open one")
        }),
    }
}
