//! Damaged files are refused or loaded, and never cause a panic or a hang.

use critters::{Arena, Settings};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use std::sync::LazyLock;

const SCRAPS: &[&str] = &[
    "",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "\"",
    "\\",
    "/*",
    "//",
    "<",
    ">",
    "/>",
    "&",
    "$",
    "é",
    "\0",
    "\n",
    "-",
    "0",
    "-1",
    "NaN",
    "inf",
    "1e38",
    "1e-40",
    "4294967295",
    "99999999999999999999",
    "None",
    "Here",
    "r#",
    "#![",
];

/// Where, how many words to drop, and what to put there: a scrap, or a copy of another word.
type Edit = (Index, usize, Result<&'static str, Index>);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec((any::<Index>(), 0..3_usize, prop::result::maybe_ok(select(SCRAPS), any::<Index>())), 1..4)
}

fn mutated(text: &str, edits: &[Edit]) -> String {
    let same_word =
        |a: &u8, b: &u8| [a, b].iter().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(byte) || **byte > 127);
    let mut words: Vec<&[u8]> = text.as_bytes().chunk_by(same_word).collect();
    for (at, dropped, put) in edits {
        let (at, put) = (at.index(words.len()), put.map_or_else(|other| *other.get(&words), str::as_bytes));
        words.splice(at..words.len().min(at + dropped), [put]);
    }
    String::from_utf8_lossy(&words.concat()).into_owned()
}

#[cfg(feature = "tiled")]
const TMX: &str = r#"<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" infinite="1">
<tileset firstgid="1" objectalignment="top"><tile id="0"><properties><property name="collides" value="true"/></properties></tile></tileset>
<group offsetx="8"><layer name="a"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,0</chunk></data></layer></group>
<objectgroup name="walls" offsety="1"><object x="1" y="1" width="9" height="2" rotation="30"><ellipse/></object>
<object gid="1" x="3" y="3" width="8" height="8"/><object name="p" x="1" y="2"><polygon points="0,0 9,0 9,9"/></object></objectgroup></map>"#;
#[cfg(feature = "tiled")]
const JSON: &str = r#"{"orientation":"isometric","width":2,"height":1,"tilewidth":8,"tileheight":4,"tilesets":[{"firstgid":1}],
"layers":[{"type":"tilelayer","name":"walls","width":2,"height":1,"x":0,"data":[1,0]},
{"type":"tilelayer","width":1,"height":1,"encoding":"base64","compression":"zlib","data":"eJxjZGBgAAAACAAC"},
{"type":"objectgroup","objects":[{"name":"r","x":1,"y":1,"polyline":[{"x":0,"y":0},{"x":4,"y":2}]}]}]}"#;

const FILES: &[(&str, &str)] = &[
    ("scenario.ron", include_str!("../../data/template/scenario.ron")),
    ("bestiary.ron", include_str!("../../data/template/bestiary.ron")),
    ("patrol.ron", include_str!("../../data/behaviours/patrol.ron")),
    ("hunt.ron", include_str!("../../data/behaviours/hunt.ron")),
    ("a.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\nW.T\n"),
    #[cfg(feature = "tiled")]
    ("a.tmx", TMX),
    #[cfg(feature = "tiled")]
    ("a.tmj", JSON),
];

static SAVE: LazyLock<Vec<u8>> =
    LazyLock::new(|| Arena::new(&crate::files::loader(FILES).scenario("scenario.ron").unwrap(), 1).unwrap().to_bytes());

proptest! {
    #![proptest_config(Config { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_file_loads_or_is_refused_with_an_error((path, text) in select(FILES), edits in edits()) {
        let mut loader = crate::files::loader(FILES);
        let loaded = loader.add(path, mutated(text, &edits)).check(path);
        if let Ok(Some(scenario)) = &loaded {
            // Whatever loads must also play.
            let mut arena = Arena::new(scenario, 1).unwrap();
            (0..Arena::TICK_RATE).for_each(|_| arena.tick());
        }
        if let Err(diagnostics) = loaded {
            prop_assert!(diagnostics.iter().any(|each| each.is_error() && each.origin().is_some()), "{diagnostics}");
            prop_assert!(!diagnostics.to_string().contains(|letter: char| letter.is_control() && letter != '\n'));
        }
    }

    #[test]
    fn a_damaged_save_is_refused(at in any::<Index>(), flipped in 1..=u8::MAX, cut: bool) {
        let mut bytes = SAVE.clone();
        let at = at.index(bytes.len());
        if cut { bytes.truncate(at) } else { bytes[at] ^= flipped }
        prop_assert!(Arena::from_bytes(&bytes, &Settings::default()).is_err());
    }
}

#[test]
fn the_undamaged_files_load() {
    let mut loader = crate::files::loader(FILES);
    FILES.iter().for_each(|(path, _)| _ = loader.check(path).unwrap());
    Arena::from_bytes(&SAVE, &Settings::default()).unwrap();
}
