//! The playground's page in headless Chromium, which is driven through its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::*;
use serde_json::{Value, json};

use crate::visit::{Running, SIZE, Screen, send_the_character, until};

/// It reads commands from descriptor 3, and answers on 4. It draws in software, and asks nothing of the network.
const CHROMIUM: &str = "exec chromium --headless --no-sandbox --remote-debugging-pipe --user-data-dir=\"$0\" \
    --use-angle=swiftshader --enable-unsafe-swiftshader --disable-dev-shm-usage --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync --no-proxy-server \
    3<&0 4>&1 </dev/null >/dev/null 2>&1";

struct Browser {
    commands: ChildStdin,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    asked: u64,
}

impl Browser {
    fn ask(&mut self, method: &str, params: Value) -> Result<Value> {
        self.asked += 1;
        let mut command = json!({ "id": self.asked, "method": method, "params": params });
        self.session.iter().for_each(|session| command["sessionId"] = session.clone());
        write!(self.commands, "{command}\0").context("Chromium has ended, or is not installed")?;
        let asked = self.asked;
        let mut answer = self.await_message(|it| it["id"] == asked)?;
        ensure!(answer["error"].is_null(), "{method}: {}", answer["error"]);
        Ok(answer["result"].take())
    }

    fn await_message(&mut self, is_meant: impl Fn(&Value) -> bool) -> Result<Value> {
        for message in (&mut self.answers).split(0) {
            let message: Value = serde_json::from_slice(&message?)?;
            ensure!(
                message["method"] != "Runtime.exceptionThrown",
                "the page failed: {}",
                message["params"]
            );
            if is_meant(&message) {
                return Ok(message);
            }
        }
        bail!("Chromium has ended, or is not installed")
    }

    fn await_title(&mut self, start: &str) -> Result<()> {
        until(&format!("{start} to open"), || {
            let title = self.ask("Runtime.evaluate", json!({ "expression": "document.title" }))?;
            Ok(title["result"]["value"].as_str().filter(|it| it.starts_with(start)).map(drop))
        })
    }
}

impl Screen for Browser {
    fn picture(&mut self) -> Result<Vec<u8>> {
        let shot = self.ask("Page.captureScreenshot", json!({}))?;
        Ok(BASE64_STANDARD.decode(shot["data"].as_str().context("there is no picture")?)?)
    }

    fn click(&mut self, [x, y]: [u32; 2]) -> Result<()> {
        for (kind, button) in
            [("mouseMoved", "none"), ("mousePressed", "left"), ("mouseReleased", "left")]
        {
            self.ask(
                "Input.dispatchMouseEvent",
                json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": 1 }),
            )?;
        }
        Ok(())
    }
}

pub fn check(address: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut command = Command::new("sh");
    command.args(["-c", CHROMIUM]).arg(folder.path().join("profile"));
    let mut running = Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
    let (commands, answers) =
        running.0.stdin.take().zip(running.0.stdout.take()).context("there is no pipe")?;
    let mut browser =
        Browser { commands, answers: BufReader::new(answers), session: None, asked: 0 };

    let tab = browser.ask("Target.createTarget", json!({ "url": "about:blank" }))?;
    let mut session = browser
        .ask("Target.attachToTarget", json!({ "targetId": tab["targetId"], "flatten": true }))?;
    browser.session = Some(session["sessionId"].take());
    browser.ask("Runtime.enable", json!({}))?;
    let size =
        json!({ "width": SIZE[0], "height": SIZE[1], "deviceScaleFactor": 1, "mobile": false });
    browser.ask("Emulation.setDeviceMetricsOverride", size)?;
    browser.ask("Page.navigate", json!({ "url": address }))?;
    // Until then, the blank page may be the one that is asked.
    browser.await_message(|it| {
        it["method"] == "Runtime.executionContextCreated"
            && it["params"]["context"]["origin"] == address.trim_end_matches('/')
    })?;
    browser.await_title("click-to-move")?;
    send_the_character(&mut browser)?;

    // A scene, with the model that it names, takes the page's own ways of reading files and of baking.
    let files = [
        ("floor.obj", "v 0 0 0\nv 0 0 60\nv 60 0 60\nv 60 0 0\nf 1 2 3 4\n"),
        ("yard.toml", "navmesh.file = 'floor.obj'"),
    ];
    files.iter().try_for_each(|(name, text)| std::fs::write(folder.path().join(name), text))?;
    let data = json!({ "items": [], "files": files.map(|it| folder.path().join(it.0)), "dragOperationsMask": 1 });
    for kind in ["dragEnter", "dragOver", "drop"] {
        browser.ask(
            "Input.dispatchDragEvent",
            json!({ "type": kind, "x": 600, "y": 400, "data": data }),
        )?;
    }
    browser.await_title("yard.toml")?;
    until("the mesh to be drawn", || {
        let picture = image::load_from_memory(&browser.picture()?)?.into_rgb8();
        let [red, _, blue] = picture.get_pixel(626, 480).0;
        Ok((blue.saturating_sub(red) > 30).then_some(()))
    })?;
    println!("a dropped scene was baked and drawn");
    Ok(())
}
