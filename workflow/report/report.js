const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const search = document.getElementById("search");
const verdict = document.getElementById("verdict") ?? { value: "" };
const viewer = document.getElementById("viewer");

// "Fig. 3.16", "figure 3.16" and "fig_3_16" are one name.
const plain = (text) => text.toLowerCase().replace(/\bfig(ure|\b|(?=[_\d]))/g, "fig ").replace(/[\s._]+/g, " ").trim();

function filter() {
  const text = plain(search.value);
  const failures = ["differs", "unexplained"].includes(verdict.value);
  const wanted = failures ? "" : verdict.value;
  for (const section of all("section")) {
    const rows = all("[data-verdict]", section);
    for (const row of rows) row.hidden = Boolean(wanted) && row.dataset.verdict !== wanted;
    for (const note of all("[data-notes]", section)) note.hidden = Boolean(wanted) && !note.dataset.notes.split(",").includes(wanted);
    // Equations and sections have no heading of their own, only a place beside their values.
    const names = [section.id, ...all("h3, th small:first-child", section).map((x) => x.textContent)];
    const judged = !wanted || rows.some((row) => !row.hidden);
    section.hidden = failures || !(judged && names.some((name) => plain(name).includes(text)));
    document.querySelector(`.index li > a[href="#${section.id}"]`).parentNode.hidden = section.hidden;
    if (wanted) for (const fold of all(".compared", section)) fold.open = true;
  }
  for (const entry of all(".differences li")) {
    const explained = verdict.value === "unexplained" && entry.dataset.explanation !== "unexplained";
    entry.hidden = explained || !plain(entry.textContent).includes(text);
  }
  const active = Boolean(text || verdict.value);
  for (const group of all(".group")) group.hidden = all("section, li:not(section *)", group).every((x) => x.hidden);
  for (const part of all(".general")) part.hidden = active;
  for (const part of all("#differences")) part.hidden = active && !failures;
  document.getElementById("items").hidden = failures;
  const kind = failures ? ".differences li" : "section";
  document.getElementById("shown").value = active ? `${all(`${kind}:not([hidden])`).length} of ${all(kind).length}` : "";
}

// A link must show its target, whatever fold or filter hides it.
function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  if (target.closest("[hidden]")) {
    search.value = verdict.value = "";
    filter();
  }
  const folds = [target.closest("details"), ...(target.matches("section") ? all(".compared, .rows", target) : [])];
  for (const fold of folds) if (fold) fold.open = true;
  target.scrollIntoView();
}

// Enter goes to the item that the search names, or else to the first that it finds.
function goToFound() {
  const found = all("section:not([hidden])");
  const named = found.find((x) => `${plain(x.querySelector("h3").textContent)} `.startsWith(`${plain(search.value)} `));
  if (found.length) document.querySelector(`h3 a[href="#${(named ?? found[0]).id}"]`).click();
}

// Each entry of the history keeps its filter, folds and place, for Back and for a reload.
function remember() {
  const open = all("details").map((fold) => fold.open);
  history.replaceState({ search: search.value, verdict: verdict.value, open, place: scrollY }, "");
}

function arrive() {
  const state = history.state;
  if (state) {
    [search.value, verdict.value] = [state.search, state.verdict];
    filter();
    all("details").forEach((fold, number) => (fold.open = state.open[number]));
    scrollTo(0, state.place);
  } else {
    filter();
    reveal();
  }
  remember();
}

// Files come from the page itself, so that they arrive with it when it is sent alone.
async function save(name) {
  const packed = JSON.parse(document.getElementById("files").textContent)[name];
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const href = URL.createObjectURL(await new Response(stream).blob());
  Object.assign(document.createElement("a"), { href, download: name.split("/").pop() }).click();
}

function enlarge(button) {
  const { src, alt } = button.querySelector("img");
  Object.assign(viewer.querySelector("img"), { src, alt });
  const pdf = button.closest("section").querySelector('.file[href$=".pdf"]');
  viewer.querySelector("a").setAttribute("href", pdf.getAttribute("href"));
  viewer.showModal();
}

addEventListener("click", (event) => {
  const clicked = event.target.closest("a, .enlarge");
  // A fold opens only after its click has been handled.
  if (event.target.closest("summary")) setTimeout(remember);
  if (event.target.matches("dialog, dialog img")) viewer.close();
  else if (clicked?.matches(".enlarge")) enlarge(clicked);
  else if (clicked?.matches(".file")) {
    event.preventDefault();
    save(clicked.getAttribute("href"));
  } else if (clicked?.hash) {
    remember();
    // A link to where the page already is makes no new entry, so nothing else would answer it.
    if (clicked.hash === location.hash) {
      event.preventDefault();
      history.pushState(null, "");
      arrive();
    }
  }
});
addEventListener("input", () => {
  filter();
  scrollTo(0, 0);
  remember();
});
search.addEventListener("keydown", (event) => event.key === "Enter" && goToFound());
history.scrollRestoration = "manual";
addEventListener("popstate", arrive);
addEventListener("load", arrive);
addEventListener("scrollend", remember);

let folded = [];
addEventListener("beforeprint", () => {
  folded = all("details:not([open])");
  for (const fold of folded) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of folded) fold.open = false;
});
