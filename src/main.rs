use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use tallymark::cli::{self, Args};

fn main() -> ExitCode {
    match cli::run(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Not `eprintln!`, which panics when the terminal is gone.
            let _ = writeln!(io::stderr(), "tallymark: {error:#}");
            ExitCode::FAILURE
        }
    }
}
