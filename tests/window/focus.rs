//! A window that loses the focus, or is hidden.

use crate::driver::Window;

#[test]
#[ignore = "needs Xvfb"]
fn keys_that_are_held_as_the_focus_returns_trigger_nothing() {
    let mut window = Window::open();
    // Without Alt, only the press being made up by winit tells it from a real one.
    for keys in ["Tab", "alt+Tab"] {
        // The pointer leaves too, since X sends keys to the window under it while the root window has the focus.
        let root = window.xdotool("search --maxdepth 0 --name .*");
        window.xdotool(&format!("mousemove 1400 900 windowfocus {root}"));
        window.after_some_frames();
        window.xdotool(&format!("keydown {keys} windowfocus --sync {}", window.id));
        window.after_some_frames();
        window.xdotool(&format!("keyup {keys}"));
        assert!(window.after_some_frames().facing.is_none(), "{keys} switched sides");
    }
    window.xdotool("key alt+Tab ctrl+space");
    let status = window.after_some_frames();
    assert!(status.facing.is_none() && !status.paused);
    window.xdotool("key Tab");
    window.until("first person", |it| it.facing.is_some());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_pressed_just_after_the_focus_returns_counts_even_in_a_busy_window() {
    let mut window = Window::open();
    let root = window.xdotool("search --maxdepth 0 --name .*");
    window.xdotool(&format!("mousemove 1400 900 windowfocus {root}"));
    window.after_some_frames();
    // The key is already down by the time that the viewer hears of the focus.
    window.signal("STOP");
    window.xdotool(&format!("windowfocus --sync {} keydown Tab", window.id));
    window.signal("CONT");
    assert!(window.after_some_frames().facing.is_some());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hidden_window_draws_nothing_but_plays_on_and_writes_its_status() {
    let mut window = Window::open();
    // X reports a window that is wholly off the screen as obscured.
    window.xdotool(&format!("windowmove --sync {} 3000 3000", window.id));
    let tick = window.until("a frame", |_| true).tick;
    let hidden = window.until("a second of play", |it| it.tick > tick + 30);
    window.xdotool(&format!("windowfocus --sync {}", window.id));
    assert_eq!(window.until("another second", |it| it.tick > hidden.tick + 30).frames, hidden.frames);
    window.xdotool(&format!("windowmove {} 0 0", window.id));
    window.until("drawing to resume", |it| it.frames > hidden.frames + 5);
}
