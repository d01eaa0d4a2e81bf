import { barList, element, formatDuration, formatNumber, rateChart } from "./charts.js";

/**
 * @typedef {object} Chart
 * @property {number} from Seconds since 1970, or 0 for made-up traffic.
 * @property {number} stepSeconds
 * @property {number | null} limitPerSecond
 * @property {Record<"offered" | "admitted" | "delayed" | "refused", number[]>} calls
 */

/**
 * @typedef {object} Limit
 * @property {string} period
 * @property {number} worstSpan
 * @property {Record<string, string>} smallestLimit
 * @property {string} smallestLimitAlgorithm
 */

/**
 * @typedef {object} Rule
 * @property {string} name
 * @property {string} description
 * @property {string} algorithm
 * @property {string | null} notExercised
 * @property {string[]} notes
 * @property {number} admitted The delayed calls included.
 * @property {number} delayed
 * @property {number} rejected
 * @property {Record<string, number>} waitSeconds
 * @property {number} clients
 * @property {number} clientsTouched
 * @property {{ client: string, delayed: number, rejected: number }[]} mostTouched
 * @property {Limit[]} limits
 * @property {Chart} chart
 * @property {Rule[]} compared
 */

/**
 * @typedef {object} Report
 * @property {string} file
 * @property {string} traffic
 * @property {number} requests
 * @property {number} skipped
 * @property {number} late
 * @property {string[]} leftOut
 * @property {string[]} notes
 * @property {Rule[]} rules
 */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const exactly = new Intl.NumberFormat("en").format;

/** @type {Report} */
const report = JSON.parse(part("report").textContent ?? "");

/** @type {(() => void)[]} */
const drawings = [];

/** @param {Chart} chart @param {boolean} withRefused */
function chartOf({ from, stepSeconds, limitPerSecond, calls }, withRefused) {
  const spans = calls.offered.map((offered, i) => ({
    from: from + i * stepSeconds,
    to: from + (i + 1) * stepSeconds,
    offered: offered / stepSeconds,
    admitted: calls.admitted[i] / stepSeconds,
    delayed: calls.delayed[i] / stepSeconds,
    refused: withRefused ? calls.refused[i] / stepSeconds : 0,
  }));
  const to = from + spans.length * stepSeconds;
  const [start, end] = to - from > 86_400 ? [5, 16] : [11, 19];
  const timeLabel = (/** @type {number} */ time) =>
    from === 0
      ? formatDuration(time)
      : `${new Date(time * 1000).toISOString().slice(start, end).replace("T", " ")} UTC`;
  const holder = element("div", "");
  const plot = { spans, from, to, limit: limitPerSecond ?? undefined, timeLabel };
  drawings.push(() => holder.replaceChildren(rateChart({ ...plot, width: holder.clientWidth })));
  return holder;
}

/** @param {string} label @param {string} value @param {string} tone */
function figure(label, value, tone = "") {
  const name = element("div", tone ? `label swatch ${tone}` : "label", label);
  return element("div", "", name, element("div", "value", value));
}

/** @param {Rule} rule */
function figuresOf(rule) {
  const offered = rule.chart.calls.offered.reduce((sum, calls) => sum + calls);
  return element(
    "div",
    "figures",
    figure("offered", exactly(offered), "offered"),
    figure("admitted", exactly(rule.admitted), "admitted"),
    figure("of them delayed", exactly(rule.delayed), "delayed"),
    figure("refused", exactly(rule.rejected), "refused"),
    ...rule.limits.map((limit) => figure(`most within ${limit.period}`, exactly(limit.worstSpan))),
  );
}

/** @param {string} heading @param {HTMLElement[]} rows */
const list = (heading, rows) => element("div", "", element("h3", "", heading), ...rows);

/** @param {string} name @param {string} value */
const pair = (name, value) =>
  element("div", "row pair", element("span", "", name), element("span", "count", value));

/** @param {Rule} rule */
function detailsOf(rule) {
  const touched = rule.mostTouched.map(({ client, delayed, rejected }) => ({
    name: client,
    count: rule.rejected > 0 ? rejected : delayed,
  }));
  const outcome = rule.rejected > 0 ? "refused" : "delayed";
  const heading = `${formatNumber(rule.clientsTouched)} of ${formatNumber(rule.clients)} clients touched`;
  const details = element("div", "details long-names", list(heading, barList(touched, outcome)));
  const waits = Object.entries(rule.waitSeconds).map(([at, s]) => pair(at, formatDuration(s)));
  if (waits.length > 0) details.append(list("Waits of delayed calls", waits));
  for (const { smallestLimit, smallestLimitAlgorithm } of rule.limits) {
    const rows = Object.entries(smallestLimit).map(([who, rate]) => pair(who, rate));
    if (rows.length > 0) {
      details.append(list(`Smallest ${smallestLimitAlgorithm} limit, by clients spared`, rows));
    }
  }
  return details;
}

/** Leaves the refused calls grey, so that the shape of what went stands out. @param {Rule} rule */
function comparisonOf(rule) {
  const heading = element("h2", "", rule.algorithm);
  return element("div", "", heading, figuresOf(rule), chartOf(rule.chart, false));
}

/** @param {Rule} rule */
function cardOf(rule) {
  const description = element("p", "description", rule.description.slice(rule.name.length + 2));
  const main = element("div", "", element("h2", "", rule.name), description);
  const card = element("section", "card", main);
  if (rule.notExercised !== null) {
    main.append(element("div", "notice", `Not exercised: ${rule.notExercised}`));
    return card;
  }
  main.append(...rule.notes.map((note) => element("div", "notice", note)));
  main.append(figuresOf(rule), chartOf(rule.chart, true));
  card.append(detailsOf(rule));
  if (rule.compared.length > 0) {
    card.append(element("div", "comparison", ...rule.compared.map(comparisonOf)));
  }
  return card;
}

function drawAll() {
  for (const draw of drawings) draw();
}

const requests = report.requests === 1 ? "1 request" : `${exactly(report.requests)} requests`;
part("file").textContent = `${report.file}: ${requests} ${report.traffic}`;
part("notices").append(...report.notes.map((note) => element("div", "notice delayed", note)));
if (report.leftOut.length > 0) {
  const counts = `${exactly(report.skipped)} unreadable, ${exactly(report.late)} too far out of order`;
  const lines = report.leftOut.map((line) => element("div", "problem", line));
  part("notices").append(element("div", "notice delayed", `Lines left out: ${counts}`, ...lines));
}
part("rules").append(...report.rules.map(cardOf));
drawAll();
addEventListener("resize", drawAll);
