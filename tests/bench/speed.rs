//! Times the real binary from outside, through a pseudo-terminal, and prints a Markdown table.
//!
//! `cargo bench -- SEED [WORD…]` generates other campaigns, and keeps to the rows that have one of
//! the words. calcurse is timed too if it is installed.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a step that fails should stop the run")]

mod campaigns;
#[path = "../it/support/home.rs"]
mod home;
#[allow(dead_code, reason = "shared with the tests, which use the rest")]
#[path = "../it/support/pty.rs"]
mod pty;
mod sharing;

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use home::Home;
use pty::Pty;
use tallymark::campaign::Campaign;
use tallymark::store;

const SIZES: [usize; 3] = [1, 100, 1000];
const SAMPLES: usize = 31;
const RUNS: usize = 11;
const PARTY: &str = "Name,SP,AP,XP,Awe,Valour\nFinn,3,4,50,2,2\nGro,0,1,0,1,1\n";
/// The pause that ends a frame.
const QUIET: Duration = Duration::from_millis(12);
/// Lets the last program finish its save, which would slow the next one's key.
const TURN_PAUSE: Duration = Duration::from_millis(60);

const BACK: &str = "p\r";

/// A name, keys that lead there, and a cycle of keys, of which those marked `*` are timed.
const KEYS: &[(&str, &str, &[&str])] = &[
    ("A tick", "", &["s", "*1"]),
    ("A mark", "c1", &["*1"]),
    ("Undo", "", &["1", "*\x1a"]),
    ("A phrase, each key", "", &["*b", "*e", "*r", "*a", "* 1", "*2", "* 9", "*\r"]),
    ("A purchase, each key", "arn +99999 xp\rarn learn ", &["*f", "*\x7f", "*g", "*\x7f"]),
    ("Choosing the table", "", &["*@", "* ", "*\r", "\x1a"]),
    ("Ending a session", "r\r", &["*\r", "y", "*\r", "\x1a"]),
    ("Opening Review", "", &["*\t", BACK]),
    ("Opening Ledger", "", &["l", "*\r", BACK]),
    ("Opening the party's spending", "l\r", &["b", "*\r", "b\r"]),
    ("Opening Timeline", "", &["t", "*\r", BACK]),
    ("Opening the charts", "t\r", &["g", "*\r", "g\r"]),
    ("Reading an import", "", &["import party.csv", "*\r", "n\r"]),
    ("Opening Options", "", &["o", "*\r", BACK]),
    ("Opening help", "", &["*?", "?"]),
    ("Opening the big view", "", &["b", "*\r", "b\r"]),
    ("Scrolling Review", "r\r", &["*\x1b[B", "*\x1b[A"]),
    ("Scrolling Ledger's heroes", "l\r", &["*\x1b[B", "*\x1b[A"]),
    ("Scrolling Ledger's ranks", "l\r\x1b[C", &["*\x1b[B", "*\x1b[A"]),
    (
        "Jumping through Ledger's history",
        "arn +1 xp\rarn +2 xp\rl\r\x1b[C\x1b[C",
        &["*\x1b[F", "*\x1b[H"],
    ),
    ("Scrolling Timeline", "end\ry\rt\r", &["*\x1b[A", "*\x1b[B"]),
    ("Scrolling Options", "o\r", &["*\x1b[B", "*\x1b[A"]),
    (
        "An option's what-if, each key",
        "o\r\x1b[B\x1b[B\x1b[B\x1b[B\x1b[B\r",
        &["*2", "\x7f", "*3", "\x7f"],
    ),
    ("Copying a recap", "t\r", &["m", "*\r"]),
    ("A correction in session 1", "t\r\x1b[Hd1", &["*1"]),
    (
        "A typed correction in session 1, each key",
        "t\r\x1b[Harn +",
        &["*1", "*x", "*p", "*\r", "arn +"],
    ),
];

const COMMANDS: &[&[&str]] = &[
    &["status"],
    &["status", "--json"],
    &["recap", "--session", "1"],
    &["sheet"],
    &["export"],
    &["export", "--format", "json"],
    &["export", "--heroes"],
    &["import", "party.csv"],
    &["rules"],
    &["rules", "--try", "house.ron"],
    &["rules", "--use", "house.ron"],
    &["merge", "other.ron"],
    &["list"],
    &["restore"],
    &["restore", "1"],
    &["completions", "zsh"],
];

fn median(mut samples: Vec<Duration>) -> f64 {
    samples.sort();
    samples[samples.len() / 2].as_secs_f64() * 1000.0
}

fn timed(count: usize, mut sample: impl FnMut() -> Duration) -> f64 {
    median((0..count).map(|_| sample()).collect())
}

/// From the key until the last byte that changed the screen.
fn press(pty: &mut Pty, keys: &str) -> Option<Duration> {
    let mut screen = pty.parser.screen().contents_formatted();
    let sent = Instant::now();
    pty.send(keys);
    // Stays off the processor while the program works: output is timed as it arrives.
    sleep(QUIET);
    let mut changed = None;
    while let Some(at) = pty.receive(if changed.is_some() { QUIET } else { 20 * QUIET }) {
        let now = pty.parser.screen().contents_formatted();
        if std::mem::replace(&mut screen, now) != screen {
            changed = Some(at - sent);
        }
    }
    changed
}

/// The programs take turns, so that a slow spell of the machine falls on them all alike.
fn key_times<const N: usize>(programs: [(&mut Pty, &[&str]); N]) -> [f64; N] {
    let mut programs = programs.map(|(pty, cycle)| (pty, cycle, Vec::new()));
    while programs[0].2.len() < SAMPLES {
        for (pty, cycle, samples) in &mut programs {
            sleep(TURN_PAUSE);
            for step in *cycle {
                let delay = press(pty, step.trim_start_matches('*'));
                if step.starts_with('*') {
                    samples.push(delay.unwrap_or_else(|| {
                        panic!("{step:?} changed nothing:\n{}", pty.parser.screen().contents())
                    }));
                }
            }
        }
    }
    programs.map(|(.., samples)| median(samples))
}

fn time_keys(homes: &[Home; 3], lead: &str, cycle: &[&str]) -> [f64; 3] {
    let mut ptys = homes.each_ref().map(|home| dashboard(home, &[]));
    for pty in ptys.iter_mut().filter(|_| !lead.is_empty()) {
        press(pty, lead);
    }
    key_times(ptys.each_mut().map(|pty| (pty, cycle)))
}

fn first_frame(start: impl FnOnce() -> Pty, ready: &str) -> Duration {
    let launched = Instant::now();
    let mut pty = start();
    let time = pty.expect(ready) - launched;
    pty.child.kill().unwrap();
    pty.child.wait().unwrap();
    time
}

fn start_time(home: &Home, args: &[&str]) -> f64 {
    timed(RUNS, || first_frame(|| home.open(args), "quit"))
}

/// The sum of the fields that end in `suffix`, over a process's status files. Linux only.
fn from_proc(pty: &Pty, all_threads: bool, suffix: &str) -> f64 {
    let tasks = fs::read_dir(format!("/proc/{}/task", pty.child.process_id().unwrap()));
    let Ok(tasks) = tasks else { return f64::NAN };
    let tasks = tasks.take(if all_threads { usize::MAX } else { 1 });
    let status: String = tasks
        .map(|task| fs::read_to_string(task.unwrap().path().join("status")).unwrap())
        .collect();
    let fields = status
        .lines()
        .filter_map(|line| line.split_once(':'))
        .filter(|(name, _)| name.ends_with(suffix));
    fields.map(|(_, value)| value.trim_end_matches("kB").trim().parse::<f64>().unwrap()).sum()
}

fn peak_mib(pty: &Pty) -> f64 {
    from_proc(pty, false, "VmHWM") / 1024.0
}

fn idle_wakeups(pty: &Pty) -> f64 {
    sleep(Duration::from_secs(1));
    let before = from_proc(pty, true, "ctxt_switches");
    sleep(Duration::from_secs(2));
    from_proc(pty, true, "ctxt_switches") - before
}

/// A fresh copy of the campaign, as the one last used.
fn home_with(campaign: &Campaign) -> Home {
    let home = Home::new();
    home.run(&["new", "road.ron"]);
    fs::write(home.path("road.ron"), store::encode(campaign).unwrap()).unwrap();
    fs::write(home.path("party.csv"), PARTY).unwrap();
    home
}

fn dashboard(home: &Home, args: &[&str]) -> Pty {
    let mut pty = home.open(args);
    pty.expect("quit");
    pty
}

/// From a tick until the file has been replaced.
fn save_time(campaign: &Campaign) -> f64 {
    let home = home_with(campaign);
    let mut pty = dashboard(&home, &[]);
    let size = || fs::metadata(home.path("road.ron")).unwrap().len();
    timed(SAMPLES, || {
        sleep(5 * QUIET);
        let (before, sent) = (size(), Instant::now());
        pty.send("1");
        while size() == before {
            sleep(Duration::from_micros(200));
        }
        sent.elapsed()
    })
}

fn watch_time(campaign: &Campaign) -> f64 {
    let home = home_with(campaign);
    let (mut gm, mut players) = (dashboard(&home, &[]), dashboard(&home, &["watch"]));
    let mut rolls = [("s1", "Strength fail"), ("w3", "Wits great")].into_iter().cycle();
    timed(RUNS, || {
        sleep(10 * QUIET);
        let ((keys, words), sent) = (rolls.next().unwrap(), Instant::now());
        gm.send(keys);
        players.expect(words).saturating_duration_since(sent)
    })
}

fn memory_after(campaign: &Campaign, changes: usize) -> f64 {
    let home = home_with(campaign);
    let mut pty = dashboard(&home, &[]);
    for _ in 0..changes / 50 {
        press(&mut pty, &"s1c2d3h4c5".repeat(10));
    }
    press(&mut pty, "r\r");
    press(&mut pty, "l\r");
    press(&mut pty, "t\r");
    sleep(Duration::from_millis(500));
    peak_mib(&pty)
}

fn without_a_campaign() {
    let home = Home::new();
    let mut files = (0..).map(|number| format!("{number}.ron"));
    let new = timed(RUNS, || {
        let launched = Instant::now();
        home.run(&["new", &files.next().unwrap()]);
        launched.elapsed()
    });
    println!(
        "\n`new`: {new:.2} ms. `demo`: {:.2} ms to its first frame.",
        start_time(&home, &["demo"])
    );
}

/// Ratios need figures that were taken side by side, so the dashboard is timed again here.
fn peers(campaign: &Campaign) {
    let (home, ours) = (Home::new(), home_with(campaign));
    let mut echo = Pty::spawn(&home.command("sh", &["-c", "stty raw -echo; echo ready; exec cat"]));
    echo.expect("ready");
    let [tick, bare] = key_times([(&mut dashboard(&ours, &[]), &["*1"]), (&mut echo, &["*1"])]);
    println!(
        "At 100 sessions a tick takes {tick:.2} ms, beside {bare:.2} for a bare echo (`cat`)."
    );
    if home.command("calcurse", &["--version"]).output().is_err() {
        return println!("calcurse is not installed.");
    }
    fs::write(
        home.path("todo"),
        (0..6000).map(|item| format!("[1] item {item}\n")).collect::<String>(),
    )
    .unwrap();
    fs::write(home.path("conf"), "general.systemdialogs=no\nappearance.defaultpanel=todo\n")
        .unwrap();
    let start = || {
        let _ = fs::remove_file(home.path(".calcurse.pid"));
        Pty::spawn(&home.command("calcurse", &["-D", home.path("").to_str().unwrap()]))
    };
    let starts =
        (0..RUNS).map(|_| (first_frame(|| ours.open(&[]), "quit"), first_frame(start, "item")));
    let (our_start, its_start) = starts.unzip();
    let mut pty = start();
    pty.expect("item");
    let [tick, key] = key_times([(&mut dashboard(&ours, &[]), &["*1"]), (&mut pty, &["*!"])]);
    println!(
        "calcurse takes {key:.2} ms a key, beside {tick:.2}; {:.1} ms to start, beside {:.1}; and {:.1} MiB.",
        median(its_start),
        median(our_start),
        peak_mib(&pty)
    );
}

fn print_row(name: &str, [one, hundred, thousand]: [f64; 3]) {
    println!("| {name} | {one:.2} | {hundred:.2} | {thousand:.2} |");
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let seed = args.first().map_or(1, |seed| seed.parse().unwrap());
    let campaigns = SIZES.map(|sessions| campaigns::generate(sessions, seed));
    let is_wanted = |name: &str| args.len() < 2 || args[1..].iter().any(|word| name.contains(word));
    let row = |name: &str, measure: &dyn Fn(&Campaign) -> f64| {
        if is_wanted(name) {
            print_row(name, campaigns.each_ref().map(measure));
        }
    };

    println!("| Median ms, unless marked | 1 session | 100 | 1,000 |\n|---|--:|--:|--:|");
    row("Start to first frame", &|campaign| {
        let home = home_with(campaign);
        start_time(&home, &[])
    });
    row("The same from format 2", &|campaign| {
        let home = home_with(campaign);
        fs::write(home.path("road.ron"), campaigns::in_format_2(campaign)).unwrap();
        start_time(&home, &[])
    });
    row("`watch`, start to first frame", &|campaign| {
        let home = home_with(campaign);
        start_time(&home, &["watch"])
    });
    let homes = || campaigns.each_ref().map(home_with);
    for &(name, lead, cycle) in KEYS.iter().filter(|(name, ..)| is_wanted(name)) {
        print_row(name, time_keys(&homes(), lead, cycle));
    }
    if is_wanted("checklist") {
        let with_long_lists = homes();
        for home in &with_long_lists {
            fs::write(home.path("house.ron"), campaigns::house_rules()).unwrap();
            home.run(&["rules", "--use", "house.ron"]);
        }
        print_row(
            "Ticking down 60 checklist items",
            time_keys(&with_long_lists, "r\r", &["*\x1b[B", "* "]),
        );
    }
    row("A tick, until it is on disk", &save_time);
    row("A tick, until `watch` shows it", &watch_time);
    for &args in COMMANDS {
        row(&format!("`{}`", args.join(" ")), &|campaign| {
            let home = home_with(campaign);
            // A first change leaves a backup.
            dashboard(&home, &[]).send("1q\r").finish();
            fs::rename(home.path("road.ron"), home.path("other.ron")).unwrap();
            fs::write(home.path("house.ron"), campaigns::house_rules()).unwrap();
            let saved = store::encode(campaign).unwrap();
            timed(RUNS, || {
                // So that a command which changes the campaign has work to do each time.
                fs::write(home.path("road.ron"), &saved).unwrap();
                let _ = fs::remove_dir_all(home.path("data/tallymark/last-saved"));
                let launched = Instant::now();
                home.run(args);
                launched.elapsed()
            })
        });
    }
    row("Peak memory, MiB", &|campaign| memory_after(campaign, 100));
    row("Peak memory after 10,000 changes, MiB", &|campaign| memory_after(campaign, 10_000));
    row("Wake-ups in two idle seconds", &|campaign| {
        let home = home_with(campaign);
        let mut pty = dashboard(&home, &[]);
        press(&mut pty, "1");
        idle_wakeups(&pty)
    });
    row("The file, MiB", &|campaign| {
        store::encode(campaign).unwrap().len() as f64 / f64::from(1 << 20)
    });
    if is_wanted("share") {
        sharing::run(&campaigns);
    }
    if is_wanted("calcurse") {
        without_a_campaign();
        peers(&campaigns[1]);
    }
}
