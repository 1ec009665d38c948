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
  const ranks = new Map(rows.map((row) => [row, row.dataset.ranks.split(" ").map(Number)])); // from text/sorting.py
  heads.forEach((head, column) => {
    head.querySelector("button").onclick = () => {
      const order = { ascending: "descending", descending: null }[head.getAttribute("aria-sort")];
      const sign = order === undefined ? 1 : order ? -1 : 0;
      for (const each of heads) each.removeAttribute("aria-sort");
      if (sign) head.setAttribute("aria-sort", order ?? "ascending");
      sheet.tBodies[0].append(...rows.toSorted((first, second) => {
        const [a, b] = [first, second].map((row) => ranks.get(row)[column]);
        // Blanks come last, whichever way the others run.
        return sign && (!a - !b || sign * (a - b));
      }));
    };
  });
}
