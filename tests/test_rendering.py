"""Every page of the published book in a headless browser, at the width of a phone and with no network."""

import re
import shutil
from functools import cache
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from lxml import html

from discrel.runner.book import PUBLISHED, build, build_published
from discrel.runner.chapters import CHAPTERS

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.extended

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
FAULTS_IN_TEXT = {
    "unrendered math": r"\\\(|\\\[|\$\$|\\[a-z]+\{",
    "an unfilled role": r"\{(result|verdict|tally|cite\S*|ref|doc)\}",
    "a missing figure": r"\bnan\b|\[, \]",
    "a warning or a progress bar": r"[a-z]Warning\b|\d%\||it/s",
}
PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    article.querySelectorAll("pre, code, mjx-container, script").forEach(each => each.remove());
    return article.textContent;
}"""
FAULTS_IN_LAYOUT = {
    "sideways scrolling": "document.documentElement.scrollWidth > innerWidth",
    "a broken image": "[...document.images].some(each => !each.naturalWidth)",
    "no alt text": "!!document.querySelector('article img:not([alt]), article img[alt$=png]')",
    "a formula with an error": "!!document.querySelector('mjx-merror')",
    "unfolded code": "!!document.querySelector('.cell > .cell_input, .cell details[open]')",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_published(tmp_path_factory.mktemp("book")).parent


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


def pages(site):
    return [site / "index.html", *sorted(site.glob("[!_]*/*.html"))]


def faults(browser, path):
    found = []
    with browser.new_context(viewport={"width": 375, "height": 700}, offline=True) as context:
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and found.append(message.text))
        page.on("pageerror", lambda error: found.append(error.message))
        page.on("requestfailed", lambda request: found.append(f"no {request.url}"))
        page.goto(path.as_uri())
        page.evaluate("window.MathJax?.startup?.promise")
        found += [name for name, check in FAULTS_IN_LAYOUT.items() if page.evaluate(check)]
        text = page.evaluate(PROSE)
    return found + [name for name, pattern in FAULTS_IN_TEXT.items() if re.search(pattern, text)]


def broken_links(path):
    for link in html.parse(path).xpath("//a/@href"):
        if not (address := urlsplit(link)).scheme:
            target = path.parent / url2pathname(address.path) if address.path else path
            if not target.exists() or (address.fragment and unquote(address.fragment) not in ids(target)):
                yield link
        # Markdown gives this scheme to a word that it takes for an address.
        elif address.scheme == "http":
            yield link


@cache
def ids(path):
    return html.parse(path).xpath("//@id")


def test_every_page_renders(site, browser):
    assert len(pages(site)) > 40
    found = {
        str(path.relative_to(site)): [*faults(browser, path), *broken_links(path)] for path in pages(site)
    }
    assert {name: each for name, each in found.items() if each} == {}


def test_a_faulty_page_is_caught(browser, tmp_path):
    path = tmp_path / "page.html"
    path.write_text(
        r"""<article><div class="cell"><div class="cell_input" style="width: 900px">code</div></div>
        <img src="gone.png"> \(x\) {result} nan UserWarning <mjx-merror></mjx-merror>
        <a href="#nowhere">a</a> <a href="gone.html">b</a> <a href="http://word.invalid">c</a>
        <script>throw Error("thrown")</script></article>"""
    )
    assert {*faults(browser, path)} > {*FAULTS_IN_LAYOUT, *FAULTS_IN_TEXT, "thrown"}
    assert [*broken_links(path)] == ["#nowhere", "gone.html", "http://word.invalid"]


def test_launch_buttons_need_a_repository(site, tmp_path):
    assert "mybinder" not in (site / "chapters" / "union.html").read_text(encoding="utf-8")
    index = build([CHAPTERS["union"]], PUBLISHED, tmp_path, "full", "https://github.com/owner/name")
    page = (index.parent / "chapters" / "union.html").read_text(encoding="utf-8")
    assert "mybinder.org/v2/gh/owner/name/main?urlpath=lab/tree/book/chapters/union.ipynb" in page
