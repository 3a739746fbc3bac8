// Finds a table's entries on the page. Each has the elements that are `lit` when it is rolled, and its `results`.
const ASIDES = ".range, .chance, .tone";

function rowEntry(row) {
  const cells = [...row.cells].filter((cell) => !cell.matches(ASIDES));
  return { lit: [row], results: cells.length ? cells : [row.cells[0]] };
}

// A range, and the cells that follow it up to the next.
function entryBeside(range) {
  const lit = [range];
  for (let cell = range.nextElementSibling; cell && !cell.matches(".range"); cell = cell.nextElementSibling) lit.push(cell);
  return { lit, results: lit.filter((cell) => !cell.matches(ASIDES)) };
}

// The cell of a row that covers a column, counting merged cells at their width.
function cellAt(row, column) {
  let left = column;
  return [...row.cells].find((cell) => (left -= cell.colSpan) < 0);
}

// A range, and the cells under it down to the next row of ranges.
function entryUnder(range) {
  const column = sum([...range.parentElement.cells].slice(0, range.cellIndex).map((cell) => cell.colSpan));
  const lit = [range];
  for (const row of [...range.closest("table").rows].slice(range.parentElement.rowIndex + 1)) {
    if (row.querySelector(".range")) break;
    lit.push(cellAt(row, column));
  }
  return { lit: lit.filter(Boolean), results: lit.filter((cell) => cell && !cell.matches(ASIDES)) };
}

// A table that prints as its author laid it out has its ranges marked, as "SHAPE NUMBER".
function entriesOf(figure) {
  const marks = all("[data-entry]", figure);
  if (!marks.length) return all("tbody > tr", figure).filter((row) => !row.parentElement.closest("td")).map(rowEntry);
  const shapes = {
    down: (range) => rowEntry(range.parentElement),
    side_by_side: entryBeside,
    across: entryUnder,
    list: (item) => ({ lit: [item], results: [item] }),
  };
  const entries = [];
  for (const mark of marks) {
    const [shape, number] = mark.dataset.entry.split(" ");
    entries[number] = shapes[shape](mark);
  }
  return entries;
}

// The heading over a cell, to tell it from the others of its row.
function headingOver(cell) {
  const heads = cell.closest("table")?.tHead?.rows;
  if (!heads?.length || !cell.matches("td, th")) return null;
  const before = [...cell.parentElement.cells].slice(0, cell.cellIndex);
  return cellAt(heads[heads.length - 1], sum(before.map((each) => each.colSpan)));
}

// An entry in words. `first` stands in for its first result.
function entryText({ lit, results }, first) {
  const texts = results.map((cell, place) => {
    const text = place ? wordsOf(cell) : (first ?? wordsOf(cell));
    const heading = results.length > 1 && lit[0].matches("tr") && headingOver(cell);
    return text && heading && wordsOf(heading) ? `${wordsOf(heading)}: ${text}` : text;
  });
  return texts.filter(Boolean).join(" · ");
}
