// A formula shrinks by no more than this. Any wider one scrolls.
const SMALLEST_FORMULA = 0.7;

// A wide table says that it scrolls.
function markWideTables() {
  for (const table of document.querySelectorAll("article table")) {
    const frame = table.parentElement;
    const isWide = frame.scrollWidth > frame.clientWidth + 1;
    frame.classList.toggle("scrolls", isWide);
    if (isWide) frame.tabIndex = 0;
  }
}

// MathJax cannot break a formula's line.
function fitFormulas() {
  for (const frame of document.querySelectorAll("article div.math")) {
    const formula = frame.querySelector("mjx-math");
    if (!formula) continue;
    frame.style.fontSize = "";
    const scale = (frame.clientWidth - 4) / formula.offsetWidth;
    if (scale < 1) frame.style.fontSize = `${Math.max(scale, SMALLEST_FORMULA)}em`;
    frame.classList.toggle("scrolls", scale < SMALLEST_FORMULA);
  }
}

// On a phone, the theme moves the sidebar's class and content to a dialog each time that it opens.
function showOpenPage() {
  const sidebar = document.querySelector(".bd-sidebar-primary");
  const open = sidebar?.querySelector("a.current");
  if (open) {
    const below = open.getBoundingClientRect().top - sidebar.getBoundingClientRect().top;
    sidebar.scrollTop += below - sidebar.clientHeight / 2;
  }
}

// Paper is white, and a printer leaves out the dark background.
function printInLight() {
  const root = document.documentElement;
  const theme = root.dataset.theme;
  root.dataset.theme = "light";
  addEventListener("afterprint", () => (root.dataset.theme = theme), { once: true });
}

addEventListener("load", () => {
  markWideTables();
  showOpenPage();
  // This comes after the theme's own listener, which opens the dialog.
  document.querySelector(".primary-toggle")?.addEventListener("click", showOpenPage);
  window.MathJax?.startup?.promise.then(fitFormulas);
});
addEventListener("resize", markWideTables);
addEventListener("resize", fitFormulas);
addEventListener("toggle", markWideTables, true);
addEventListener("beforeprint", printInLight);
