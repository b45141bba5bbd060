//! Checks and converts what crosses the C boundary: pointers, text and errors. Panics are caught here.

use critters::{Diagnostics, Error};
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. After any but `Ok`, `critters_error_message` says why.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrittersStatus {
    /// The call succeeded.
    Ok = 0,
    /// A pointer is null.
    NullPointer = 1,
    /// An id names nothing, or something that has been removed.
    StaleId = 2,
    /// A number is out of range, a name is unknown, or a text has mistakes.
    Invalid = 3,
    /// A save is cut short, corrupt, or from a newer version.
    Unreadable = 4,
    /// The library has a bug. Free the handles that the call was given.
    Panic = 5,
    /// A file could not be read or written.
    Io = 6,
}

/// Refuses a call with the status `Invalid`.
pub(crate) fn invalid<T>(why: String) -> Checked<T> {
    Err(Refusal(CrittersStatus::Invalid, why))
}

/// Writes a result for the game. The pointer is checked before the result is worked out, so a refused call changes nothing.
pub(crate) unsafe fn give<T>(result: *mut T, work_out: impl FnOnce() -> Checked<T>) -> Checked {
    let result = output("result", result)?;
    result.write(work_out()?);
    Ok(())
}

/// Makes a handle for the game.
pub(crate) fn handle<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

/// Drops what [`handle`] made. A null pointer is ignored.
pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        drop(Box::from_raw(handle));
    }
}

/// Why a call failed: the status that it returns, and the message for `critters_error_message`.
pub(crate) struct Refusal(pub CrittersStatus, pub String);
pub(crate) type Checked<T = ()> = Result<T, Refusal>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::StaleId(_) => CrittersStatus::StaleId,
            Error::Unreadable(_) => CrittersStatus::Unreadable,
            Error::Io(_) => CrittersStatus::Io,
            _ => CrittersStatus::Invalid,
        };
        Self(status, error.to_string())
    }
}

impl From<Diagnostics> for Refusal {
    fn from(mistakes: Diagnostics) -> Self {
        Self(CrittersStatus::Invalid, mistakes.to_string())
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// The message for this thread's latest failed call. The text lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn critters_error_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as `0.2.0`.
#[unsafe(no_mangle)]
pub extern "C" fn critters_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Runs the body of a C function, and turns an error or a panic into a status.
pub(crate) fn guard(call: impl FnOnce() -> Checked) -> CrittersStatus {
    let outcome = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Refusal(CrittersStatus::Panic, format!("Critters has a bug: {}", words.unwrap_or("it panicked"))))
    });
    let Err(Refusal(status, why)) = outcome else { return CrittersStatus::Ok };
    _ = MESSAGE.try_with(|message| message.replace(c_string(&why)));
    status
}

/// Converts a text for C. A zero within it becomes a replacement character.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

fn null(name: &str) -> Refusal {
    Refusal(CrittersStatus::NullPointer, format!("`{name}` is null"))
}

/// Borrows what the game's pointer leads to. If that is null, the refusal gives the parameter's `name`.
pub(crate) unsafe fn shared<'a, T>(name: &str, pointer: *const T) -> Checked<&'a T> {
    pointer.as_ref().ok_or_else(|| null(name))
}

/// Borrows what the game's pointer leads to for changing. If that is null, the refusal gives the parameter's `name`.
pub(crate) unsafe fn unique<'a, T>(name: &str, pointer: *mut T) -> Checked<&'a mut T> {
    pointer.as_mut().ok_or_else(|| null(name))
}

/// Checks a pointer that a result will be written to. Call this before changing any state.
pub(crate) unsafe fn output<'a, T>(name: &str, pointer: *mut T) -> Checked<&'a mut MaybeUninit<T>> {
    unique(name, pointer.cast())
}

/// Turns a pointer and a count into a slice. The pointer of an empty array may be null.
pub(crate) unsafe fn array<'a, T>(name: &str, first: *const T, count: u32) -> Checked<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if first.is_null() => Err(null(name)),
        _ => Ok(std::slice::from_raw_parts(first, count as usize)),
    }
}

/// Borrows the game's text, unless it is null or not UTF-8.
pub(crate) unsafe fn utf8<'a>(name: &str, text: *const c_char) -> Checked<&'a str> {
    shared(name, text)?;
    Ok(CStr::from_ptr(text).to_str().map_err(|why| Error::Invalid(format!("`{name}` is not UTF-8: {why}")))?)
}

/// Picks an option by its number, or refuses a number that is out of range.
pub(crate) fn choice<T: Copy>(name: &str, number: u32, all: &[T]) -> Checked<T> {
    let wrong = || Error::Invalid(format!("`{name}` must be under {}, not {number}", all.len()));
    Ok(*all.get(number as usize).ok_or_else(wrong)?)
}

#[cfg(test)]
#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guard(|| panic!("row {} is missing", 3 + std::hint::black_box(4))), CrittersStatus::Panic);
    assert_eq!(unsafe { CStr::from_ptr(critters_error_message()) }, c"Critters has a bug: row 7 is missing");
}
