// A wide table says that it scrolls, and the sidebar shows the open page.
function markWideTables() {
  for (const table of document.querySelectorAll("article table")) {
    const frame = table.parentElement;
    const isWide = frame.scrollWidth > frame.clientWidth + 1;
    frame.classList.toggle("scrolls", isWide);
    if (isWide) frame.tabIndex = 0;
  }
}

function showOpenPage() {
  const sidebar = document.querySelector(".bd-sidebar-primary");
  const open = sidebar?.querySelector("a.current");
  if (open) {
    const below = open.getBoundingClientRect().top - sidebar.getBoundingClientRect().top;
    sidebar.scrollTop += below - sidebar.clientHeight / 2;
  }
}

addEventListener("load", () => {
  markWideTables();
  showOpenPage();
});
addEventListener("resize", markWideTables);
addEventListener("toggle", markWideTables, true);
