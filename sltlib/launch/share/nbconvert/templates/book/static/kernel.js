// The page's tie to its kernel: it says when the kernel is lost, and frees it on leaving.
"use strict";

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Voila's application, once it has started. It announces that only by setting this name.
const voila = new Promise((resolve) => {
  let app;
  const set = (it) => resolve((app = it));
  Object.defineProperty(window, "jupyterapp", { get: () => app, set });
});

// Kept when every output has been drawn. Voila has no signal for that.
const widgetsShown = voila.then(async (app) => {
  const waiting = () =>
    document.querySelector(".live:not(:has(.jupyter-widgets, > * > .lm-Widget > *))");
  while (app.widgetManager?.restoredStatus === false && byId("notice").hidden) await pause(50);
  for (let tries = 0; tries < 300 && app.widgetManager && waiting(); tries++) await pause(50);
  await pause(50); // for the widgets inside the last box
  byId("starting").remove();
});
loading.push(widgetsShown);

// Voila calls this while a slow cell runs.
function voila_heartbeat() {}

function notify(text) {
  byId("notice").hidden = !text;
  byId("notice").firstElementChild.textContent = text;
}

byId("notice").lastElementChild.onclick = () => location.reload();

// A kernel that dies on starting cuts the page short. When many start at once, one may find its
// port taken by another, so try once more.
addEventListener("DOMContentLoaded", () => {
  if (byId("jupyter-config-data")) return;
  if (performance.getEntriesByType("navigation")[0].type !== "reload") return location.reload();
  byId("starting").remove();
  notify("Python did not start, so the lesson cannot run. The server’s terminal may say why.");
});

// Voila never starts if one of its scripts fails to come, or takes two minutes over it.
function reportMissingScript({ target, reason }) {
  const isScript = target instanceof HTMLScriptElement || reason?.name === "ChunkLoadError";
  if (isScript && !window.jupyterapp) notify("A part of this page did not load.");
}
addEventListener("error", reportMissingScript, true);
addEventListener("unhandledrejection", reportMissingScript);

voila.then((app) => {
  const LOST = "This page has lost its Python kernel, so the figures cannot move.";
  const CUT_OFF = "The connection to the kernel is lost, so the figures cannot move. Trying again…";
  const kernel = app.widgetManager?.kernel;
  notify(kernel ? "" : LOST);
  if (!kernel) return;

  let lost = false;
  let leaving = false;
  let timer;
  function report() {
    // A kernel that was restarted is alive, but it has forgotten the lesson.
    lost ||= /restarting|dead/.test(kernel.status) || kernel.connectionStatus === "disconnected";
    clearTimeout(timer);
    if (lost) timer = setTimeout(notify, leaving ? 10000 : 0, LOST);
    else if (kernel.connectionStatus === "connected") notify("");
    else timer = setTimeout(notify, 3000, CUT_OFF);
  }
  kernel.connectionStatusChanged.connect(report);
  kernel.disposed.connect(() => setTimeout(report));
  // The status changes twice for each frame of a figure, so look no further than needed.
  kernel.statusChanged.connect((_, status) => status === "idle" || status === "busy" || report());

  // Voila frees the kernel on `beforeunload`, which phones and some ways of closing never send.
  // Its request must repeat this cookie, which no page of voila's sets.
  const { baseUrl } = kernel.serverSettings;
  const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
  if (!xsrf()) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    document.cookie = `_xsrf=${hex}; path=${new URL(baseUrl).pathname}; SameSite=Lax`;
  }
  addEventListener("beforeunload", () => (leaving = true));
  addEventListener("pagehide", () => {
    if (leaving) return;
    const form = new URLSearchParams({ _xsrf: xsrf() });
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernel.id}`, form);
  });
});

// Back may bring the page out of the browser's cache, without its kernel.
addEventListener("pageshow", (event) => event.persisted && location.reload());
