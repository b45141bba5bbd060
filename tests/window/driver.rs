//! Runs the viewer on its own Xvfb. Input goes in through xdotool, and results come back through the status file.

use glam::{Vec2, vec2};
use serde::Deserialize;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// The longest wait for a condition. Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(180);

pub const FIELD: &str = r#"Scenario(
    map: Rows([
        "..............................",
        "..............................",
        "..............#...............",
        "..............#...............",
        "..............#...............",
        "..............#...............",
        "..............#...............",
        "..............#...............",
        "..............................",
        "..............................",
        "..............................",
        "..............................",
    ]),
    gunner: "ranger",
    species: {
        "runner": (speed: 6, health: 500),
        "ranger": (weapon: (damage: 10, cooldown: 0.3, range: 12), sidearm: (damage: 100, cooldown: 1, range: 12, projectile_speed: 15)),
    },
    squads: [
        (name: "pack", team: "wild", species: "runner", count: 4, at: (4, 4), stance: Passive),
        (name: "mark", team: "wild", species: "runner", at: (8.5, 10.5), stance: Passive),
        (name: "ranger", team: "town", species: "ranger", at: (3.5, 10.5), stance: Passive, script: [Face(squad: "mark")]),
    ],
)"#;

#[derive(Debug, Deserialize)]
pub struct ScreenState {
    pub tick: u32,
    pub frames: u64,
    pub end: u32,
    pub paused: bool,
    pub facing: Option<Vec2>,
    pub pitch: Option<f32>,
    pub storey: Option<usize>,
    pub origin: Vec2,
    pub cell: f32,
    pub view: [Vec2; 2],
    pub diagnostic: Option<String>,
    pub notice: Option<String>,
    pub dialog: Option<String>,
    pub connection: Option<String>,
    pub host: Option<String>,
    #[serde(default)]
    pub hashes: Vec<(u32, u64)>,
    pub creatures: Vec<Creature>,
    /// In a recording, the goals and the script lines of the selected creature.
    #[serde(default)]
    pub scores: Vec<(String, f32)>,
    #[serde(default)]
    pub lines: Vec<String>,
}

#[derive(Debug, Deserialize)]
pub struct Creature {
    pub squad: String,
    pub at: Vec2,
    pub height: f32,
    #[serde(default)]
    pub eye_height: f32,
    pub health: f32,
    pub selected: bool,
    pub icon: Option<String>,
}

impl ScreenState {
    pub fn squad(&self, name: &str) -> Vec<&Creature> {
        let members: Vec<_> = self.creatures.iter().filter(|it| it.squad == name).collect();
        assert!(!members.is_empty(), "`{name}` is not in sight");
        members
    }

    pub fn pack_is_at(&self, place: Vec2) -> bool {
        self.squad("pack").iter().all(|it| it.at.distance(place) < 1.8)
    }

    pub fn pack_rests_at(&self, place: Vec2) -> bool {
        self.pack_is_at(place) && self.squad("pack").iter().all(|it| it.icon.as_deref() == Some("Idle"))
    }
}

/// A child process that is ended when the test ends, whether it passes or fails.
struct ChildGuard(Child);

impl Drop for ChildGuard {
    fn drop(&mut self) {
        // SIGTERM lets Xvfb remove its socket, and SIGCONT wakes a process that a test has stopped.
        _ = Command::new("sh")
            .args(["-c", &format!("kill {0}; kill -CONT {0}", self.0.id())])
            .stderr(Stdio::null())
            .status();
        _ = self.0.wait();
    }
}

pub struct Window {
    viewer: ChildGuard,
    _server: ChildGuard,
    display: String,
    pub id: String,
    dir: tempfile::TempDir,
}

impl Window {
    pub fn open() -> Self {
        Self::with(&["field.ron"], "1", tempfile::tempdir().unwrap())
    }

    pub fn with(arguments: &[&str], scale: &str, dir: tempfile::TempDir) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1500x1000x24", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            ChildGuard(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        fs::write(dir.path().join("field.ron"), FIELD).unwrap();
        _ = fs::remove_file(dir.path().join("status.json"));
        let mut viewer = Command::new(env!("CARGO_BIN_EXE_critters"));
        viewer.args(["play", "--status", "status.json"]).args(arguments).current_dir(&dir);
        if !arguments.contains(&"--size") {
            viewer.args(["--size", "900x560"]);
        }
        viewer.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", scale).env_remove("WAYLAND_DISPLAY");
        let mut window =
            Self { viewer: ChildGuard(viewer.spawn().unwrap()), _server: server, display, id: String::new(), dir };
        window.until("a first frame", |it| it.frames > 0);
        window.id = window.xdotool("search --name ^Critters$");
        // There is no window manager to give the window the keyboard focus.
        window.xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }

    /// Closes the viewer, and opens another in the same folder.
    pub fn reopen(self, arguments: &[&str]) -> Self {
        drop(self.viewer);
        Self::with(arguments, "1", self.dir)
    }

    /// Sends a signal, such as `STOP`, to the viewer's process.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.viewer.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits until the viewer has handled the input that was sent so far.
    pub fn after_some_frames(&mut self) -> ScreenState {
        let frames = self.until("a frame", |_| true).frames;
        self.until("some more frames", |it| it.frames > frames + 5)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn xdotool(&self, words: &str) -> String {
        let output = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "xdotool {words}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    pub fn until(&mut self, what: &str, holds: impl Fn(&ScreenState) -> bool) -> ScreenState {
        let began = Instant::now();
        loop {
            let status = fs::read(self.path("status.json")).ok().map(|json| serde_json::from_slice(&json).unwrap());
            match status {
                Some(status) if holds(&status) => return status,
                status => assert!(began.elapsed() < TIMEOUT, "waited in vain for {what}: {status:#?}"),
            }
            assert_eq!(self.viewer.0.try_wait().unwrap(), None, "the viewer ended before {what}");
            std::thread::sleep(Duration::from_millis(15));
        }
    }

    pub fn point_at_pixel(&self, pixel: Vec2) {
        self.xdotool(&format!("mousemove --window {} {:.0} {:.0}", self.id, pixel.x, pixel.y));
    }

    pub fn point_at(&mut self, cell: Vec2) {
        let status = self.until("a frame", |_| true);
        self.point_at_pixel(status.origin + cell * status.cell);
    }

    pub fn select_pack(&mut self) {
        self.point_at(vec2(1.5, 1.5));
        self.xdotool("mousedown 1");
        self.point_at(vec2(7.0, 7.0));
        self.xdotool("mouseup 1");
        self.until("the selection", |it| it.creatures.iter().all(|it| it.selected == (it.squad == "pack")));
    }

    pub fn right_click(&mut self, cell: Vec2) {
        self.point_at(cell);
        self.xdotool("click 3");
    }
}
