//! Serves the page from a thread of its own, so that no phone can delay a key or a save.

use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hyper::body::{Body, Bytes, Frame, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, mpsc, watch};
use tokio::time::{sleep, timeout};

use super::address::{ShareError, listen};
use super::page::{self, Page};
use crate::campaign::{Books, HeroId};
use crate::report::players::{PlayersView, Stage};

/// Half of the files that macOS lets a program open, so that saving always has some.
pub const MAX_CONNECTIONS: usize = 128;
const MAX_REQUEST: usize = 16 << 10;
const REQUEST_TIME: Duration = Duration::from_secs(5);
/// A page connects again by itself, so this frees the place of one that has stalled.
const CONNECTION_TIME: Duration = Duration::from_secs(600);
/// The page counts itself out of date if two of these are missed.
const HEARTBEAT: Duration = Duration::from_secs(15);
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'";

/// It serves until it is dropped.
pub struct Server {
    pub link: String,
    watching: watch::Receiver<usize>,
    books: Option<watch::Sender<(Books, Stage)>>,
    thread: Option<JoinHandle<()>>,
}

/// What every connection needs.
struct Site {
    secret: String,
    page: watch::Receiver<Arc<Page>>,
    watching: watch::Sender<usize>,
}

impl Server {
    /// `on_count` is called whenever a page is opened or closed.
    pub fn start(
        address: Option<SocketAddr>,
        secret: String,
        first: (Books, Stage),
        on_count: impl Fn(()) + Send + 'static,
    ) -> Result<Self, ShareError> {
        let (listener, shown) = listen(address)?;
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
        let (link, (books, mut latest)) =
            (format!("http://{shown}/{secret}"), watch::channel(first));
        let render = |latest: &mut watch::Receiver<(Books, Stage)>| {
            // The dashboard must not wait for the borrow while the page is made.
            let (books, stage) = latest.borrow_and_update().clone();
            Arc::new(Page::of(PlayersView::of(&books, stage)))
        };
        let (counter, watching) = watch::channel(0);
        let serve = async move {
            let ((pages, page), mut count) =
                (watch::channel(render(&mut latest)), counter.subscribe());
            tokio::spawn(accept(listener, Arc::new(Site { secret, page, watching: counter })));
            tokio::spawn(async move {
                while count.changed().await.is_ok() {
                    on_count(());
                }
            });
            while latest.changed().await.is_ok() {
                pages.send_replace(render(&mut latest));
            }
        };
        let thread = thread::spawn(move || runtime.block_on(serve));
        Ok(Self { link, watching, books: Some(books), thread: Some(thread) })
    }

    /// How many pages are open.
    pub fn watching(&self) -> usize {
        *self.watching.borrow()
    }

    pub fn show(&self, books: Books, stage: Stage) {
        if let Some(sender) = &self.books {
            sender.send_replace((books, stage));
        }
    }
}

impl Drop for Server {
    /// The port is free again once this returns.
    fn drop(&mut self) {
        self.books = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

async fn accept(listener: TcpListener, site: Arc<Site>) {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(REQUEST_TIME)
        .max_buf_size(MAX_REQUEST)
        .keep_alive(false);
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let Ok(place) = Arc::clone(&places).try_acquire_owned() else { continue };
        let (_, site) = (stream.set_nodelay(true), Arc::clone(&site));
        let service = service_fn(move |request| std::future::ready(respond(&request, &site)));
        let connection = http.serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async move { drop((timeout(CONNECTION_TIME, connection).await, place)) });
    }
}

fn respond(request: &Request<Incoming>, site: &Arc<Site>) -> hyper::http::Result<Response<Parts>> {
    let path = request.uri().path().strip_prefix('/').unwrap_or_default();
    let (secret, file) = path.split_once('/').unwrap_or((path, ""));
    // Every byte is compared, so that the time taken tells nothing.
    let is_known = secret.len() == site.secret.len()
        && secret.bytes().zip(site.secret.bytes()).fold(0, |sum, (a, b)| sum | a ^ b) == 0;
    let hero = request
        .uri()
        .query()
        .and_then(|query| query.strip_prefix("hero=")?.parse().ok())
        .map(HeroId);
    let (sender, parts) = mpsc::channel(1);
    let whole = |text: String| drop(sender.try_send(text.into()));
    let (status, kind) =
        match (is_known && matches!(*request.method(), Method::GET | Method::HEAD), file) {
            (true, "") => {
                whole(site.page.borrow().whole(&site.secret, hero));
                (StatusCode::OK, "text/html; charset=utf-8")
            }
            (true, "page.js") => {
                whole(page::SCRIPT.into());
                (StatusCode::OK, "text/javascript; charset=utf-8")
            }
            (true, "events") => {
                tokio::spawn(send_changes(Arc::clone(site), hero, sender));
                (StatusCode::OK, "text/event-stream")
            }
            _ => {
                whole("Not found. Ask the GM for tonight's link.\n".into());
                (StatusCode::NOT_FOUND, "text/plain")
            }
        };
    let headers = [
        ("content-type", kind),
        ("cache-control", "no-store"),
        ("content-security-policy", POLICY),
        ("referrer-policy", "no-referrer"),
        ("x-content-type-options", "nosniff"),
    ];
    headers
        .into_iter()
        .fold(Response::builder().status(status), |response, (name, value)| {
            response.header(name, value)
        })
        .body(Parts(parts))
}

/// Sends the page's contents, and again whenever they change. A slow phone skips to the newest.
async fn send_changes(site: Arc<Site>, hero: Option<HeroId>, sender: mpsc::Sender<Bytes>) {
    site.watching.send_modify(|count| *count += 1);
    let (mut page, to_phone) = (site.page.clone(), sender.clone());
    let sending = tokio::spawn(async move {
        while let Ok(place) = to_phone.reserve().await {
            place.send(format!("data: {}\n\n", page.borrow_and_update().contents(hero)).into());
            while timeout(HEARTBEAT, page.changed()).await.is_err() {
                let _ = to_phone.try_send("data:\n\n".into());
            }
        }
    });
    sender.closed().await;
    sending.abort();
    site.watching.send_modify(|count| *count -= 1);
}

/// A body that lasts as long as its sender does.
struct Parts(mpsc::Receiver<Bytes>);

impl Body for Parts {
    type Data = Bytes;
    type Error = !;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, !>>> {
        self.0.poll_recv(context).map(|part| part.map(|part| Ok(Frame::data(part))))
    }
}
