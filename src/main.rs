use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use tallymark::cli::{self, Args};

fn main() -> ExitCode {
    // color-eyre's panic hook goes in first, so that the dashboard's restores the terminal before it.
    match color_eyre::install().and_then(|()| cli::run(Args::parse())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let causes: Vec<String> = error.chain().map(ToString::to_string).collect();
            // Not `eprintln!`, which panics when the terminal is gone.
            let _ = writeln!(io::stderr(), "tallymark: {}", causes.join(": "));
            ExitCode::FAILURE
        }
    }
}
