"""Every page of the published book in a headless browser, at the width of a phone and with no network."""

import re
import shutil
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import cache
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname
from zipfile import ZipFile

import nbformat
import pytest
from lxml import html

from discrel.runner.book import PUBLISHED, build, build_published, main_line
from discrel.runner.chapters import CHAPTERS
from discrel.runner.citation import installed_version
from discrel.runner.computing import code_cells, has_tag
from discrel.runner.destination import Destination
from discrel.runner.notebooks import execute
from discrel.runner.pdf import QUIET, TITLE, print_pages

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.extended

# In pixels, on a phone.
SMALLEST_TEXT = 10.5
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
    "a formula cut off with no sign": """[...document.querySelectorAll('article mjx-math')].some(formula =>
        formula.getBoundingClientRect().right > formula.closest('article').getBoundingClientRect().right
        && !formula.closest('.scrolls')
    )""",
    "unfolded code": "!!document.querySelector('.cell:not(.tag_show-input) > .cell_input, .cell [open]')",
    "a table cut off with no sign": """[...document.querySelectorAll('article table')].some(table => {
        const frame = table.parentElement;
        return table.getBoundingClientRect().right > innerWidth && !(
            getComputedStyle(frame).overflowX == 'auto'
            && getComputedStyle(frame, '::before').content != 'none'
        );
    })""",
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


def smallest_text(address, width):
    """In pixels. A figure that is no vector drawing has no text to measure."""
    path = Path(url2pathname(urlsplit(address).path))
    if path.suffix != ".svg":
        return 0
    drawing = path.read_text(encoding="utf-8")
    sizes = re.findall(r"font(?:-size)?:[^;]*?([\d.]+)px", drawing)
    return min(map(float, sizes)) * width / float(re.search(r'viewBox="0 0 ([\d.]+)', drawing)[1])


def faults(browser, path):
    found = []
    with browser.new_context(viewport={"width": 390, "height": 700}, offline=True) as context:
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and found.append(message.text))
        page.on("pageerror", lambda error: found.append(error.message))
        page.on("requestfailed", lambda request: found.append(f"no {request.url}"))
        page.goto(path.as_uri())
        page.evaluate("window.MathJax?.startup?.promise")
        found += [name for name, check in FAULTS_IN_LAYOUT.items() if page.evaluate(check)]
        figures = page.evaluate(
            "[...document.querySelectorAll('article img')].map(each => [each.src, each.width])"
        )
        found += ["small text in a figure" for each in figures if smallest_text(*each) < SMALLEST_TEXT]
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
        <mjx-math style="display: block; width: 900px"></mjx-math>
        <div><table style="width: 900px"><tr><td>wide</table></div>
        <script>throw Error("thrown")</script></article>"""
    )
    assert {*faults(browser, path)} > {*FAULTS_IN_LAYOUT, *FAULTS_IN_TEXT, "thrown", "small text in a figure"}
    assert [*broken_links(path)] == ["#nowhere", "gone.html", "http://word.invalid"]


def test_launch_buttons_need_a_repository(site, tmp_path):
    assert "mybinder" not in (site / "chapters" / "union.html").read_text(encoding="utf-8")
    chapters = [CHAPTERS["union"], CHAPTERS["shifts-en"]]
    index = build(chapters, PUBLISHED, Destination(tmp_path), "full", "https://github.com/owner/name")
    page = (index.parent / "chapters" / "union.html").read_text(encoding="utf-8")
    assert "mybinder.org/v2/gh/owner/name/main?urlpath=lab/tree/notebooks/union.ipynb" in page
    twin = (index.parent / "chapters" / "shifts-en.html").read_text(encoding="utf-8")
    assert "lab/tree/notebooks/shifts.ipynb" in twin
    assert "set language = en" in twin
    assert "url = {https://github.com/owner/name}" in text_of(index.parent / "guide" / "references.html")


def download_of(site, name):
    page = site / "chapters" / f"{name}.html"
    (link,) = html.parse(page).xpath("//a[contains(@class, 'btn-download-source-button')]/@href")
    return page.parent / link


def other_cells(notebook):
    """All but the title and the parameters."""
    return [cell.source for cell in notebook.cells[1:] if not has_tag(cell, "parameters")]


def test_every_download_has_all_of_todays_cells_in_their_order_and_the_pages_parameters(site):
    for name, chapter in CHAPTERS.items():
        download = nbformat.read(download_of(site, name), as_version=4)
        nbformat.validate(download)
        assert other_cells(download) == other_cells(nbformat.read(chapter.notebook, as_version=4)), name
        (parameters,) = [cell.source for cell in download.cells if has_tag(cell, "parameters")]
        values = {}
        exec(parameters, None, values)
        assert values == {**chapter.settings, "profile": "full"}, name
        assert not any(cell.outputs for cell in code_cells(download)), name


def test_a_download_runs_on_the_sample_from_top_to_bottom(site):
    notebook = nbformat.read(download_of(site, "primer"), as_version=4)
    notebook.cells[1].source = notebook.cells[1].source.replace('profile = "full"', 'profile = "sample"')
    cells = code_cells(execute(notebook, {}))
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert "These numbers are not findings" in str(cells[1].outputs)


def text_of(path):
    return html.parse(path).xpath("string(//article)")


def test_small_text_is_measured_at_the_size_that_is_shown(tmp_path):
    (path := tmp_path / "a.svg").write_text('<svg viewBox="0 0 540 9"><text style="font: 700 10px x"/></svg>')
    assert smallest_text(path.as_uri(), 324) == 6


def test_the_main_line_keeps_to_two_names_for_the_kinds_of_example(site):
    for name in {*main_line()} - {"chapters/primer"}:
        page = html.parse(site / f"{name}.html")
        prose = " ".join(
            page.xpath("//article//text()[not(ancestor::pre or ancestor::code or ancestor::script)]")
        )
        assert not re.findall(r"(?i)\b(?:natural|manual|artificial|automatic)\b", prose), name


def test_a_page_links_its_terms_once_and_shows_the_values_that_made_it(site):
    page = html.parse(site / "chapters" / "causes-en.html")
    links = page.xpath("//article//a[contains(@href, 'glossary.html#')]/@href")
    assert len(links) == len({*links}) > 5
    assert all(
        each in text_of(site / "chapters" / "causes-en.html")
        for each in ['profile = "full"', "per_relation = 300", "repeats = 20", 'variant = "implicit"']
    )


def test_a_twin_has_its_figures_and_not_the_prose(site):
    main, twin = (text_of(site / "chapters" / f"{name}.html") for name in ("comparison", "comparison-en"))
    assert ["Limits" in main, "Limits" in twin, "AddPred+selec" in twin] == [True, False, True]


def test_the_downloads_have_distinct_names_and_one_archive_has_them_all(site):
    files = {path.name: path for path in site.glob("_downloads/*/[!.]*")}
    assert len(files) == len([*site.glob("_downloads/*/[!.]*")])
    published = {path.relative_to(PUBLISHED).as_posix() for path in PUBLISHED.glob("results/**/*.*")}
    derived = {
        f"results/predictions/{notes.stem}.csv"
        for notes in PUBLISHED.glob("results/notes/*.json")
        if "headline_predictions" in notes.read_text(encoding="utf-8")
    }
    assert len(derived) >= 10
    archive = ZipFile(files["discrel-results.zip"])
    assert {*archive.namelist()} == published | derived | {"README.md"}
    readme = archive.read("README.md").decode()
    assert all(f"`{name}`" in readme for name in [*CHAPTERS, "value", "verdict"])
    assert not re.search(r"\]\(|```", readme)


def is_in_view(element):
    """It is on the screen, and nothing covers it."""
    return element.evaluate("""element => {
        const box = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }""")


@pytest.mark.parametrize("width", [1280, 390])
def test_the_sidebar_shows_the_open_page_and_the_search_box(site, browser, width):
    with browser.new_context(viewport={"width": width, "height": 700}, offline=True) as context:
        page = context.new_page()
        page.goto((site / "guide" / "glossary.html").as_uri())
        # A phone has its search button in the header.
        assert is_in_view(page.locator(".search-button__button:visible"))
        if width == 390:
            page.locator(".primary-toggle").click()
        sidebar = page.locator(".bd-sidebar-primary")
        sidebar.element_handle().wait_for_element_state("stable")
        assert is_in_view(sidebar.locator("a.current"))


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("rerun", "guide/running"),
        ("reproduce", "guide/running"),
        ("Table 5", "chapters/feature_selection"),
        ("Table 5", "findings/counterparts"),
    ],
)
def test_a_search_finds_the_right_page_among_the_first_three(site, browser, words, name):
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(f"{(site / 'search.html').as_uri()}?q={words}")
        page.get_by_text("Search finished").wait_for()
        links = page.locator("ul.search > li > a").all()[:3]
        assert f"{name}.html" in [urlsplit(link.get_attribute("href")).path for link in links]


def read_pdf(file):
    # It comes with the same extra as Playwright.
    from pypdf import PdfReader

    return PdfReader(file)


def test_a_dark_page_is_printed_in_dark_ink_and_stays_dark_on_the_screen(site, browser):
    with browser.new_context(offline=True) as context:
        context.add_init_script("localStorage.setItem('mode', 'dark')")
        page = context.new_page()
        page.goto((site / "findings" / "related.html").as_uri())
        inks = set()
        first_page = read_pdf(BytesIO(page.pdf())).pages[0]
        for operands, operator in first_page.get_contents().operations:
            if operator == b"rg":
                ink = tuple(operands)
            elif operator in (b"Tj", b"TJ"):
                inks.add(ink)
        assert max(sum(ink) / 3 for ink in inks) < 0.6
        assert page.evaluate("document.documentElement.dataset.theme") == "dark"


PRINTED = ["index", "chapters/nat_w", "findings/related", "guide/references"]


@pytest.fixture(scope="module")
def pdf(site, tmp_path_factory):
    path = tmp_path_factory.mktemp("pdf") / "book.pdf"
    # In a thread, since this one already runs a browser.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(print_pages, site, PRINTED, path).result()
    return read_pdf(path)


def without_spaces(text):
    """A PDF's text has line breaks and ligatures of its own."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def test_the_pdf_opens_with_its_date_its_version_and_the_page_of_each_chapter(site, pdf):
    texts = [without_spaces(page.extract_text()) for page in pdf.pages]
    assert pdf.metadata.title == TITLE
    assert f"{date.today().year},fromversion{installed_version()}" in texts[0]
    for name in PRINTED:
        title = without_spaces(html.parse(site / f"{name}.html").xpath("//article//h1/text()")[0])
        # A citation's label may be extracted before the heading.
        (number,) = [number for number, text in enumerate(texts, start=1) if title in text[: len(title) + 5]]
        assert f"{title}{number}" in texts[0]


def test_the_pdf_has_its_formulas_set(site, pdf):
    assert r"\frac{" in text_of(site / "chapters" / "nat_w.html")
    text = "".join(page.extract_text() for page in pdf.pages)
    assert not re.findall(FAULTS_IN_TEXT["unrendered math"], text)


def test_the_pdfs_links_lead_to_its_own_pages_or_to_the_web(pdf):
    links = [link.get_object() for page in pdf.pages for link in page.annotations or ()]
    inner = [link["/Dest"] for link in links if "/Dest" in link]
    assert len(inner) > 2 * len(PRINTED)
    assert {*inner} <= {*pdf.named_destinations}
    assert all(link["/A"]["/URI"].startswith("https://") for link in links if "/Dest" not in link)
