//! Options: the campaign's name and its house rules.

mod forms;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Padding, Paragraph, Row, Table};

use crate::campaign::{Edit, WhatIf};
use crate::report::house_rules;
use crate::report::settings::Setting;
use crate::rules::{Games, RuleChanges};
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Input};
use crate::tui::screens::memo::Memo;
use crate::tui::widgets::footer::Hint;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{cells, ellipsize, wrapped};
use crate::tui::widgets::{caption, panel, pointer};

const LABEL_WIDTH: u16 = 21;
/// From this width the explanation stands beside the list, with the rules in brief.
const WIDTH_WITH_SIDE_PANEL: u16 = 110;
const HEROES_IN_EVIDENCE: usize = 6;
const LIST_WIDTH: u16 = 70;
/// The least screen that has room for the explanation under the list, and its height there.
const HEIGHT_WITH_EXPLANATION: u16 = 10;
const EXPLANATION_HEIGHT: u16 = 4;

#[derive(Debug, Clone, Default)]
pub struct OptionsScreen {
    row: usize,
    evidence: Memo<Vec<String>>,
}

struct OptionsLayout {
    settings: Vec<Setting>,
    selected: usize,
    list: Rect,
    page: Page,
    explanation: Rect,
    evidence: (Rect, Vec<Line<'static>>),
}

pub fn hints(ctx: &Context) -> Vec<Hint> {
    vec![
        ctx.hint(Action::Choose, "change"),
        ctx.hint(Action::TakeBack, "remove"),
        ctx.hint(Action::Undo, "undo"),
        ctx.hint(Action::Back, "back to play"),
    ]
}

impl OptionsScreen {
    /// What the changes since the last session would have paid, if there are any.
    fn evidence(&self, width: u16, ctx: &Context) -> Vec<Line<'static>> {
        let campaign = ctx.campaign();
        let lines = self.evidence.get(ctx.editor, || {
            let last = campaign.last_ended().map(|index| &campaign.sessions()[index].options);
            let changes = last.map(|last| RuleChanges::between(last, &campaign.open().options));
            changes.filter(|changes| !changes.is_empty()).map_or_else(Vec::new, |changes| {
                house_rules::what_if(
                    &WhatIf::of(ctx.editor, &changes),
                    campaign,
                    HEROES_IN_EVIDENCE,
                )
            })
        });
        lines.iter().flat_map(|line| wrapped(line, width)).collect()
    }

    fn layout(&self, ctx: &Context) -> OptionsLayout {
        let (settings, area) = (Setting::listed(&ctx.campaign().open().options), ctx.area);
        let [list, explanation] = match area.width {
            WIDTH_WITH_SIDE_PANEL.. => {
                area.layout(&Layout::horizontal([Length(LIST_WIDTH.max(area.width / 2)), Fill(1)]))
            }
            _ if area.height < HEIGHT_WITH_EXPLANATION => [area, Rect::ZERO],
            _ => area.layout(&Layout::vertical([Fill(1), Length(EXPLANATION_HEIGHT)])),
        };
        // The evidence takes its rows from the taller of the two.
        let (mut list, mut explanation) = (list, explanation);
        let taller =
            if explanation.height > EXPLANATION_HEIGHT { &mut explanation } else { &mut list };
        let lines = self.evidence(taller.width.saturating_sub(4), ctx);
        let height =
            if lines.is_empty() { 0 } else { cells(lines.len() + 2).min(taller.height * 3 / 5) };
        let [rest, evidence] = taller.layout(&Layout::vertical([Fill(1), Length(height)]));
        *taller = rest;
        let selected = self.row.min(settings.len() - 1);
        OptionsLayout {
            page: Page::spaced(list, settings.len(), selected, 2),
            settings,
            selected,
            list,
            explanation,
            evidence: (evidence, lines),
        }
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        let OptionsLayout { settings, selected, page, .. } = self.layout(ctx);
        match input {
            Input::Move(motion) | Input::Wheel(_, motion) => {
                self.row = motion.step(selected, settings.len())
            }
            Input::Toggle | Input::Choose => {
                return match forms::change(settings[selected], ctx.campaign()) {
                    // A form would swallow what is typed next, so only Enter opens one.
                    Command::Open(_) if input == Input::Toggle => Command::Nothing,
                    command => command,
                };
            }
            Input::Click(position) => match page.index_at(position) {
                Some(row) if row == selected => {
                    return forms::change(settings[selected], ctx.campaign());
                }
                row => self.row = row.unwrap_or(selected),
            },
            Input::Back => return Command::Back,
            Input::TakeBack => {
                return match forms::removed_from(settings[selected], &ctx.campaign().open().options)
                {
                    Some(options) => Command::Apply(Edit::SetOptions(options)),
                    None => Command::refuse("only a list or a deed can be removed"),
                };
            }
            Input::Digit(_) => return Command::refuse("a digit does nothing in Options"),
            Input::Pick(_) | Input::Pair(..) => {}
        }
        Command::Nothing
    }

    pub fn render(&self, ctx: &Context, buf: &mut Buffer) {
        let OptionsLayout { settings, selected, list, page, explanation, evidence } =
            self.layout(ctx);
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
            let colour = match setting {
                Setting::List(index) => theme.currency(options.checklists[*index].currency).bold(),
                Setting::AddDeed(_) | Setting::AddList => theme.muted,
                _ => colour,
            };
            let value = ellipsize(
                &setting.value(campaign, options),
                page.row_width().saturating_sub(label_width + 1),
            );
            Row::new([Line::styled(format!(" {}", setting.label()), colour), value.into()])
                .height(page.row_height)
        });
        page.render(Table::new(rows, [Length(label_width), Fill(1)]), pointer(true), buf);
        buf.set_style(page.selected_row(), Style::new().bold());

        let block = panel(settings[selected].label(), theme.accent, false, theme)
            .padding(Padding::horizontal(1));
        let width = block.inner(explanation).width;
        let mut lines = wrapped(&settings[selected].explanation(options), width);
        if explanation.height > EXPLANATION_HEIGHT {
            for (game, rules) in options.rules_in_brief() {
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
        let block =
            panel("Under your changes", theme.accent, false, theme).padding(Padding::horizontal(1));
        Paragraph::new(evidence.1).block(block).render(evidence.0, buf);
    }
}
