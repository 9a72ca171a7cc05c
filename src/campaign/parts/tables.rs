//! Puts sessions in order, and decides which of them is the open one.

use std::sync::Arc;

use crate::campaign::{Campaign, Id, Session};

impl Campaign {
    /// Takes these sessions in the place of its own. It stays at its table if that is still open, and
    /// else goes to the newest. A session that has not begun is there only while no other is open.
    pub(crate) fn arrange(&mut self, sessions: Vec<Arc<Session>>) {
        let focus = self.sessions.last().map(|open| open.id);
        let (mut ended, open): (Vec<_>, Vec<_>) =
            sessions.into_iter().partition(|one| one.ended.is_some());
        let (mut tables, mut waiting): (Vec<_>, Vec<_>) =
            open.into_iter().partition(|one| one.has_begun() && one.id != Id::NONE);
        ended.sort_by_key(|one| (one.place, one.id));
        tables.sort_by_key(|one| one.id);
        waiting.sort_by_key(|one| one.id);
        let mut waiting = waiting.into_iter();
        let mut newest = tables.pop().or_else(|| waiting.next()).unwrap_or_default();
        for session in waiting {
            let newest = Arc::make_mut(&mut newest);
            newest.entries.extend(session.entries.iter().cloned());
            newest.entries.sort_by_key(|entry| (entry.place, entry.id));
            if session.id == Id::NONE && newest.title.is_empty() {
                newest.title = session.title.clone();
            }
        }
        if newest.id == Id::NONE && newest.has_begun() {
            let ids = std::iter::successors(Some(newest.entries[0].id), |id| Some(id.next()));
            let id = { ids }
                .find(|&id| !ended.iter().any(|one| one.is_known_as(id)))
                .unwrap_or_default();
            let newest = Arc::make_mut(&mut newest);
            (newest.id, newest.place) = (id, id);
        }
        tables.push(newest);
        let own = tables.iter().position(|one| focus.is_some_and(|id| one.is_known_as(id)));
        ended.push(tables.remove(own.unwrap_or(tables.len() - 1)));
        (self.sessions, self.other_tables) = (ended, tables);
        self.update_all_parties();
    }
}
