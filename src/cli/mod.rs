//! The command line.

mod args;
mod dashboard;
mod restore;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

pub use args::Args;
use args::{Command, ExportFormat};
use clap::CommandFactory;
use color_eyre::eyre::{OptionExt, Result, WrapErr, eyre};

use crate::campaign::{Campaign, Editor, Name, Options};
use crate::report::{self, Status};
use crate::store::{self, AppDirs, display_path};

pub fn run(args: Args) -> Result<()> {
    let outcome = dispatch(args, &mut io::stdout());
    // A reader that has seen enough, such as `head`, is not an error.
    let closed_pipe = |error: &color_eyre::Report| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    outcome.or_else(|error| if closed_pipe(&error) { Ok(()) } else { Err(error) })
}

fn dispatch(args: Args, out: &mut impl Write) -> Result<()> {
    let Some(command) = args.command else { return dashboard::open(args.file) };
    match command {
        Command::Demo => dashboard::demo()?,
        Command::Watch { file } => dashboard::watch(&chosen(file)?)?,
        Command::New { file, name, game, method, heroes } => {
            let options =
                Options { games: game.into(), method: method.into(), ..Options::default() };
            new(&file, name, options, heroes, out)?;
        }
        Command::List => list(out)?,
        Command::Status { file, json } => {
            let campaign = store::load(&chosen(file)?)?;
            let status = Status::of(&campaign);
            if json {
                writeln!(out, "{}", serde_json::to_string_pretty(&status)?)?
            } else {
                write!(out, "{status}")?
            }
        }
        Command::Recap { file, session } => {
            let (file, session) = file_or_number(file, session);
            let campaign = store::load(&chosen(file)?)?;
            let index = recapped(&campaign, session)?;
            writeln!(out, "{}", report::recap(&Editor::new(campaign), index).join("\n\n"))?;
        }
        Command::Export { file, format } => {
            let campaign = store::load(&chosen(file)?)?;
            out.write_all(&match format {
                ExportFormat::Csv => report::export_csv(&campaign)?,
                ExportFormat::Json => report::export_json(&campaign)?,
            })?;
        }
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

/// The file that was named, or else the campaign last used.
fn chosen(file: Option<PathBuf>) -> Result<PathBuf> {
    match file {
        Some(file) => Ok(file),
        None => AppDirs::of_user()?
            .last_used()
            .ok_or_eyre("there is no campaign yet; run `tallymark` to make one, or name a file"),
    }
}

/// In `restore 2` and `recap 2`, the 2 arrives as the file.
fn file_or_number<N: FromStr>(
    file: Option<PathBuf>,
    number: Option<N>,
) -> (Option<PathBuf>, Option<N>) {
    let lone = file.as_ref().filter(|file| number.is_none() && !file.exists());
    match lone.and_then(|file| file.to_str()?.parse().ok()) {
        Some(number) => (None, Some(number)),
        None => (file, number),
    }
}

fn new(
    file: &Path,
    name: Option<Name>,
    options: Options,
    heroes: Vec<Name>,
    out: &mut impl Write,
) -> Result<()> {
    let stem = || file.file_stem().unwrap_or_default().to_string_lossy().parse();
    let name = name
        .map_or_else(stem, Ok)
        .wrap_err("the file's name will not do for the campaign; give --name")?;
    let campaign = Campaign::new(name, options, heroes)?;
    store::create(file, &campaign)?;
    AppDirs::of_user().iter().for_each(|dirs| dirs.remember(file));
    Ok(writeln!(
        out,
        "Made {} in {}. Run `tallymark` to open it.",
        campaign.name,
        display_path(file)
    )?)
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
        let what = match store::load(path) {
            Ok(campaign) => {
                format!("{}, session {}", campaign.name, campaign.open_number())
            }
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
        Some(number) => campaign
            .index_of(number)
            .ok_or_else(|| eyre!("there is no session {number}; they run from {first} to {open}")),
        None => campaign.last_ended().ok_or_else(|| {
            eyre!("no session has ended yet; `--session {open}` recaps the open one")
        }),
    }
}
