//! Memory that the library lends to the game.

use crate::boundary::{Checked, c_string, output};
use critters::Error;
use std::collections::HashMap;
use std::ffi::{CString, c_char};

/// An array that the library owns and the game reads. It lasts until the function that returned it is called again.
pub(crate) struct List<T> {
    items: Vec<T>,
    texts: Texts,
}

/// The C strings that the items of a [`List`] point to, each stored once.
#[derive(Default)]
pub(crate) struct Texts(HashMap<String, CString>);

impl Texts {
    pub fn keep(&mut self, text: &str) -> *const c_char {
        if !self.0.contains_key(text) {
            self.0.insert(text.to_owned(), c_string(text));
        }
        self.0[text].as_ptr()
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new(), texts: Texts::default() }
    }
}

impl<T> List<T> {
    /// Refills the list, and writes its address and length for the game.
    pub unsafe fn lend(
        &mut self,
        first: *mut *const T,
        count: *mut u32,
        fill: impl FnOnce(&mut Vec<T>, &mut Texts),
    ) -> Checked {
        let first = output("first", first)?;
        let count = output("count", count)?;
        self.items.clear();
        self.texts.0.clear();
        fill(&mut self.items, &mut self.texts);
        count.write(self.items.len().try_into().map_err(|_| Error::Invalid("the answer is too long".to_owned()))?);
        first.write(self.items.as_ptr());
        Ok(())
    }
}
