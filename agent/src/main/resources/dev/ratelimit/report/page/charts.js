// Charts and formats for every page. Text reaches the document as text nodes only.

/**
 * @typedef {object} Span Calls a second over a stretch of time.
 * @property {number} from Seconds.
 * @property {number} to
 * @property {number} admitted Those that went at once.
 * @property {number} delayed
 * @property {number} refused
 * @property {number} [offered] Those that arrived, where delayed calls count when they go.
 */

/**
 * @typedef {object} Plot
 * @property {Span[]} spans
 * @property {number} from The time at the left edge, in seconds.
 * @property {number} to
 * @property {number | undefined} limit Calls a second, where one limit holds for all of them.
 * @property {(time: number) => string} timeLabel
 * @property {number} width Pixels.
 */

const OUTCOMES = /** @type {const} */ (["admitted", "delayed", "refused"]);
const HEIGHT = 140;
const MARGIN = { top: 16, right: 2, bottom: 20, left: 46 };
const PLAIN = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} value */
export function formatNumber(value) {
  if (value >= 100_000) return COMPACT.format(value);
  return (value < 1 ? SMALL : PLAIN).format(value >= 100 ? Math.round(value) : value);
}

/** @param {number} seconds */
export function formatDuration(seconds) {
  if (seconds >= 7200) return `${formatNumber(seconds / 3600)} h`;
  return seconds < 1 ? `${formatNumber(seconds * 1000)} ms` : `${formatNumber(seconds)} s`;
}

/** Says a rate in the shortest period that holds a whole call. @param {number} perSecond */
export function formatRate(perSecond) {
  const periods = Object.entries({ s: 1, min: 60, h: 3600, day: 86_400 });
  const fitting = periods.find(([, seconds]) => perSecond === 0 || perSecond * seconds > 0.999);
  const [unit, seconds] = fitting ?? ["day", 86_400];
  return `${formatNumber(perSecond * seconds)}/${unit}`;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Rounds up to a number whose half is round too. @param {number} value */
function axisTop(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((step) => step * power >= value) ?? 10);
}

/** Draws calls a second as stacked bars, with the limit as a line. @param {Plot} plot */
export function rateChart({ spans, from, to, limit, timeLabel, width }) {
  const totals = spans.map((span) => span.admitted + span.delayed + span.refused);
  const peak = Math.max(0, ...totals, ...spans.map((span) => span.offered ?? 0));
  // Over a long log, a rate may be far below the one call a second that a live chart starts at.
  const least = peak > 0 && spans[0].offered !== undefined ? 0 : 1;
  const top = axisTop(Math.max(peak, (limit ?? 0) * 1.1, least));
  const [left, right] = [MARGIN.left, width - MARGIN.right];
  const floor = HEIGHT - MARGIN.bottom;
  const x = (/** @type {number} */ time) =>
    left + ((right - left) * Math.max(0, time - from)) / (to - from);
  const y = (/** @type {number} */ rate) => floor - ((floor - MARGIN.top) * rate) / top;
  const level = (/** @type {number} */ rate, /** @type {string} */ kind) =>
    shape("line", { class: kind, x1: left, x2: right, y1: y(rate), y2: y(rate) });

  const label = `Calls a second, at most ${formatNumber(peak)}`;
  const chart = shape("svg", { class: "chart", height: HEIGHT, role: "img", "aria-label": label });
  for (const rate of [0, top / 2, top]) {
    const place = { x: left - 6, y: y(rate) + 4, "text-anchor": "end" };
    chart.append(
      level(rate, "grid"),
      shape("text", place, rate ? `${COMPACT.format(rate)}/s` : "0"),
    );
  }
  for (const [anchor, time] of Object.entries({ start: from, middle: (from + to) / 2, end: to })) {
    chart.append(
      shape("text", { x: x(time), y: HEIGHT - 4, "text-anchor": anchor }, timeLabel(time)),
    );
  }
  chart.append(...spans.map((span) => stack(span, x, y)));
  if (limit !== undefined) {
    const place = { class: "limit-label", x: left + 4, y: y(limit) - 6 };
    chart.append(level(limit, "limit"), shape("text", place, `limit ${formatRate(limit)}`));
  }
  return chart;
}

/**
 * @param {Span} span
 * @param {(time: number) => number} x
 * @param {(rate: number) => number} y
 */
function stack(span, x, y) {
  const tip = OUTCOMES.map((outcome) => `${formatNumber(span[outcome])}/s ${outcome}`).join(", ");
  const bars = shape("g", {}, shape("title", {}, tip));
  const room = x(span.to) - x(span.from);
  const place = { x: x(span.from), width: room - Math.min(2, room / 5) };
  if (span.offered) {
    const size = { y: y(span.offered), height: y(0) - y(span.offered) };
    bars.append(shape("rect", { class: "bar offered", ...place, ...size }));
  }
  let below = 0;
  for (const outcome of OUTCOMES.filter((each) => span[each] > 0)) {
    const above = below + span[outcome];
    bars.append(
      shape("rect", {
        class: `bar ${outcome}`,
        ...place,
        y: y(above),
        height: y(below) - y(above),
      }),
    );
    below = above;
  }
  return bars;
}

/**
 * Draws counts as rows of bars.
 * @param {{ name: string, count: number }[]} rows
 * @param {(typeof OUTCOMES)[number]} outcome
 */
export function barList(rows, outcome) {
  const most = Math.max(1, ...rows.map((row) => row.count));
  return rows.map(({ name, count }) => {
    const meter = element("span", `meter ${outcome}`);
    meter.style.width = `${(100 * count) / most}%`;
    const label = element("span", "name", name);
    return element("div", "row", label, meter, element("span", "count", formatNumber(count)));
  });
}
