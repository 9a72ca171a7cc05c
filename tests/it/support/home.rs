//! The real binary, in a home of its own and in a pseudo-terminal. The benchmark uses this too.

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::pty::Pty;

pub const BINARY: &str = env!("CARGO_BIN_EXE_tallymark");

/// A user's folders and working directory, so that nothing touches the real ones.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(self.0.path())
            .env("TERM", "xterm-256color")
            .env("NO_COLOR", "")
            // With no display, and as if over SSH, nothing reaches the user's own clipboard.
            .env_remove("DISPLAY")
            .env_remove("STY")
            .env_remove("WAYLAND_DISPLAY")
            .env("SSH_CONNECTION", "test");
        for (variable, folder) in [
            ("HOME", ""),
            ("TMPDIR", ""),
            ("XDG_DATA_HOME", "data"),
            ("XDG_CONFIG_HOME", "config"),
            ("APPDATA", "data"),
        ] {
            command.env(variable, self.path(folder));
        }
        command
    }

    /// Runs a command that must succeed, and returns what it printed.
    pub fn run(&self, args: &[&str]) -> String {
        let output = self.command(BINARY, args).output().unwrap();
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn open(&self, args: &[&str]) -> Pty {
        Pty::spawn(&self.command(BINARY, args))
    }
}
