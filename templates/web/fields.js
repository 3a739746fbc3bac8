// Keeps what is typed and ticked in a form, lets it be cleared, and shows long entries whole.
const keptFields = store("fields", () => localStorage);
const isBox = (field) => field.type === "checkbox";
const valueOf = (field) => (isBox(field) ? field.checked : field.value);
const printedValueOf = (field) => (isBox(field) ? field.defaultChecked : field.defaultValue);
const isChanged = (field) => valueOf(field) !== printedValueOf(field);

// A field is known by its label and by whose sheet or card it is on, so that adding one doesn't shift the others' values.
function fieldsByKey() {
  const fields = new Map();
  const counts = new Map();
  for (const part of all(".part")) {
    const own = all("input, textarea", part).filter((field) => !field.closest(".roll-controls"));
    const title = part.matches(".cards *") && part.querySelector("h1");
    const owner = (title && wordsOf(title)) || own.find((field) => !isBox(field) && field.defaultValue)?.defaultValue;
    for (const field of own) {
      const name = JSON.stringify([owner ?? "", field.title || field.name]);
      counts.set(name, (counts.get(name) ?? 0) + 1);
      fields.set(`${name} ${counts.get(name)}`, field);
    }
  }
  return fields;
}

function keepFields(fields) {
  const copies = new Map();
  const warning = element("p", "web-only unkept", say("web-unkept"));
  warning.setAttribute("role", "status");
  const clear = button("clear", "", () => (cleared ? undo() : clearAll()));
  let cleared = null;

  const changed = () => [...fields].filter(([, field]) => isChanged(field));

  function showWhole(field) {
    copies.get(field)?.replaceChildren(field.value);
    if (field.matches("textarea") && field.scrollHeight > field.clientHeight) {
      field.style.minHeight = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
    }
  }

  function showButton() {
    clear.hidden = !cleared && !changed().length;
    clear.textContent = cleared ? say("web-undo") : say("web-clear");
    clear.title = cleared ? "" : say("web-clear-about");
  }

  // Each is kept with what was printed in it. If a rebuild changes that, the new value wins.
  function keep(keys) {
    const pairOf = (field) => (field && isChanged(field) ? [printedValueOf(field), valueOf(field)] : undefined);
    const changes = Object.fromEntries(keys.map((key) => [key, pairOf(fields.get(key))]));
    if (!keptFields.write(changes)) document.body.append(warning);
    showButton();
  }

  function fill(valueFor) {
    for (const [key, field] of fields) {
      const value = valueFor(key, field) ?? printedValueOf(field);
      if (value !== valueOf(field)) field[isBox(field) ? "checked" : "value"] = value;
      showWhole(field);
    }
    showButton();
  }

  function restore() {
    const kept = keptFields.read();
    fill((key, field) => (kept[key]?.[0] === printedValueOf(field) ? kept[key][1] : null));
  }

  function clearAll() {
    cleared = new Map(changed().map(([key, field]) => [key, valueOf(field)]));
    fill(() => null);
    keep(Object.keys(keptFields.read()));
  }

  function undo() {
    const values = cleared;
    cleared = null;
    fill((key) => values.get(key));
    keep([...values.keys()]);
  }

  for (const [key, field] of fields) {
    field.autocomplete = "off";
    if (!isBox(field)) {
      // A field prints only what fits it, so a browser prints this copy in its place.
      const copy = element("span", field.matches("textarea") ? "typed lines" : "typed");
      copy.style.minHeight = field.style.height;
      field.after(copy);
      copies.set(field, copy);
    }
    field.addEventListener("input", () => {
      cleared = null;
      showWhole(field);
      keep([key]);
    });
  }
  siteBar().append(clear);
  restore();
  // Another tab may have changed them, meanwhile or while this one lay in the history.
  addEventListener("storage", (event) => event.key === keptFields.key && restore());
  addEventListener("pageshow", (event) => event.persisted && !warning.isConnected && restore());
}

{
  const fields = fieldsByKey();
  if (fields.size) keepFields(fields);
}
