//! The commands and their arguments.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum, ValueHint};
use clap_complete::Shell;

use crate::campaign::{Games, Name};
use crate::rules::how::Method;

const EXAMPLES: &str = "\
Examples:
  tallymark demo                                 Look around a sample campaign
  tallymark                                      Open the last campaign, or make the first
  tallymark new road.ron --hero Arn --hero Bera  Make a campaign in a file of your choice
  tallymark watch                                Show it on a second screen
  tallymark recap --session 8                    Print a recap to paste into Discord
  tallymark export > ledger.csv                  Take every point into a spreadsheet

Without FILE, a command uses the campaign last used. In the dashboard, ? shows the keys.";

/// Track experience earned at the table, in The One Ring 2E and Heroes & Other Worlds.
#[derive(Debug, Parser)]
#[command(name = "tallymark", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Args {
    /// The campaign to open in the dashboard
    #[arg(value_hint = ValueHint::FilePath)]
    pub(super) file: Option<PathBuf>,
    #[command(subcommand)]
    pub(super) command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Open a throwaway copy of a sample campaign
    Demo,
    /// Make a campaign with session 1 open; never overwrites
    New {
        /// Where to save it, such as road.ron
        file: PathBuf,
        /// The campaign's name [default: the file's]
        #[arg(long, value_name = "TEXT")]
        name: Option<Name>,
        /// The games that it plays
        #[arg(long, default_value = "both")]
        game: GameArg,
        /// How Heroes & Other Worlds earns XP
        #[arg(long, default_value = "hash-marks")]
        method: MethodArg,
        /// A hero; repeat it for each
        #[arg(long = "hero", value_name = "NAME")]
        heroes: Vec<Name>,
    },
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
    /// Print every hero's ledger
    Export {
        /// The campaign [default: the last used]
        file: Option<PathBuf>,
        /// CSV for a spreadsheet, or JSON for a script
        #[arg(long, default_value = "csv")]
        format: ExportFormat,
    },
    /// Follow a campaign in a read-only big view, for a second screen
    Watch {
        /// The campaign [default: the last used]
        file: Option<PathBuf>,
    },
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

#[derive(Debug, Clone, Copy, ValueEnum)]
pub(super) enum GameArg {
    OneRing,
    How,
    Both,
}

impl From<GameArg> for Games {
    fn from(game: GameArg) -> Self {
        match game {
            GameArg::OneRing => Self::OneRing,
            GameArg::How => Self::How,
            GameArg::Both => Self::Both,
        }
    }
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub(super) enum MethodArg {
    HashMarks,
    GoalRoll,
    Tft,
}

impl From<MethodArg> for Method {
    fn from(method: MethodArg) -> Self {
        match method {
            MethodArg::HashMarks => Self::HashMarks,
            MethodArg::GoalRoll => Self::GoalRoll,
            MethodArg::Tft => Self::Tft,
        }
    }
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub(super) enum ExportFormat {
    Csv,
    Json,
}
