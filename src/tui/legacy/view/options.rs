use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::canvas::Canvas;
use super::panel::{Panel, page, page_label};
use super::space::{Cut, cells};
use crate::campaign::Games;
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::Pane;
use crate::tui::legacy::layout::Target;
use crate::tui::legacy::theme::Hue;
use crate::tui::settings::Setting;

const LABEL_WIDTH: u16 = 23;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let campaign = app.campaign();
    let options = &campaign.open().options;
    let settings = Setting::listed(options);
    let selected = app.row(Pane::Settings);
    let room = area.height.saturating_sub(2);
    // Each is explained under its row if there is room; otherwise the selected one is, at the foot.
    let pitch = (room / cells(settings.len())).clamp(1, 3);
    let foot_height = if pitch == 1 && room >= 5 { 3 } else { 0 };
    let visible = page(selected, settings.len(), room - foot_height);
    let panel = Panel::new("Options", Hue::Gold)
        .badge(format!("house rules apply from session {} on", campaign.open_number()))
        .footnote(page_label(&visible, settings.len()));
    let (mut list, foot) = canvas.panel(area, panel.focused(true)).cut_bottom(foot_height);
    let spaced = pitch == 1 && list.height >= cells(settings.len()) + 3;

    for index in visible {
        let setting = settings[index];
        if spaced && (index == 0 || settings[index - 1].game() != setting.game()) {
            list = list.cut_top(1).1;
        }
        let (block, rest) = list.cut_top(pitch);
        let block = block.cut_top(u16::from(pitch == 3)).1;
        list = rest;
        let hue = match setting.game() {
            Games::Both => Hue::Moss,
            Games::OneRing => Hue::Gold,
            Games::How => Hue::Teal,
        };
        canvas.target(block, Target::Row(Pane::Settings, index));
        let (label, value) = block.cut_left(LABEL_WIDTH.min(block.width / 2));
        canvas.text(
            label,
            vec![
                canvas.pointer(index == selected, true),
                " ".into(),
                canvas.ink(hue, setting.label()),
            ],
        );
        let words = setting.value(campaign, options);
        canvas.text(value, if index == selected { words.bold() } else { words.into() });
        let below = if value.width >= 76 { value } else { block.cut_left(2).1 };
        canvas.text(below.row(1), canvas.dim(setting.explanation(options)));
    }
    canvas.paragraph(
        foot.cut_top(1).1.padded(2),
        settings[selected].explanation(options),
        ratatui::style::Style::new().italic(),
    );
}
