//! Recording a game for `critters play`.

use crate::*;
use critters::Recorder;
use std::ffi::c_char;

/// Writes down what happens in a game.
pub struct CrittersRecorder(Recorder);

/// Writes the rest of a recording to its file, if it has one, and frees the recorder. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_recorder_free(recorder: *mut CrittersRecorder) {
    free(recorder);
}

/// Makes a recorder that writes each second to a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_recorder_to_file(
    path: *const c_char,
    result: *mut *mut CrittersRecorder,
) -> CrittersStatus {
    guard(|| give(result, || Ok(handle(CrittersRecorder(Recorder::to_file(utf8("path", path)?)?)))))
}

/// Makes a recorder that keeps the latest seconds in memory, up to 3,600.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_recorder_ring(seconds: f32, result: *mut *mut CrittersRecorder) -> CrittersStatus {
    guard(|| give(result, || Ok(handle(CrittersRecorder(Recorder::ring(seconds)?)))))
}

/// Records the tick that has just been run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_record(
    recorder: *mut CrittersRecorder,
    minds: *const CrittersMinds,
    terrain: *const CrittersTerrain,
) -> CrittersStatus {
    guard(|| {
        Ok(unique("recorder", recorder)?
            .0
            .record(&shared("minds", minds)?.ai, shared("terrain", terrain)?.terrain())?)
    })
}

/// Marks the present moment on the timeline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_recorder_mark(
    recorder: *mut CrittersRecorder,
    words: *const c_char,
) -> CrittersStatus {
    guard(|| {
        unique("recorder", recorder)?.0.mark(utf8("words", words)?);
        Ok(())
    })
}

/// Writes what a ring holds to a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn critters_recorder_save(
    recorder: *const CrittersRecorder,
    path: *const c_char,
) -> CrittersStatus {
    guard(|| Ok(shared("recorder", recorder)?.0.save(utf8("path", path)?)?))
}
