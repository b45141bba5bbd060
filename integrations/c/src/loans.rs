//! Memory that the library lends to the game.

use crate::boundary::{Checked, c_string, invalid, output};
use std::any::Any;
use std::collections::HashMap;
use std::ffi::{CString, c_char};

/// All that one handle has lent, by the name of the function that lent it. It lasts until that is called again.
#[derive(Default)]
pub(crate) struct Loans(HashMap<&'static str, Loan>);

/// A list of any type, if one was lent, and the texts that it points to.
type Loan = (Option<Box<dyn Any>>, Texts);

/// The C strings that lent items point to, each stored once.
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

impl Loans {
    /// Lends the items that `fill` gives: it writes their address and their number for the game.
    pub unsafe fn list<T: 'static>(
        &mut self,
        function: &'static str,
        (first, count): (*mut *const T, *mut u32),
        fill: impl FnOnce(&mut Texts) -> Vec<T>,
    ) -> Checked {
        let first = output("first", first)?;
        let count = output("count", count)?;
        let mut texts = Texts::default();
        let items: Vec<T> = fill(&mut texts);
        let Ok(length) = items.len().try_into() else { return invalid("the answer is too long".to_owned()) };
        count.write(length);
        first.write(items.as_ptr());
        self.0.insert(function, (Some(Box::new(items)), texts));
        Ok(())
    }

    /// Writes one value for the game, and lends the texts that it points to.
    pub unsafe fn value<T>(
        &mut self,
        function: &'static str,
        out: *mut T,
        make: impl FnOnce(&mut Texts) -> T,
    ) -> Checked {
        let mut texts = Texts::default();
        output("result", out)?.write(make(&mut texts));
        self.0.insert(function, (None, texts));
        Ok(())
    }
}
