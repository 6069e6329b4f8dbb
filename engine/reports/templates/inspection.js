// Reviewing. `review` is what Save writes, and its findings carry the verdicts.
const $ = id => document.getElementById(id), dialog = $("enlarged"), storageKey = `insulite-${review.id}`;
const findings = new Map(review.findings.map(finding => [finding.number, finding]));
const cards = [...document.querySelectorAll("figure")], findingOf = card => findings.get(Number(card.dataset.number));
const cardOf = new Map(cards.map(card => [findingOf(card), card]));
const isSure = finding => finding.score >= review.threshold;
const done = [];  // for undoing: each finding as it was before a change
let current = null, isSaved = true;

function paint(finding) {
  const card = cardOf.get(finding);
  for (const element of finding === current ? [card, dialog] : [card]) {
    element.dataset.verdict = finding.verdict ?? "";
    element.style.setProperty("--colour", `rgb(${colours[finding.label]})`);
  }
  card.querySelector("b").textContent = finding.label;
  card.querySelector("em").textContent = finding.note;
  if (finding === current) $("label").value = finding.label;
}

function count() {
  const sure = review.findings.filter(isSure), kinds = review.sites.map(site => site.unrecognised ? "doubtful" : "clear");
  const confirmed = review.findings.filter(finding => finding.verdict === "confirmed"), open = sure.filter(finding => !finding.verdict);
  for (const [chosen, kind] of [[open, "open"], [confirmed, "confirmed"]])
    for (const finding of chosen) kinds[review.photos[finding.photo].site] = kind;
  for (const dot of document.querySelectorAll(".plan a")) dot.setAttribute("class", kinds[dot.dataset.site]);
  $("progress").textContent = `${sure.length - open.length} of ${sure.length} reviewed, ${confirmed.length} confirmed${isSaved ? "" : " (not saved)"}`;
}

function filter() {
  const classes = new Set(new FormData($("filters")).getAll("class")), least = Number($("least").value);
  for (const [finding, card] of cardOf)
    card.hidden = !classes.has(finding.label) || finding.score < least || !(isSure(finding) || finding.verdict || $("weak").checked);
  $("score").textContent = least.toFixed(2);
}

function stored() {
  try { return JSON.parse(localStorage.getItem(storageKey)) ?? {}; } catch { return {}; }
}

// Only the changed findings are written, so that two tabs do not undo each other's work.
function remember(changed) {
  const kept = stored().findings ?? {};
  for (const {number, label, verdict, note} of changed) kept[number] = {number, label, verdict, note};
  try {
    localStorage.setItem(storageKey, JSON.stringify({isSaved, findings: kept}));
  } catch {
    $("message").textContent = "This browser does not keep the review. Save it before you close or reload the page.";
  }
  count();
}

function adopt(entries) {
  const known = entries.filter(entry => findings.has(entry.number) && review.defects.includes(entry.label));
  const changed = known.map(({number, label, verdict, note}) => Object.assign(findings.get(number), {label, verdict, note}));
  changed.forEach(paint);
  filter();
  return changed;
}

function recall() {
  isSaved = stored().isSaved ?? true;
  adopt(Object.values(stored().findings ?? {}));
  count();
}

function change(finding, fields) {
  done.push({...finding});
  Object.assign(finding, fields);
  isSaved = false;
  paint(finding);
  remember([finding]);
}

function undo() {
  if (!done.length) return;
  isSaved = false;
  const [finding] = adopt([done.pop()]);
  remember([finding]);
  select(finding);
}

function select(finding) {
  cardOf.get(current)?.classList.remove("current");
  current = finding;
  const card = cardOf.get(finding);
  card.classList.add("current");
  card.scrollIntoView({block: "nearest"});
  if (dialog.open) enlarge(); else card.focus({preventScroll: true});
}

// The first move goes to the first finding that has no verdict yet.
function move(step) {
  const from = cards.indexOf(cardOf.get(current)), ahead = step > 0 ? cards.slice(from + 1) : cards.slice(0, Math.max(from, 0)).reverse();
  const shown = ahead.filter(card => !card.hidden).map(findingOf);
  const next = current ? shown[0] : shown.find(finding => !finding.verdict) ?? shown[0];
  if (next) select(next);
}

function decide(fields) {
  if (!current || cardOf.get(current).hidden) return move(1);
  change(current, fields);
  move(1);
}

function originalOf(finding) {
  const [file] = links[finding.photo], {seconds} = review.photos[finding.photo];
  return file && file + (seconds === null ? "" : `#t=${seconds}`);
}

function enlarge() {
  const photo = review.photos[current.photo], {origin} = photo, card = cardOf.get(current), drawn = links[current.photo][1];
  $("title").textContent = `${review.sites[photo.site].name}, finding ${current.number}: confidence ${current.score.toFixed(2)}`;
  $("view").hidden = !current.in_crop;
  if (current.in_crop) {
    $("large").onerror = () => { $("large").onerror = null; $("large").src = card.querySelector("img").src; };  // the page was moved
    $("large").src = `crops/${current.number}.jpg`;
    $("outline").style.cssText = card.querySelector(".box").style.cssText;
  }
  const told = (name, value, unit) => value !== null && `${name} ${value}${unit}`, line = (...parts) => parts.filter(Boolean).join(" · ");
  $("facts").textContent = [
    line(photo.name, told("frame", photo.frame, "")),
    current.seconds && `seen from ${current.seconds[0].toFixed(1)} to ${current.seconds[1].toFixed(1)} s, in ${current.frames} frames`,
    line(origin.time?.replace("T", " "), origin.latitude !== null && `${origin.latitude}, ${origin.longitude}`),
    line(told("altitude", origin.altitude, " m"), told("above take-off", origin.relative_altitude, " m")),
    line(told("gimbal yaw", origin.gimbal_yaw, "°"), told("pitch", origin.gimbal_pitch, "°"), told("roll", origin.gimbal_roll, "°")),
  ].filter(Boolean).join("\n");
  $("original").hidden = !originalOf(current);
  $("original").href = originalOf(current) ?? "";
  $("whole").hidden = !drawn;
  if (drawn) $("whole").href = $("whole").firstChild.src = drawn;
  $("note").value = current.note;
  paint(current);
  if (!dialog.open) dialog.showModal();
}

// A confirmed finding takes its picture along, so that the work list needs nothing but this file.
function save() {
  const withPicture = finding => {
    const source = finding.verdict === "confirmed" && cardOf.get(finding).querySelector("img")?.src;
    return {...finding, picture: source && source.startsWith("data:") ? source : null};
  };
  const content = new Blob([JSON.stringify({...review, findings: review.findings.map(withPicture)})], {type: "application/json"});
  Object.assign(document.createElement("a"), {href: URL.createObjectURL(content), download: "review.json"}).click();
  isSaved = true;
  remember([]);
  $("message").textContent = "Saved. For the work list and the training set, run: insulite review review.json";
}

async function load() {
  const content = await $("file").files[0].text().then(JSON.parse).catch(() => null), isOurs = content?.id === review.id;
  if (isOurs) remember(adopt(content.findings.filter(finding => finding.verdict || finding.note)));
  $("message").textContent = isOurs ? "" : "That file is not a review of this report.";
  $("file").value = "";
}

const keys = {
  arrowright: () => move(1),
  arrowleft: () => move(-1),
  c: () => decide({verdict: "confirmed"}),
  x: () => decide({verdict: "rejected"}),
  u: undo,
  n: () => { if (current) { enlarge(); $("note").focus(); } },
  o: () => current && originalOf(current) && window.open(originalOf(current)),
  w: () => $("weak").click(),
  s: save,
  enter: () => dialog.open ? dialog.close() : current && enlarge(),
};
review.defects.slice(0, 9).forEach((label, index) => { keys[index + 1] = () => decide({label, verdict: "confirmed"}); });

function onKey(event) {
  const key = event.key.toLowerCase();
  if (event.target === $("note") && key === "enter" && !event.isComposing) return $("view").hidden ? $("note").blur() : $("view").focus();
  const isTheirs = event.target.matches(key === "enter" ? "a, button, summary, input, select" : "#note, select, #least");
  if (isTheirs || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, key)) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("arrow")) keys[key]();  // a key that is held must not judge a row of findings
}

function onClick(event) {
  const card = event.target.closest("figure"), verdict = event.target.closest("button[value]")?.value;
  if (card) select(findingOf(card));
  if (verdict && !card) decide({verdict});
  else if (verdict) change(current, {verdict: current.verdict === verdict ? null : verdict});
  else if (card) enlarge();
}

if (cards.length) {
  addEventListener("keydown", onKey);
  addEventListener("click", onClick);
  addEventListener("storage", recall);
  $("filters").oninput = filter;
  $("label").onchange = () => change(current, {label: $("label").value});
  $("note").oninput = () => { change(current, {note: $("note").value}); done.pop(); };
  $("whole").firstChild.onerror = () => { $("whole").hidden = true; };
  $("previous").onclick = () => move(-1);
  $("next").onclick = () => move(1);
  $("close").onclick = () => dialog.close();
  $("save").onclick = save;
  $("open").onclick = () => $("file").click();
  $("file").onchange = load;
  recall();
}
