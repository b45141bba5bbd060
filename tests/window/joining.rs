//! Accepting a guest, and losing touch with one. Every socket is on loopback.

use crate::driver::Window;
use glam::vec2;
use std::io::{Read, Write};
use std::net::TcpStream;

/// Opens a host, and returns it with its address.
fn host(more_arguments: &[&str]) -> (Window, String) {
    let arguments = [&["field.ron", "--host", "127.0.0.1:0"], more_arguments].concat();
    let mut host = Window::with(&arguments, "1", tempfile::tempdir().unwrap());
    let address = host.until("the host to listen", |it| it.host.is_some()).host.unwrap();
    (host, address)
}

#[test]
#[ignore = "needs Xvfb"]
fn the_host_refuses_one_guest_with_a_key_and_accepts_the_next_with_a_click() {
    let (mut host, address) = host(&["--stand-in-address", "203.0.113.7"]);
    let mut stranger = TcpStream::connect(&address).unwrap();
    write!(stranger, "{:48}", concat!("critters ", env!("CARGO_PKG_VERSION"))).unwrap();
    host.until("the request", |it| it.dialog.as_ref().is_some_and(|dialog| dialog.contains("203.0.113.7")));
    host.xdotool("key Return space Escape");
    assert_eq!(stranger.read_to_end(&mut Vec::new()).unwrap(), 0);
    host.until("the dialog to close", |it| it.dialog.is_none());

    let guest = std::thread::spawn(move || Window::with(&["--join", &address], "1", tempfile::tempdir().unwrap()));
    host.until("the second request", |it| it.dialog.is_some());
    host.point_at_pixel(vec2(285.0, 312.0));
    // The buttons ignore clicks at first.
    for _ in 0..200 {
        host.xdotool("click 1");
        if host.after_some_frames().dialog.is_none() {
            break;
        }
    }
    guest.join().unwrap().until("the match to begin", |it| it.tick > 10 && it.facing.is_some());
}

#[test]
#[ignore = "needs Xvfb"]
fn an_interruption_is_shown_and_the_match_goes_on_after_it() {
    let (mut host, address) = host(&[]);
    let guest = Window::with(&["--join", &address], "1", tempfile::tempdir().unwrap());
    host.until("the match to begin", |it| it.tick > 10 && it.connection.is_none());
    guest.signal("STOP");
    let stalled = host.until("the notice", |it| it.connection.as_ref().is_some_and(|it| it.contains("interrupted")));
    guest.signal("CONT");
    let resumed = host.until("the match to go on", |it| it.connection.is_none() && it.tick > stalled.tick + 30);
    assert_eq!(resumed.dialog, None);
}
