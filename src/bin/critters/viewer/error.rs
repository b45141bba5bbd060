//! The viewer's error type. Errors are only shown to the player, so any error type will do.

use std::error::Error;

pub type ViewerResult<T = ()> = Result<T, Box<dyn Error>>;
