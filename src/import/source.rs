//! What one file holds.

use super::error::ImportError;
use super::hero::ImportedHero;
use super::limits;
use crate::campaign::Talent;
use crate::rules::one_ring::Ability;

#[derive(Debug, Clone, Default)]
pub struct Source {
    /// The file's path, safe to print.
    pub file: String,
    pub heroes: Vec<ImportedHero>,
    /// What was passed over, such as "columns: Culture, Notes".
    pub ignored: Vec<String>,
    /// Set for text that is not Unicode. A few names are thin evidence, so it can be wrong.
    pub guessed_encoding: Option<&'static str>,
}

impl Source {
    pub(super) fn add(&mut self, mut hero: ImportedHero) -> Result<(), ImportError> {
        limits::HEROES.check(self.heroes.len() + 1).map_err(|problem| problem.at(&self.file))?;
        // In the order of a character sheet, whatever the order of the columns.
        let place = |talent: &Talent| {
            Ability::all().take_while(|&one| Talent::OneRing(one) != *talent).count()
        };
        hero.hero.ranks.sort_by_cached_key(|(talent, _)| place(talent));
        self.heroes.push(hero);
        Ok(())
    }
}
