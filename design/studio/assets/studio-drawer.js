// The drawer beside the board: what is picked, the rules, the cards and the game's text.

function showPane(name) {
  byId("bench").dataset.pane = sessionStorage.pane = name;
  for (const button of byId("drawer").querySelectorAll("[role=tab]")) {
    button.ariaSelected = button.dataset.pane === name;
    byId(`${button.dataset.pane}-pane`).hidden = button.dataset.pane !== name;
  }
  if (name === "text") askForWords();
}

for (const button of byId("drawer").querySelectorAll("[role=tab]")) button.onclick = () => showPane(button.dataset.pane);

watch("forms", (forms) => {
  for (const [name, form] of Object.entries(forms)) showForm(byId(`${name}-form`), form);
});

watch("picked", (picked) => {
  const title = picked?.title ?? "";
  const isOther = title !== byId("picked-title").textContent;
  if (isOther && byId("picked").contains(document.activeElement)) byId("variant-board").focus({ preventScroll: true });
  if (picked && isOther && byId("bench").dataset.pane !== "text") showPane("board");
  [byId("picked").hidden, byId("unpicked").hidden, byId("its-edges").hidden] = [!picked, Boolean(picked), !picked?.edges?.length];
  if (isOther) byId("picked-form").replaceChildren(); // a click that is under way stays with its place
  byId("picked-title").textContent = title;
  showForm(byId("picked-form"), picked?.form ?? []);
  offer(byId("its-edges"), [["", "Its edges\u2026"], ...(picked?.edges ?? []).map(([label, serial]) => [serial, label])], "");
});

byId("unpick").onclick = () => send("bench/pick");
byId("its-edges").onchange = ({ target }) => {
  byId("variant-board").focus({ preventScroll: true });
  send("bench/pick_edge", { serial: Number(target.value), seen: link.seen });
};

byId("choose-photo").onclick = () => byId("photo").click();
byId("remove-photo").onclick = () => send("draft/remove_photo");
byId("photo").onchange = ({ target }) => {
  const [file] = target.files;
  if (file?.size > data.photoBytes) return tell(`The photo has more than ${data.photoBytes / 1e6} MB; save a smaller copy.`, { isError: true });
  const reader = Object.assign(new FileReader(), {
    onload: async () => (await send("draft/photo", { data: reader.result.split(",").at(-1) })) && takeTool("trace"),
  });
  if (file) reader.readAsDataURL(file);
  target.value = "";
};

// `agreed` is the last text that the editor and the studio had in common, and `typed` what has not been sent since.
const typing = { agreed: "", typed: null, timer: null, isBehind: false, wordsOf: null };
const editor = openEditor(byId("editor"), {
  onChange(text) {
    clearTimeout(typing.timer);
    Object.assign(typing, { typed: text, timer: setTimeout(sendTyping, 400) });
  },
  onSave() {
    sendTyping();
    save();
  },
});

function sendTyping() {
  const { typed, agreed } = typing;
  if (typed === null) return;
  Object.assign(typing, { agreed: typed, typed: null });
  send("draft/type", { text: typed, was: agreed }).then(showText);
}

// News of a text that is older than the typing must not undo that.
function showText() {
  if (typing.typed !== null || link.waiting || link.seen < link.promised) return void (typing.isBehind = true);
  typing.isBehind = false;
  editor.setText(typing.agreed = parts.text);
  const { fault } = parts.file;
  editor.setFaults(fault ? [{ line: fault.line ?? 1, message: fault.message }] : []);
  if (!fault) askForWords();
}

async function askForWords() {
  if (byId("text-pane").hidden || !parts.text || typing.wordsOf === parts.text) return;
  typing.wordsOf = parts.text;
  const reply = await ask("bench/words", { method: "POST", body: "{}" });
  if (reply.words) editor.setWords(reply.words);
}

function showLine(line) {
  showPane("text");
  editor.goTo(line);
}

watch(["text", "file"], showText);
document.addEventListener("settled", () => typing.isBehind && showText());
byId("editor").addEventListener("focusout", sendTyping);

// A finding's subject that is not on the board is a line of a form, or else of the text.
function showSubjectInDrawer({ keys, line }) {
  const found = [...byId("drawer").querySelectorAll("[data-keys]")].find((each) => each.dataset.keys === JSON.stringify(keys));
  if (!found) return line && showLine(line);
  showPane(found.closest("[role=tabpanel]").id.replace("-pane", ""));
  found.classList.add("subject");
  found.firstElementChild.scrollIntoView({ block: "nearest" });
}

showPane(sessionStorage.pane ?? "board");
