//! Job control, resizing, repainting, the mouse and the clipboard.

use std::fs;
use std::time::Duration;

use portable_pty::PtySize;
use rustix::process::{Pid, Signal, WaitOptions, waitpid};
use tallymark::tui::{Effect, Role, Theme};

use crate::store::crashes::signal;
use crate::support::table::{Table, demo};
use crate::support::{Home, Pty};
use crate::tui::terminal::{assert_restored, entries, home_with_campaign, open};

/// Takes in output until something holds.
#[track_caller]
fn until(pty: &mut Pty, holds: impl Fn(&Pty) -> bool) {
    while !holds(pty) {
        let received = pty.receive(Duration::from_secs(20));
        assert!(received.is_some(), "{}", pty.parser.screen().contents());
    }
}

fn stop(pty: &Pty, how: Signal) {
    signal(pty, how);
    let pid = Pid::from_raw(pty.child.process_id().unwrap() as i32);
    assert!(waitpid(pid, WaitOptions::UNTRACED).unwrap().unwrap().1.stopped());
}

fn count(pty: &Pty, sequence: &str) -> usize {
    String::from_utf8_lossy(&pty.raw).matches(sequence).count()
}

#[test]
fn a_stop_saves_and_gives_the_terminal_back_until_fg() {
    let home = home_with_campaign();
    let mut pty = open(&home, &["road.ron"]);
    pty.send("s1").expect("ticked");
    stop(&pty, Signal::TSTP);
    until(&mut pty, |pty| !pty.parser.screen().alternate_screen());
    assert_restored(&pty);
    assert_eq!(entries(&home, "road.ron"), 1);

    signal(&pty, Signal::CONT);
    pty.expect("Strength fail ticked");
    assert!(pty.parser.screen().alternate_screen());

    // This stop cannot be caught, and the shell writes over the screen.
    stop(&pty, Signal::STOP);
    pty.parser.process(b"\x1b[2J");
    signal(&pty, Signal::CONT);
    pty.expect("Strength fail ticked");
    assert!(pty.send("2q\r").finish());
    assert_restored(&pty);
    assert_eq!(entries(&home, "road.ron"), 2);
}

#[test]
fn the_welcome_form_outlasts_a_stop_and_repaints() {
    let home = Home::new();
    let mut pty = home.open(&[]);
    pty.expect("Welcome");
    pty.send("Moria").expect("Moria");
    stop(&pty, Signal::TSTP);
    until(&mut pty, |pty| !pty.parser.screen().alternate_screen());
    signal(&pty, Signal::CONT);
    pty.expect("Moria");
    pty.parser.process(b"\x1b[2J");
    pty.send("\x0c").expect("Moria");
}

#[test]
fn a_resize_is_drawn_after_a_key_that_cannot_be_parsed() {
    let home = home_with_campaign();
    let mut pty = open(&home, &["road.ron"]);
    pty.send("\x1b[E");
    while pty.receive(Duration::from_millis(200)).is_some() {}
    pty.parser.process(b"\x1b[2J");
    pty.master.resize(PtySize { rows: 28, cols: 90, ..PtySize::default() }).unwrap();
    pty.expect("quit");
    let footer = pty.parser.screen().contents().lines().position(|row| row.contains("quit"));
    assert_eq!(footer, Some(27));
}

#[test]
fn only_clicks_and_the_wheel_are_asked_for() {
    let home = home_with_campaign();
    let pty = open(&home, &["road.ron"]);
    let screen = pty.parser.screen();
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::PressRelease);
    assert_eq!(screen.mouse_protocol_encoding(), vt100::MouseProtocolEncoding::Sgr);
}

#[test]
fn ctrl_l_repaints_without_asking_where_the_cursor_is() {
    let home = home_with_campaign();
    let mut pty = open(&home, &["road.ron"]);
    pty.send("/note ford").expect("note ford");
    pty.parser.process(b"\x1b[5;5Hsmudge");
    pty.send("\x0c");
    until(&mut pty, |pty| !pty.parser.screen().contents().contains("smudge"));
    pty.expect("note ford");
    assert_eq!(count(&pty, "\x1b[6n"), 0);
}

#[test]
fn ctrl_l_works_everywhere_and_gives_way_to_a_config() {
    for keys in ["", "r", "l", "t", "o", "?", "/", "n", "s1 r↵ <enter>", "s1 r↵ <enter> y↵"] {
        let mut table = Table::new();
        let before = table.press(keys).frame();
        assert_eq!(table.press("<ctrl-l>").frame(), before, "{keys}");
        assert_eq!(table.effects, [Effect::Repaint], "{keys}");
    }
    let mut watcher = Table::with(demo(), Role::Watcher, "()", Theme::plain());
    assert_eq!(watcher.press("<ctrl-l>").effects, [Effect::Repaint]);
    let config = r#"(keys: [(Quit, ["ctrl-l"])])"#;
    let mut table = Table::with(demo(), Role::Writer, config, Theme::plain());
    assert_eq!(table.press("<ctrl-l>").effects, [Effect::Quit]);
}

#[test]
fn a_change_of_screen_repaints_only_after_characters_of_uncertain_width() {
    for (name, repaints) in [("ｶﾞﾝﾀﾞﾙﾌ", true), ("🧙 Radagast", true), ("Éowyn 灰色", false)]
    {
        let home = Home::new();
        home.run(&["new", "road.ron", "--hero", name]);
        let mut pty = open(&home, &["road.ron"]);
        pty.send("o\r").expect("Games");
        assert!(pty.send("q\r").finish());
        assert_eq!(count(&pty, "\x1b[2J") > 0, repaints, "{name}");
    }
}

#[test]
fn a_config_with_nothing_in_it_gives_the_default_keys() {
    let home = home_with_campaign();
    fs::create_dir_all(home.path("config/tallymark")).unwrap();
    let write = |text| fs::write(home.path("config/tallymark/config.ron"), text).unwrap();
    for text in ["", "\u{feff} \r\n", "// (keys: [])", "/* one\n/* two */ */\n"] {
        write(text);
        assert!(open(&home, &["road.ron"]).send("q\r").finish(), "{text:?}");
    }
    write("// mine\n(keys: [");
    assert!(crate::cli::commands::failure(&home, &["road.ron"]).contains("config.ron:2"));
}

#[test]
fn without_a_system_clipboard_no_copy_is_claimed() {
    let home = home_with_campaign();
    let mut pty = open(&home, &["road.ron"]);
    pty.send("s1end\ry\rm\r").expect("Asked the terminal to copy");
    assert!(pty.send("q\r").finish());
    assert_eq!((count(&pty, "\x1b]52;c;"), count(&pty, "Copied")), (1, 0));
}

#[cfg(target_os = "linux")]
mod x11 {
    use std::io::{BufRead, BufReader};
    use std::process::{Child, Command, Stdio};

    use super::*;
    use crate::support::BINARY;
    use crate::tui::terminal::eventually;

    struct XServer(Child);

    impl Drop for XServer {
        fn drop(&mut self) {
            let _ = rustix::process::kill_process(Pid::from_child(&self.0), Signal::TERM);
            let _ = self.0.wait();
        }
    }

    #[test]
    #[ignore = "needs Xvfb and xclip"]
    fn the_recap_reaches_the_system_clipboard() {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp"]).stdout(Stdio::piped());
        let mut server = XServer(xvfb.spawn().unwrap());
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");

        let home = home_with_campaign();
        let mut pty = Pty::spawn(home.command(BINARY, &["road.ron"]).env("DISPLAY", &display));
        pty.expect("Strength");
        pty.send("s1end\ry\rm\r").expect("Copied");
        let mut xclip =
            home.command("xclip", &["-o", "-selection", "clipboard", "-display", &display]);
        let pasted = eventually(|| xclip.output().ok().filter(|output| output.status.success()));
        assert_eq!(String::from_utf8(pasted.stdout).unwrap().trim(), home.run(&["recap"]).trim());
        assert!(pty.send("q\r").finish());
    }
}
