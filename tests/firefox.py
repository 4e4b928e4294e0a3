"""Drive a stock Firefox over WebDriver BiDi. Playwright needs a patched build of it."""

import json
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect


class Firefox:
    def __init__(self, socket):
        self.socket, self.context = socket, None
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def page(self, command, **params):
        return self.send(f"browsingContext.{command}", context=self.context, **params)

    def evaluate(self, script):
        target = {"context": self.context}
        reply = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"]

    def value(self, script):
        return self.evaluate(script).get("value")

    def click(self, selector):
        """With the mouse, where the element is now."""
        origin = {
            "type": "element",
            "element": self.evaluate(f"document.querySelector({selector!r})"),
        }
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": x, "button": 0} for x in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.send("input.performActions", context=self.context, actions=[mouse])


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def launched(program, folder):
    """Downloads go to `folder`, and no host can be looked up."""
    preferences = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
        "network.dns.disabled": True,
        "pdfjs.disabled": True,
    }
    (profile := folder / "profile").mkdir()
    lines = (f"user_pref({json.dumps(key)}, {json.dumps(x)});" for key, x in preferences.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            server = profile / "WebDriverBiDiServer.json"
            eventually(lambda: server.exists() and server.read_text().strip().endswith("}"))
            address = "ws://{ws_host}:{ws_port}/session".format_map(json.loads(server.read_text()))
            with connect(address, max_size=None, proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
