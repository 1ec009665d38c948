"use strict";

function foldBroadTables() {
  for (const sheet of document.querySelectorAll(".tables table")) {
    const [card, figures] = [sheet.parentElement, sheet.tHead.rows[0].cells.length - 1];
    const lines = Math.ceil(figures / Math.max(1, Math.floor(card.clientWidth / 80)));
    sheet.style.setProperty("--columns", Math.ceil(figures / lines));
    sheet.classList.remove("broad");
    sheet.classList.toggle("broad", card.scrollWidth > card.clientWidth);
  }
}
foldBroadTables();
addEventListener("resize", foldBroadTables);

// A column's heading sorts its table: upwards, downwards, and back to the order that it came in.
for (const sheet of document.querySelectorAll(".tables table")) {
  const rows = [...sheet.tBodies[0].rows];
  const heads = [...sheet.tHead.rows[0].cells];
  const words = new Intl.Collator("en", { numeric: true });
  const amount = (text) => {
    const [, above, below = 1] = /^([-+]?[0-9][0-9,]*\.?[0-9]*)(?:\/([0-9]+))?/.exec(text) ?? [];
    return above === undefined ? NaN : Number(above.replaceAll(",", "")) / below;
  };
  heads.forEach((head, column) => {
    head.querySelector("button").onclick = () => {
      const order = { ascending: "descending", descending: null }[head.getAttribute("aria-sort")];
      const sign = order === undefined ? 1 : order ? -1 : 0;
      for (const each of heads) each.removeAttribute("aria-sort");
      if (sign) head.setAttribute("aria-sort", order ?? "ascending");
      sheet.tBodies[0].append(...rows.toSorted((first, second) => {
        const [a, b] = [first, second].map((row) => row.cells[column].textContent);
        const [x, y] = [amount(a), amount(b)];
        // Cells with no number come last, whichever way the numbers run.
        return sign && (isNaN(x) - isNaN(y) || sign * (x - y || words.compare(a, b)));
      }));
    };
  });
}
