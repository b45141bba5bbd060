//! A progress bar for baking a level's navmesh, shown once the baking has taken over a second.

use critters::Loader;
use indicatif::{ProgressBar, ProgressStyle};
use std::cell::RefCell;
use std::time::{Duration, Instant};

const SHOW_AFTER: Duration = Duration::from_secs(1);
const STEPS: u64 = 100;

thread_local! {
    /// When the current baking began, and its progress bar once that is visible.
    static BAKING: RefCell<Option<(Instant, Option<ProgressBar>)>> = const { RefCell::new(None) };
}

pub fn loader() -> Loader {
    let mut loader = Loader::new();
    loader.on_progress(show);
    loader
}

/// Reports that `share` of the baking is done, from 0 to 1. The bar is drawn only on a terminal.
pub fn show(share: f32) {
    BAKING.with_borrow_mut(|baking| {
        let (began, bar) = baking.get_or_insert_with(|| (Instant::now(), None));
        if began.elapsed() > SHOW_AFTER {
            let style = || ProgressStyle::with_template("Baking the level {wide_bar} {percent}%").expect("it is valid");
            bar.get_or_insert_with(|| ProgressBar::new(STEPS).with_style(style()))
                .set_position((share * STEPS as f32) as u64);
        }
        if let Some((_, Some(bar))) = baking.take_if(|_| share >= 1.0) {
            bar.finish_and_clear();
        }
    });
}
