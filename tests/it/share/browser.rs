//! The players' page in headless Chromium. It needs `chromedriver` on the PATH.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::server::sharing;
use crate::support::Home;
use crate::tui::terminal::{eventually, home_with_campaign};

struct Browser {
    driver: Child,
    address: String,
    session: String,
}

impl Browser {
    fn start(home: &Home) -> Self {
        let mut driver =
            home.command("chromedriver", &["--port=0"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = said
            .find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")))
            .unwrap();
        let mut browser =
            Self { driver, address: format!("127.0.0.1:{port}"), session: String::new() };
        let mut args = vec![
            "--headless",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-quic",
            "--no-first-run",
            "--disable-dev-shm-usage",
        ];
        args.extend(rustix::process::getuid().is_root().then_some("--no-sandbox"));
        let session = browser.call(
            "POST",
            "",
            json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": {"args": args}}}}),
        );
        browser.session =
            format!("/{}", session["sessionId"].as_str().unwrap_or_else(|| panic!("{session}")));
        browser
    }

    fn call(&self, method: &str, path: &str, body: Value) -> Value {
        let (mut stream, body) = (TcpStream::connect(&self.address).unwrap(), body.to_string());
        let head = format!(
            "{method} /session{}{path} HTTP/1.1\r\nhost: {}\r\ncontent-length: {}",
            self.session,
            self.address,
            body.len()
        );
        write!(stream, "{head}\r\n\r\n{body}").unwrap();
        let mut answer = BufReader::new(stream);
        answer.by_ref().lines().map(Result::unwrap).find(String::is_empty);
        serde_json::Deserializer::from_reader(answer).into_iter::<Value>().next().unwrap().unwrap()
            ["value"]
            .take()
    }

    #[track_caller]
    fn wait_for(&self, script: &str) {
        let script = json!({"script": format!("const $ = (one) => document.querySelector(one); return !!({script})"), "args": []});
        eventually(|| (self.call("POST", "/execute/sync", script.clone()) == true).then_some(()));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.call("DELETE", "", json!({}));
        let _ = (self.driver.kill(), self.driver.wait());
    }
}

#[test]
#[ignore = "needs Chromium and its driver"]
fn a_page_follows_the_table_remembers_its_hero_and_outlasts_a_restart() {
    let home = home_with_campaign();
    let (mut pty, address, path) = sharing(&home, "127.0.0.1:0");
    let (browser, link) =
        (Browser::start(&home), json!({"url": format!("http://{address}{path}")}));
    browser.call("POST", "/url", link.clone());
    pty.expect("1 phone watching");
    browser.wait_for("window.unreloaded = !$('.box.on')");
    pty.send("s1");
    browser.wait_for("window.unreloaded && $('.box.on')?.dataset.name == 'Strength fail'");

    browser.wait_for("!$('.card:nth-child(2)').click()");
    browser.wait_for("$('#sheet h2')?.textContent.startsWith('Bera')");
    browser.call("POST", "/url", link);
    browser.wait_for("window.unreloaded = $('#sheet h2')?.textContent.startsWith('Bera')");

    pty.send("r\r");
    browser.wait_for("$('#award') && $('header').textContent.includes('Review')");

    assert!(pty.send("q\r").finish());
    browser.wait_for("!$('#stale').hidden");
    let (mut pty, ..) = sharing(&home, &address);
    pty.send("h3");
    browser
        .wait_for("window.unreloaded && $('#stale').hidden && $('.on[data-name=\"Heart great\"]')");
}
