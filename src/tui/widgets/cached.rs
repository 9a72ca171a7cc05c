//! Most of a frame is as it was in the last, and copying cells is far cheaper than drawing them.

use std::any::type_name;
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use foldhash::quality::RandomState;
use ratatui::prelude::*;

/// More than any one screen has. Past it, as after many resizes, the cache starts again.
const MAX_PICTURES: usize = 128;

/// By a widget's type and place: the hash of the one last drawn there, and its cells.
type Pictures = HashMap<(&'static str, Rect), (u64, Buffer), RandomState>;

thread_local! {
    static PICTURES: RefCell<Pictures> = RefCell::default();
}

/// Draws a widget only if its data has changed. It covers its whole area, and nothing outside it.
pub struct Cached<W>(pub W);

impl<W: Widget + Hash> Widget for Cached<W> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let area = area.intersection(buf.area);
        if area.is_empty() {
            return;
        }
        let place = (type_name::<W>(), area);
        let (hash, last) = PICTURES.with_borrow_mut(|pictures| {
            (pictures.hasher().hash_one(&self.0), pictures.remove(&place))
        });
        let picture = match last {
            Some((last_hash, picture)) if last_hash == hash => picture,
            _ => {
                let mut picture = Buffer::empty(area);
                self.0.render(area, &mut picture);
                picture
            }
        };
        for (cells, y) in picture.content.chunks(area.width.into()).zip(area.y..) {
            let start = buf.index_of(area.x, y);
            buf.content[start..][..cells.len()].clone_from_slice(cells);
        }
        PICTURES.with_borrow_mut(|pictures| {
            if pictures.len() >= MAX_PICTURES {
                pictures.clear();
            }
            pictures.insert(place, (hash, picture));
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_always_shows_the_newest_data() {
        for word in ["ab", "ab", "c", "ab"] {
            let mut buf = Buffer::with_lines(["....", "...."]);
            Cached(Line::from(word)).render(Rect::new(1, 1, 9, 9), &mut buf);
            assert_eq!(buf, Buffer::with_lines(["....".into(), format!(".{word:3}")]));
        }
    }
}
