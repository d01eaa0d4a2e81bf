import { barList, element, formatDuration, formatNumber, formatRate, rateChart } from "./charts.js";

/**
 * @typedef {object} Rule
 * @property {string} name
 * @property {string} description
 * @property {boolean} dryRun
 * @property {string} [key]
 * @property {number} [limitPerSecond]
 * @property {number} [concurrency]
 * @property {number} admitted The delayed calls included.
 * @property {number} delayed
 * @property {number} rejected
 * @property {number} waiting
 * @property {number} inProgress
 * @property {number} keys
 * @property {number} forgottenKeys
 * @property {number} totalWaitSeconds
 * @property {number} longestWaitSeconds
 * @property {{ upToSeconds?: number, calls: number }[]} waits
 * @property {{ key: string, rejected: number }[]} mostRefused
 * @property {string} [hint]
 */

/**
 * @typedef {object} Snapshot
 * @property {string} [file]
 * @property {string[]} problems
 * @property {number} time Milliseconds.
 * @property {number} startedAt
 * @property {number} faults
 * @property {{address: string, problem?: string, fallback?: string}} [redis]
 * @property {Rule[]} rules
 */

const WINDOW_SECONDS = 60;
const POLL_MILLIS = 1000;
const PATIENCE_MILLIS = 10_000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Map<string, Card>} */
let cards = new Map();
let agentStartedAt = 0;

/** One rule on the page, with the history that the page has seen of it. */
class Card {
  heading = element("div", "");
  chart = element("div", "");
  details = element("div", "details");
  root = element("section", "card", element("div", "", this.heading, this.chart), this.details);
  /** @type {import("./charts.js").Span[]} */
  spans = [];

  /** @param {Rule} rule @param {number} time Seconds. */
  constructor(rule, time) {
    this.rule = rule;
    this.time = time;
  }

  /** @param {Rule} rule @param {number} time */
  record(rule, time) {
    const rate = (/** @type {"admitted" | "delayed" | "rejected"} */ count) =>
      Math.max(0, rule[count] - this.rule[count]) / (time - this.time);
    this.spans = this.spans.filter((span) => span.to > time - WINDOW_SECONDS && span.to <= time);
    if (time > this.time) {
      const delayed = rate("delayed");
      const admitted = Math.max(0, rate("admitted") - delayed);
      this.spans.push({ from: this.time, to: time, admitted, delayed, refused: rate("rejected") });
    }
    this.rule = rule;
    this.time = time;
  }

  /** @param {number} width */
  draw(width) {
    const { rule, time, spans } = this;
    update(this.heading, headingOf(rule));
    update(this.details, [...waitsOf(rule), ...refusedKeysOf(rule)]);
    // The bars add up all keys, so the limit of one key is no line to hold them against.
    const limit = rule.key === undefined ? rule.limitPerSecond : undefined;
    const timeLabel = (/** @type {number} */ at) =>
      at === time ? "now" : `${Math.round(time - at)} s ago`;
    this.chart.replaceChildren(
      rateChart({ spans, from: time - WINDOW_SECONDS, to: time, limit, timeLabel, width }),
    );
  }
}

/**
 * Leaves alone what has not changed, and what the reader has selected to copy.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function update(parent, children) {
  const selection = getSelection();
  if (selection?.type === "Range" && parent.contains(selection.anchorNode)) return;
  const same =
    children.length === parent.children.length &&
    children.every((child, i) => child.isEqualNode(parent.children[i]));
  if (!same) parent.replaceChildren(...children);
}

/** @param {Rule} rule */
function headingOf(rule) {
  const title = element("div", "title", element("h2", "", rule.name));
  if (rule.dryRun) title.append(element("span", "badge", "dry run: counts what it would do"));
  if (rule.key !== undefined && rule.limitPerSecond !== undefined) {
    const text = `${formatRate(rule.limitPerSecond)} for each ${rule.key}; chart of all keys`;
    title.append(element("span", "badge", text));
  }
  const words = rule.description.slice(rule.description.indexOf(": ", rule.name.length) + 2);
  const hints = rule.hint === undefined ? [] : [element("p", "notice delayed", rule.hint)];
  return [title, element("p", "description", words), ...hints, figuresOf(rule)];
}

/** @param {Rule} rule */
function figuresOf(rule) {
  const figures = element(
    "div",
    "figures",
    figure("Admitted", rule.admitted, "swatch admitted"),
    figure("Delayed", rule.delayed, "swatch delayed"),
    figure("Refused", rule.rejected, "swatch refused"),
  );
  if (rule.delayed + rule.waiting > 0) figures.append(figure("Waiting", rule.waiting));
  if (rule.concurrency !== undefined) figures.append(figure("In progress", rule.inProgress));
  if (rule.key !== undefined) figures.append(figure("Keys", rule.keys));
  if (rule.forgottenKeys > 0) figures.append(figure("Keys forgotten", rule.forgottenKeys));
  return figures;
}

/** @param {string} label @param {number} value */
function figure(label, value, swatch = "") {
  return element(
    "div",
    "",
    element("div", `label ${swatch}`, label),
    element("div", "value", formatNumber(value)),
  );
}

/** @param {Rule} rule */
function waitsOf({ waits, delayed, totalWaitSeconds, longestWaitSeconds }) {
  if (delayed === 0) return [panel("No call has waited", [])];
  const rows = waits.map(({ upToSeconds, calls }, i) => ({
    name:
      upToSeconds === undefined
        ? `over ${formatDuration(waits[i - 1].upToSeconds ?? 0)}`
        : `up to ${formatDuration(upToSeconds)}`,
    count: calls,
  }));
  const mean = formatDuration(totalWaitSeconds / delayed);
  const title = `Waits: mean ${mean}, longest ${formatDuration(longestWaitSeconds)}`;
  return [
    panel(
      title,
      barList(
        rows.filter((row) => row.count > 0),
        "delayed",
      ),
    ),
  ];
}

/** @param {Rule} rule */
function refusedKeysOf({ mostRefused, key: keyName }) {
  const prefix = `${keyName}=`;
  const rows = mostRefused.map(({ key, rejected }) => ({
    name: key.startsWith(prefix) ? key.slice(prefix.length) : key,
    count: rejected,
  }));
  return rows.length === 0 ? [] : [panel("Most refused keys", barList(rows, "refused"))];
}

/** @param {string} title @param {HTMLElement[]} rows */
function panel(title, rows) {
  return element("div", "", element("h3", "", title), ...rows);
}

/** @param {Snapshot} snapshot */
function noticesOf({ problems, faults, redis, rules }) {
  const notices = [];
  if (problems.length > 0) {
    const title = element(
      "strong",
      "",
      "The rules file has errors, so its changes are not at work.",
    );
    const lines = problems.map((problem) => element("p", "problem", problem));
    notices.push(element("div", "notice refused", title, ...lines));
  }
  if (redis?.problem) {
    const state = `Redis at ${redis.address} is unavailable (${redis.problem}).`;
    notices.push(element("p", "notice refused", `${state} Until it is back, ${redis.fallback}.`));
  }
  if (faults > 0) {
    const text = `Faults inside the agent: ${formatNumber(faults)}. Its log has the details.`;
    notices.push(element("p", "notice delayed", text));
  }
  if (rules.length === 0)
    notices.push(element("p", "notice", "There are no rules, so nothing is limited."));
  return notices;
}

/** @param {Snapshot} snapshot */
function show(snapshot) {
  const time = snapshot.time / 1000;
  const known = snapshot.startedAt === agentStartedAt ? cards : new Map();
  agentStartedAt = snapshot.startedAt;
  cards = new Map();
  for (const rule of snapshot.rules) {
    const card = known.get(rule.name) ?? new Card(rule, time);
    card.record(rule, time);
    cards.set(rule.name, card);
  }
  byId("file").textContent = snapshot.file ?? "";
  update(byId("notices"), noticesOf(snapshot));
  const roots = [...cards.values()].map((card) => card.root);
  const shown = byId("rules").children;
  if (roots.length !== shown.length || roots.some((root, i) => root !== shown[i])) {
    byId("rules").replaceChildren(...roots);
  }
  drawCards();
}

/** Draws those near the screen, as there may be a thousand. All are measured before any changes. */
function drawCards() {
  const places = [...cards.values()].map((card) => ({
    card,
    box: card.chart.getBoundingClientRect(),
  }));
  for (const { card, box } of places) {
    const near = box.bottom > -innerHeight && box.top < 2 * innerHeight;
    if (near || !card.chart.hasChildNodes()) card.draw(box.width);
  }
}

/** @param {string} state */
function showState(state) {
  const live = state === "Live";
  if (byId("state").textContent !== state) byId("state").textContent = state;
  byId("state").classList.toggle("live", live);
  byId("rules").classList.toggle("stale", !live);
}

async function poll() {
  // Unlike the page's own address, the origin never holds a password, which fetch would refuse.
  const address = new URL("status.json", location.origin + location.pathname);
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MILLIS) });
    if (response.ok) show(await response.json());
    showState(response.ok ? "Live" : `The agent answers ${response.status}`);
  } catch {
    showState("The agent does not answer");
  }
  setTimeout(poll, POLL_MILLIS);
}

addEventListener("resize", drawCards);
poll();
