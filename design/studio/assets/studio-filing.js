// The bar: the tabs, undo, and saving. Under it stands whatever has happened to the file.

const isComparing = () => document.body.dataset.tab === "compare";
const button = (label, onclick) => made("button", { onclick }, label);

watch("tab", (tab) => {
  document.body.dataset.tab = tab;
  for (const each of byId("bar").querySelectorAll("[role=tab]")) each.ariaSelected = each.dataset.tab === tab;
  document.dispatchEvent(new Event("tab"));
});
for (const each of byId("bar").querySelectorAll("[role=tab]")) each.onclick = () => send("bench/tab", { name: each.dataset.tab });

// What was said holds only for the work as it was then.
watch(["text", "draft"], () => {
  if (link.seen > byId("message").version) tell("");
  if (link.seen > byId("tool-help").version) showTool();
});

function tellOf(reply) {
  if (reply?.said) Object.assign(byId("tool-help"), { textContent: reply.said, title: reply.said, className: "said", version: reply.version });
}

watch(["file", "tab"], (file) => {
  const { title, name, unsaved, isNew, isBlank } = file;
  const isUnsaved = unsaved.text || unsaved.edits;
  document.title = `${isUnsaved ? "\u25cf " : ""}${title} \u2013 Ludograph studio`;
  if (byId("title").dataset.value !== title) byId("title").value = byId("title").dataset.value = title;
  const what = unsaved.text ? (unsaved.edits ? "Unsaved changes and variant" : "Unsaved changes") : "Unsaved variant";
  Object.assign(byId("saved"), { textContent: isUnsaved ? what : isNew ? "Nothing to save yet" : `Saved in ${name}`, title: name });
  byId("saved").classList.toggle("unsaved", isUnsaved);
  byId("start").hidden = !isBlank;
  for (const each of document.querySelectorAll(".file-name")) each.textContent = name;
  if (isBlank && !isUnsaved && !parts.draft.undo && !sessionStorage.hasStarted) showStarts();
});

watch("file", ({ notice, warning, aside, fault, unsaved }) => {
  const line = (className, text, ...buttons) => made("p", { className }, element("span", text), ...buttons);
  const revert = unsaved.text || unsaved.edits ? [button("Discard what is unsaved", () => send("file/revert"))] : [];
  const atLine = fault?.line ? [button("Show the line", () => showLine(fault.line))] : [];
  byId("notices").replaceChildren(
    ...(fault ? [Object.assign(line("bad", `The text has a fault, so the board is as it last was. ${fault.message}`, ...atLine), { id: "fault" })] : []),
    ...(warning ? [line("bad", warning)] : []),
    ...(notice ? [line("", notice, ...revert, button("OK", () => send("file/dismiss")))] : []),
    ...aside.map((reason) => line("", reason, button("Bring mine back", () => send("file/bring_back", { reason })), button("Discard mine", () => send("file/discard", { reason })))));
});

byId("title").onchange = async ({ target }) => {
  if (!(await send("draft/name", { text: target.value }))) target.value = target.dataset.value;
};
byId("title").onfocus = ({ target }) => target.select();

// In Make there is one thing to save. A variant can be saved in three ways.
async function save() {
  await link.queue;
  if (!isComparing() || !parts.draft.edits.length) return tellOf(await send("file/save", { seen: link.seen }));
  byId("variant-name").value = parts.draft.origin;
  byId("adopt").disabled = parts.opened.edits.length > 0;
  offerToReplace(null);
  byId("saving").showModal();
}

// The offer holds only for the name that was refused, and only while the file stays as it was.
function offerToReplace(name) {
  byId("refusal").hidden = true;
  byId("taken").hidden = name === null;
  const seen = link.seen;
  const replace = made("button", { type: "button", onclick: () => saveBy("file/save_variant", { name, seen, replace: true }) }, "Replace");
  byId("taken").replaceChildren(...(name === null ? [] : [`There is already a variant ${name}. `, replace]));
}

async function saveBy(route, order) {
  const reply = await send(route, order);
  offerToReplace(reply?.taken ?? null);
  if (!reply) { // the dialog covers the message
    Object.assign(byId("refusal"), { hidden: false, textContent: byId("message").firstChild?.textContent });
    tell("");
  } else if (!reply.taken) {
    byId("saving").close();
    tellOf(reply);
  }
}

byId("save").onclick = save;
byId("variant-name").oninput = () => offerToReplace(null);
watch("text", () => byId("taken").hidden || offerToReplace(null));
byId("save-form").onsubmit = (event) => {
  event.preventDefault();
  const name = byId("variant-name").value;
  if (event.submitter === byId("save-as-game")) saveBy("file/save_as_game", { name });
  else saveBy("file/save_variant", { name, seen: link.seen });
};
byId("adopt").onclick = () => saveBy("file/adopt", { seen: link.seen });

async function showStarts() {
  sessionStorage.hasStarted = true;
  const { templates, games } = (await send("draft/starts"))?.starts ?? {};
  if (!templates) return;
  const start = (title) => {
    byId("starts").close();
    send("draft/start_from", { title });
  };
  byId("templates").replaceChildren(...templates.map(([title, about, picture]) =>
    made("button", { ariaLabel: title, onclick: () => start(title) }, thumbnail(picture), element("strong", title), element("span", about))));
  offer(byId("copies"), [["", "Or copy a built-in game\u2026"], ...games.map((title) => [title, title])], "");
  byId("copies").onchange = ({ target }) => start(target.value);
  byId("starts").showModal();
  byId("templates").firstChild.focus();
  for (const each of byId("templates").querySelectorAll(".thumbnail")) each.open();
}

function thumbnail(scene) {
  const frame = made("div", { className: "thumbnail", inert: true, open: () => openBoard(frame, scene).show({}) });
  return frame;
}

byId("start").onclick = showStarts;
for (const each of document.querySelectorAll("body > dialog .close")) each.onclick = () => each.closest("dialog").close();

watch("draft", ({ edits, undo, redo }) => {
  byId("edits").replaceChildren(...edits.map(({ text, unfit }, at) => made("li", { className: unfit ? "unfit" : "" },
    element("code", text),
    made("button", { className: "sign", ariaLabel: `Take back ${text}`, title: "Take this edit back", onclick: () => send("draft/drop", { at, text }) }, "\u00d7"),
    ...(unfit ? [element("small", `Left out: ${unfit}`)] : []))));
  byId("edits").scrollTop = byId("edits").scrollHeight;
  [byId("undo").disabled, byId("redo").disabled] = [!undo, !redo];
});

watch("opened", ({ edits, variants, examples }) => {
  byId("base-edits").textContent = edits.length ? `The base has ${edits.join("; ")}.` : "";
  byId("open").replaceChildren(new Option("Start again from\u2026"), new Option("the base", ""), ...variants.map((each) => new Option(each, each)));
  byId("edit-text").placeholder = examples[0];
  byId("edit-hints").replaceChildren(...examples.map((each) => new Option(each)));
});

byId("undo").onclick = () => send("draft/undo");
byId("redo").onclick = () => send("draft/redo");
byId("open").onchange = ({ target }) => {
  send("draft/open", { name: target.value });
  target.selectedIndex = 0;
};
byId("edit-form").onsubmit = async (event) => {
  event.preventDefault();
  const text = byId("edit-text").value;
  byId("edit-text").value = "";
  if (!(await edit([text]))) byId("edit-text").value ||= text;
};

document.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (document.body.dataset.tab === "play" || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const { target } = event;
  const hasTyping = target.closest("#editor") || (target.matches("input:not([type=radio]), textarea") && target.value !== (target.dataset.value ?? ""));
  if (key === "s") {
    event.preventDefault();
    if (hasTyping) { // leaving the field sends what was typed
      target.blur();
      target.focus();
    }
    save();
  } else if ((key === "z" || key === "y") && !hasTyping) {
    event.preventDefault();
    send(key === "y" || event.shiftKey ? "draft/redo" : "draft/undo");
  }
});
