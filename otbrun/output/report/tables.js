// The leaderboard, trackers by attributes, and targets by trackers. Every heading sorts.

const sorts = {};  // By section: the key of the column, and 1 for ascending or -1.

function heading(section, key, content, attributes = {}) {
  const onclick = () => {
    const before = sorts[section];
    sorts[section] = { key, sign: before?.key === key ? -before.sign : ["name", "difference"].includes(key) ? 1 : -1 };
    sortRows(section);
  };
  return html("th", { ...attributes, "data-key": key }, html("button", { onclick }, content));
}

function sortRows(section) {
  const { key, sign } = sorts[section] ?? {}, table = $(`#${section} table`), body = table.tBodies[0];
  const headings = [...table.tHead.rows[0].cells], column = headings.findIndex(cell => cell.dataset.key === key);
  headings.forEach(cell => cell.removeAttribute("aria-sort"));
  if (column < 0) return;
  headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const rows = [...body.rows].map(row => {
    const text = row.cells[column].textContent;
    return { row, text, value: column ? parseFloat(text.replace("[", "")) : NaN };
  });
  const byText = new Intl.Collator(undefined, { numeric: true }).compare;
  rows.sort((a, b) => isNaN(a.value) - isNaN(b.value) || sign * (isNaN(a.value) ? byText(a.text, b.text) : a.value - b.value));
  body.append(...rows.map(({ row }) => row));
}

function fillTable(section, headings, rows) {
  $(`#${section} table`).replaceChildren(html("thead", {}, html("tr", {}, headings)), html("tbody", {}, rows));
  sortRows(section);
}

const known = values => values.filter(value => value != null);

function range(values) {
  return known(values).reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [Infinity, -Infinity]);
}

// A score, shaded by its place in `[low, high]`, and bold if it is the best of its rivals.
function scoreCell(metric, value, [low, high], rivals, attributes = {}) {
  const best = rivals.length > 1 && number(metric, range(rivals)[metric.higher ? 1 : 0]), text = number(metric, value);
  const share = value == null ? 0 : (metric.higher ? value - low : high - value) / (high - low || 1);
  const style = `--share: ${Math.round(75 * share)}%`;
  return html("td", { class: text === best ? "heat best" : "heat", style, ...attributes }, text);
}

function startLeaderboard() {
  const table = $("#leaderboard table");
  table.tHead.rows[0].replaceChildren(...[...table.tHead.rows[0].cells].map((cell, column) =>
    heading("leaderboard", column ? String(column) : "name", cell.textContent)));
  if (!data.isOrdered) {
    const ranking = [...table.tHead.rows[0].cells].find(cell => cell.textContent === data.metrics[data.ranking].title);
    sorts.leaderboard = { key: ranking?.dataset.key, sign: -1 };
  }
  sortRows("leaderboard");
}

function drawLeaderboard() {
  for (const row of $("#leaderboard tbody").rows) {
    const tracker = trackers[row.dataset.tracker];
    mark(row, tracker);
    row.hidden = !tracker.isShown;
    row.cells[0].replaceChildren(nameButton(tracker, tracker.label));
  }
}

function drawAttributes() {
  const index = $("#attributes-metric").value, metric = data.metrics[index];
  const groups = [...data.groups.entries()].filter(([, group]) => group.targets.length > 1);
  const extent = range(shown().flatMap(tracker => tracker.byGroup[index]));
  const rivals = data.groups.map((_, group) => known(shown().map(tracker => tracker.byGroup[index][group])));
  fillTable("attributes", [
    heading("attributes", "name", "Tracker"),
    ...groups.map(([, { code, name, targets }]) =>
      heading("attributes", code, [code, html("br"), `(${targets.length})`], { title: name })),
  ], shown().map(tracker => html("tr", { tracker },
    html("th", {}, nameButton(tracker)),
    groups.map(([group]) => scoreCell(metric, tracker.byGroup[index][group], extent, rivals[group])))));
}

function compare() {
  sorts.targets = { key: "difference", sign: data.metrics[$("#targets-metric").value].higher ? 1 : -1 };
  drawTargets();
}

// The two trackers that are compared come first, after their difference.
function drawTargets() {
  const index = $("#targets-metric").value, metric = data.metrics[index], sign = metric.higher ? 1 : -1;
  const [first, second] = ["#first", "#second"].map(selector => trackers[$(selector).value]);
  const isCompared = first !== second && first.isShown && second.isShown;
  const columns = [...new Set([...(isCompared ? [first, second] : []), ...shown()])];
  const sought = $("#search").value.trim().toLowerCase();
  const targets = data.groups[$("#targets-group").value].targets.filter(t => data.targets[t].toLowerCase().includes(sought));
  const extent = range(columns.flatMap(tracker => tracker.byTarget[index]));
  const difference = target => {
    const [ours, theirs] = [first, second].map(tracker => tracker.byTarget[index][target]);
    return ours == null || theirs == null ? null : ours - theirs;
  };
  const verdict = value => !Number(number(metric, value)) ? "level" : sign * value > 0 ? "ahead" : "behind";
  fillTable("targets", [
    heading("targets", "name", "Target"),
    isCompared ? heading("targets", "difference", "Difference", { title: `${first.label} less ${second.label}` }) : null,
    ...columns.map(tracker =>
      heading("targets", `tracker ${tracker.index}`, [tracker.short, swatch(tracker)], { tracker, title: tracker.label })),
  ], targets.map(target => {
    const rivals = known(columns.map(tracker => tracker.byTarget[index][target]));
    return html("tr", { "data-target": target, class: target === opened ? "open" : null },
      html("th", {}, html("a", { href: `#target-${target + 1}` }, data.targets[target])),
      isCompared ? html("td", { class: verdict(difference(target)) }, number(metric, difference(target), true)) : null,
      columns.map(tracker => scoreCell(metric, tracker.byTarget[index][target], extent, rivals, tracker === chosen ? { tracker } : {})));
  }));
  const differences = known(targets.map(difference));
  const count = word => differences.filter(value => verdict(value) === word).length;
  $("#comparison").textContent = isCompared && differences.length
    ? `${first.short} is ahead of ${second.short} on ${count("ahead")} and behind on ${count("behind")} of ${differences.length} targets.` : "";
}
