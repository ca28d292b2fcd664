//! The page of `explain --html`, worked with real keys and clicks in headless Chromium.
//!
//! It needs `chromium` on the PATH: `cargo test --test suite replay -- --ignored`.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use rustix::process::{self, Pid, Signal};
use serde_json::{Value, json};
use tempfile::TempDir;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --window-size=1280,900 --remote-debugging-pipe";

/// One tab, driven over the DevTools protocol: JSON messages that each end in a zero byte.
struct Browser {
    child: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    calls: u64,
    folder: TempDir,
}

impl Browser {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        // Chromium reads descriptor 3 and writes to 4, which only a shell can set up without unsafe code.
        let mut child = Command::new("sh")
            .args(["-c", "exec chromium \"$@\" 3<&0 4>&1 </dev/null >/dev/null 2>&1", "sh"])
            .args(FLAGS.split_whitespace())
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            // It refuses to run as root with its sandbox.
            .args(process::geteuid().is_root().then_some("--no-sandbox"))
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (pipe, (sender, messages)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            let mut read = pipe.split(0).map_while(|bytes| serde_json::from_slice(&bytes.ok()?).ok());
            read.all(|message| sender.send(message).is_ok())
        });
        let mut browser = Self { child, messages, session: None, calls: 0, folder };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        let mut attached = browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}));
        browser.session = Some(attached["sessionId"].take());
        browser.call("Runtime.enable", json!({}));
        browser.call("Network.enable", json!({}));
        browser
    }

    /// Fails on any error in the page's script, and on any request for something other than the page.
    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.child.stdin.as_ref().unwrap(), "{request}\0").expect("chromium is on the PATH");
        loop {
            let mut message = self.messages.recv_timeout(Duration::from_secs(180)).expect("chromium is on the PATH");
            assert!(message["method"] != "Runtime.exceptionThrown" && message["error"].is_null(), "{message}");
            if let Some(url) = message["params"]["request"]["url"].as_str() {
                assert!(url.starts_with("data:") || url.starts_with("file:") && url.ends_with(".html"), "{url}");
            }
            if message["id"] == self.calls {
                return message["result"].take();
            }
        }
    }

    fn evaluate(&mut self, expression: &str) -> Value {
        let mut reply = self.call("Runtime.evaluate", json!({"expression": expression, "returnByValue": true}));
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    fn wait_for(&mut self, condition: &str) {
        let holds = (0..3000).any(|_| {
            thread::sleep(Duration::from_millis(20));
            self.evaluate(condition) == true
        });
        assert!(holds, "never true: {condition}");
    }

    /// Opens the replay for a maze. Returns the searches as `explain --json` lists them.
    fn open(&mut self, maze: &str, steps: u64) -> Vec<Value> {
        let name = format!("{}.html", self.calls);
        let page = self.folder.path().join(&name).display().to_string();
        let run = crate::common::mazewalk(&["explain", "--json", "--steps", &steps.to_string(), "--html", &page], maze);
        self.call("Page.navigate", json!({"url": format!("file://{page}")}));
        self.wait_for(&format!("location.href.endsWith('/{name}') && document.readyState === 'complete'"));
        run.json()["searches"].as_array().unwrap().clone()
    }

    fn press(&mut self, keys: &[&str]) {
        for (key, kind) in keys.iter().flat_map(|key| [(key, "keyDown"), (key, "keyUp")]) {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key}));
        }
    }

    fn click(&mut self, selector: &str) {
        let middle = self.evaluate(&format!(
            "{{ const element = document.querySelector('{selector}'); element.scrollIntoView({{block: 'nearest'}});
               const box = element.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }}"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": middle[0], "y": middle[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    fn text(&mut self, id: &str) -> String {
        self.evaluate(&format!("document.getElementById('{id}').textContent")).as_str().unwrap().to_owned()
    }

    /// The steps of the route as it is drawn.
    fn drawn_steps(&mut self) -> usize {
        self.evaluate("document.getElementById('route').getAttribute('d')").as_str().unwrap().matches('L').count()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = process::kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.wait();
    }
}

const SAMPLE: &str = "S.X.\n..X.\n...D\n";

#[test]
#[ignore = "needs Chromium"]
fn keys_and_buttons_step_play_and_pause() {
    let mut browser = Browser::start();
    browser.open(SAMPLE, 7);
    assert_eq!(browser.text("story"), "Start at 0,0. 7 steps left.");
    browser.press(&["ArrowRight", "ArrowRight", "ArrowLeft"]);
    assert_eq!((browser.text("story").as_str(), browser.drawn_steps()), ("Down to 1,0. 6 steps left.", 1));
    browser.click("#step");
    browser.click("#step");
    browser.click("#back");
    assert_eq!(browser.drawn_steps(), 2);

    browser.click("#next-cut");
    let at_the_cut = browser.drawn_steps();
    browser.press(&["ArrowRight"]);
    assert!(browser.text("headline").starts_with("Back to ") && browser.drawn_steps() == at_the_cut - 1);

    browser.press(&["Home", "-", "-", " "]);
    assert_eq!([browser.text("play"), browser.text("rate")], ["Pause", "1/s"]);
    browser.wait_for("document.getElementById('timeline').value > 0");
    browser.press(&[" "]);
    let paused = browser.text("story");
    thread::sleep(Duration::from_millis(1300));
    assert_eq!([browser.text("play"), browser.text("story")], ["Play", &paused]);

    browser.press(&["+"; 6]);
    browser.click("#play");
    browser.wait_for("document.getElementById('headline').textContent === 'Found.'");
    assert_eq!((browser.text("play").as_str(), browser.drawn_steps()), ("Play", 7));
    browser.click("#restart");
    assert_eq!(browser.drawn_steps(), 0);
}

#[test]
#[ignore = "needs Chromium"]
fn every_replay_ends_with_the_nodes_of_the_table_and_every_cut_is_put_in_words() {
    let mut browser = Browser::start();
    let thin_walls = "+--+--+--+\n|S       |\n+  +--+  +\n|       D|\n+--+--+--+\n";
    for (maze, steps, ending) in [(SAMPLE, 7, "Found."), (SAMPLE, 6, "No route."), (thin_walls, 5, "No route.")] {
        for (search, key) in browser.open(maze, steps).iter().zip(1..) {
            browser.press(&[&key.to_string(), "End"]);
            assert_eq!(browser.text("headline"), ending);
            assert_eq!(browser.text("progress"), format!("Node {0} of {0}.", search["nodes"]));
        }
    }
    for (maze, steps, choice, words) in [
        ("SD\n..", 1, 1, "Out of steps."),
        ("S.\nD.", 3, 1, "Too early. This is D, with 2 steps still to take"),
        (SAMPLE, 3, 2, "Cut by distance. D is 5 steps away even without walls, with only 3 left."),
        (SAMPLE, 6, 3, "Cut by parity. D is 5 steps away, an odd number, with 6 left"),
        ("SX\nXD", 2, 5, "Cut by reach. The walls"),
        ("SXD\n...", 2, 5, "Cut by reach. Around the walls and the route so far, D is 4 steps away"),
        ("S.D\nX.X\nX..", 4, 6, "Cut by room."),
        ("...\nS.D\n...", 8, 7, "Cut by colours."),
    ] {
        browser.open(maze, steps);
        browser.click(&format!("#searches label:nth-child({choice})"));
        if browser.text("headline").starts_with("Start") {
            browser.press(&["n"]);
        }
        assert!(browser.text("story").starts_with(words), "{words}: {}", browser.text("story"));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_search_that_was_cut_off_says_so() {
    let mut browser = Browser::start();
    browser.open(&crate::common::mazewalk(&["gen", "maze", "--size", "60x60", "--scattered", "0"], "").out, 31);
    browser.press(&["End"]);
    assert!(browser.text("story").starts_with("The recording ends here. The search was cut off"));
    assert!(browser.text("progress").contains("Only the 48×48 cells") && browser.text("searches").contains("cut off"));
}
