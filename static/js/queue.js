// Sends what the player does one thing at a time, in order, each against the stage that the last
// one brought. An input is {send, …}, where `send` has htmx make its request if it still can.
// Moves also have `ply`, how many moves they expect to follow, and tapped ones their `move`.

import { deliver } from "./deliver.js";
import { emit, on } from "./dom.js";
import { tell } from "./notice.js";
import { facts } from "./stage.js";

// The first is on its way.
export const queue = [];

// After a refusal, the page makes no requests of its own for a while.
let quietUntil = 0;

export function enqueue(input) {
  queue.push(input);
  if (queue.length === 1) advance();
  else emit("queue:changed");
}

// The moves that the stage does not show yet.
export function movesAhead() {
  const played = facts().moves.length;
  return queue.filter((input) => "ply" in input && !(input.ply < played));
}

export const nextPly = () => facts().moves.length + movesAhead().length;

function advance() {
  while (queue.length && !start(queue[0])) queue.shift();
  emit("queue:changed");
}

function start(input) {
  input.from = facts();
  if ("ply" in input) {
    const played = input.from.moves.length;
    // Nobody means to answer a move that they have not seen.
    if (played > input.ply && !("bothSides" in input.from)) return false;
    input.ply = played;
  }
  input.send();
  return "ctx" in input;
}

// Whether a conflict only means that an earlier copy of this very request got in. Browsers also
// resend by themselves, so it can happen to a request that was never in doubt.
function isEcho({ move, ply, from, ctx }, now) {
  if (ctx.response.status !== 409) return false;
  if (move) return [...from.moves, move].every((played, index) => played === now.moves[index]);
  if (ctx.doubted) return now.revision - from.revision > 0;
  const byMove = now.moves.length > from.moves.length;
  return now.version - from.version === 1 && byMove === (ply !== undefined);
}

on("htmx:config:request", ({ ctx }) => {
  ctx.request.timeout = 0;
  ctx.fetch = async (url, request) => {
    const { text, status, headers, reason, doubted } = await deliver(url, request);
    Object.assign(ctx, { reason, doubted });
    return new Response(text || null, { status, headers });
  };
});

on("htmx:before:request", ({ ctx }, event) => {
  if ("background" in ctx.sourceElement.dataset) {
    if (Date.now() < quietUntil) event.preventDefault();
  } else if (queue.length) {
    queue[0].ctx = ctx;
    tell("");
  }
});

on("htmx:after:request", ({ ctx }, event) => {
  if (!ctx.reason) return;
  event.preventDefault();
  ctx.refused = true;
  tell(ctx.reason);
  quietUntil = Date.now() + 1000 * (Number(ctx.response.headers.get("Retry-After")) || 1);
});

on("stage:refused", ({ ctx, incoming }, event) => {
  if (ctx === queue[0]?.ctx && isEcho(queue[0], incoming)) event.preventDefault();
  else ctx.refused = true;
});

on("htmx:finally:request", ({ ctx }) => {
  if (ctx !== queue[0]?.ctx) return;
  // htmx takes the next request only once this event is over.
  queueMicrotask(() => {
    const input = queue.shift();
    if (ctx.refused || ctx.hx?.redirect) queue.length = 0;
    emit("queue:answered", { input, refused: ctx.refused, doubted: ctx.doubted });
    advance();
  });
});
