//! The players' page as the real dashboard serves it, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use tallymark::share::MAX_CONNECTIONS;

use crate::support::table::Table;
use crate::support::{Home, Pty};
use crate::tui::terminal::{entries, eventually, home_with_campaign};

/// A dashboard that shares, and its page's address and path.
pub fn sharing(home: &Home, address: &str) -> (Pty, String, String) {
    let mut pty = home.open(&["road.ron", "--share", address]);
    pty.expect("page is on");
    let (address, path) = link(&pty);
    (pty, address, path)
}

fn link(pty: &Pty) -> (String, String) {
    let screen = pty.parser.screen().contents();
    let link = screen.split_whitespace().find_map(|word| word.strip_prefix("http://")).unwrap();
    let (address, path) = link.split_at(link.find('/').unwrap());
    (address.into(), path.into())
}

fn send(address: &str, request: &str) -> TcpStream {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    let _ = stream.write_all(request.as_bytes());
    stream
}

fn answer(mut stream: TcpStream) -> String {
    let mut text = String::new();
    let _ = stream.read_to_string(&mut text);
    text.lines().filter(|line| !line.starts_with("date:")).collect()
}

fn get(address: &str, path: &str) -> String {
    answer(send(address, &format!("GET {path} HTTP/1.1\r\nhost: a\r\n\r\n")))
}

#[test]
fn an_open_page_is_sent_each_change_and_never_a_note() {
    let home = home_with_campaign();
    let (mut pty, address, path) = sharing(&home, "127.0.0.1:0");
    let events = send(&address, &format!("GET {path}/events?hero=1 HTTP/1.1\r\nhost: a\r\n\r\n"));
    let mut events = BufReader::new(events)
        .lines()
        .map(Result::unwrap)
        .inspect(|event| assert!(!event.contains("duke")));
    pty.expect("1 phone watching");
    for (keys, shown) in [
        ("s1s2", "<p class=\"what\">a great success</p><p class=\"quiet\">Awe, Athletics"),
        ("note the duke lies\rnoet the duke\rdeed 1 a <b>song</b>\r", "a &lt;b&gt;song&lt;/b&gt;"),
        ("\"<img src=x>\" joins\r", "<h3>&lt;img src=x&gt;</h3>"),
        ("r\r", "<b>Review</b>"),
        ("\ry\r", "Everyone who was here gains"),
        ("arn +4 sp\rl\r", "buy: 4 SP"),
    ] {
        pty.send(&if keys.starts_with('"') { format!("/{keys}") } else { keys.into() });
        assert!(events.any(|event| event.contains(shown)), "{shown}");
    }
    let page = get(&address, &path);
    assert!(page.contains("<b>Spending</b>") && page.len() < 40_000 && !page.contains("http://"));
    drop(events);
    pty.expect("shared: 0 watching");
}

#[test]
fn without_the_secret_every_request_gets_the_same_404() {
    let home = home_with_campaign();
    let (_pty, address, path) = sharing(&home, "127.0.0.1:0");
    let refusal = get(&address, "/");
    assert!(refusal.starts_with("HTTP/1.1 404") && path.len() == 1 + 128 / 4);
    for wrong in
        ["/events", "/page.js", &path[..32], &format!("{path}0"), &format!("{path}/../road.ron")]
    {
        assert_eq!(get(&address, wrong), refusal, "{wrong}");
    }
    assert_eq!(
        answer(send(&address, &format!("POST {path} HTTP/1.1\r\nhost: a\r\n\r\n"))),
        refusal
    );
}

#[test]
fn the_link_lasts_until_a_new_one_is_asked_for_and_off_closes_the_port() {
    let home = home_with_campaign();
    let (mut pty, _, first) = sharing(&home, "127.0.0.1:0");
    assert!(pty.send("q\r").finish());
    let (mut pty, address, path) = sharing(&home, "127.0.0.1:0");
    assert!(
        path == first
            && !std::fs::read_to_string(home.path("road.ron")).unwrap().contains(&path[1..])
    );
    pty.send("share off\r").expect("page is off");
    assert!(TcpStream::connect(&address).is_err());
    pty.send("share new\r").expect("page is on");
    let (address, new) = link(&pty);
    assert!(get(&address, &new).contains("200 OK") && get(&address, &first).contains("404 Not"));
}

#[test]
fn a_port_in_use_gets_advice_and_play_goes_on() {
    let (home, taken) = (home_with_campaign(), TcpListener::bind("127.0.0.1:0").unwrap());
    let mut pty = home.open(&["road.ron", "--share", &taken.local_addr().unwrap().to_string()]);
    pty.expect("is in use; close the other");
    assert!(pty.send("s1q\r").finish() && entries(&home, "road.ron") == 1);
}

#[test]
fn stalled_and_malformed_clients_are_cut_off_and_hold_up_no_save() {
    let home = home_with_campaign();
    let (mut pty, address, path) = sharing(&home, "127.0.0.1:0");
    assert!(answer(send(&address, "\0\0\0\r\n\r\n")).starts_with("HTTP/1.1 400"));
    assert!(!get(&address, &format!("{path}?{}", "x".repeat(100_000))).contains("200 OK"));
    let stalled: Vec<_> = (0..MAX_CONNECTIONS + 10).map(|_| send(&address, "GET / HT")).collect();
    assert_eq!(get(&address, &path), "");
    pty.send("s1");
    eventually(|| (entries(&home, "road.ron") == 1).then_some(()));
    eventually(|| get(&address, &path).contains("200 OK").then_some(()));
    drop(stalled);
}

#[test]
fn copy_on_play_gives_what_is_still_needed() {
    let mut table = Table::with_heroes(tallymark::rules::Games::OneRing, &["Arn"]);
    table.press("s1 s2 h1 h2 h3 d1 d2 d3 d4 d5 d6 s4 w4 m↵");
    let needed = "**Still needed**\n- **Strength** (+1 SP): a great success\n- **Supported** (+1 SP): help with Heart\n- **Wits** (+1 SP): fail, success, great";
    assert_eq!(table.effects, [tallymark::tui::Effect::Copy(needed.into())]);
}
