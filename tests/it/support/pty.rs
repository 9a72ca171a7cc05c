use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

const PATIENCE: Duration = Duration::from_secs(20);

/// A running program and the screen that it has drawn, 100 by 30.
pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub parser: vt100::Parser,
    /// Everything that the program has written.
    pub raw: Vec<u8>,

    keyboard: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
}

impl Pty {
    pub fn spawn(command: &Command) -> Self {
        let size = PtySize { rows: 30, cols: 100, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        command.get_envs().for_each(|(name, value)| match value {
            Some(value) => builder.env(name, value),
            None => builder.env_remove(name),
        });

        let (sender, output) = mpsc::channel();
        let mut reader = pair.master.try_clone_reader().unwrap();
        thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                let _ = sender.send((Instant::now(), chunk[..length].to_vec()));
            }
        });
        Self {
            child: pair.slave.spawn_command(builder).unwrap(),
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            parser: vt100::Parser::new(
                size.rows.try_into().unwrap(),
                size.cols.try_into().unwrap(),
                0,
            ),
            raw: Vec::new(),
            output,
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Takes in one piece of output, and says when it arrived.
    pub fn receive(&mut self, patience: Duration) -> Option<Instant> {
        let (at, chunk) = self.output.recv_timeout(patience).ok()?;
        self.parser.process(&chunk);
        self.raw.extend(chunk);
        Some(at)
    }

    /// Waits until the screen shows this, and says when it did.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> Instant {
        let mut at = Instant::now();
        while !self.parser.screen().contents().contains(text) {
            let received = self.receive(PATIENCE);
            at = received.unwrap_or_else(|| {
                panic!("{text:?} is not on the screen:\n{}", self.parser.screen().contents())
            });
        }
        at
    }

    /// Waits for the program to end, and says whether it succeeded.
    #[track_caller]
    pub fn finish(&mut self) -> bool {
        let waiting = Instant::now();
        while self.receive(PATIENCE).is_some() {}
        assert!(
            waiting.elapsed() < PATIENCE,
            "still running:\n{}",
            self.parser.screen().contents()
        );
        self.child.wait().unwrap().success()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
