//! A recording in the window.

use crate::driver::Window;

/// The sample is the one that the test of the Bevy example writes.
#[test]
#[ignore = "needs Xvfb"]
fn a_recording_of_the_bevy_game_plays_and_shows_what_a_creature_thought() {
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("siege.recording"), include_bytes!("../formats/siege_v1.recording")).unwrap();
    let mut window = Window::with(&["siege.recording", "--paused"], "1", dir);
    let start = window.until("the first frame", |it| it.paused && it.tick == 0);
    assert!(start.squad("pack").len() == 9 && start.squad("ranger")[0].icon.is_none());
    window.xdotool("key space");
    window.until("the sentries to be on guard and the pack under way", |it| it.tick > 60);
    window.xdotool("key space");
    let paused = window.until("a pause", |it| it.paused);
    assert!(paused.squad("pack")[0].at.x > start.squad("pack")[0].at.x + 2.0);

    window.point_at(paused.squad("watch")[0].at);
    window.xdotool("click 1");
    let status = window.until("a selection", |it| it.squad("watch")[0].selected);
    assert!(!status.lines.is_empty() && status.squad("watch")[0].height > 2.5, "{status:?}");
    window.point_at(paused.squad("flight")[0].at);
    window.xdotool("click 1");
    window.until("scores", |it| !it.squad("watch")[0].selected && it.scores.iter().any(|(_, score)| *score > 0.0));
    window.xdotool("key period");
    window.until("a step", |it| it.tick == paused.tick + 1);
}
