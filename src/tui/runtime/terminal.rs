//! The terminal: taken over, and given back on every way out.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write, stdout};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
#[cfg(windows)]
use crossterm::ansi_support::supports_ansi;
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste};
use crossterm::terminal::{
    BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute, queue};
use ratatui::layout::Rect;
use ratatui::{Frame, Terminal, TerminalOptions, Viewport};
use ratatui_crossterm::CrosstermBackend;

use super::uncertain_width::UncertainRows;

#[cfg(not(windows))]
fn supports_ansi() -> bool {
    true
}

/// Collects a frame, however often ratatui flushes, so that it reaches the terminal in one write.
#[derive(Clone, Default)]
struct FrameBytes(Rc<RefCell<Vec<u8>>>);

impl Write for FrameBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().write_all(bytes)
    }

    /// Old Windows consoles take commands as system calls, which must keep their place in the text.
    fn flush(&mut self) -> io::Result<()> {
        if supports_ansi() { Ok(()) } else { self.send() }
    }
}

impl FrameBytes {
    fn send(&self) -> io::Result<()> {
        let mut out = stdout().lock();
        out.write_all(&self.0.take())?;
        out.flush()
    }
}

pub struct TerminalGuard {
    terminal: Terminal<CrosstermBackend<FrameBytes>>,
    bytes: FrameBytes,
    uncertain_rows: UncertainRows,
    needs_repaint: bool,
    /// The shell has the terminal.
    suspended: bool,
}

impl TerminalGuard {
    pub fn open() -> Result<Self> {
        ensure!(
            io::stdin().is_terminal() && stdout().is_terminal(),
            "the dashboard needs a terminal; for text, use `tallymark status`, `recap` or `export`"
        );
        // The theme heeds NO_COLOR by itself, and a QR code needs its black and white.
        crossterm::style::force_color_output(true);
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let open = || {
            let bytes = FrameBytes::default();
            // A fixed viewport spares asking for the size at every frame. `repaint` asks again.
            let options = TerminalOptions { viewport: Viewport::Fixed(screen_area()?) };
            let guard = Self {
                terminal: Terminal::with_options(CrosstermBackend::new(bytes.clone()), options)?,
                bytes,
                uncertain_rows: UncertainRows::default(),
                needs_repaint: false,
                suspended: false,
            };
            take_over().map(|()| guard)
        };
        open().context("cannot set up the terminal")
    }

    pub fn draw(&mut self, mut paint: impl FnMut(&mut Frame)) -> io::Result<()> {
        if self.suspended {
            return Ok(());
        }
        if self.needs_repaint {
            self.terminal.resize(screen_area()?)?;
        }
        let frame = self.terminal.draw(&mut paint)?.buffer;
        // Nearly always nothing can be left behind, and the frame need not wait for the search.
        if self.uncertain_rows == UncertainRows::default() && !self.needs_repaint {
            self.bytes.send()?;
            self.uncertain_rows = UncertainRows::of(frame);
            return Ok(());
        }
        let rows = UncertainRows::of(frame);
        if std::mem::take(&mut self.needs_repaint) || self.uncertain_rows.would_leave_traces(&rows)
        {
            self.bytes.0.take();
            // This forgets the last frame. `Terminal::clear` would also ask where the cursor is.
            self.terminal.swap_buffers();
            supports_ansi().then(|| queue!(self.bytes, BeginSynchronizedUpdate)).transpose()?;
            queue!(self.bytes, Clear(ClearType::All))?;
            self.terminal.draw(paint)?;
            supports_ansi().then(|| queue!(self.bytes, EndSynchronizedUpdate)).transpose()?;
        }
        self.uncertain_rows = rows;
        self.bytes.send()
    }

    /// Has the next frame drawn from scratch, at the size that the terminal then has.
    pub fn repaint(&mut self) {
        self.needs_repaint = true;
    }

    /// Gives the terminal back and stops the process. Nothing is drawn until `resume`.
    pub fn suspend(&mut self) {
        if !std::mem::replace(&mut self.suspended, true) {
            restore();
        }
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
    }

    /// Takes the terminal again after any stop. If it is gone, the next frame finds that out.
    pub fn resume(&mut self) {
        // After SIGSTOP the shell has reset a mode that crossterm still believes to be raw.
        let _ = disable_raw_mode();
        let _ = take_over();
        (self.suspended, self.needs_repaint) = (false, true);
    }

    pub fn ring(&self) {
        let _ = execute!(stdout(), crossterm::style::Print('\x07'));
    }

    /// Asks the terminal to copy a text, and says whether it could be asked. It never says whether it has.
    pub fn copy(&mut self, text: &str) -> bool {
        // GNU screen prints the end of a long request, and a terminal that does not know it may too.
        self.repaint();
        std::env::var_os("STY").is_none()
            && execute!(stdout(), CopyToClipboard::to_clipboard_from(text)).is_ok()
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        if !self.suspended {
            restore();
        }
    }
}

fn screen_area() -> io::Result<Rect> {
    crossterm::terminal::size().map(|(width, height)| Rect::new(0, 0, width, height))
}

fn take_over() -> io::Result<()> {
    // Clicks and the wheel, in SGR encoding. `EnableMouseCapture` asks for every move as well.
    let mouse = cfg_select! {
        unix => crossterm::style::Print("\x1b[?1000h\x1b[?1006h"),
        _ => crossterm::event::EnableMouseCapture,
    };
    enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, mouse)?;
    // Old Windows consoles refuse this, and work without it.
    let _ = execute!(stdout(), EnableBracketedPaste);
    Ok(())
}

/// Each step is tried whatever became of the last, since the terminal may be gone.
fn restore() {
    let _ = execute!(stdout(), DisableBracketedPaste);
    let _ = execute!(stdout(), DisableMouseCapture);
    let _ = execute!(stdout(), LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}
