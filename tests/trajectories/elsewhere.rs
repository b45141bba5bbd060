//! The program that `tests/platforms` builds for other platforms. It plays the pinned scenarios from memory. Bare wasm
//! can print nothing, so the exit status is the first line of `pinned.txt` that differs.

mod pins;

use critters::Loader;
use std::process::ExitCode;

macro_rules! files {
    ($($path:literal),+) => { [$(($path, include_str!(concat!("../../", $path)))),+] };
}

fn main() -> ExitCode {
    let mut loader = Loader::embedded();
    for (path, text) in files!(
        "data/template/scenario.ron",
        "data/template/bestiary.ron",
        "tests/formats/scenario_v1.ron",
        "tests/formats/bestiary_v1.ron",
        "tests/formats/positions_v1.ron"
    ) {
        loader.add(path.trim_start_matches("data/"), text);
    }
    let mut load = |path: &str| loader.scenario(path.trim_start_matches("data/")).unwrap();
    let differs = |line: &str| {
        let (pinned, path) = line.split_once(' ').unwrap();
        let found = match path {
            "state" => pins::state(&load("tests/formats/scenario_v1.ron")),
            _ => pins::trajectory(&load(path)),
        };
        format!("{found:016x}") != pinned
    };
    pins::PINNED.lines().position(differs).map_or(ExitCode::SUCCESS, |row| ExitCode::from(row as u8 + 1))
}
