// A table's preview follows its form, and the file can be sent for good only while a true preview shows.

const TYPING_MS = 400;
const SIGNED_OUT = "You have been signed out, or may no longer do this. Reload the page.";
const FAILED = "The server could not make the preview.";
const SILENT = "The server does not answer, or the file has changed since you chose it.";

const [form, preview, button] = ["import", "preview", "confirm"].map((id) => document.getElementById(id));
let typing;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function ask() {
  clearTimeout(typing);
  if (form.elements.file.files.length) form.dispatchEvent(new Event("preview"));
}

function outdate() {
  form.dispatchEvent(new CustomEvent("htmx:abort", { bubbles: true, detail: { elt: form } }));
  button.disabled = true;
  preview.ariaBusy = true;
}

function fail(problem) {
  const notice = element("p", { className: "notice error", role: "alert", textContent: `${problem} ` });
  notice.append(element("button", { type: "button", className: "link", textContent: "Try again", onclick: ask }));
  preview.replaceChildren(notice);
  preview.ariaBusy = false;
  button.disabled = true;
}

const roleOf = (select) => select.value.split("=")[0];

function choose(select) {
  // Another sheet or separator makes other columns, of which the earlier choices say nothing.
  if (["sheet", "separator"].includes(select.dataset.name)) {
    for (const other of preview.querySelectorAll("select")) other.removeAttribute("name");
  }
  // A role moves to the column just chosen. Only annotators' rows or columns make for several of labels.
  const role = roleOf(select);
  const isShared = role === "ignored" || (role === "label" && document.getElementById("setting-annotators"));
  if (select.dataset.name === "column" && !isShared) {
    for (const other of preview.querySelectorAll("select[name=column]")) {
      if (roleOf(other) === role) other.removeAttribute("name");
    }
  }
  select.name = select.dataset.name;
}

if (form) {
  const caption = button.textContent;

  // On the document, so that the check of a file's size comes first.
  document.addEventListener("change", ({ target }) => {
    if (target === form.elements.file) preview.replaceChildren();
    else if (preview.contains(target)) choose(target);
    else return;
    outdate();
    ask();
  });

  // What the user typed needs no preview to be seen, so the button stays ready meanwhile.
  form.addEventListener("input", ({ target }) => {
    if (target.type !== "text") return;
    clearTimeout(typing);
    typing = setTimeout(ask, TYPING_MS);
  });

  form.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { status, responseURL } = detail.xhr;
    const isRedirected = new URL(responseURL).pathname !== location.pathname;
    if (status === 200 && !isRedirected) return;
    detail.shouldSwap = false;
    fail(isRedirected || status === 403 ? SIGNED_OUT : FAILED);
  });
  form.addEventListener("htmx:sendError", () => fail(SILENT));
  form.addEventListener("htmx:afterSwap", () => {
    const previewed = form.elements.previewed;
    preview.ariaBusy = false;
    button.disabled = !previewed;
    button.textContent = previewed?.dataset.action || caption;
  });

  // A preview that arrives during a press must not move the button from under it.
  button.addEventListener("pointerdown", () => {
    Object.assign(preview.style, { height: `${preview.offsetHeight}px`, overflow: "hidden" });
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => setTimeout(() => preview.removeAttribute("style")));
  }

  form.addEventListener("submit", () => clearTimeout(typing));
  addEventListener("pageshow", ask); // after Back, the browser may have kept the file
}
