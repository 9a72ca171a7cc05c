//! Options: the campaign's name and its house rules.

mod forms;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::macros::{row, span};
use ratatui::prelude::*;
use ratatui::widgets::{Padding, Paragraph, Table, Wrap};

use crate::report::house_rules;
use crate::report::settings::Setting;
use crate::rules::Games;
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Input, Pane, Target};
use crate::tui::screens::memo::Memo;
use crate::tui::widgets::*;

const LABEL_WIDTH: u16 = 21;
const LIST_WIDTH: u16 = 70;
/// From this width the explanation stands beside the list, with the rules in brief.
const WIDTH_WITH_SIDE_PANEL: u16 = 110;
/// The least screen that has room for the explanation under the list, and its height there.
const HEIGHT_WITH_EXPLANATION: u16 = 10;
const EXPLANATION_HEIGHT: u16 = 4;
const HEROES_IN_EVIDENCE: usize = 6;

#[derive(Debug, Clone, Default)]
pub struct OptionsScreen {
    row: usize,
    evidence: Memo<Option<String>>,
}

impl OptionsScreen {
    /// The settings, and which of them is selected.
    fn settings(&self, ctx: &Context) -> (Vec<Setting>, usize) {
        let settings = Setting::listed(&ctx.campaign().open().options);
        let selected = self.row.min(settings.len() - 1);
        (settings, selected)
    }

    pub fn hints(&self, ctx: &Context) -> Vec<Hint> {
        let rest =
            [(Action::TakeBack, "remove"), (Action::Undo, "undo"), (Action::Back, "back to play")];
        [ctx.hint(Action::Choose, "change")].into_iter().chain(ctx.hints(rest)).collect()
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        let (settings, selected) = self.settings(ctx);
        let change = || forms::change(settings[selected], ctx.campaign());
        match input {
            Input::Move(motion) | Input::Wheel(_, motion) => {
                self.row = motion.step(selected, settings.len())
            }
            // A form would swallow what is typed next, so only Enter opens one.
            Input::Toggle if matches!(change(), Command::Open(_)) => {}
            Input::Toggle | Input::Choose => return change(),
            Input::Click(Target::Row(_, row)) if row == selected => return change(),
            Input::Click(Target::Row(_, row)) => self.row = row,
            Input::Back => return Command::Back,
            Input::TakeBack => {
                return forms::remove(settings[selected], &ctx.campaign().open().options);
            }
            Input::Digit(_) => return Command::refuse("a digit does nothing in Options"),
            Input::Pick(_) | Input::Pair(..) | Input::Click(_) | Input::Do(_) => {}
        }
        Command::Nothing
    }

    pub fn draw(&self, area: Rect, ctx: &Context, ui: &mut Ui) {
        let (settings, selected) = self.settings(ctx);
        let options = &ctx.campaign().open().options;
        let mut explanation = vec![Line::from(settings[selected].explanation(options))];
        let [list, side] = if area.width >= WIDTH_WITH_SIDE_PANEL {
            for game in options.games.each() {
                let rules = options.rules_in_brief(game).into_iter();
                explanation.extend([
                    Line::default(),
                    Line::styled(game.to_string(), ui.theme.accent.bold()),
                ]);
                explanation.extend(rules.map(|rule| Line::styled(rule, ui.theme.muted)));
            }
            let [list, side] = horizontal(area, [Length(LIST_WIDTH.max(area.width / 2)), Fill(1)]);
            [list, self.draw_evidence(side, ctx, ui)]
        } else {
            let height = if area.height < HEIGHT_WITH_EXPLANATION { 0 } else { EXPLANATION_HEIGHT };
            let [list, below] = vertical(area, [Fill(1), Length(height)]);
            [self.draw_evidence(list, ctx, ui), below]
        };
        let block = ui
            .panel(settings[selected].label(options), ui.theme.accent, false)
            .padding(Padding::horizontal(1));
        ui.draw(Paragraph::new(explanation).wrap(Wrap { trim: true }).block(block), side);
        draw_list(&settings, selected, list, ctx, ui);
    }

    /// Draws what the changes since the last session would have paid, and returns the room above that.
    fn draw_evidence(&self, area: Rect, ctx: &Context, ui: &mut Ui) -> Rect {
        let campaign = ctx.campaign();
        let evidence = self.evidence.get(ctx.editor, || {
            let last = &campaign.sessions()[campaign.last_ended()?].options;
            house_rules::between(ctx.editor, last, &campaign.open().options, HEROES_IN_EVIDENCE)
        });
        let Some(text) = &*evidence else { return area };
        let lines = wrapped(text, area.width.saturating_sub(4));
        let [rest, below] =
            vertical(area, [Fill(1), Length(cells(lines.len() + 2).min(area.height * 3 / 5))]);
        let block =
            ui.panel("Under your changes", ui.theme.accent, false).padding(Padding::horizontal(1));
        ui.draw(Paragraph::new(lines).block(block), below);
        rest
    }
}

fn draw_list(settings: &[Setting], selected: usize, area: Rect, ctx: &Context, ui: &mut Ui) {
    let (campaign, options) = (ctx.campaign(), &ctx.campaign().open().options);
    let from = format!("house rules apply from session {} on", campaign.open_number());
    let block =
        ui.panel("Options", ui.theme.accent, true).title_bottom(caption(from, ui.theme.muted));
    let page = Page::new(ui.frame(block, area), settings.len(), selected, 2);
    let label_width = LABEL_WIDTH.min(page.area.width / 2);
    let rows = page.rows.clone().map(|index| {
        let setting = settings[index];
        let colour = match (setting, setting.game()) {
            (Setting::List(list), _) => ui.theme.currency(options.checklists[list].currency).bold(),
            (Setting::AddDeed(_) | Setting::AddList, _) => ui.theme.muted,
            (_, Games::Both) => ui.theme.heroes,
            (_, Games::OneRing) => ui.theme.sp,
            (_, Games::How) => ui.theme.xp,
        };
        let value = ellipsize(
            &setting.value(campaign, options),
            page.area.width.saturating_sub(label_width + 1),
        );
        let row = row![span!(colour; " {}", setting.label(options)), value].height(page.row_height);
        if index == selected { row.bold() } else { row }
    });
    ui.draw(Table::new(rows, [Length(label_width), Fill(1)]), page.area);
    page.mark(Pane::Options, true, ui);
}
