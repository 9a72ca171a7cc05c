//! Options: the campaign's name and its house rules.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Padding, Paragraph, Row, Table};

use super::input::Input;
use crate::campaign::Games;
use crate::tui::command::{Command, Context};
use crate::tui::keys::Action;
use crate::tui::settings::Setting;
use crate::tui::widgets::footer::Hint;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{ellipsize, wrapped};
use crate::tui::widgets::{caption, panel, pointer};
use crate::tui::wording;

const LABEL_WIDTH: u16 = 21;
/// From this width the explanation stands beside the list, with the rules in brief.
const WIDTH_WITH_SIDE_PANEL: u16 = 110;
const LIST_WIDTH: u16 = 70;
/// The least screen that has room for the explanation under the list, and its height there.
const HEIGHT_WITH_EXPLANATION: u16 = 10;
const EXPLANATION_HEIGHT: u16 = 4;

#[derive(Debug, Clone, Default)]
pub struct Options {
    row: usize,
}

struct OptionsLayout {
    settings: Vec<Setting>,
    selected: usize,
    list: Rect,
    page: Page,
    explanation: Rect,
}

pub fn hints(ctx: &Context) -> Vec<Hint> {
    vec![
        ctx.hint(Action::Choose, "change"),
        ctx.hint(Action::Undo, "undo"),
        ctx.hint(Action::Back, "back to play"),
    ]
}

impl Options {
    fn layout(&self, ctx: &Context) -> OptionsLayout {
        let (settings, area) = (Setting::listed(&ctx.campaign().open().options), ctx.area);
        let [list, explanation] = match area.width {
            WIDTH_WITH_SIDE_PANEL.. => {
                area.layout(&Layout::horizontal([Length(LIST_WIDTH.max(area.width / 2)), Fill(1)]))
            }
            _ if area.height < HEIGHT_WITH_EXPLANATION => [area, Rect::ZERO],
            _ => area.layout(&Layout::vertical([Fill(1), Length(EXPLANATION_HEIGHT)])),
        };
        let selected = self.row.min(settings.len() - 1);
        OptionsLayout {
            page: Page::spaced(list, settings.len(), selected, 2),
            settings,
            selected,
            list,
            explanation,
        }
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        let OptionsLayout { settings, selected, page, .. } = self.layout(ctx);
        match input {
            Input::Move(motion) | Input::Wheel(_, motion) => {
                self.row = motion.step(selected, settings.len())
            }
            Input::Toggle | Input::Choose => return settings[selected].change(ctx.campaign()),
            Input::Click(position) => match page.index_at(position) {
                Some(row) if row == selected => return settings[selected].change(ctx.campaign()),
                row => self.row = row.unwrap_or(selected),
            },
            Input::Back => return Command::Back,
            Input::Pick(_) | Input::Digit(_) | Input::TakeBack => {}
        }
        Command::Nothing
    }

    pub fn render(&self, ctx: &Context, buf: &mut Buffer) {
        let OptionsLayout { settings, selected, list, page, explanation } = self.layout(ctx);
        let (campaign, theme) = (ctx.campaign(), ctx.theme);
        let options = &campaign.open().options;
        let from = format!("house rules apply from session {} on", campaign.open_number());
        panel("Options", theme.accent, true, theme)
            .title_bottom(caption(from, theme.muted))
            .render(list, buf);
        let label_width = LABEL_WIDTH.min(page.row_width() / 2);
        let rows = settings[page.rows.clone()].iter().map(|setting| {
            let colour = match setting.game() {
                Games::Both => theme.heroes,
                Games::OneRing => theme.sp,
                Games::How => theme.xp,
            };
            let value = ellipsize(
                &setting.value(campaign, options),
                page.row_width().saturating_sub(label_width + 1),
            );
            Row::new([Line::styled(format!(" {}", setting.label()), colour), value.into()])
                .height(page.row_height)
        });
        let table = Table::new(rows, [Length(label_width), Fill(1)])
            .row_highlight_style(Style::new().bold());
        page.render(table, pointer(true), buf);

        let block = panel(settings[selected].label(), theme.accent, false, theme)
            .padding(Padding::horizontal(1));
        let width = block.inner(explanation).width;
        let mut lines = wrapped(settings[selected].explanation(options), width);
        if explanation.height > EXPLANATION_HEIGHT {
            for (game, rules) in wording::rules_in_brief(options) {
                lines.extend([Line::default(), Line::styled(game, theme.accent.bold())]);
                lines.extend(
                    rules
                        .iter()
                        .flat_map(|rule| wrapped(rule, width))
                        .map(|line| line.style(theme.muted)),
                );
            }
        }
        Paragraph::new(lines).block(block).render(explanation, buf);
    }
}
