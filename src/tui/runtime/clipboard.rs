//! The system clipboard, on a thread of its own so that no frame waits for it.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{env, thread};

/// How long quitting waits for the text to be handed to the desktop's clipboard manager.
const HANDOVER: Duration = Duration::from_millis(500);

pub struct Clipboard {
    /// None asks the thread to finish.
    texts: Sender<Option<String>>,
    finished: Receiver<()>,
}

impl Clipboard {
    /// `copied` is called with each text that has reached the clipboard.
    pub fn start(copied: impl Fn(String) + Send + 'static) -> Self {
        let (texts, queue) = mpsc::channel::<Option<String>>();
        let (finish, finished) = mpsc::channel();
        thread::spawn(move || {
            // On X11 the text lasts only as long as the handle.
            let mut handle = None;
            for text in queue.iter().map_while(|text| text).filter(|_| !is_remote()) {
                handle = handle.or_else(|| arboard::Clipboard::new().ok());
                match handle.as_mut().map(|handle| handle.set_text(&text)) {
                    // Wayland may ignore what is put on the X11 clipboard, so nothing is claimed there.
                    Some(Ok(())) if env::var_os("WAYLAND_DISPLAY").is_some() => {}
                    Some(Ok(())) => copied(text),
                    Some(Err(_)) | None => handle = None,
                }
            }
            drop(handle);
            let _ = finish.send(());
        });
        Self { texts, finished }
    }

    pub fn copy(&self, text: String) {
        let _ = self.texts.send(Some(text));
    }
}

impl Drop for Clipboard {
    fn drop(&mut self) {
        let _ = self.texts.send(None);
        let _ = self.finished.recv_timeout(HANDOVER);
    }
}

/// Over SSH this computer's clipboard is not the user's, unless a display is forwarded.
fn is_remote() -> bool {
    env::var_os("SSH_CONNECTION").is_some() && env::var_os("DISPLAY").is_none()
}
