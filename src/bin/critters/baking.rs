//! A progress bar for baking a level's navmesh, shown once the baking has taken over a second.

use critters::Loader;
use indicatif::{ProgressBar, ProgressStyle};
use std::time::{Duration, Instant};

const SHOW_AFTER: Duration = Duration::from_secs(1);
const STEPS: u64 = 100;

/// A loader that shows the progress of baking.
pub fn loader() -> Loader {
    let mut loader = Loader::new();
    loader.on_progress(progress_bar());
    loader
}

/// Makes a callback that shows what share of the baking is done, from 0 to 1. The bar is drawn only on a terminal.
pub fn progress_bar() -> impl FnMut(f32) + Send + 'static {
    // When the current baking began, and its progress bar once that is visible.
    let mut baking: Option<(Instant, Option<ProgressBar>)> = None;
    move |share: f32| {
        let (began, bar) = baking.get_or_insert_with(|| (Instant::now(), None));
        if began.elapsed() > SHOW_AFTER {
            let style = || ProgressStyle::with_template("Baking the level {wide_bar} {percent}%").expect("it is valid");
            bar.get_or_insert_with(|| ProgressBar::new(STEPS).with_style(style()))
                .set_position((share * STEPS as f32) as u64);
        }
        if let Some((_, Some(bar))) = baking.take_if(|_| share >= 1.0) {
            bar.finish_and_clear();
        }
    }
}
