//! The language server, driven as an editor drives it. These tests also hold the manual's tables to the loader.

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

struct Editor {
    server: Child,
    answers: BufReader<ChildStdout>,
    folder: tempfile::TempDir,
    /// The latest diagnostics of each file, by its URI.
    diagnostics: BTreeMap<String, Value>,
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

impl Editor {
    fn new() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_critters"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap());
        let folder = tempfile::Builder::new().prefix("my game").tempdir().unwrap();
        let beasts = "Bestiary(species: {\n  // It howls.\n  \"wolf\": (tags: [\"dog\"]),\n}, behaviours: {\"idle\": (params: {\"n\": Number}, steps: [])})";
        std::fs::write(folder.path().join("beasts.ron"), beasts).unwrap();
        let mut editor = Self { server, answers, folder, diagnostics: BTreeMap::new() };
        editor.ask("initialize", json!({"capabilities": {}}));
        editor.send(Notification::new("initialized".to_owned(), json!({})).into());
        editor
    }

    fn uri(&self, name: &str) -> String {
        let path = self.folder.path().canonicalize().unwrap().join(name);
        format!("file://{}", path.display()).replace(' ', "%20")
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn read(&mut self) -> Option<Value> {
        match Message::read(&mut self.answers).unwrap().expect("the server has died") {
            Message::Response(response) => return Some(response.response_result.unwrap()),
            Message::Notification(news) => {
                self.diagnostics
                    .insert(news.params["uri"].as_str().unwrap().to_owned(), news.params["diagnostics"].clone());
            }
            Message::Request(_) => {}
        }
        None
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.to_owned(), params).into());
        std::iter::repeat_with(|| self.read()).flatten().next().unwrap()
    }

    fn open(&mut self, name: &str, text: &str) {
        let params = json!({"textDocument": {"uri": self.uri(name), "text": text}});
        self.send(Notification::new("textDocument/didOpen".to_owned(), params).into());
    }

    /// Waits until a file has so many diagnostics.
    fn mistakes(&mut self, name: &str, count: usize) -> Value {
        let uri = self.uri(name);
        while self.diagnostics.get(&uri).is_none_or(|all| all.as_array().unwrap().len() != count) {
            self.read();
        }
        self.diagnostics[&uri].clone()
    }

    /// Asks about the place in a text that is marked with `|`.
    fn at(&mut self, method: &str, marked: &str) -> Value {
        let (before, after) = marked.split_once('|').unwrap();
        self.open("main.ron", &format!("{before}{after}"));
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": column});
        self.ask(
            &format!("textDocument/{method}"),
            json!({"textDocument": {"uri": self.uri("main.ron")}, "position": position}),
        )
    }

    fn offers(&mut self, marked: &str) -> Vec<Value> {
        self.at("completion", marked).as_array().cloned().unwrap_or_default()
    }
}

fn scenario(fields: &str) -> String {
    format!(
        "Scenario(include: [\"beasts.ron\"], map: Open(9, 9), places: {{\"den\": (1, 1)}}, facts: {{\"night\": 0}},\n{fields},\n)"
    )
}

fn script(steps: &str) -> String {
    scenario(&format!("squads: [(name: \"pack\", team: \"a\", species: \"wolf\", at: \"den\", script: [\n{steps}\n])]"))
}

fn species(fields: &str) -> String {
    format!("Bestiary(species: {{\"it\": ({fields})}})")
}

#[test]
fn mistakes_are_marked_as_they_are_typed_also_in_includes() {
    let mut editor = Editor::new();
    editor.open("main.ron", &script("Say(\"🐺\"), Wiat(1)").replace('\n', "\r\n"));
    let found = editor.mistakes("main.ron", 1);
    assert_eq!(found[0]["range"], json!({"start": {"line": 2, "character": 11}, "end": {"line": 2, "character": 15}}));
    assert_eq!(found[0]["message"], "there is no step `Wiat`\ndid you mean `Wait`?");

    editor.open("main.ron", &script("Wait(1)"));
    editor.mistakes("main.ron", 0);
    editor.open("beasts.ron", r#"Bestiary(species: {"hound": (sped: 1)})"#);
    assert!(editor.mistakes("beasts.ron", 1).to_string().contains("did you mean `speed`?"));
    assert!(editor.mistakes("main.ron", 1).to_string().contains("there is no species `wolf`"));
}

#[test]
fn completion_offers_what_fits_even_in_half_typed_text() {
    let mut editor = Editor::new();
    for (marked, wanted, unwanted) in [
        (species("weapon: (|)"), "cooldown", "health"),
        (species("speed: 1, hea|"), "health", "cooldown"),
        ("Bestiary(species: {\n\"it\": (tactics: [Ki|".to_owned(), "Kite", "Move"),
        (script("|"), "Move", "Hit"),
        (script("Until(|"), "EnemyWithin", "Move"),
        (script("Until(Hit, [Move(|"), "formation", "Hit"),
        (script("Move(to: \"|"), "den", "pack"),
        (script("Attack(squad: \"p|\")"), "pack", "den"),
        (script("Attack(tag: \"|\")"), "dog", "den"),
        (script("Wait(\"|\")"), "night", "den"),
        (script("Run(\"|\")"), "idle", "den"),
        (script("Run(\"guard\", {\"|\"})"), "leash", "den"),
        (script("Let(\"there\", Here, [Move(to: \"$|\")])"), "there", "den"),
        (script("Signal(\"go\"), WaitUntil(Signalled(\"|\"))"), "go", "Move"),
        (scenario("squads: [(name: \"a\", team: \"a\", species: \"|\", at: \"den\")]"), "wolf", "den"),
    ] {
        let labels: Vec<Value> = editor.offers(&marked).iter().map(|item| item["label"].clone()).collect();
        assert!(labels.contains(&wanted.into()) && !labels.contains(&unwanted.into()), "{marked}\n{labels:?}");
    }
    assert!(editor.offers(&script("// Mo|")).is_empty());
}

#[test]
fn hover_gives_the_meaning_the_unit_and_the_default() {
    let mut editor = Editor::new();
    for (marked, wanted) in [
        (species("si|ght: 3"), "it notices an enemy this near, if it has line of sight\n\nUnit: cells\n\nDefault: 12"),
        (species("variation: (spe|ed: 0.1)"), "share of the species' speed"),
        (script("Mo|ve(to: \"den\")"), "its own slot in the formation"),
        (script("Wander(rad|ius: 2)"), "picks a new point in the circle"),
        (script("Attack(tag: \"wo|lf\")"), "// It howls."),
        (script("Run(\"pat|rol\", {\"route\": \"den\"})"), "walks the waypoints in a loop"),
    ] {
        let hover = editor.at("hover", &marked);
        assert!(hover["contents"]["value"].as_str().is_some_and(|text| text.contains(wanted)), "{marked}\n{hover}");
    }
}

#[test]
fn a_name_leads_to_its_definition() {
    let mut editor = Editor::new();
    for (marked, file, line, column) in [
        (script("").replace("\"wolf", "\"wo|lf"), "beasts.ron", 2, 3),
        (script("").replace("beasts", "bea|sts"), "beasts.ron", 0, 0),
        (script("Run(\"id|le\", {\"n\": 1})"), "beasts.ron", 3, 17),
        (script("Run(\"idle\", {\"|n\": 1})"), "beasts.ron", 3, 35),
        (script("Follow(squad: \"pa|ck\")"), "main.ron", 1, 17),
        (script("Let(\"den\", Here, [Move(to: \"$d|en\")])"), "main.ron", 2, 5),
    ] {
        let found = editor.at("definition", &marked);
        assert_eq!(
            (&found["uri"], &found["range"]["start"]),
            (&editor.uri(file).into(), &json!({"line": line, "character": column})),
            "{marked}"
        );
    }
}

#[test]
fn no_half_typed_text_stops_the_server() {
    let whole = include_str!("../../data/scenarios/leapfrog.ron")
        .replace("Reloading", "é🐺\\")
        .replace("../bestiary", "beasts");
    let cuts: Vec<usize> = whole.char_indices().map(|(offset, _)| offset).collect();
    let mut editor = Editor::new();
    for (nth, &cut) in cuts.iter().enumerate().step_by(13) {
        let gap = cuts[(nth + nth % 40).min(cuts.len() - 1)];
        let marked = format!("{}|{}", &whole[..cut], if nth % 2 == 0 { &whole[gap..] } else { "" });
        editor.at(["completion", "hover", "definition"][nth % 3], &marked);
    }
    for marked in ["|", "\"|", ")]}|", "/*|", "|(", &("[".repeat(5000) + "|")] {
        editor.at("completion", marked);
    }
    assert!(!editor.offers(&script("|")).is_empty());
}

/// The kinds of name and the fields that the manual's tables say that they describe.
fn rows_of_the_manual() -> Vec<(String, Vec<String>)> {
    let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let text: String = pages.filter_map(|page| std::fs::read_to_string(page.unwrap().path()).ok()).collect();
    let mut rows = Vec::new();
    for (comment, table) in text.split("\n<!-- ").skip(1).filter_map(|rest| rest.split_once(" -->\n")) {
        let cells = |line: &str| Vec::from_iter(line.trim_matches('|').split('|').map(|cell| cell.trim().to_owned()));
        let headings = cells(table.lines().next().unwrap());
        for row in table.lines().take_while(|line| line.starts_with('|')).skip(2).map(cells) {
            let default = headings.iter().position(|it| it == "Default").map_or("", |nth| &row[nth]);
            for name in row[0].split('`').skip(1).step_by(2) {
                rows.push((
                    comment.to_owned(),
                    vec![name.split(['(', ':']).next().unwrap().to_owned(), default.to_owned()],
                ));
            }
        }
    }
    rows
}

#[test]
fn the_manual_describes_all_that_the_loader_takes_and_nothing_else() {
    let ability = |fields: &str| species(&format!(r#"abilities: {{"it": ({fields})}}"#));
    let mut lists: Vec<String> =
        ["@", "WaitUntil(@)", "Move(to: @)", "Move(to: Spot([@]))", "Attack(pick: @)"].map(script).into();
    lists.extend(["effects: [@]", "shape: @"].map(ability));
    lists.extend(["expect: [@]", "expect: [InOrder([@])]", "items: [(effect: @)]"].map(scenario));
    lists.push("Scenario(map: @)".to_owned());
    let mut others: Vec<String> =
        ["Stance(|)", "Move(formation: |)", "Split([(|)])", "With(rules: [(|)])"].map(script).into();
    others
        .extend(["|", "weapon: (|)", "weapon: (aim: |)", "jump: (|)", "variation: (|)", "character: (|)"].map(species));
    others.extend(["tactics: [|]", r#"goals: {"attack": (|)}"#].map(species));
    others.extend(["|", "target: |"].map(ability));
    others.extend(
        ["|", "squads: [(|)]", "items: [(|)]", "links: [(|)]", "zones: [(|)]", "timeline: [(|)]", "level: (|)"]
            .map(scenario),
    );
    others.extend(
        ["doors", "statuses", "own_facts", "behaviours"].map(|map| scenario(&format!(r#"{map}: {{"it": (|)}}"#))),
    );
    others.extend([scenario(r#"behaviours: {"it": (params: {"it": |})}"#), "Bestiary(|)".to_owned()]);

    let mut editor = Editor::new();
    let mut offered: Vec<Value> = others.iter().flat_map(|marked| editor.offers(marked)).collect();
    for list in lists {
        for item in editor.offers(&list.replace('@', "|")) {
            // Those that take values without names report no field until they have them.
            for values in ["", "[], ", "Here, "] {
                let marked = list.replace('@', &format!("{}({values}|)", item["label"].as_str().unwrap()));
                offered.extend(editor.offers(&marked).into_iter().filter(|field| field["detail"] == item["label"]));
            }
            offered.push(item);
        }
    }
    let name = |item: &Value| (item["detail"].as_str().unwrap().to_owned(), item["label"].as_str().unwrap().to_owned());
    let undescribed = BTreeSet::from_iter(offered.iter().filter(|item| item["documentation"].is_null()).map(name));
    assert!(offered.len() > 400 && undescribed.is_empty(), "{undescribed:?}");

    let offered: BTreeSet<(String, String)> = offered.iter().map(name).collect();
    let is_taken = |(comment, row): &(String, Vec<String>)| {
        let kinds = comment.split_once(": ").unwrap().1;
        kinds.split("; ").any(|kind| match kind {
            "behaviour" => critters::Bestiary::standard()
                .source(&format!("<standard>/{}.ron", row[0].replace("spring", "bait")))
                .is_some(),
            _ => offered.contains(&(kind.to_owned(), row[0].clone())),
        })
    };
    let stale = Vec::from_iter(rows_of_the_manual().into_iter().filter(|row| !is_taken(row)));
    assert!(stale.is_empty(), "{stale:?}");
}

#[test]
fn the_manuals_defaults_are_the_loaders() {
    let mut checked = 0;
    for (comment, row) in rows_of_the_manual() {
        let holder = match comment.as_str() {
            "fields: a species" => "@",
            "fields: a character" => "character: (@)",
            "fields: a variation" => "variation: (@)",
            "fields: a jump" => "jump: (@)",
            "fields: a goal's tuning" => r#"goals: {"attack": (@)}"#,
            "fields: a weapon" => "weapon: (damage: 1, cooldown: 1, range: 1, @)",
            "fields: an ability" => r#"abilities: {"it": (target: Enemy, cooldown: 1, effects: [Die], @)}"#,
            _ => continue,
        };
        let default = row[1].trim_end_matches(" s").trim_matches('`').replace("1,", "1");
        let is_a_value =
            default.parse::<f32>().is_ok() || (row[1].starts_with(['`', '(']) && !row[1].contains(['×', '[']));
        if is_a_value && !["`sight`"].contains(&row[1].as_str()) {
            let [left_out, given] = [String::new(), format!("{}: {default}", row[0])]
                .map(|field| species(&holder.replace('@', &field)).parse::<critters::Bestiary>().unwrap());
            assert_eq!(left_out.species("it"), given.species("it"), "{row:?}");
            checked += 1;
        }
    }
    assert!(checked > 45, "{checked}");
}
