// Makes tables roll. It knows no rules: each table carries whole-number weights, one for each row.
(() => {
  "use strict";

  const WORD_BITS = 32;

  // A whole number from 0 up to but not including `total`, each exactly as likely as the next.
  function below(total) {
    const bits = (total - 1n).toString(2).length;
    const word = new Uint32Array(1);
    for (;;) {
      let number = 0n;
      for (let drawn = 0; drawn < bits; drawn += WORD_BITS) {
        number = (number << BigInt(WORD_BITS)) | BigInt(crypto.getRandomValues(word)[0]);
      }
      number = BigInt.asUintN(bits, number);
      // Drawing again, where a remainder would favour the first rows.
      if (number < total) return number;
    }
  }

  function draw(weights) {
    let left = below(weights.reduce((sum, weight) => sum + weight));
    return weights.findIndex((weight) => (left -= weight) < 0n);
  }

  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }

  function menuOf({ values, start }) {
    const menu = element("select", "", ...values.map((value) => new Option(value)));
    menu.selectedIndex = Math.max(start, 0);
    return menu;
  }

  function resultOf(row) {
    const cells = [...row.cells].filter((cell) => !cell.matches(".chance, .tone"));
    const [first, ...rest] = cells.map((cell) => cell.textContent.trim()).filter(Boolean);
    return rest.length ? `${first}: ${rest.join(", ")}` : first;
  }

  function makeRollable(figure) {
    const holder = /^\d/.test(figure.dataset.roll) ? document.querySelector(`[data-roll-number="${figure.dataset.roll}"]`) : figure;
    const { choices, weights, chances } = JSON.parse(holder.dataset.roll);
    const table = figure.querySelector("table");
    const rows = [...table.tBodies[0].rows];
    const menus = choices.map(menuOf);
    const key = () => menus.map((menu) => menu.selectedIndex).join(",");
    const button = element("button", "", document.body.dataset.rollWord);
    const result = element("output", "");
    let rolls = 0;

    function light(rolled) {
      for (const row of rows) {
        if (row === rolled) row.setAttribute("aria-current", "true");
        else row.removeAttribute("aria-current");
      }
      // The count shows, and has a screen reader say, that the same result has come up again.
      result.replaceChildren();
      if (rolled) result.append(element("span", "", resultOf(rolled)), " ", element("small", "", `#${++rolls}`));
    }

    function choose() {
      light(null);
      if (chances) {
        rows.forEach((row, place) => {
          row.querySelector(".chance").textContent = chances[key()][place];
          row.hidden = weights[key()][place] === "0";
        });
      } else if (menus.length) {
        for (const row of table.rows) {
          row.querySelectorAll(".chance").forEach((cell, place) => {
            cell.classList.toggle("usual", place === menus[0].selectedIndex);
            cell.classList.toggle("unchosen", place !== menus[0].selectedIndex);
          });
        }
      }
    }

    const labels = menus.map((menu, place) => element("label", "", element("span", "", choices[place].label), menu));
    const controls = element("div", "roll-controls web-only", ...labels, button, result);
    const scroller = element("div", "scroller");
    table.before(controls, scroller);
    scroller.append(table);
    table.querySelector("caption .start")?.remove();
    result.setAttribute("aria-live", "polite");
    result.setAttribute("aria-atomic", "true");
    button.type = "button";
    button.addEventListener("click", () => {
      const row = rows[draw(weights[key()].map(BigInt))];
      light(row);
      row.style.scrollMarginTop = `${controls.offsetHeight}px`;
      row.scrollIntoView({ block: "nearest" });
    });
    controls.addEventListener("change", choose);
    choose();
  }

  // What is too wide scrolls by itself, and not every browser lets the keyboard reach it unasked.
  function markScrollers() {
    for (const table of document.querySelectorAll(".part table:not(.figure table)")) {
      table.classList.remove("too-wide");
      const style = getComputedStyle(table.parentElement);
      const room = table.parentElement.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
      table.classList.toggle("too-wide", table.offsetWidth > room + 1);
    }
    const overflows = (each) => each.scrollWidth > each.clientWidth;
    for (const part of document.querySelectorAll(".part")) part.classList.toggle("spilling", overflows(part));
    for (const each of document.querySelectorAll(".part, .part table, .figure, .scroller, .flowchart")) {
      if (overflows(each) && getComputedStyle(each).overflowX === "auto") each.tabIndex = 0;
      else each.removeAttribute("tabindex");
    }
  }

  document.documentElement.classList.add("scripted");
  document.querySelectorAll("[data-roll]").forEach(makeRollable);
  markScrollers();
  document.fonts.ready.then(markScrollers);
  addEventListener("resize", markScrollers);
  addEventListener("change", markScrollers);
})();
