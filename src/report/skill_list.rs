//! HOW skills and spells in one cell of a table: `Sword +2, "Lore, ancient" +1`.

use itertools::Itertools;

const SEPARATORS: [char; 3] = [',', ';', '\n'];

/// A name that could be misread is put in quotes, with its own quotes doubled.
pub(super) fn write(skills: &[(String, i64)]) -> String {
    let mut items = skills.iter().map(|(name, bonus)| {
        if name.contains(SEPARATORS) || name.contains(['"', '+']) || name.ends_with([':', '(']) {
            format!("\"{}\" {bonus:+}", name.replace('"', "\"\""))
        } else {
            format!("{name} {bonus:+}")
        }
    });
    items.join(", ")
}

/// Each name and bonus, or the item that is not one.
pub fn read(cell: &str) -> impl Iterator<Item = Result<(String, i64), &str>> {
    let mut quoted = false;
    let items = cell.split(move |c| {
        quoted ^= c == '"';
        !quoted && SEPARATORS.contains(&c)
    });
    items.map(str::trim).filter(|item| !item.is_empty()).map(|item| read_item(item).ok_or(item))
}

/// Reads `Sword +2`, and also `Sword 2`, `Sword: +2` and `Sword (+2)`.
fn read_item(item: &str) -> Option<(String, i64)> {
    let item = item.trim_suffix([')', '.']);
    let head = item.trim_end_matches(|c: char| c.is_ascii_digit());
    let bonus = item[head.len()..].parse().ok()?;
    let signed = head.trim_end().strip_suffix('+');
    let name = signed.unwrap_or(head).trim_end().trim_end_matches([':', '(']).trim_end();
    if let Some(quoted) = name.strip_circumfix('"', '"') {
        return Some((quoted.replace("\"\"", "\""), bonus));
    }
    // These are signs of a missing comma, a fraction or a penalty.
    let unclear = name.contains('+')
        || signed.is_none() && (name.contains(char::is_numeric) || name.ends_with(['-', '−', '–']));
    (!unclear && !name.is_empty()).then(|| (name.to_owned(), bonus))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_read_as_people_type_it() {
        for cell in [
            "Sword +2, Magic Fist +1",
            " Sword+2 ;Magic Fist + 1, ",
            "Sword 2\r\nMagic Fist: 1",
            "Sword (+2), \"Magic Fist\" +1.",
        ] {
            let skills: Vec<_> = read(cell).try_collect().unwrap();
            assert_eq!(skills, [("Sword".into(), 2), ("Magic Fist".into(), 1)], "{cell}");
        }
    }

    #[test]
    fn an_unclear_item_is_never_guessed_at() {
        for item in ["Sword", "+2", "Sword -1", "Sword +1.5", "Sword +2 Blur +1", "Axe 2 Blur 1"] {
            assert_eq!(read(item).collect_vec(), [Err(item)]);
        }
    }
}
