//! Most of a frame is as it was in the last, and copying cells is far cheaper than drawing them.

use std::any::type_name;
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use foldhash::quality::RandomState;
use ratatui::buffer::Cell;
use ratatui::prelude::*;

/// How many screenfuls of cells are drawn before the pictures that have gone unused are dropped.
const SCREENS_KEPT: usize = 3;

/// A widget's type, its size and the hash of its data.
type Key = (&'static str, Size, u64);

/// The cells that a widget drew, placed from its top left corner.
type Picture = Box<[(Position, Cell)]>;

#[derive(Default)]
struct Pictures {
    hasher: RandomState,
    recent: HashMap<Key, Picture, RandomState>,
    recent_cells: usize,
    older: HashMap<Key, Picture, RandomState>,
}

thread_local! {
    static PICTURES: RefCell<Pictures> = RefCell::default();
}

/// Draws a widget only if it has not lately been drawn with the same data and size, in any place.
/// Its area must be blank, and it cannot draw outside it.
pub struct Cached<W>(pub W);

impl<W: Widget + Hash> Widget for Cached<W> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let area = area.intersection(buf.area);
        if area.is_empty() {
            return;
        }
        let hash = PICTURES.with_borrow(|pictures| pictures.hasher.hash_one(&self.0));
        let key = (type_name::<W>(), area.as_size(), hash);
        if !paste_known(key, area, buf) {
            let mut sketch = Buffer::empty(Rect { x: 0, y: 0, ..area });
            self.0.render(sketch.area, &mut sketch);
            keep(key, sketch);
            paste_known(key, area, buf);
        }
    }
}

fn keep(key: Key, sketch: Buffer) {
    let cells = sketch.area.positions().zip(sketch.content);
    let mut picture = Vec::with_capacity(key.1.area() as usize);
    picture.extend(cells.filter(|(_, cell)| *cell != Cell::EMPTY));
    PICTURES.with_borrow_mut(|pictures| pictures.add(key, picture.into()));
}

/// Says whether there was such a picture.
fn paste_known(key: Key, area: Rect, buf: &mut Buffer) -> bool {
    PICTURES.with_borrow_mut(|pictures| {
        if let Some(picture) = pictures.older.remove(&key) {
            pictures.add(key, picture);
        }
        let Some(picture) = pictures.recent.get(&key) else { return false };
        for (at, cell) in picture {
            buf[(area.x + at.x, area.y + at.y)].clone_from(cell);
        }
        true
    })
}

impl Pictures {
    fn add(&mut self, key: Key, picture: Picture) {
        self.recent_cells += picture.len() + 1;
        self.recent.insert(key, picture);
    }
}

/// Keeps the cache in proportion to the screen. Call once a frame.
pub fn trim(screen: Rect) {
    PICTURES.with_borrow_mut(|pictures| {
        if pictures.recent_cells > SCREENS_KEPT * screen.area() as usize {
            (pictures.older, pictures.recent_cells) = (std::mem::take(&mut pictures.recent), 0);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_always_shows_the_newest_data() {
        for word in ["ab", "ab", "c", "ab"] {
            let mut buf = Buffer::with_lines(["....", ".   "]);
            Cached(Line::from(word)).render(Rect::new(1, 1, 9, 9), &mut buf);
            assert_eq!(buf, Buffer::with_lines(["....".into(), format!(".{word:3}")]));
        }
    }
}
