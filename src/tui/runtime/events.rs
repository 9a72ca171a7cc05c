//! One channel for every event that can wake the dashboard. It is fed by threads that block, so nothing
//! polls, and a signal gets through even when reading a dead terminal never returns.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;
use std::{io, thread};

use crossterm::event::{self, Event, MouseEventKind};

use crate::store::{FollowEvent, SaveEvent};

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has signals"))]
pub enum Message {
    /// An event, and when it was read.
    Input(Event, Instant),
    Store(SaveEvent),
    Follow(FollowEvent),
    /// This text has reached the system clipboard.
    Copied(String),
    /// A page was opened or closed on a player's phone.
    Watching,
    Resized,
    Suspend,
    Resume,
    /// A signal, or the terminal is gone.
    Terminate,
}

pub struct EventQueue {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
}

impl EventQueue {
    /// Signals are caught from here on.
    pub fn new() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let queue = Self { sender, receiver };
        #[cfg(unix)]
        unix::listen(&queue)?;
        Ok(queue)
    }

    /// Call once the terminal is in raw mode.
    pub fn read_terminal(&self) {
        let post = self.callback(|message| message);
        thread::spawn(move || {
            while let Ok(event) = event::read() {
                // A Windows console cannot be asked for clicks alone.
                let is_motion =
                    |kind| matches!(kind, MouseEventKind::Moved | MouseEventKind::Drag(_));
                match event {
                    Event::Mouse(mouse) if is_motion(mouse.kind) => {}
                    Event::Resize(..) => post(Message::Resized),
                    event => post(Message::Input(event, Instant::now())),
                }
            }
            post(Message::Terminate);
        });
    }

    /// A callback for another thread.
    pub fn callback<T>(&self, wrap: fn(T) -> Message) -> impl Fn(T) + Send + use<T> {
        let sender = self.sender.clone();
        move |value| drop(sender.send(wrap(value)))
    }

    pub fn wait(&self) -> Message {
        self.receiver.recv().unwrap_or(Message::Terminate)
    }

    /// The next message, if one is there already.
    pub fn waiting(&self) -> Option<Message> {
        self.receiver.try_recv().ok()
    }

    /// Takes out the store's reports that are still waiting. Keys and signals stay for the next campaign.
    pub fn reports(&self) -> Vec<SaveEvent> {
        let mut reports = Vec::new();
        for message in self.receiver.try_iter().collect::<Vec<_>>() {
            match message {
                Message::Store(report) => reports.push(report),
                Message::Follow(_) => {}
                other => drop(self.sender.send(other)),
            }
        }
        reports
    }
}

#[cfg(unix)]
mod unix {
    use std::{io, thread};

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{
        SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
    };
    use signal_hook::iterator::Signals;

    use super::{EventQueue, Message};

    pub fn listen(queue: &EventQueue) -> io::Result<()> {
        // Catching SIGXFSZ turns a file size quota into a failed save, which play survives.
        let mut signals =
            Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGXFSZ, SIGTSTP, SIGCONT, SIGWINCH])?;
        let post = queue.callback(|signal| match signal {
            SIGTSTP => Message::Suspend,
            SIGCONT => Message::Resume,
            // crossterm misses a resize that follows a key it cannot parse.
            SIGWINCH => Message::Resized,
            _ => Message::Terminate,
        });
        thread::spawn(move || signals.forever().filter(|&signal| signal != SIGXFSZ).for_each(post));

        // A closed terminal sends SIGHUP only by way of the shell, which may not pass it on.
        let terminate = queue.callback(|()| Message::Terminate);
        thread::spawn(move || {
            let stdin = io::stdin();
            // macOS never wakes a poll that asks for nothing, and may wake this one for a key.
            let mut terminal = [PollFd::new(&stdin, PollFlags::HUP)];
            while rustix::io::retry_on_intr(|| poll(&mut terminal, None)).is_ok() {
                match terminal[0].revents() {
                    events if events.contains(PollFlags::HUP) => return terminate(()),
                    events if events.is_empty() => {
                        thread::sleep(std::time::Duration::from_millis(200))
                    }
                    _ => return,
                }
            }
        });
        Ok(())
    }
}
