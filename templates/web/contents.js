// Puts the contents, and a way back from a reference, in the bar at the top.
const LEAST_HEADINGS = 3;
// With more than these, the contents can be searched.
const MANY_HEADINGS = 30;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function contentsHeadings() {
  const headings = all(".part:not(.cover, .contents, .cards .back) :is(h1, h2, h3, h4):not(.unlisted)");
  const worded = headings.map((heading) => ({ heading, title: wordsOf(heading), level: Number(heading.tagName[1]) }));
  return worded.filter(({ title }) => title);
}

function contentsItem({ heading, title, level }, number) {
  heading.id ||= `heading-${number}`;
  const link = element("a", "", title);
  link.href = `#${encodeURIComponent(heading.id)}`;
  return element("li", `level-${level}`, link);
}

function addContents(headings) {
  const dialog = element("dialog", "web-only site-contents");
  dialog.setAttribute("aria-label", say("contents"));
  const items = headings.map(contentsItem);
  const top = element("a", "", say("web-top"));
  top.href = "#";
  const search = Object.assign(element("input"), { type: "search", placeholder: say("web-find") });
  search.setAttribute("aria-label", say("web-find"));
  search.hidden = headings.length <= MANY_HEADINGS;

  // The chapter being read shows its sections, and the rest only theirs if the list is short. A search finds any.
  function list() {
    const edge = siteBar().offsetHeight + innerHeight / 5;
    const reached = headings.filter(({ heading }) => heading.getBoundingClientRect().top < edge).length - 1;
    const chapters = [];
    headings.forEach(({ level }, place) => chapters.push(level === 1 ? place : (chapters.at(-1) ?? -1)));
    const sought = folded(search.value.trim());
    let current = null;
    headings.forEach(({ title, level }, place) => {
      const isNear = chapters[place] === chapters[Math.max(reached, 0)];
      const isListed = level === 1 || (level === 2 && (isNear || search.hidden)) || (level === 3 && isNear);
      items[place].hidden = sought ? !folded(title).includes(sought) : !isListed;
      items[place].firstChild.removeAttribute("aria-current");
      if (place <= reached && !items[place].hidden) current = items[place].firstChild;
    });
    if (!sought) current?.setAttribute("aria-current", "location");
    return current;
  }

  function open() {
    search.value = "";
    const current = list();
    dialog.showModal();
    // Not the search box, for which a phone would raise its keyboard.
    (current ?? top).focus();
    current?.scrollIntoView({ block: "center" });
  }

  const close = button("", say("web-close"), () => dialog.close());
  dialog.append(element("header", "site", top, close), search, element("ul", "", ...items));
  search.addEventListener("input", list);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    items.find((item) => !item.hidden)?.firstChild.click();
  });
  dialog.addEventListener("click", ({ target }) => (target === dialog || target.closest("a")) && dialog.close());
  // At the end of the page, it would make Firefox print a blank sheet.
  siteBar().after(dialog);
  siteBar().append(button("open-contents", say("contents"), open));
}

// Shown at a place that a link within the page led to. The history remembers which those are.
function addBack() {
  const back = button("go-back", say("web-back"), () => history.back());
  const show = () => (back.hidden = !history.state?.wasFollowed);
  let isFollowing = false;
  addEventListener("click", ({ target }) => (isFollowing = Boolean(target.closest?.('a[href^="#"]'))));
  addEventListener("hashchange", () => {
    if (isFollowing) history.replaceState({ wasFollowed: true }, "");
    isFollowing = false;
    show();
  });
  show();
  siteBar().append(back);
}

{
  const headings = contentsHeadings();
  const hasContents = new Set(headings.map(({ title }) => title)).size >= LEAST_HEADINGS;
  if (hasContents || document.querySelector('.part a[href^="#"]')) addBack();
  if (hasContents) addContents(headings);
}
