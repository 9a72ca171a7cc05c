//! The players' page, with 30 open on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::thread::sleep;
use std::time::Instant;

use tallymark::campaign::Campaign;

use super::{RUNS, TURN_PAUSE, dashboard, home_with, key_times, press, print_row, timed};

const PAGES: usize = 30;

pub fn run(campaigns: &[Campaign; 3]) {
    let figures = campaigns.each_ref().map(measure);
    let names = [
        "A tick, until 30 pages have it",
        "The GM's key with 30 pages open, as a ratio",
        "The page's first load, KB",
    ];
    for (index, name) in names.into_iter().enumerate() {
        print_row(name, figures.map(|size| size[index]));
    }
}

fn measure(campaign: &Campaign) -> [f64; 3] {
    let (home, unshared) = (home_with(campaign), home_with(campaign));
    let mut pty = home.open(&["--share", "127.0.0.1:0"]);
    pty.expect("page is on");
    let screen = pty.parser.screen().contents();
    let link = screen.split_whitespace().find_map(|word| word.strip_prefix("http://")).unwrap();
    let (address, secret) = link.split_once('/').unwrap();
    let get = |rest: &str| {
        let mut stream = TcpStream::connect(address).unwrap();
        write!(stream, "GET /{secret}{rest} HTTP/1.1\r\nhost: a\r\n\r\n").unwrap();
        BufReader::new(stream)
    };
    let load: usize = ["?hero=1", "/page.js"]
        .map(|rest| get(rest).read_to_end(&mut Vec::new()).unwrap())
        .iter()
        .sum();
    let mut pages: Vec<_> =
        (0..PAGES).map(|page| get(&format!("/events?hero={}", page % 5 + 1))).collect();
    let mut wait_for_all = || {
        for page in &mut pages {
            page.lines().map(Result::unwrap).find(|line| line.starts_with("data: <")).unwrap();
        }
    };
    wait_for_all();
    press(&mut pty, "p\r");
    let delay = timed(RUNS, || {
        sleep(TURN_PAUSE);
        let sent = Instant::now();
        pty.send("1");
        wait_for_all();
        sent.elapsed()
    });
    press(&mut pty, "1");
    let [shared, alone] =
        key_times([(&mut pty, &["*1"]), (&mut dashboard(&unshared, &[]), &["*1"])]);
    [delay, shared / alone, load as f64 / 1000.0]
}
