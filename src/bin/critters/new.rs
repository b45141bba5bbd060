//! `critters new`: writes a small project to start from.

use crate::output::{CliResult, file_error, plain, print};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

const FILES: [(&str, &str); 2] = [
    ("scenario.ron", include_str!("../../../data/template/scenario.ron")),
    ("bestiary.ron", include_str!("../../../data/template/bestiary.ron")),
];

pub fn write(dir: &Path) -> CliResult {
    let files = FILES.map(|(name, text)| (dir.join(name), text));
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(file_error(path)("it exists already, so nothing was written"));
    }
    fs::create_dir_all(dir).map_err(file_error(dir))?;
    for (path, text) in &files {
        File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(file_error(path))?;
    }
    let [scenario, bestiary] = files.map(|(path, _)| plain(path.display()));
    print(format_args!(
        "Wrote {scenario} and {bestiary}. In that folder, try:\n  critters play scenario.ron\n  critters test\n"
    ))
}
