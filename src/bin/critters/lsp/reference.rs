//! The manual's tables, as the one description of each field, step and other name.
//!
//! A comment before a table says what its rows describe: `<!-- names: step -->` or `<!-- fields: a species -->`, with `;`
//! between several. The names are those in backticks in a row's first cell. A test holds the tables to the loader.

use std::sync::LazyLock;

const PAGES: [&str; 10] = [
    include_str!("../../../../docs/behaviours.md"),
    include_str!("../../../../docs/encounters.md"),
    include_str!("../../../../docs/species.md"),
    include_str!("../../../../docs/abilities.md"),
    include_str!("../../../../docs/statuses.md"),
    include_str!("../../../../docs/scenarios.md"),
    include_str!("../../../../docs/maps.md"),
    include_str!("../../../../docs/levels.md"),
    include_str!("../../../../docs/ground.md"),
    include_str!("../../../../docs/mobility.md"),
];

/// One row of a table.
struct Entry {
    are_fields: bool,
    kinds: Vec<&'static str>,
    names: Vec<&'static str>,
    markdown: String,
}

static ENTRIES: LazyLock<Vec<Entry>> =
    LazyLock::new(|| PAGES.iter().flat_map(|page| page.split("<!-- ").skip(1)).filter_map(table).flatten().collect());

/// Describes a name of some kind in Markdown, or a field of what `kind` names. A field of a step comes with the step.
pub fn describe(kind: &str, is_field: bool, name: &str) -> Option<String> {
    let named = |name: &str, are_fields: bool| {
        let name: String = name.to_owned();
        ENTRIES.iter().filter(move |entry| entry.are_fields == are_fields && entry.names.contains(&&*name))
    };
    let own: Option<&Entry> = named(name, is_field).find(|entry| entry.kinds.contains(&kind));
    let mentions =
        |entry: &&Entry| [format!("{name}:"), format!("`{name}`")].iter().any(|it| entry.markdown.contains(it));
    let owner: Option<&Entry> = named(kind, false).find(mentions).filter(|_| is_field);
    let texts: Vec<&str> = own.into_iter().chain(owner).map(|entry| entry.markdown.as_str()).collect();
    (!texts.is_empty()).then(|| texts.join("\n\n---\n\n"))
}

/// Reads the table that follows a comment. `text` starts inside that comment.
fn table(text: &'static str) -> Option<Vec<Entry>> {
    let (comment, rest) = text.split_once(" -->")?;
    let (sort, kinds) = comment.split_once(": ")?;
    let cells = |line: &'static str| Vec::from_iter(line.trim_matches('|').split('|').map(str::trim));
    let mut rows = rest.trim_start().lines().take_while(|line| line.starts_with('|')).map(cells);
    let headings: Vec<&str> = rows.next()?;
    let entry = |row: Vec<&'static str>| {
        let name = |code: &'static str| code.split(['(', ':']).next().unwrap_or(code);
        let line = |(heading, cell): (&&str, &&str)| {
            if heading.is_empty() { unlinked(cell) } else { format!("{heading}: {}", unlinked(cell)) }
        };
        let mut filled: Vec<(&&str, &&str)> =
            headings.iter().zip(&row).skip(1).filter(|(_, cell)| !cell.is_empty()).collect();
        filled.sort_by_key(|(heading, _)| !heading.is_empty());
        Entry {
            are_fields: sort == "fields",
            kinds: kinds.split("; ").collect(),
            names: row[0].split('`').skip(1).step_by(2).map(name).collect(),
            markdown: Vec::from_iter([row[0].to_owned()].into_iter().chain(filled.into_iter().map(line))).join("\n\n"),
        }
    };
    Some(rows.skip(1).map(entry).collect())
}

/// A cell's text, with each link replaced by its words.
fn unlinked(cell: &str) -> String {
    let mut text: String = cell.to_owned();
    while let Some(middle) = text.find("](")
        && let Some((start, length)) = text[..middle].rfind('[').zip(text[middle..].find(')'))
    {
        text.replace_range(middle..=middle + length, "");
        text.remove(start);
    }
    text
}
