// Fits wide tables to the screen. A form's rows wrap into labelled blocks; any other table scrolls by itself.
// In em: the width at which a form's columns are measured, and the least for any field, and for a row's first.
const FORM_WIDTH = 46;
const NARROWEST_FIELD = 2.4;
const NARROWEST_NAME = 8;
const PHONE = matchMedia("screen and (max-width: 40rem)");

const isForm = (table) => table.tHead && !table.matches(".cards *") && table.querySelector('tbody input[type="text"]');

function isCramped(form) {
  const em = parseFloat(getComputedStyle(form).fontSize);
  const cells = all('tbody td:has(input[type="text"])', form);
  const isName = (cell) => !cell.cellIndex && cell.parentElement.cells.length > 3;
  return cells.some((cell) => cell.offsetWidth / em < (isName(cell) ? NARROWEST_NAME : NARROWEST_FIELD));
}

// Gives each cell its column's heading, and its share of the width on a wide screen.
function labelCells(table) {
  const width = table.style.width;
  table.style.width = `${FORM_WIDTH}em`;
  const em = parseFloat(getComputedStyle(table).fontSize);
  const cells = all("th, td", table);
  const shares = cells.map((cell) => Math.max(cell.offsetWidth / em, NARROWEST_FIELD));
  table.style.width = width;
  cells.forEach((cell, place) => cell.style.setProperty("--share", shares[place] < NARROWEST_NAME ? `${shares[place]}em` : "100%"));

  function relabel() {
    for (const cell of all("tbody > tr > *", table).filter((each) => each.colSpan === 1)) {
      const heading = headingOver(cell);
      const field = heading?.querySelector("input");
      cell.dataset.label = field ? field.value || field.title : heading ? wordsOf(heading) : "";
    }
  }
  relabel();
  table.tHead.addEventListener("input", relabel);
  siteBar().addEventListener("click", relabel);
}

function roomFor(table) {
  const style = getComputedStyle(table.parentElement);
  return table.parentElement.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
}

// Measuring is kept apart from changing, since each change would lay a long book out again.
function fitTables() {
  const tables = all(".part table:not(.figure table)");
  for (const table of tables) table.classList.remove("too-wide", "stacked");
  const wide = tables.filter((table) => table.offsetWidth > roomFor(table) + 1 || (PHONE.matches && isForm(table) && isCramped(table)));
  for (const table of wide) table.classList.add(isForm(table) ? "stacked" : "too-wide");
  const overflows = (each) => each.scrollWidth > each.clientWidth;
  const parts = all(".part");
  const spilling = new Set(parts.filter(overflows));
  for (const part of parts) part.classList.toggle("spilling", spilling.has(part));
  // Not every browser lets the keyboard reach what scrolls, unasked.
  const holders = all(".part, .part table, .figure, .scroller, .flowchart");
  const scrolling = new Set(holders.filter((each) => overflows(each) && getComputedStyle(each).overflowX === "auto"));
  for (const each of holders) {
    if (scrolling.has(each)) each.tabIndex = 0;
    else each.removeAttribute("tabindex");
  }
}

{
  all(".part table:not(.figure table)").filter(isForm).forEach(labelCells);
  fitTables();
  document.fonts.ready.then(fitTables);
  let width = innerWidth;
  // A phone's keyboard and address bar change only the height.
  addEventListener("resize", () => {
    if (width !== innerWidth) fitTables();
    width = innerWidth;
  });
  addEventListener("change", ({ target }) => target.closest(".roll-controls") && fitTables());
}
