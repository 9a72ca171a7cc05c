//! The commands and their arguments.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum, ValueHint};
use clap_complete::Shell;

use crate::rules::Games;
use crate::rules::how::Method;
use crate::text::Name;

const EXAMPLES: &str = "\
Examples:
  tallymark demo                                 Look around a sample campaign
  tallymark                                      Open the last campaign, or make the first
  tallymark new road.ron --hero Arn --hero Bera  Make a campaign in a file of your choice
  tallymark import party.xlsx                    Bring in heroes with their points and ranks
  tallymark sheet --hero arn                     Print what a hero has, and can buy
  tallymark watch                                Show it on a second screen
  tallymark recap --session 8                    Print a recap to paste into Discord
  tallymark export --output ledger.csv           Take every point into a spreadsheet

FILE is a campaign's file, or the name that `list` shows. Without it, a command uses the
campaign last used. In the dashboard, ? shows the keys.";

const IMPORT_COLUMNS: &str = "\
A table has a row for each hero, under these headers in any order. Only Name is required.

  Name  SP  AP  XP   Marks  Awe  Bows  Valour  Skills             Spells
  Arn   5   4   120  3      2    1     2       Sword +2, Swim +1  Blur +1

Every One Ring skill and proficiency can have a column, as can Wisdom.";

/// Track experience earned at the table, in The One Ring 2E and Heroes & Other Worlds.
#[derive(Debug, Parser)]
#[command(name = "tallymark", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Args {
    /// The campaign to open in the dashboard
    #[arg(value_hint = ValueHint::FilePath)]
    pub(super) file: Option<PathBuf>,
    /// Put the table on the players' phones [default: a private address, port 7427]
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub(super) share: Option<Option<SocketAddr>>,
    #[command(subcommand)]
    pub(super) command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Open a throwaway copy of a sample campaign
    Demo,
    /// Make a campaign with session 1 open; never overwrites
    New(NewArgs),
    /// Bring heroes in from spreadsheets or Foundry VTT, all or none
    Import(ImportArgs),
    /// Print the house rules as a file, adopt such a file, or see what it would have paid
    Rules(RulesArgs),
    /// List the known campaigns and where they are
    List,
    /// Print the balances and the open session
    Status {
        /// The campaign [default: the last used]
        file: Option<PathBuf>,
        /// Print JSON, for scripts
        #[arg(long)]
        json: bool,
    },
    /// Print a session's recap as Markdown for Discord
    Recap {
        /// The campaign [default: the last used]
        file: Option<PathBuf>,
        /// The session's number [default: the last one ended]
        #[arg(long, value_name = "N")]
        session: Option<i64>,
    },
    /// Print heroes' points, ranks and next purchases as Markdown for Discord
    Sheet {
        /// The campaign [default: the last used]
        file: Option<PathBuf>,
        /// One hero, by any word of their name [default: all who are active]
        #[arg(long, value_name = "NAME")]
        hero: Option<String>,
    },
    /// Print every hero's ledger, or a table of the heroes
    Export(ExportArgs),
    /// Follow a campaign in a read-only big view, for a second screen
    Watch {
        /// The campaign [default: the last used]
        file: Option<PathBuf>,
    },
    /// Add what another copy of the campaign has and this one lacks
    Merge(MergeArgs),
    /// List the backups, or put one back and keep what it replaces
    Restore {
        /// The campaign [default: the last used]
        file: Option<PathBuf>,
        /// The backup's number in the list
        #[arg(value_name = "N")]
        number: Option<usize>,
    },
    /// Print a completion script for a shell
    Completions { shell: Shell },
}

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(super) struct NewArgs {
    /// Where to save it, such as road.ron [default: the data folder]
    pub file: Option<PathBuf>,
    /// The campaign's name [default: the file's]
    #[arg(long, value_name = "TEXT")]
    pub name: Option<Name>,
    /// The games that it plays [default: both]
    #[arg(long)]
    pub game: Option<Games>,
    /// How Heroes & Other Worlds earns XP [default: hash-marks]
    #[arg(long)]
    pub method: Option<Method>,
    /// A hero; repeat it for each
    #[arg(long = "hero", value_name = "NAME")]
    pub heroes: Vec<Name>,
    /// A rules file to start with; --game and --method overrule it
    #[arg(long, value_name = "RULES")]
    pub rules: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub(super) struct RulesArgs {
    /// The campaign [default: the last used]
    pub file: Option<PathBuf>,
    /// Adopt a rules file from the open session on
    #[arg(long = "use", value_name = "RULES", conflicts_with = "trial")]
    pub adopt: Option<PathBuf>,
    /// Print what the ended sessions would have paid under a rules file, and change nothing
    #[arg(long = "try", value_name = "RULES")]
    pub trial: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
#[command(after_help = IMPORT_COLUMNS)]
pub(super) struct ImportArgs {
    /// A table (CSV, TSV, xlsx or ods), or a tor2e actor exported as JSON
    #[arg(value_name = "SOURCE", required = true)]
    pub sources: Vec<PathBuf>,
    /// The campaign [default: the last used]
    #[arg(long, value_name = "FILE")]
    pub into: Option<PathBuf>,
    /// Print what would be imported, and change nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Debug, clap::Args)]
pub(super) struct MergeArgs {
    /// The other copy; it is only read
    pub other: PathBuf,
    /// The campaign [default: the last used]
    #[arg(long, value_name = "FILE")]
    pub into: Option<PathBuf>,
    /// Print what would change, and change nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Debug, clap::Args)]
pub(super) struct ExportArgs {
    /// The campaign [default: the last used]
    pub file: Option<PathBuf>,
    /// A row per hero, which `import` reads back
    #[arg(long)]
    pub heroes: bool,
    /// CSV for a spreadsheet, or JSON for a script [default: csv, unless PATH ends in .json]
    #[arg(long)]
    pub format: Option<ExportFormat>,
    /// Write this file instead of printing
    #[arg(long, value_name = "PATH")]
    pub output: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub(super) enum ExportFormat {
    Csv,
    Json,
}
