// The data, what the reader has chosen, and the controls that the whole page shares.
"use strict";

const $ = selector => document.querySelector(selector);
const data = JSON.parse($("#overview").textContent);
const trackers = data.trackers.map((tracker, index) => ({ ...tracker, index, isShown: true }));
let chosen = trackers.find(tracker => tracker.isHighlighted);

const shown = () => trackers.filter(tracker => tracker.isShown);
const chosenLast = list => [...list].reverse().sort((a, b) => (a === chosen) - (b === chosen));

// Children that are strings become text, never markup.
function fill(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = value;
    else if (key === "tracker") mark(element, value);
    else if (value != null) element.setAttribute(key, value);
  }
  element.append(...children.flat().filter(child => child != null));
  return element;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function mark(element, tracker) {
  element.dataset.tracker = tracker.index;
  element.style.setProperty("--colour", tracker.colour);
  element.classList.toggle("lit", tracker === chosen);
}

function number(metric, value, isSigned = false) {
  const [factor, decimals] = metric.scale;
  if (value == null) return "-";
  // An exact tie, such as 0.5625, goes to the even digit, as it does in otbrun's tables.
  const scaled = value * factor, isTie = Math.abs(scaled * 2 ** (decimals + 1)) % 2 === 1, step = 2 / 10 ** decimals;
  return (isSigned && value > 0 ? "+" : "") + (isTie ? Math.round(scaled / step) * step : scaled).toFixed(decimals);
}

const MARKERS = {
  s: "M-3-3h6v6h-6z", D: "M0-4l4 4-4 4-4-4z", "^": "M0-4l4 7h-8z", v: "M0 4l4-7h-8z", "<": "M-4 0l7 4v-8z",
  P: "M-1-4h2v3h3v2h-3v3h-2v-3h-3v-2h3z", X: "M-2-4l2 2 2-2 2 2-2 2 2 2-2 2-2-2-2 2-2-2 2-2-2-2z",
  "*": "M0-5l3 9-7.500-5.500h9l-7.500 5.500z", none: "",
};
const CIRCLE = "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0";

function marker(tracker, x, y, scale = 1) {
  const d = MARKERS[tracker.marker] ?? CIRCLE;
  return svg("path", { class: "marker", d, transform: `translate(${x} ${y}) scale(${scale})` });
}

const stroke = (tracker, width) =>
  ({ "stroke-width": width, "stroke-dasharray": tracker.dashes.map(length => length * width).join(" ") || null });

const swatch = tracker => svg("svg", { class: "swatch", viewBox: "0 0 30 12", tracker, "aria-hidden": true },
  svg("path", { class: "line", d: "M0 6h30", ...stroke(tracker, 2) }), marker(tracker, 15, 6));

const nameButton = (tracker, text = tracker.short) =>
  html("button", { class: "name", tracker, title: tracker.label, onclick: () => toggle(tracker) }, swatch(tracker), text);

function toggle(tracker) {
  choose(tracker === chosen ? undefined : tracker);
}

function choose(tracker) {
  chosen = tracker;
  if (tracker) {
    tracker.isShown = true;
    if ($("#second").value === String(tracker.index)) $("#second").value = $("#first").value;
    $("#first").value = tracker.index;
  }
  draw();
}

function show(isShown) {
  trackers.forEach(tracker => tracker.isShown = isShown(tracker));
  if (!chosen?.isShown) chosen = undefined;
  draw();
}

function offer(selector, options, onchange, value) {
  $(selector).replaceChildren(...options.map(([key, text]) => new Option(text, key)));
  $(selector).onchange = onchange;
  if (value != null) $(selector).value = value;
}

function draw() {
  document.body.classList.toggle("has-chosen", Boolean(chosen));
  $("#chosen").value = chosen?.index ?? "";
  $("#visibility summary").textContent = `${shown().length} of ${trackers.length} shown`;
  $("#shown").querySelectorAll("input").forEach((box, index) => box.checked = trackers[index].isShown);
  drawLeaderboard();
  drawCharts();
  drawAttributes();
  drawTargets();
  drawTarget();
}

function start() {
  const names = trackers.map(tracker => [tracker.index, tracker.short]);
  const metrics = data.metrics.map((metric, index) => [index, metric.title]);
  const groups = data.groups.map((group, index) => [index, `${group.name} (${group.targets.length})`]);
  const score = tracker => tracker.byGroup[data.ranking][0];
  const ranked = [...trackers].sort((a, b) => score(b) - score(a));
  const first = chosen ?? ranked[0];
  offer("#chosen", [["", "none"], ...names], event => choose(trackers[event.target.value]));
  offer("#curves-group", groups.filter(([index]) => !index || data.groups[index].targets.length > 1), drawCharts);
  offer("#attributes-metric", metrics, drawAttributes, data.ranking);
  offer("#targets-metric", metrics, () => { drawTargets(); drawTarget(); }, data.ranking);
  offer("#targets-group", groups, drawTargets);
  offer("#first", names, compare, first.index);
  offer("#second", names, compare, (ranked.find(tracker => tracker !== first) ?? first).index);
  $("#search").oninput = drawTargets;
  $("#shown").append(...trackers.map(tracker => html("label", {},
    html("input", { type: "checkbox", onchange: () => show(each => each.isShown !== (each === tracker)) }),
    swatch(tracker), tracker.label)));
  $("#show-all").onclick = () => show(() => true);
  $("#show-best").onclick = () => show(tracker => tracker === chosen || ranked.indexOf(tracker) < 5);
  $("#show-none").onclick = () => show(tracker => tracker === chosen);
  $("#theme").onclick = () => {
    const style = document.documentElement.style;
    const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
  };
  addEventListener("pointerdown", event => { if (!event.target.closest("#visibility")) $("#visibility").open = false; });
  addEventListener("resize", drawCharts);
  startLeaderboard();
  draw();
  startTarget();
}
