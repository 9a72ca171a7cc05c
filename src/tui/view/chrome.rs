//! What every screen has: the header, notices, the echo and the footer.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::space::{Cut, cells, fitting, squeeze, wrap};

use crate::tui::app::{App, Role};
use crate::tui::cursor::{Pane, Screen};
use crate::tui::keys::Action;
use crate::tui::layout::Target;
use crate::tui::status::{StatusMessage, Tone};
use crate::tui::theme::Hue;

/// Returns the area that is left for the screen itself.
pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) -> Rect {
    let (top, mut body) = area.cut_top(1);
    header(canvas, top, app);
    for (hue, notice) in notices(app) {
        for (index, line) in
            wrap(&notice, area.width.saturating_sub(4)).into_iter().take(3).enumerate()
        {
            let row = body.row(0);
            canvas.text(row, format!(" {} {line}", if index == 0 { "!" } else { " " }));
            canvas.restyle(row, canvas.theme.solid(hue));
            body = body.cut_top(1).1;
        }
    }
    let (body, bottom) = body.cut_bottom(2);
    // A long echo borrows the footer's row, so the panels never move.
    if echo(canvas, bottom, &app.status) < 2 {
        footer(canvas, bottom.row(1), app);
    }
    body
}

fn header(canvas: &mut Canvas, area: Rect, app: &App) {
    let campaign = app.campaign();
    let mut rest = area.padded(1);
    if app.role == Role::Watcher
        || app.big && matches!(app.screen, Screen::Play | Screen::Review | Screen::Award)
    {
        rest = canvas.text_right(rest, canvas.strong(Hue::Gold, format!(" {}", app.screen)));
    } else {
        let tabs = Screen::TABS
            .into_iter()
            .rev()
            .filter(|&(tab, _)| area.width >= 76 || tab == app.screen.tab());
        for (tab, action) in tabs {
            let key = app.keymap.key(action);
            let before = rest;
            rest = if tab == app.screen.tab() {
                canvas.text_right(
                    rest,
                    Span::styled(format!("[{tab}]"), canvas.theme.solid(Hue::Gold)),
                )
            } else {
                canvas.text_right(rest, vec![canvas.dim(format!("{key} ")), tab.to_string().into()])
            };
            canvas.target(before.cut_left(rest.width).1, Target::Key(action));
            rest = rest.cut_right(if area.width >= 100 { 3 } else { 2 }).0;
        }
    }
    let index = if app.screen == Screen::Award { app.viewed() } else { campaign.open_index() };
    let (number, room) =
        (campaign.number(index), rest.width.saturating_sub(cells(campaign.name.width())));
    let session = fitting(room, [format!(" · session {number}"), format!(" · #{number}")]);
    let name = rest.cut_left(rest.width.saturating_sub(cells(session.width()))).0;
    let used = name.width - canvas.text(name, campaign.name.bold()).width;
    let rest = canvas.text(rest.cut_left(used).1, session);
    let title = &campaign.sessions()[index].title;
    if !title.is_empty() && rest.width > 8 {
        canvas.text(rest, canvas.dim(format!(" · {title}")));
    }
}

fn notices(app: &App) -> Vec<(Hue, String)> {
    let [split, back] = [Action::Split, Action::Back].map(|action| app.keymap.key(action));
    let following = (app.role == Role::Follower).then(|| {
        "Read-only: following another dashboard. To edit here, quit both and reopen.".into()
    });
    let gap = app.gap().map(|gap| {
        let since = gap.since.local().strftime("%a %-d %b %H:%M");
        format!("Play stopped {since}. {split} splits there; {back} carries on.")
    });
    let news = app.notices.news.iter().map(|news| format!("{news} ({back} dismisses this.)"));
    let trouble = app.notices.trouble.iter().map(|trouble| (Hue::Ember, trouble.clone()));
    trouble
        .chain(following.into_iter().chain(news).chain(gap).map(|notice| (Hue::Gold, notice)))
        .collect()
}

/// The rows that an echo needs at this width.
pub fn echo_height(echo: &StatusMessage, width: u16) -> u16 {
    cells(wrap(&echo.text, width.saturating_sub(3)).len())
}

/// Returns the rows that it took.
pub fn echo(canvas: &mut Canvas, area: Rect, echo: &StatusMessage) -> u16 {
    let (sign, style) = match echo.tone {
        Tone::Info => (canvas.dim(" · "), Style::new()),
        Tone::Done => (canvas.strong(Hue::Moss, " ✓ "), Style::new()),
        Tone::Point(_) => (" ★ ".into(), canvas.theme.solid(Hue::Gold)),
        Tone::Refused => (canvas.strong(Hue::Ember, " ✗ "), canvas.theme.ink(Hue::Ember)),
    };
    let words = area.cut_left(3).1;
    let mut lines = wrap(&echo.text, words.width);
    squeeze(&mut lines, area.height.into(), " ");
    let height = cells(lines.len());
    canvas.text(area, sign);
    for (y, line) in (0..).zip(lines) {
        canvas.text(words.row(y), line);
    }
    canvas.restyle(area.cut_top(height).0, style);
    height
}

fn footer(canvas: &mut Canvas, area: Rect, app: &App) {
    let panes = app.panes();
    let relevant = |action: Action| match action {
        Action::Strength | Action::Heart | Action::Wits => {
            app.screen == Screen::Play && panes.contains(&Pane::Grid)
        }
        Action::Review => app.screen == Screen::Play,
        Action::AddDie => app.focus() == Some(Pane::Cards),
        Action::TakeBack => app.focus() == Some(Pane::Entries),
        _ => true,
    };
    let mut hints: Vec<(Action, String, &str)> = Vec::new();
    for (action, hint) in
        app.keymap.hints(app.screen_context()).filter(|&(action, _)| relevant(action))
    {
        match hints.last_mut() {
            _ if action == Action::Number => {
                hints.extend(digit_hint(app).map(|(keys, hint)| (action, keys, hint)))
            }
            Some((_, keys, same)) if *same == hint => {
                *keys += &format!(" {}", app.keymap.key(action))
            }
            _ => hints.push((action, app.keymap.key(action), hint)),
        }
    }
    // The last two, help and quit, are the last to go.
    let width = |hints: &[(Action, String, &str)]| {
        hints.iter().map(|(_, keys, hint)| keys.width() + hint.width() + 3).sum::<usize>()
    };
    while hints.len() > 2 && width(&hints) > usize::from(area.width) + 1 {
        hints.remove(hints.len() - 3);
    }
    let mut rest = area.cut_left(1).1;
    for (action, keys, hint) in hints {
        let before = rest;
        rest = canvas.text(rest, key_hint(canvas, keys, hint));
        if action != Action::Number {
            canvas.target(before.cut_right(rest.width).0, Target::Key(action));
        }
        rest = rest.cut_left(2).1;
    }
}

fn key_hint<'a>(canvas: &Canvas, keys: String, hint: &str) -> Line<'a> {
    vec![keys.bold(), canvas.dim(format!(" {hint}"))].into()
}

fn digit_hint(app: &App) -> Option<(String, &'static str)> {
    let pane = app.focus()?;
    let (count, hint) = match pane {
        Pane::Grid => (4, "tick"),
        Pane::Deeds => (app.len(pane), "deed"),
        Pane::Cards if app.session().options.method.uses_marks() => (app.len(pane), "mark"),
        Pane::Cards => (app.len(pane), "test"),
        Pane::Party => (app.len(pane), "absent or present"),
        _ => return None,
    };
    (count > 0).then(|| (app.keymap.digits(count), hint))
}
