"""The main line of the built book as one PDF, printed by a browser."""

import shutil
from collections.abc import Sequence
from datetime import date
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from posixpath import dirname, join, normpath
from typing import Any
from urllib.parse import unquote, urlsplit

from lxml import html
from lxml.html import builder

from discrel.drafts import draft_folder
from discrel.errors import DiscrelError
from discrel.runner.citation import release

TITLE = "discrel: can connectives teach a classifier implicit relations?"
# With these, the browser asks the network for nothing of its own accord.
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
FOOTER = '<div style="font-size: 8px; width: 100%; text-align: center"><span class="pageNumber"></span></div>'
NO_BROWSER = (
    "A PDF needs the browser extra and Chromium: install 'discrel[browser]', then run `playwright install "
    "chromium`."
)
_MARGIN = "20mm"
_PAPER: dict[str, Any] = {
    "format": "A4",
    "margin": {"top": _MARGIN, "bottom": _MARGIN, "left": _MARGIN, "right": _MARGIN},
    "print_background": True,
    "display_header_footer": True,
    "header_template": "<span></span>",
    "footer_template": FOOTER,
}
_NUMBER_THE_CONTENTS = """numbers => {
    for (const link of document.querySelectorAll(".printed-contents a")) {
        link.lastChild.textContent = numbers[link.getAttribute("href").slice(1)];
    }
}"""
_FOR_THE_SCREEN = ".//details | .//a[@class='headerlink'] | .//*[contains(@class, 'toctree-wrapper')]"


def require_browser() -> None:
    """Refuse to go on without the extra that prints."""
    if not (find_spec("playwright") and find_spec("pypdf")):
        raise DiscrelError(NO_BROWSER)


def print_pages(site: Path, pages: Sequence[str], target: Path) -> None:
    """Print pages of a built book, named as in its table of contents, as one PDF.

    It opens with the date, the version and the contents. A link to any other page becomes plain text.
    """
    book = _empty_book(site)
    articles = [_article(site, page) for page in pages]
    for page, article in zip(pages, articles, strict=True):
        _relink(article, page, pages)
    book.body.extend([_title_page(articles), *articles])
    with draft_folder(target.parent) as draft:
        joined = draft.resolve() / "book.html"
        joined.write_bytes(html.tostring(book, doctype="<!DOCTYPE html>"))
        _print(joined, draft / "book.pdf")
        (draft / "book.pdf").replace(target)


def _empty_book(site: Path) -> html.HtmlElement:
    """Return the first page with its styles and its formulas' script, and nothing in its body."""
    book = html.parse(site / "index.html").getroot()
    # MathJax finds no formula without its settings, which are a script of their own.
    for script in book.xpath("//script[not(contains(@src, 'mathjax') or contains(., 'window.MathJax'))]"):
        script.drop_tree()
    book.head.insert(0, html.Element("base", href=f"{site.resolve().as_uri()}/"))
    book.find(".//title").text = TITLE
    book.set("data-theme", "light")
    book.body.clear()
    book.body.set("class", "bd-content printed")
    return book


def _title_page(articles: Sequence[html.HtmlElement]) -> html.HtmlElement:
    """Return the title, the version, the date and the contents, which still lack their page numbers."""
    contents = builder.OL(builder.CLASS("printed-contents"))
    for article in articles:
        title = builder.SPAN(article.xpath("string(.//h1)"))
        contents.append(builder.LI(builder.A(title, builder.SPAN(), href=f"#{article.get('id')}")))
    today = date.today()
    edition = builder.P(f"Printed on {today.day} {today:%B %Y}, from {release()}.")
    return builder.E.article(builder.H1(TITLE), edition, builder.H2("Contents"), contents)


def _article(site: Path, page: str) -> html.HtmlElement:
    """Return a page's text, ready to be joined with that of others."""
    (article,) = html.parse(site / f"{page}.html").xpath("//article")
    # Paper cannot be unfolded, so the folded numbers are printed, and the code is not.
    for numbers in article.xpath(".//details/div[contains(@class, 'cell_output')]"):
        numbers.getparent().addnext(numbers)
    for element in article.xpath(_FOR_THE_SCREEN):
        element.drop_tree()
    # Two pages may use the same id.
    for element in article.xpath(".//*[@id]"):
        element.set("id", f"{page}:{element.get('id')}")
    article.set("id", f"{page}:")
    for image in article.iter("img"):
        image.set("src", _from_the_root(page, image.get("src")))
    return article


def _relink(article: html.HtmlElement, page: str, pages: Sequence[str]) -> None:
    """Point each link within the book at its place among the joined pages, or make it plain text."""
    for link in article.xpath(".//a[@href]"):
        address = urlsplit(link.get("href"))
        if address.scheme:
            continue
        linked_page = _from_the_root(page, address.path).removesuffix(".html") if address.path else page
        if linked_page in pages:
            # With anything before the #, the browser would print a link to that file.
            link.set("href", f"#{linked_page}:{address.fragment}")
        else:
            link.drop_tag()


def _from_the_root(page: str, relative_path: str) -> str:
    return normpath(join(dirname(page), relative_path))


def _print(page: Path, target: Path) -> None:
    # Playwright is an extra.
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as driver:
        try:
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        except Error as error:
            raise DiscrelError(NO_BROWSER) from error
        tab = browser.new_context(offline=True).new_page()
        tab.goto(page.as_uri())
        # This waits until the formulas are set.
        tab.evaluate("window.MathJax?.startup?.promise")
        # Only a first printing shows which page each chapter starts on.
        tab.evaluate(_NUMBER_THE_CONTENTS, _page_numbers(tab.pdf(**_PAPER)))
        tab.pdf(path=target, outline=True, tagged=True, **_PAPER)


def _page_numbers(pdf: bytes) -> dict[str, int]:
    """Return the page of each element that a link of the PDF leads to, by its id."""
    # pypdf is an extra.
    from pypdf import PdfReader

    reader = PdfReader(BytesIO(pdf))
    numbers = {}
    for name, destination in reader.named_destinations.items():
        index = reader.get_destination_page_number(destination)
        if index is not None:
            numbers[unquote(name.removeprefix("/"))] = index + 1
    return numbers
