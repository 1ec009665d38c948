// The dialog that makes a kit to print.
byId("print").onclick = async () => {
  const about = await send("print/about");
  if (!about) return;
  byId("kit-title").textContent = about.title;
  byId("kit-players").value = about.players;
  byId("printing").showModal();
};

byId("print-form").onsubmit = (event) => {
  event.preventDefault();
  send("print/start", { paper: byId("kit-paper").value, players: byId("kit-players").valueAsNumber });
};

byId("printing").addEventListener("close", () => send("print/stop"));

watch("kit", async ({ state, doing, error }) => {
  byId("make-kit").disabled = state === "working";
  const text = state === "working" ? `${doing || "Playing the game for the notes, and setting the pages"}\u2026` : error;
  Object.assign(byId("kit-status"), { textContent: text ?? "", className: error ? "warning" : "quiet" });
  const kit = state === "ready" && byId("printing").open && await send("print/fetch");
  if (!kit) return;
  const bytes = Uint8Array.from(atob(kit.pdf), (letter) => letter.charCodeAt(0));
  download(kit.name, bytes, "application/pdf");
  byId("printing").close();
  tell(`${kit.name} is in your downloads. Print it at actual size.`);
});
