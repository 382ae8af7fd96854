// Bringing a block up to date from the server, under the hands of someone who is using it.

const PATIENCE_MS = 15_000;
const SIGNED_OUT = "You have been signed out. Reload the page to sign in.";
const SILENT = "The server does not answer, so the present state is unknown.";
const REFUSALS = { 403: "This is now closed to you. Reload the page to see why.", 404: "This has been deleted." };

const requests = new WeakMap();
const notices = new WeakMap();

// Nodes are changed in place, since a click is lost if its button is replaced between press and release.
function morph(node, fresh) {
  if (node.nodeName !== fresh.nodeName) return node.replaceWith(fresh);
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return;
  }
  // A form holds what the user typed, and the token by which a second click is known for a repeat.
  if (node.matches("form")) {
    if (node.getAttribute("action") !== fresh.getAttribute("action")) node.replaceWith(fresh);
    return;
  }
  for (const name of node.getAttributeNames()) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  const [children, wanted] = [[...node.childNodes], [...fresh.childNodes]];
  children.forEach((child, at) => (wanted[at] ? morph(child, wanted[at]) : child.remove()));
  node.append(...wanted.slice(children.length));
}

function showInstead(block, problem) {
  if (notices.get(block)?.textContent === problem) return;
  notices.get(block)?.remove();
  const notice = Object.assign(document.createElement("p"), { className: "notice warning", textContent: problem });
  notice.setAttribute("role", "alert");
  notices.set(block, notice);
  block.before(notice);
  block.hidden = true;
}

async function ask(url, id, request) {
  const timer = setTimeout(() => request.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { redirect: "manual", signal: request.signal });
    if (response.type === "opaqueredirect") return { problem: SIGNED_OUT };
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(id);
    return fresh ? { fresh } : { problem: REFUSALS[response.status] ?? SILENT };
  } catch {
    return { problem: SILENT };
  } finally {
    clearTimeout(timer);
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Makes `block` match its namesake at `url`, or says why it cannot. Returns whether to ask again is of use.
export async function refresh(block, url) {
  const request = new AbortController();
  requests.get(block)?.abort();
  requests.set(block, request);
  const { fresh, problem } = await ask(url, block.id, request);
  while (block.matches(":active")) await pause(50); // nothing may move from under a press
  if (requests.get(block) !== request) return true;
  if (problem) {
    showInstead(block, problem);
    return problem === SILENT;
  }
  notices.get(block)?.remove();
  notices.delete(block);
  morph(block, fresh);
  return true;
}
