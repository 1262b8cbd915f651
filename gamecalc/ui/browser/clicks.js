// Clicks that need no server: saving a chart, sorting a table, and ignoring a double click.
const INK = "#1d2530";
const RULE = "#dfe3e8";

// On white and under its title, whatever the theme, since it is bound for a document.
function printable(plot, title) {
  const layout = structuredClone(plot.layout);
  delete layout.template;
  for (const axis of Object.keys(layout).filter((key) => /^[xy]axis/.test(key))) {
    Object.assign(layout[axis], { gridcolor: RULE, zerolinecolor: RULE, automargin: true });
  }
  const text = title.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return {
    data: plot.data,
    layout: {
      ...layout,
      paper_bgcolor: "white",
      plot_bgcolor: "white",
      font: { color: INK, family: "Helvetica, Arial, sans-serif", size: 13 },
      title: { text, x: 0.01, y: 1, yanchor: "top", pad: { t: 14 }, font: { size: 17 } },
      margin: { ...layout.margin, t: layout.margin.t + 46, r: layout.margin.r + 16, autoexpand: true },
    },
  };
}

function saveChart(button) {
  const chart = button.closest("[data-testid=stElementContainer]").previousElementSibling;
  const plot = chart.querySelector(".js-plotly-plot");
  const { title, format } = button.dataset;
  window.Plotly.downloadImage(printable(plot, title), {
    format,
    filename: title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80),
    width: 900,
    height: plot.layout.height + 60,
    scale: format === "png" ? 2 : 1,
  });
}

function sortBy(header) {
  const body = header.closest("table").tBodies[0];
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  const text = (row) => row.cells[header.cellIndex].textContent;
  const number = (row) => parseFloat(text(row).replace(/[,<>]/g, ""));
  const order = (a, b) =>
    isNaN(number(a)) - isNaN(number(b)) ||
    sign * (number(a) - number(b) || text(a).localeCompare(text(b)));
  body.append(...[...body.rows].sort(order));
  for (const other of header.parentElement.cells) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
}

function onClick(event) {
  const within = (selector) => event.target.closest?.(selector);
  // The second click would land on whatever the first one moved under the pointer.
  if (event.detail > 1 && within("[data-testid=stButton]") && !within("[class*=st-key-again]")) {
    event.stopPropagation();
  } else if (within(".chart-files button")) {
    saveChart(within("button"));
  } else if (within(".figures thead th")) {
    sortBy(within("th"));
  }
}

// Plotly swallows a press, which would leave a typed value unsent, and undoes a click with a second.
function onPress(event) {
  if (!event.target.closest?.(".js-plotly-plot")) return;
  if (event.detail > 1) event.stopPropagation();
  else document.activeElement?.blur();
}

export default function () {
  if (window.gamecalcClicks) return;
  window.gamecalcClicks = true;
  addEventListener("click", onClick, true);
  addEventListener("mousedown", onPress, true);
}
