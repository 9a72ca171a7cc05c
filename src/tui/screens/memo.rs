//! Keeps a figure that reads the whole campaign from one frame to the next.

use std::cell::RefCell;
use std::rc::Rc;

use crate::campaign::Editor;

#[derive(Debug, Clone, Default)]
pub struct Memo<T>(RefCell<Option<(u64, Rc<T>)>>);

impl<T> Memo<T> {
    /// Works the value out again only if the campaign has changed.
    pub fn get(&self, editor: &Editor, work_out: impl FnOnce() -> T) -> Rc<T> {
        let mut kept = self.0.borrow_mut();
        kept.take_if(|(revision, _)| *revision != editor.revision());
        Rc::clone(&kept.get_or_insert_with(|| (editor.revision(), Rc::new(work_out()))).1)
    }
}
