function showTab(tab) {
  document.body.dataset.tab = tab;
  for (const button of document.querySelectorAll("#bar [role=tab]")) button.ariaSelected = button.dataset.tab === tab;
  document.dispatchEvent(new Event("tab"));
}
for (const button of document.querySelectorAll("#bar [role=tab]")) button.onclick = () => showTab(button.dataset.tab);
