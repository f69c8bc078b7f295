// The curves, and accuracy against speed. They are drawn at the size of their place, so text never shrinks.

function drawCharts() {
  const group = Number($("#curves-group").value);
  const about = group ? `: ${data.groups[group].name.toLowerCase()}` : "";
  const charts = [...data.curves.map((curve, index) => curveChart(curve, index, group)), speedChart(group)];
  const drawn = charts.filter(chart => chart.entries.length).map(chart => {
    const plot = svg("svg", { class: "plot", role: "img", "aria-label": chart.title + about });
    const legend = html("ol", { class: "legend" },
      html("li", { class: "note" }, html("span"), html("span", {}, chart.metric.title)),
      chart.entries.map(({ tracker, score }) =>
        html("li", { tracker }, nameButton(tracker), html("span", {}, number(chart.metric, score)))));
    return { chart, plot, legend, element: html("div", { class: "chart" }, html("h3", {}, chart.title + about), plot, legend) };
  });
  $("#charts").replaceChildren(...drawn.map(({ element }) => element));
  for (const { chart, plot, legend } of drawn) {
    drawPlot(plot, chart);
    legend.scrollTop = (legend.querySelector("li.lit")?.offsetTop ?? 0) - legend.clientHeight / 2;
  }
  const lacking = shown().filter(tracker => !tracker.curves[0]?.[group]);
  $("#curves-note").textContent = lacking.length
    ? `No curves are known on these targets for ${lacking.map(tracker => tracker.short).join(", ")}.` : "";
}

function entries(metric, group, isDrawn) {
  const found = shown().filter(isDrawn).map(tracker => ({ tracker, score: tracker.byGroup[metric][group] }));
  return data.isOrdered ? found : found.sort((a, b) => b.score - a.score);
}

const fifths = end => [0, 1, 2, 3, 4, 5].map(step => [step / 5, String(+(end * step / 5).toFixed(2))]);

function curveChart(curve, index, group) {
  const metric = data.metrics[curve.metric];
  return {
    ...curve, metric, xTicks: fifths(curve.end), yTicks: fifths(metric.scale[0]),
    entries: entries(curve.metric, group, tracker => tracker.curves[index][group]),
    shapes(tracker, place) {
      const points = tracker.curves[index][group].map((share, step, all) => place(step / (all.length - 1), share));
      const every = Math.max(Math.floor(points.length / 5), 2), first = 1 + tracker.slot % (every - 1);
      return [
        svg("polyline", { class: "line", points: points.join(" "), ...stroke(tracker, tracker === chosen ? 3.5 : 1.6) }),
        ...points.filter((_, step) => step % every === first).map(point => marker(tracker, ...point, tracker === chosen ? 1.4 : 0.9)),
      ];
    },
  };
}

function speedChart(group) {
  const found = data.speed == null ? [] : entries(data.speed, group, tracker => tracker.byGroup[data.speed][group] > 0);
  const powers = found.map(({ score }) => Math.log10(score)), ranking = data.metrics[data.ranking];
  const low = Math.floor(Math.min(...powers) - 0.1), high = Math.ceil(Math.max(...powers) + 0.1);
  const across = power => (power - low) / (high - low);
  return {
    title: "Accuracy against speed", x: "Frames per second", y: ranking.title, metric: data.metrics[data.speed],
    entries: found, yTicks: fifths(ranking.scale[0]),
    xTicks: Array.from({ length: high - low + 1 }, (_, step) => [across(low + step), String(Number(`1e${low + step}`))]),
    shapes(tracker, place) {
      const point = place(across(Math.log10(tracker.byGroup[data.speed][group])), tracker.byGroup[data.ranking][group]);
      return [marker(tracker.marker === "none" ? {} : tracker, ...point, tracker === chosen ? 2.6 : 1.7)];
    },
  };
}

function drawPlot(plot, chart) {
  const { width, height } = plot.getBoundingClientRect();
  const left = 46, right = width - 16, top = 8, bottom = height - 40;
  const place = (x, y) => [left + x * (right - left), bottom + y * (top - bottom)].map(value => +value.toFixed(1));
  const text = (words, x, y, more) => svg("text", { x, y, "text-anchor": "middle", ...more }, words);
  const rule = (from, to) => svg("path", { class: "grid", d: `M${place(...from)}L${place(...to)}` });
  plot.append(
    ...chart.xTicks.flatMap(([x, words]) => [rule([x, 0], [x, 1]), text(words, place(x, 0)[0], bottom + 16)]),
    ...chart.yTicks.flatMap(([y, words]) =>
      [rule([0, y], [1, y]), text(words, left - 6, place(0, y)[1] + 4, { "text-anchor": "end" })]),
    text(chart.x, (left + right) / 2, height - 5),
    text(chart.y, -(top + bottom) / 2, 12, { transform: "rotate(-90)" }),
    ...chosenLast(chart.entries.map(({ tracker }) => tracker)).map(tracker =>
      svg("g", { tracker, onclick: () => toggle(tracker) }, svg("title", {}, tracker.label), chart.shapes(tracker, place))),
  );
}
