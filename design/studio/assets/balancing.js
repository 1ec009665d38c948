// Balance beside the board. Findings keep their elements from one piece of news to the next, and so keep the focus.
const KINDS = {
  seat: "Seats", role: "Start", strategy: "Strategy", dominant: "Dominant", dead: "Dead", luck: "Luck", runaway: "Runaway",
  broken: "Broken", agents: "Players",
};
const panel = {
  verdict: made("span", { className: "balance-verdict", role: "status" }),
  question: made("span", {}),
  percent: made("span", { className: "balance-percent" }),
  bar: made("progress", { max: 100, ariaLabel: "How far the games have got" }),
  remark: made("p", { className: "balance-remark" }),
  list: made("ol", { className: "balance-list" }),
  brief: made("div", { className: "balance-brief" }),
  who: made("p", { className: "balance-who" }),
  notes: made("ul", {}),
  items: new Map(), // by headline
  picked: null, // the headline of the finding whose subject is marked
};
panel.asking = made("div", { className: "balance-asking" }, made("p", {}, panel.question, panel.percent), panel.bar);
panel.small = made("details", { className: "balance-notes" }, made("summary", {}, "What this leaves out"), panel.notes);
byId("balance").replaceChildren(
  made("header", {}, made("h2", {}, "Balance"), panel.verdict),
  panel.asking, panel.remark, panel.list, panel.brief, panel.who, panel.small,
);
showBalance({ state: "paused", findings: [] });
watch("balance", showBalance);

function showBalance(view) {
  const isBusy = view.state === "waiting" || view.state === "working";
  Object.assign(byId("balance").dataset, { state: view.state, findings: view.stale ? "stale" : view.early ? "early" : "sound" });
  setText(panel.verdict, verdictOf(view));
  panel.asking.hidden = !isBusy;
  setText(panel.question, view.compiling ? `${view.compiling}\u2026` : view.question || "Setting out the game\u2026");
  setText(panel.percent, view.percent ? `${view.percent}%` : "");
  panel.bar.value = view.percent ?? 0;
  setText(panel.remark, remarkOn(view));
  setText(panel.who, view.who && !view.stale && !view.early ? `Played with ${view.who}.` : "");
  showFindings(view);
  showBrief(view.stale ? [] : view.brief ?? []);
  panel.small.hidden = view.stale || !view.notes?.length;
  panel.notes.replaceChildren(...(view.notes ?? []).map((note) => made("li", {}, note)));
}

// A status that is set again is read out again.
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
  node.hidden = !text;
}

function verdictOf({ state, findings, early, stale }) {
  const count = `${findings.length} finding${findings.length === 1 ? "" : "s"}`;
  if (state === "done") return findings.length ? count : "Nothing found";
  if (state === "failed") return "Cannot tell";
  if (state === "paused") return "Paused";
  return findings.length && !early && !stale ? `${count} so far` : "Looking";
}

function remarkOn({ state, findings, early, stale, reason, doubts }) {
  if (stale) return findings.length && state !== "paused" ? "These are from before your change." : "";
  if (state === "failed") return reason;
  if (early && findings.length) return "Early signs, from random play. Better players may not bear them out.";
  if (state !== "done" || findings.length) return "";
  if (doubts) return `These games show no fault, but leave ${doubts === 1 ? "one question" : `${doubts} questions`} open.`;
  return "These games show no fault.";
}

function showFindings({ findings, stale }) {
  const items = new Map(findings.map(({ headline }) => [headline, panel.items.get(headline) ?? newItem()]));
  if (panel.picked !== null && (stale || !items.has(panel.picked))) pick(null);
  for (const [headline, item] of panel.items) if (!items.has(headline)) item.row.remove();
  panel.items = items;
  findings.forEach((finding, at) => {
    const item = Object.assign(items.get(finding.headline), { finding });
    const { name, line } = finding.subject;
    item.row.dataset.kind = finding.kind;
    item.button.disabled = Boolean(stale);
    setText(item.kind, KINDS[finding.kind] ?? finding.kind);
    setText(item.name, name || (line ? `Line ${line}` : ""));
    setText(item.headline, finding.headline);
    setText(item.evidence, finding.evidence);
    if (panel.list.children[at] !== item.row) panel.list.insertBefore(item.row, panel.list.children[at] ?? null);
  });
}

function newItem() {
  const item = Object.fromEntries(["kind", "name", "headline", "evidence"].map((part) => [part, made("span", { className: `balance-${part}` })]));
  const onclick = () => pick(panel.picked === item.finding.headline ? null : item.finding);
  item.button = made("button", { ariaPressed: "false", onclick }, made("span", { className: "balance-tags" }, item.kind, item.name), item.headline, item.evidence);
  item.row = made("li", {}, item.button);
  return item;
}

// With no finding, the subject is empty, and so nothing is marked.
function pick(finding) {
  panel.picked = finding?.headline ?? null;
  for (const [headline, item] of panel.items) item.button.ariaPressed = String(headline === panel.picked);
  const { places = [], edges = [], keys = [], line = null } = finding?.subject ?? {};
  document.dispatchEvent(new CustomEvent("subject", { detail: { places, edges, keys, line } }));
}

function showBrief(wishes) {
  const isMet = wishes.every((wish) => wish.is_met);
  const doubt = isMet && !wishes.every((wish) => wish.is_sure) ? ", as far as these games can tell" : "";
  const row = (wish) => made("li", { className: wish.is_met ? "met" : "missed" },
    made("span", { role: "img", ariaLabel: wish.is_met ? "met" : "missed" }, wish.is_met ? "\u2713" : "\u2717"),
    made("span", {}, wish.written),
    made("span", { className: "balance-found" }, wish.found + (wish.is_sure ? "" : ", unsure")));
  panel.brief.hidden = !wishes.length;
  panel.brief.replaceChildren(made("strong", {}, `It ${isMet ? "meets" : "misses"} its brief${doubt}`), made("ul", {}, ...wishes.map(row)));
}
