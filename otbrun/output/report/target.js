// One target: its frames, and each tracker's overlap over time. Its data is parsed only when it is opened.

let opened = 0;

const WHY_NO_LANE = {
  curves: "come from saved curves, which hold no boxes",
  published: "come from published scores, without boxes",
};

function startTarget() {
  const follow = hash => {
    const target = Number(hash.match(/^#target-(\d+)$/)?.[1]) - 1;
    if (target in data.targets) {
      openTarget(target);
      $("#target").scrollIntoView();
    }
  };
  const step = by => {
    const listed = [...$("#targets tbody").rows].map(row => Number(row.dataset.target));
    if (listed.length) openTarget(listed.at((listed.indexOf(opened) + by) % listed.length));
    history.replaceState(null, "", `#target-${opened + 1}`);
  };
  addEventListener("hashchange", () => follow(location.hash));
  addEventListener("click", event => { if (event.target.hash === location.hash) follow(location.hash); });
  $("#previous").onclick = () => step(-1);
  $("#next").onclick = () => step(1);
  $("#enlarged").onclick = event => { if (!event.target.closest(".name")) $("#enlarged").close(); };
  follow(location.hash);
}

function openTarget(target) {
  opened = target;
  for (const row of $("#targets tbody").rows) row.classList.toggle("open", Number(row.dataset.target) === target);
  drawTarget();
}

function drawTarget() {
  const target = JSON.parse(document.querySelectorAll(".details")[opened].textContent);
  const index = $("#targets-metric").value, metric = data.metrics[index];
  const traced = shown().filter(tracker => target.lanes[tracker.index].length);
  const score = tracker => tracker.byTarget[index][opened];
  if (!data.isOrdered) traced.sort((a, b) => (metric.higher ? 1 : -1) * (score(b) - score(a)));
  $("#target h2").textContent = data.targets[opened];
  $("#target-attributes").textContent =
    data.groups.slice(1).filter(group => group.targets.includes(opened)).map(group => group.name).join(" · ");
  $("#pictures").replaceChildren(...target.pictures.map((_, place) => thumbnail(target, place, traced)));
  if ($("#enlarged").open) enlarge(target, Number($("#enlarged").dataset.place), traced);
  $("#lanes").replaceChildren(
    html("div", { class: "lane note" }, html("span", {}, "Tracker"), html("span", {}, metric.title),
      html("span", { class: "axis" }, html("span", {}, `frame ${target.first}`), html("span", {}, String(target.first + target.frames - 1))),
      html("span", {}, "Lost")),
    ...traced.map(tracker => {
      const seeds = target.lanes[tracker.index];
      return html("div", { class: "lane", tracker },
        nameButton(tracker), html("span", {}, number(metric, score(tracker))),
        html("div", { class: "seeds", style: `--seeds: ${seeds.length}` }, seeds.map(lane => timeline(target, lane))),
        html("span", {}, losses(seeds)));
    }));
  const absent = Object.entries(WHY_NO_LANE).flatMap(([source, why]) => {
    const names = shown().filter(tracker => tracker.source === source).map(tracker => tracker.short);
    return names.length ? [`These have no timeline, as they ${why}: ${names.join(", ")}.`] : [];
  });
  const notes = [...absent, ...target.problems.map(problem => `No picture: ${problem}.`)];
  $("#target-notes").replaceChildren(...notes.map(note => html("p", {}, note)));
}

const spans = lane => lane.lost.map(([first, last]) => `${first} to ${last}`).join("; ") || "never";

function losses(seeds) {
  const lost = seeds.filter(lane => lane.lost.length);
  if (seeds.length === 1) return spans(seeds[0]);
  if (!lost.length) return `never, in ${seeds.length} seeds`;
  return `in ${lost.length} of ${seeds.length} seeds, from ${lost.map(lane => lane.lost[0][0]).join(", ")}`;
}

// Stretches of steps, broken where a letter is a space. The letters are those of targets.py.
function stretches(letters, lane) {
  const x = point => lane.row + point * lane.frames / letters.length;
  return [...letters.matchAll(/[^ ]+/g)].map(({ 0: run, index }) => ({
    left: x(index),
    steps: [...run].map((letter, point) => `${50 - (letter.charCodeAt() - 63)}H${x(index + point + 1).toFixed(1)}`).join("V"),
  }));
}

function timeline(target, lane) {
  const area = stretches(lane.overlap, lane).map(({ left, steps }) => `M${left} 50V${steps}V50z`).join("");
  const line = lane.confidence && stretches(lane.confidence, lane).map(({ left, steps }) => `M${left} ${steps}`).join("");
  const scale = line ? `. Confidence from ${lane.range.map(end => +end.toPrecision(3)).join(" to ")}` : "";
  return svg("svg", { viewBox: `0 0 ${target.frames} 50`, preserveAspectRatio: "none", role: "img" },
    svg("title", {}, `Lost: ${spans(lane)}${scale}`),
    lane.lost.map(([first, last]) => svg("rect", { x: first - target.first, width: last + 1 - first, height: 50 })),
    svg("path", { class: "overlap", d: area }), line ? svg("path", { class: "confidence", d: line }) : null);
}

function frame(picture, traced, weight) {
  const [width, height] = picture.size;
  const outline = (box, look, thickness) => {
    const place = { x: box[0], y: box[1], width: box[2], height: box[3], ...stroke(look, thickness) };
    return [svg("rect", { ...place, stroke: look.casing, "stroke-width": thickness + 1.5 }), svg("rect", { ...place, stroke: look.colour })];
  };
  return svg("svg", { class: "picture", viewBox: `0 0 ${width} ${height}` },
    svg("svg", { width, height },
      svg("image", { width, height, preserveAspectRatio: "none", href: `data:image/jpeg;base64,${picture.jpeg}` }),
      picture.truth && outline(picture.truth, { colour: "#fff", casing: "#000", dashes: [] }, weight),
      chosenLast(traced).filter(tracker => picture.boxes[tracker.index]).map(tracker =>
        svg("g", { tracker }, outline(picture.boxes[tracker.index], tracker, weight * (tracker === chosen ? 1.8 : 1))))));
}

// Those whose first loss is pictured here, and not before.
function losers(target, picture, traced) {
  return traced.filter(tracker => {
    const [first, last] = target.lanes[tracker.index][target.seeds[tracker.index]].lost[0] ?? [];
    return target.pictures.find(({ frame }) => first <= frame && frame <= last) === picture;
  });
}

function caption(target, picture, lost) {
  const names = lost.map(({ short, index }) => short + (target.seeds[index] ? ` (lane ${target.seeds[index] + 1})` : ""));
  return html("figcaption", {}, `Frame ${picture.frame}${names.length ? `: lost by ${names.join(", ")}` : ""}`);
}

// Of a crowd, a small picture shows only the losers and the chosen one.
function thumbnail(target, place, traced) {
  const picture = target.pictures[place], lost = losers(target, picture, traced);
  const drawn = traced.length > 5 ? traced.filter(tracker => tracker === chosen || lost.includes(tracker)) : traced;
  const onclick = () => enlarge(target, place, traced);
  return html("figure", {},
    html("button", { "aria-label": `Enlarge frame ${picture.frame}`, onclick }, frame(picture, drawn, 2)),
    caption(target, picture, lost));
}

function enlarge(target, place, traced) {
  const picture = target.pictures[place], dialog = $("#enlarged");
  dialog.dataset.place = place;
  dialog.replaceChildren(frame(picture, traced, 2.5), caption(target, picture, losers(target, picture, traced)),
    html("div", { class: "controls" }, html("button", {}, "Close"), traced.map(tracker => nameButton(tracker))));
  if (!dialog.open) dialog.showModal();
}
