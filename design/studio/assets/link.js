"use strict";

// The page's link to the studio. Orders go out, and the parts that they change come back as news.
const parts = {};
const link = {
  token: new URLSearchParams(location.search).get("token"),
  seen: 0, // the version that is shown
  promised: 0, // and the one that the last order led to
  waiting: 0, // orders that are not yet answered
  queue: Promise.resolve(),
  watchers: [],
  behind: [], // those who wait for the next news
};

// After news of any of these parts, `show` is called once, with each of them.
function watch(names, show) {
  link.watchers.push([[names].flat(), show]);
}

// Orders go one at a time, so that they arrive as they were given. It resolves to the reply, or to null if refused.
// An order may be a function, which is called once the page shows what those before it have done.
function send(route, order = {}) {
  if (byId("message").className === "error") tell("");
  link.waiting++;
  showBusy();
  return link.queue = link.queue.then(async () => {
    const body = JSON.stringify(typeof order === "function" ? await caughtUp().then(order) : order);
    const reply = await ask(route, { method: "POST", body });
    link.promised = reply.version ?? link.promised;
    if (reply.error) tell(reply.error, { isError: true });
    link.waiting--;
    showBusy();
    return reply.error || reply.isLost ? null : reply;
  });
}

async function caughtUp() {
  while (link.seen < link.promised) await new Promise((resume) => link.behind.push(resume));
}

async function ask(route, options) {
  try {
    const response = await fetch(`${route}${route.includes("?") ? "&" : "?"}token=${encodeURIComponent(link.token)}`, options);
    if (response.ok) return await response.json();
    if (response.status !== 403) return { error: await response.text() };
  } catch {
    // It is told below. A token that is refused belongs to a studio that has stopped, too.
  }
  if (!link.isLeaving && !byId("lost").open) byId("lost").showModal();
  return { isLost: true };
}

async function listen() {
  for (let news; (news = await ask(`news?seen=${link.seen}`)).parts;) {
    Object.assign(parts, news.parts);
    link.seen = news.version;
    for (const [names, show] of link.watchers) {
      if (names.some((name) => name in news.parts)) show(...names.map((name) => parts[name]));
    }
    showBusy();
    for (const resume of link.behind.splice(0)) resume();
  }
}

function showBusy() {
  const isBusy = link.waiting > 0 || link.seen < link.promised;
  document.body.ariaBusy = isBusy;
  if (!isBusy) document.dispatchEvent(new Event("settled"));
}

function made(tag, properties, ...children) {
  return Object.assign(element(tag, ...children), properties);
}

function download(name, contents, type) {
  made("a", { href: URL.createObjectURL(new Blob([contents], { type })), download: name }).click();
}

function tell(text, { isError = false, buttons = [] } = {}) {
  const close = made("button", { ariaLabel: "Close", onclick: () => tell("") }, "\u00d7");
  byId("message").replaceChildren(text, ...buttons, close);
  Object.assign(byId("message"), { hidden: !text, className: isError ? "error" : "", version: Math.max(link.seen, link.promised) });
}

// The second click of a double-click would act again, or on whatever has moved under the pointer.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// Leaving a field sends what was typed in it.
addEventListener("beforeunload", (event) => {
  document.activeElement?.blur();
  if (link.waiting) event.preventDefault();
  else link.isLeaving = true;
});
addEventListener("DOMContentLoaded", listen);
// If the studio is still gone, asking brings the dialog back.
byId("lost").addEventListener("close", async () => (await ask("news?seen=0")).parts && location.reload());
