// Reads server-sent events. EventSource cannot send a header, nor say why it was refused.

import { HEADERS } from "./deliver.js";

// Calls back with each event's data, which is empty for a heartbeat. When the stream is over,
// however that came about, it gives the response's status, if there was one.
export async function listen(url, signal, onEvent) {
  let response;
  try {
    response = await fetch(url, { headers: HEADERS, signal, cache: "no-store" });
    const type = response.headers.get("Content-Type");
    if (!type.startsWith("text/event-stream")) return response.status;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const events = (rest + chunk.value).split("\n\n");
      rest = events.pop();
      for (const event of events) {
        const lines = event.split("\n").filter((line) => line.startsWith("data:"));
        await onEvent(lines.map((line) => line.replace(/^data: ?/, "")).join("\n"));
      }
    }
  } catch {
    // A broken stream is one that is over.
  }
  return response?.status;
}
