//! The top line: the campaign, the session and the tabs.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::Tabs;
use unicode_width::UnicodeWidthStr;

use super::text::{cells, ellipsize, first_that_fits};
use crate::tui::theme::{Theme, filled};

const TAB_GAP: &str = "  ";

pub struct Header<'a> {
    pub campaign: &'a str,
    pub session: i64,
    pub title: &'a str,
    /// Each tab's key and name.
    pub tabs: Vec<(&'a str, String)>,
    pub selected: usize,
    pub theme: &'a Theme,
}

impl Header<'_> {
    fn titles(&self) -> impl Iterator<Item = Line<'static>> {
        self.tabs.iter().enumerate().map(|(index, (key, name))| match index == self.selected {
            true => Line::from(format!("[{name}]")),
            false => Line::from(vec![
                Span::styled(format!("{key} "), self.theme.muted),
                name.clone().into(),
            ]),
        })
    }

    /// The areas of the campaign's name and of the tabs.
    fn layout(&self, area: Rect) -> [Rect; 2] {
        let width =
            self.titles().map(|title| title.width() + TAB_GAP.len()).sum::<usize>() - TAB_GAP.len();
        area.layout(
            &Layout::horizontal([Fill(1), Length(cells(width))]).horizontal_margin(1).spacing(1),
        )
    }

    pub fn tab_at(&self, area: Rect, position: Position) -> Option<usize> {
        let tabs = Layout::horizontal(self.titles().map(|title| cells(title.width())))
            .spacing(cells(TAB_GAP.len()));
        self.layout(area)[1].layout_vec(&tabs).iter().position(|tab| tab.contains(position))
    }
}

impl Widget for Header<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let [left, right] = self.layout(area);
        Tabs::new(self.titles())
            .select(self.selected)
            .highlight_style(filled(self.theme.accent))
            .divider(TAB_GAP)
            .padding("", "")
            .render(right, buf);

        let long = format!(" · session {}", self.session);
        let short = format!(" · #{}", self.session);
        let name = ellipsize(self.campaign, left.width.saturating_sub(cells(short.width())));
        let session =
            first_that_fits(left.width.saturating_sub(cells(name.width())), [long, short]);
        let mut line = Line::from(vec![name.bold(), session.into()]);
        let room = left.width.saturating_sub(cells(line.width()));
        if !self.title.is_empty() && room > 8 {
            line.push_span(Span::styled(
                ellipsize(&format!(" · {}", self.title), room),
                self.theme.muted,
            ));
        }
        line.render(left, buf);
    }
}
