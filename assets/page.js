// Keeps the players' page up to date, and remembers whose phone this is.
const base = "/" + location.pathname.split("/")[1];
const [main, stale, news] = ["main", "#stale", "#news"].map((one) => document.querySelector(one));
let hero = new URLSearchParams(location.search).get("hero");
let source, timer, opening;
try {
  hero ??= localStorage.hero;
} catch {}

function show(html) {
  const lit = new Set([...main.querySelectorAll(".on")].map((box) => box.dataset.name));
  const next = document.createElement("main");
  next.innerHTML = html;
  // A section that is the same stays, so that a screen reader keeps its place.
  const ids = [...next.children].map((section) => section.id);
  [...main.children].filter((section) => !ids.includes(section.id)).forEach((gone) => gone.remove());
  [...next.children].forEach((section, index) => {
    const old = main.children[index];
    if (old?.id !== section.id) main.insertBefore(section, old ?? null);
    else if (!old.isEqualNode(section)) old.replaceWith(section);
  });
  for (const box of main.querySelectorAll(".on")) {
    if (lit.has(box.dataset.name)) continue;
    box.animate({ boxShadow: ["0 0 0 .5em #ffc933", "0 0 1em 1em #ffc93300"] }, 1800);
    news.textContent = box.dataset.name;
  }
  if (opening) document.querySelector("#sheet")?.scrollIntoView();
  opening = false;
}

function connect() {
  source?.close();
  source = new EventSource(`${base}/events?hero=${hero ?? ""}`);
  source.onmessage = ({ data }) => {
    stale.hidden = true;
    if (data) show(data);
    retryIn(35000);
  };
  source.onerror = () => {
    stale.hidden = false;
    source.close();
    retryIn(1000);
  };
  retryIn(5000);
}

function retryIn(wait) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    stale.hidden = false;
    connect();
  }, wait);
}

main.onclick = (event) => {
  const link = event.target.closest("[data-hero]");
  if (!link) return;
  event.preventDefault();
  [hero, opening] = [link.dataset.hero, true];
  try {
    localStorage.hero = hero;
  } catch {}
  connect();
};
document.onvisibilitychange = () => document.hidden || connect();
connect();
