// Pages change nothing themselves: a form with `data-api="METHOD /path"` sends its fields to the REST API.
export const root = document.documentElement.dataset.root;

export async function call(method, path, body) {
  const headers = { "X-Sourcebook": "1" };
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const unreachable = new Error(document.documentElement.dataset.unreachable);
  const reply = await fetch(`${root}/api${path}`, { method, headers, body }).catch(() => Promise.reject(unreachable));
  const content = await reply.json().catch(() => null);
  if (!reply.ok) throw content?.detail ? new Error(content.message ?? content.detail) : unreachable;
  return content;
}

const pause = () => new Promise((resume) => setTimeout(resume, 1000));

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "file") return [...field.files];
  if (field.value.trim() === "") return null;
  if (field.dataset.as === "json") return JSON.parse(field.value);
  if (field.dataset.as === "list") return field.value.split(/[,，]/).map((item) => item.trim()).filter(Boolean);
  return field.type === "number" ? field.valueAsNumber : field.value;
}

// A name such as `plan.sub_questions.0.query` is a path.
function put(body, name, value) {
  const steps = name.split(".");
  const last = steps.length - 1;
  const holder = steps.slice(0, last).reduce((at, step, n) => (at[step] ??= /^\d+$/.test(steps[n + 1]) ? [] : {}), body);
  holder[steps[last]] = value;
}

function isSent(field) {
  const key = field.closest("[data-optional]")?.querySelector("[data-key]");
  return field.name && (field.type !== "radio" || field.checked) && (!key || key.value.trim());
}

function bodyOf(form) {
  const fields = [...form.elements].filter(isSent);
  if (form.enctype === "multipart/form-data") {
    const body = new FormData();
    for (const field of fields) for (const value of [valueOf(field) ?? []].flat()) body.append(field.name, value);
    return body;
  }
  const body = JSON.parse(form.dataset.base ?? "{}");
  for (const field of fields) {
    const value = valueOf(field);
    if (value === null && !field.value.trim() && !("emptyIsNull" in form.dataset)) continue;
    for (const name of [field.name, field.dataset.also].filter(Boolean)) put(body, name, value);
  }
  const withoutHoles = (_, value) => (Array.isArray(value) ? value.filter(() => true) : value);
  return fields.length ? JSON.parse(JSON.stringify(body, withoutHoles)) : undefined;
}

function tell(form, kind, text) {
  const notice = Object.assign(document.createElement("output"), { className: `notice ${kind}`, textContent: text });
  notice.role = kind === "bad" ? "alert" : "status";
  form.querySelector("output")?.remove();
  form.append(notice);
}

// A form with `data-follow` starts a run of that DAG. The page tells how far it is, and then shows what it did.
async function followDagRun(form, runId) {
  for (;;) {
    const { state, message } = await call("GET", `/dag-runs/${form.dataset.follow}/${encodeURIComponent(runId)}`);
    if (state === "failed") {
      sessionStorage.failure = message;
    } else {
      tell(form, state === "success" ? "good" : "", message);
    }
    await pause();
    if (state === "success" || state === "failed") return location.reload();
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.api) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  form.querySelector("output")?.remove();
  try {
    const reply = await call(...form.dataset.api.split(" "), bodyOf(form));
    if (form.dataset.then) {
      location.assign(root + form.dataset.then.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(reply[name])));
    } else if (form.dataset.follow) {
      await followDagRun(form, reply.run_id);
    } else if (form.dataset.done) {
      form.reset();
      tell(form, "good", form.dataset.done);
    } else {
      location.reload();
    }
  } catch (error) {
    tell(form, "bad", error.message);
  }
  form.ariaBusy = null;
});

document.addEventListener("keydown", (event) => {
  // While an input method composes Chinese, Enter belongs to it.
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && "enterSubmits" in event.target.dataset) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});

document.querySelector("[data-language]").addEventListener("click", (event) => {
  document.cookie = `sourcebook_language=${event.target.dataset.language}; path=${root}; max-age=31536000; samesite=lax`;
  location.reload();
});

// A part of a page with `data-poll` stays fresh. A run's page goes on to the report for whoever started it.
async function follow(live) {
  let shown = live.outerHTML;
  while ("poll" in live.dataset) {
    await pause();
    const page = await fetch(location.href).then((reply) => reply.text()).catch(() => "");
    const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("live");
    if (fresh && fresh.outerHTML !== shown && !live.querySelector("details[open] form, [aria-busy]")) {
      shown = fresh.outerHTML;
      live.replaceWith(fresh);
      live = fresh;
    }
  }
  if (live.dataset.report && location.hash === "#follow") location.replace(root + live.dataset.report);
}

if (sessionStorage.failure) {
  const said = { className: "notice bad", role: "alert", textContent: sessionStorage.failure };
  document.getElementById("main").prepend(Object.assign(document.createElement("p"), said));
  delete sessionStorage.failure;
}
if (document.getElementById("live")) follow(document.getElementById("live"));
window.addEventListener("load", () => document.querySelector(".page rect, #quote")?.scrollIntoView({ block: "center" }));
