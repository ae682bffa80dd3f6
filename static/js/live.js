// Keeps a shared game current: by its stream while that delivers, by polling whenever it does not.

const SILENCE = 14000; // the server's heartbeat comes every 6 seconds
const TAB = Math.random().toString(36).slice(2); // spares this tab the echo of its own moves
const stage = () => document.getElementById("stage");
const catchUp = () => htmx.trigger("#fallback", "catch-up");

let connection = null;
let heardAt = -Infinity;
let openedAt = 0;

document.addEventListener("htmx:sse:after:connection", ({ detail }) => {
  connection = detail.connection;
  openedAt = Date.now();
});
document.addEventListener("htmx:sse:after:message", () => (heardAt = Date.now()));
for (const name of ["htmx:sse:error", "htmx:sse:close", "htmx:sse:before:connection"]) {
  document.addEventListener(name, () => {
    connection = null;
    heardAt = -Infinity;
  });
}

document.addEventListener("htmx:config:request", (event) => {
  const { sourceElement, request } = event.detail.ctx;
  const { stamp } = stage().dataset;
  request.headers["Quarto-Tab"] = TAB;
  if (sourceElement.id === "stream" && (!stamp || document.hidden)) event.preventDefault();
  if (sourceElement.id !== "fallback") return;
  const streaming = !document.hidden && navigator.onLine && Date.now() - heardAt < SILENCE;
  if (!stamp || streaming) event.preventDefault();
  request.body.set("seen", stamp);
});

// After sleep or a change of network, a stream can be dead without ever having closed.
function reconnect() {
  if (!document.hidden) connection?.abortController.abort();
  connection = null;
  heardAt = -Infinity;
  catchUp();
}

setInterval(() => {
  if (connection && !document.hidden && Date.now() - Math.max(heardAt, openedAt) > SILENCE) reconnect();
}, 1000);
// A move may have been saved though its reply was lost, and the stream will not repeat it.
document.addEventListener("htmx:error", ({ detail }) => detail.ctx?.request.method === "POST" && reconnect());
addEventListener("online", reconnect);
addEventListener("offline", reconnect);
document.addEventListener("visibilitychange", () => {
  heardAt = -Infinity;
  catchUp();
});

document.addEventListener("stage:updated", ({ detail: { before, now } }) => {
  if (now.rematch && !before.rematch) location.assign(now.rematch);
});
