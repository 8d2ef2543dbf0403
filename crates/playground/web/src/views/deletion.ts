// A state machine's picture: its states in a column, the allowed moves to their left, and the
// attempted update to their right.

import type { DeletionPicture } from "../../generated/checker.js";
import { html, svg } from "../dom.ts";

/** A state's height with the gap below it, and the width of the margins, in pixels. */
const ROW = 64;
const MARGIN = 56;
const HEAD = 7;
/** How far from a state's middle a line may meet it. */
const INSET = 19;

const VERDICTS: Record<DeletionPicture["verdict"], string> = {
  deny: "is denied",
  warn: "draws a warning",
  off: "is not an allowed move, but the settings turn the rule off for it",
  pass: "passes this rule",
};

type Move = DeletionPicture["moves"][number];

export function deletionPicture(deletion: DeletionPicture): HTMLElement {
  const { object, rule, states, from, to, verdict } = deletion;
  const state = ([name, test]: [string, string], index: number) => {
    const tag =
      index === to ? (from === null || from === to ? "now" : "to") : index === from && "from";
    const title = html("div", {}, html("b", {}, name), tag && html("em", {}, tag));
    return html("li", { class: tag || "" }, title, html("code", { title: test }, test));
  };
  const margin = (kind: string, arrows: SVGElement[]) =>
    svg(
      "svg",
      { class: kind, width: MARGIN, height: states.length * ROW, "aria-hidden": "true" },
      ...arrows,
    );
  const isMove = from !== null && to !== null && from !== to;
  const attempt = isMove ? [arrow(middle(from), middle(to), MARGIN / 2, false)] : [];
  return html(
    "figure",
    { class: `card deletion ${verdict}` },
    html(
      "figcaption",
      {},
      html("h3", {}, "Moves while it is being deleted"),
      html("p", { class: "object" }, `${object} · ${rule}`),
    ),
    html(
      "div",
      { class: "machine", style: `--row: ${ROW}px` },
      margin("moves", allowedMoves(deletion)),
      html("ol", {}, ...states.map(state)),
      margin("attempt", attempt),
    ),
    html(
      "p",
      { class: "legend" },
      html("span", { class: "moves" }, "allowed moves"),
      isMove && html("span", { class: "attempt" }, "this update"),
    ),
    html("p", { class: "reading" }, reading(deletion)),
  );
}

function reading({ states, from, to, verdict, isEarlier, isOff }: DeletionPicture): string {
  const name = (index: number | null) => states[index ?? -1]?.[0] ?? "a state outside this diagram";
  const off = isOff && verdict !== "off" ? " The settings turn this rule off." : "";
  if (from === null) return `Its state: ${name(to)}.${off}`;
  if (from === to && verdict === "pass") return `Its state stays the same: ${name(to)}.${off}`;
  const update = isEarlier ? "An earlier update" : "The update";
  return `${update} from ${name(from)} to ${name(to)} ${VERDICTS[verdict]}.${off}`;
}

/** A move that is allowed both ways is one line with two heads. */
function allowedMoves({ moves }: DeletionPicture): SVGElement[] {
  const has = (from: number, to: number) =>
    moves.some((move) => move[0] === from && move[1] === to);
  const lines = moves.filter(([from, to]) => from < to || !has(to, from));
  const length = ([from, to]: Move) => Math.abs(to - from);
  const overlap = (a: Move, b: Move) =>
    Math.min(...a) < Math.max(...b) && Math.min(...b) < Math.max(...a);

  // Each line runs outside the shorter ones beside it, and meets a state nearer to its middle.
  const placed: { move: Move; lane: number }[] = [];
  for (const move of lines.sort((a, b) => length(a) - length(b))) {
    const inner = placed.filter((other) => overlap(move, other.move));
    placed.push({ move, lane: 1 + Math.max(0, ...inner.map((other) => other.lane)) });
  }
  const lanes = Math.max(3, ...placed.map(({ lane }) => lane));
  const longest = Math.max(3, ...lines.map(length));
  return placed.map(({ move, lane }) => {
    const [from, to] = move;
    const inset = Math.sign(to - from) * INSET * (1 - (length(move) - 1) / (longest - 0.5));
    const reach = 10 + ((MARGIN - 12) * lane) / lanes;
    return arrow(middle(from) + inset, middle(to) - inset, reach, has(to, from));
  });
}

function middle(state: number): number {
  return (state + 0.5) * ROW;
}

/** A bracket that leaves the left edge at `from`, reaches out, and comes back at `to`. */
function arrow(from: number, to: number, reach: number, bothWays: boolean): SVGElement {
  const bend = Math.sign(to - from) * 8;
  const corner = reach - 8;
  const line = `M${bothWays ? HEAD : 0} ${from}H${corner}Q${reach} ${from} ${reach} ${from + bend}V${to - bend}Q${reach} ${to} ${corner} ${to}H${HEAD}`;
  const head = (y: number) =>
    svg("polygon", { points: `1,${y} ${HEAD + 1},${y - 3.5} ${HEAD + 1},${y + 3.5}` });
  return svg("g", {}, svg("path", { d: line }), head(to), bothWays && head(from));
}
