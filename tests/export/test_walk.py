"""The HTML export in a real browser, at the size of a phone."""

import json
import os
import re
import shutil
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from itertools import product

import pytest

from balance_app.balls import Case, Direction, Weighing
from balance_app.export import Options, Scope, export
from balance_app.text.instruments import outcome_name

PHONE = {"width": 360, "height": 640, "pixelRatio": 2, "touch": True}
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


class TreePager:
    """The few WebDriver commands that these tests need."""

    def __init__(self, connection, options):
        self.connection, self.session = connection, "/session"
        started = self.send("", capabilities={"alwaysMatch": {"goog:chromeOptions": options}})
        self.session += f"/{started['sessionId']}"
        self.clock = 0

    def send(self, command, method="POST", **body):
        self.connection.request(method, self.session + command, json.dumps(body))
        response = self.connection.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def value(self, expression):
        """A promise is waited for."""
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def text(self, selector):
        return self.value(f"document.querySelector('{selector}').textContent")

    def pan(self, side):
        return self.value(f"[...document.querySelectorAll('#{side} span')].map((ball) => +ball.textContent)")

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll('{selector}')].map((each) => each.innerText)")

    def devtools(self, command, **params):
        return self.send("/goog/cdp/execute", cmd=command, params=params)

    def middle_of(self, label):
        [button] = self.send("/element", using="xpath", value=f"//button[starts-with(., '{label}')]").values()
        script = (
            "arguments[0].scrollIntoView({block: 'nearest'});"
            "const box = arguments[0].getBoundingClientRect();"
            "return {x: box.x + box.width / 2, y: box.y + box.height / 2}"
        )
        return self.send("/execute/sync", script=script, args=[{ELEMENT: button}])

    def tap(self, point, pause=1):
        """The page is told that `pause` seconds have passed since the last tap, so no test waits."""
        self.clock += 1000 * pause
        self.value(f"void Object.defineProperty(Event.prototype, 'timeStamp', {{value: {self.clock}}})")
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            self.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=points)

    def move(self, act):
        self.value(
            "void (window.moved = new Promise((done) => addEventListener('hashchange', () => done())))"
        )
        act()
        self.value("window.moved")
        assert self.value("document.documentElement.scrollWidth") <= PHONE["width"]

    def press(self, label):
        self.move(lambda: self.tap(self.middle_of(label)))

    def go_back(self):
        self.move(lambda: self.send("/back"))


@pytest.fixture(scope="module")
def driver_port():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and chromedriver are not installed")
    with subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        try:
            started = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout)
            yield int(next(filter(None, started))[1])
        finally:
            driver.terminate()


@pytest.fixture(scope="module")
def browser(driver_port, tmp_path_factory):
    flags = [*FLAGS.split(), f"--user-data-dir={tmp_path_factory.mktemp('profile')}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chromium does not otherwise start as root.
    options = {"binary": shutil.which("chromium"), "args": flags, "mobileEmulation": {"deviceMetrics": PHONE}}
    with closing(HTTPConnection("127.0.0.1", driver_port, timeout=120)) as connection:
        browser = TreePager(connection, options)
        yield browser
        browser.send("", "DELETE")


@pytest.fixture
def show(browser, tmp_path):
    def open_export(subject, **options):
        export(subject, tmp_path / "walk.html", Options(**options))
        browser.send("/url", url="about:blank")
        browser.send("/url", url=(tmp_path / "walk.html").as_uri())

    yield open_export
    assert browser.send("/se/log", type="browser") == []
    assert browser.value("performance.getEntriesByType('resource')") == []


def test_a_digital_scale_is_walked_by_its_readings(plan, browser, show):
    show(plan(5, fake="heavy", fakes="any", scale="digital"))
    assert browser.text("#prompt") == "How many grams too heavy is the load?"
    assert browser.texts("#choices button") == [
        "just right",
        *(f"{count} g too heavy" for count in range(1, 6)),
    ]
    assert browser.value("document.querySelector('#right').offsetWidth") == 0
    while browser.text("#stage") != "Answer":
        browser.press(outcome_name(Weighing(browser.pan("left")).outcome_for(Case((2, 5), Direction.HEAVY))))
    assert browser.text("#text") == "balls 2, 5 are heavy"


def test_clicking_what_the_balance_shows_finds_the_fake(plan, browser, show):
    show(plan(12))
    for _weighing in range(3):
        weighing = Weighing(browser.pan("left"), browser.pan("right"))
        browser.press(outcome_name(weighing.outcome_for(Case((7,), Direction.LIGHT))))
    assert browser.text("#text") == "ball 7 is light"
    browser.press("Start again")
    browser.press("balanced")
    assert browser.text("#trail") == "1 2 3 4 against 5 6 7 8 (balanced)"
    browser.go_back()
    assert browser.text("#stage") == "Weighing 1"


def test_walking_to_a_dead_end_and_to_a_salt_solution(split_salt, browser, show):
    show(split_salt, scope=Scope.TREE)
    for step in "140 = 70 + 70", "70 = 35 + 35", "35 = 14 + 21":
        browser.press(step)
    assert browser.text("#ending") == "This path does not reach the targets."
    browser.press("Back")
    browser.press("35 = 15 + 20")
    assert "Pour together 15 g and 35 g to make 50 g." in browser.text("#instructions")


def test_a_subtree_keeps_the_numbers_of_its_weighings(plan, browser, show):
    show(plan(12), subtree=(2,))
    assert browser.text("#stage") == "Weighing 2"
    assert browser.texts("#trail li") == ["1 2 3 4 against 5 6 7 8 (balanced)"]


def test_a_page_goes_on_from_given_weighings(plan, browser, show):
    show(plan(12, given=["1-4 = 5-8"]))
    assert browser.text("h1") == "12 balls, 1 fake, after 1 weighing"
    assert browser.text("#stage") == "Weighing 2"
    browser.press("left heavy")
    assert browser.text("#stage") == "Weighing 3"
    assert browser.texts("#trail li") == [
        "1 2 3 4 against 5 6 7 8 (balanced)",
        "9 10 against 1 11 (left heavy)",
    ]
    assert "next" not in browser.value("document.body.innerText")


def test_a_double_tap_answers_one_weighing(plan, browser, show):
    show(plan(12))
    browser.press("balanced")
    browser.value("void addEventListener('click', () => (window.tapped = true), true)")
    browser.tap(browser.middle_of("balanced"), pause=0.2)
    browser.value("new Promise(function wait(done) { window.tapped ? done() : setTimeout(wait, 5, done) })")
    assert browser.value("current().stage") == "Weighing 2"
    browser.press("balanced")
    assert browser.text("#stage") == "Weighing 3"


def test_the_browsers_back_goes_on_from_the_pages_back(plan, browser, show):
    show(plan(12))
    for label in ("balanced", "left heavy", "Back"):
        browser.press(label)
    assert browser.text("#stage") == "Weighing 2"
    browser.go_back()
    assert browser.text("#stage") == "Weighing 1"


def test_back_works_from_a_bookmark(plan, browser, show):
    show(plan(12))
    address = browser.value("location.href")
    browser.send("/url", url="about:blank")
    browser.send("/url", url=f"{address}#2")
    for stage in ("Weighing 2", "Weighing 1"):
        browser.press("Back")
        assert browser.text("#stage") == stage


def test_back_works_in_a_walk_longer_than_the_browsers_history(plan, browser, show):
    show(plan(120, pan=1))
    # With a full history Chromium first drops the entries that scripts made, as these are.
    browser.devtools("Page.resetNavigationHistory")
    click = """(async () => {{ for (let count = 0; count < 55; count++) await new Promise((done) => {{
        addEventListener('hashchange', done, {{once: true}});
        document.querySelector('{}').click() }}) }})()"""
    for button, stage in (("#choices :nth-child(2)", "Weighing 56"), ("#back", "Weighing 1")):
        browser.value(f"void (window.walked = {click.format(button)})")
        browser.value("window.walked")
        assert browser.text("#stage") == stage


def test_an_outcome_that_cannot_occur_is_explained(plan, browser, show):
    show(plan(12), subtree=(2, 2))
    assert browser.texts("#choices button") == ["left heavy", "balanced", "right heavy"]
    assert browser.texts("#choices :disabled") == ["balanced"]
    assert browser.text("#ending").startswith("“balanced” cannot occur here: no case")


@pytest.mark.parametrize(("scope", "rows"), [(Scope.SOLUTIONS, 1), (Scope.TREE, 2)])
def test_salt_rows_are_marked_if_they_lead_to_a_solution(split_salt, browser, show, scope, rows):
    show(split_salt, scope=scope)
    browser.press("140 = 70 + 70")
    assert len(browser.texts("#choices button")) == rows
    assert browser.texts(".promising") == ["70 = 35 + 35\nhalve it\n✓ on the way to a solution"]
    browser.press("70 = 35 + 35")
    assert browser.texts(".promising") == [
        "35 = 15 + 20\nleft: the 7 g weight; right: the 2 g weight\n✓ reaches the targets"
    ]


def test_a_shared_pan_is_drawn_with_two_cups(cups_salt, browser, show):
    show(cups_salt, subtree=(1, 1, 1, 1))
    assert browser.texts(".cup") == ["18 g in a cup", "32 g in a cup"]
    assert "two equal cups on each pan" in browser.text("#instructions")


def test_without_scripts_the_whole_plan_is_listed(plan, browser, show):
    browser.devtools("Emulation.setScriptExecutionDisabled", value=True)
    try:
        show(plan(12))
    finally:
        browser.devtools("Emulation.setScriptExecutionDisabled", value=False)
    page = browser.value("document.body.innerText")
    assert "Step 1. 1 2 3 4 against 5 6 7 8\nleft heavy → go to step 2\nbalanced → go to step 6\n" in page
    assert page.count("cannot") == 2  # Once for the proof, and once for the outcomes that are not listed.
    links = "[...document.querySelectorAll('#plan a')].map((a) => document.querySelector(a.hash).innerText)"
    assert [step.split(".")[0] for step in sorted(browser.value(links))] == sorted(
        f"Step {n}" for n in range(2, 14)
    )
    assert len(set(re.findall(r"ball \d+ is \w+", page))) == 24
    assert "Start again" not in page


def test_no_word_on_a_button_is_broken(plan, browser, show):
    show(plan(12))
    browser.value("void (document.documentElement.style.fontSize = '22px')")
    lines = """(() => { const words = new Range(); words.selectNodeContents(byId('choices').children[1]);
        return words.getClientRects().length })()"""
    assert browser.value(lines) == 1


def test_a_range_is_not_drawn_as_one_ball(plan, browser, show):
    show(plan(39))
    assert browser.pan("left") == list(range(1, 14))
    show(plan(120))
    assert browser.texts("#left .range") == ["1–40\n40 balls"]


def luminance(colour):
    channels = (int(value) / 255 for value in re.findall(r"\d+", colour))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_ink_has_enough_contrast_on_every_ground(plan, browser, show, scheme):
    browser.devtools(
        "Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}]
    )
    show(plan(3))

    def shade(name):
        browser.value(f"void (document.body.style.color = 'var(--{name})')")
        return luminance(browser.value("getComputedStyle(document.body).color")) + 0.05

    assert (shade("ink") > shade("page")) == (scheme == "dark")
    for pair in product(map(shade, ("ink", "muted", "accent")), map(shade, ("page", "card", "wash"))):
        assert max(pair) / min(pair) >= 4.5


def test_a_title_stays_text(plan, browser, show):
    title = "</title></script><b>{{ 1 }} &amp; 天平" + "W" * 100
    show(plan(3), title=title)
    assert browser.value("document.title") == browser.text("h1") == title
    browser.press("balanced")
