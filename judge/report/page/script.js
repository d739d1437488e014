const order = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const table = heading.closest("table");
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of table.querySelectorAll("th")) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  const key = (body) => {
    const cell = body.rows[0].cells[heading.cellIndex];
    return cell.dataset.value ?? cell.textContent;
  };
  const compare = (a, b) => (isNaN(a - b) ? order.compare(a, b) : a - b);
  const bodies = [...table.tBodies].map((body) => [key(body), body]);
  for (const [, body] of bodies.sort(([a], [b]) => direction * compare(a, b))) table.append(body);
}

function filter() {
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const words = fold(document.getElementById("search").value).split(/\s+/);
  const verdict = document.getElementById("verdict").value;
  for (const body of document.getElementById("solutions").tBodies) {
    const text = fold([...body.rows[0].cells].map((cell) => cell.textContent).join(" "));
    const isWanted = !verdict || body.dataset.verdict === verdict;
    body.hidden = !(isWanted && words.every((word) => text.includes(word)));
  }
}

for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
document.getElementById("filters").addEventListener("input", filter);
document.getElementById("filters").addEventListener("change", filter);
