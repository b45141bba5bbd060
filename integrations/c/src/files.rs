//! Loading bestiaries with their includes, maps and levels.

use crate::*;
use critters::{LevelOptions, Loader, UpAxis};
use std::ffi::c_char;

/// Reads RON files, maps and levels, from the disk or from what the game has added.
pub struct CrittersFiles {
    loader: Loader,
    loans: Loans,
}

/// Frees the files. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_files_free(files: *mut CrittersFiles) {
    free(files);
}

/// Makes a reader of files. Without `reads_the_disk` it knows only those that are added, as from an archive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_files_new(reads_the_disk: bool, result: *mut *mut CrittersFiles) -> CrittersStatus {
    guard(|| {
        give(result, || {
            Ok(handle(CrittersFiles {
                loader: if reads_the_disk { Loader::new() } else { Loader::in_memory() },
                loans: Loans::default(),
            }))
        })
    })
}

/// Adds a file under a path, or replaces it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_files_add(
    files: *mut CrittersFiles,
    path: *const c_char,
    bytes: *const u8,
    count: u32,
) -> CrittersStatus {
    guard(|| {
        unique("files", files)?.loader.add(utf8("path", path)?, array("bytes", bytes, count)?);
        Ok(())
    })
}

/// Gives the warnings of the latest load, as text to show.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_files_warnings(
    files: *mut CrittersFiles,
    result: *mut *const c_char,
) -> CrittersStatus {
    guard(|| {
        let CrittersFiles { loader, loans } = unique("files", files)?;
        loans.value("files_warnings", result, |texts| texts.keep(&loader.warnings().to_string()))
    })
}

/// Gives the paths that the latest load asked for, a line each, to watch them or to fetch those that were missing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_files_wanted(
    files: *mut CrittersFiles,
    result: *mut *const c_char,
) -> CrittersStatus {
    guard(|| {
        let CrittersFiles { loader, loans } = unique("files", files)?;
        loans.value("files_wanted", result, |texts| texts.keep(&Vec::from_iter(loader.files()).join("\n")))
    })
}

/// Loads a bestiary with all that it includes, and gives it to the minds, as a hot reload does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_load_bestiary(
    files: *mut CrittersFiles,
    path: *const c_char,
    minds: *mut CrittersMinds,
) -> CrittersStatus {
    guard(|| {
        Ok(unique("minds", minds)?.ai.set_bestiary(unique("files", files)?.loader.bestiary(utf8("path", path)?)?)?)
    })
}

/// Loads a grid from a Moving AI or Tiled map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_load_map(
    files: *mut CrittersFiles,
    path: *const c_char,
    result: *mut *mut CrittersTerrain,
) -> CrittersStatus {
    guard(|| give(result, || Ok(Ground::Grid(unique("files", files)?.loader.map(utf8("path", path)?)?).into_handle())))
}

/// Loads an OBJ or glTF level, and bakes it for every species of the minds. `scale` is the metres in one of the file's units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_load_level(
    files: *mut CrittersFiles,
    path: *const c_char,
    z_up: bool,
    scale: f32,
    minds: *const CrittersMinds,
    result: *mut *mut CrittersTerrain,
) -> CrittersStatus {
    guard(|| {
        let options = LevelOptions::default().up(if z_up { UpAxis::Z } else { UpAxis::Y }).scale(scale);
        let level = unique("files", files)?.loader.level_with(utf8("path", path)?, &options)?;
        give(result, || Ok(Ground::NavMesh(bake(&level, agents(shared("minds", minds)?))?).into_handle()))
    })
}
