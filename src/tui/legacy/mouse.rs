use super::App;
use super::cursor::Pane;
use super::layout::Target;
impl App<'_> {
    pub fn click(&mut self, target: Target) {
        match target {
            Target::Box(cell) => {
                self.cursor.cell = cell;
                self.click_on(Pane::Grid, true);
            }
            Target::Row(pane, row) => {
                let again = self.focus() == Some(pane) && self.row(pane) == row;
                self.select(pane, row);
                self.click_on(
                    pane,
                    again || matches!(pane, Pane::Deeds | Pane::Cards | Pane::Party),
                );
            }
            Target::Key(_) | Target::Field(_) => {}
        }
    }
    fn click_on(&mut self, pane: Pane, act: bool) {
        if self.panes().contains(&pane) && !self.is_passive() {
            self.set_focus(pane);
            if act {
                self.act();
            }
        }
    }
}
