// Guards the stage, the element that htmx swaps, and reports on it. Other scripts listen on the
// document for "stage:leaving" and "stage:updated".

const stage = () => document.getElementById("stage");
const noticeText = document.getElementById("notice-text");
const retryButton = document.getElementById("retry");
const announcer = document.getElementById("announcer");
const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
const inBackground = (ctx) => ctx.sourceElement.hasAttribute("data-background");

let noticeTimer;
let failed = null;
let quietUntil = 0;
let before = { ...stage().dataset };

function notify(text, { lasting = false } = {}) {
  clearTimeout(noticeTimer);
  noticeText.textContent = text;
  retryButton.hidden = true;
  failed = null;
  if (text && !lasting) noticeTimer = setTimeout(() => notify(""), 4000 + 60 * text.length);
}

function fail(ctx, text, canRetry) {
  if (inBackground(ctx)) {
    if (!failed) notify(canRetry ? `${text} Still trying…` : text, { lasting: true });
    failed ??= ctx;
    return;
  }
  notify(text, { lasting: canRetry });
  failed = canRetry ? ctx : null;
  retryButton.hidden = !canRetry;
}

// The same fields go out again, version included, so a move that did arrive is not played twice.
function retry() {
  const { method, action, body } = failed.request;
  notify("");
  htmx.ajax(method, action, { source: stage(), values: Object.fromEntries(body ?? []) });
}

function reasonGiven(ctx) {
  try {
    return JSON.parse(ctx.text).error;
  } catch {
    return null;
  }
}

function recovered() {
  if (failed && inBackground(failed)) notify("");
}

document.addEventListener("htmx:before:request", (event) => {
  const { ctx } = event.detail;
  if (!inBackground(ctx)) (ctx.request.submitter ?? ctx.sourceElement).classList.add("pending");
  else if (Date.now() < quietUntil) event.preventDefault();
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  (ctx.request.submitter ?? ctx.sourceElement).classList.remove("pending");
});

// Only a stage may replace the stage: never an error page, whether ours or a proxy's.
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const { status } = ctx.response;
  if (status === 204 || ctx.text.trimStart().startsWith('<div id="stage"')) return recovered();
  event.preventDefault();
  if (ctx.sourceElement.id === "stream") return;
  const reason = reasonGiven(ctx);
  fail(ctx, reason ?? "The server is not answering.", !reason || status >= 500 || status === 429);
  const pause = Number(ctx.response.headers.get("Retry-After"));
  if (inBackground(ctx)) quietUntil = Date.now() + 1000 * (pause || 1);
  else if (pause === 1) setTimeout(() => failed === ctx && retry(), 1000); // the engine is busy
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (!ctx || ctx.sourceElement.id === "stream") return;
  fail(ctx, inBackground(ctx) ? "Connection lost." : "That did not reach the server.", true);
});

document.addEventListener("htmx:before:swap", (event) => {
  const incoming = event.detail.tasks[0]?.fragment.firstElementChild?.dataset;
  if (!incoming) return;
  if (incoming.notice) notify(incoming.notice);
  // A stream and a reply can overtake each other.
  if (Number(incoming.revision) < Number(stage().dataset.revision)) return event.preventDefault();
  recovered();
  const moved = incoming.say !== before.say && !before.notice;
  if (!incoming.notice && (moved || !inBackground(event.detail.ctx))) notify("");
  emit("stage:leaving");
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.response.status === 204) return;
  const now = { ...stage().dataset };
  const said = before.say.split("\n");
  const news = now.say.split("\n").filter((line) => !said.includes(line));
  if (news.length) announcer.textContent = news.map((line) => line.replace(/[^.!…]$/, "$&.")).join(" ");
  if (now.answer && now.answer !== before.answer) notify(now.answer);
  document.title = now.title;
  emit("stage:updated", { before, now });
  before = now;
});

document.addEventListener("stage:notify", ({ detail }) => notify(detail));
notify(noticeText.textContent);
retryButton.addEventListener("click", retry);
noticeText.addEventListener("click", () => failed || notify(""));

// A page brought back from the browser's memory shows the past.
addEventListener("pageshow", (event) => event.persisted && location.reload());
