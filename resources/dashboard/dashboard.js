"use strict";
// All text goes in through append() and textContent, so nothing from a driver can become markup.

const byId = (id) => document.getElementById(id);
const number = (value) => Math.round(value).toLocaleString("en");
const milliseconds = (value) => `${value.toFixed(value < 1 ? 2 : value < 100 ? 1 : 0)} ms`;
const opened = new Set(); // the faults whose detail stays open from one refresh to the next
let shown = "";

/** The name may be followed by classes, as in "td.number". */
function element(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children);
  return node;
}

async function api(route, body) {
  const headers = {"Content-Type": "application/json", Authorization: `Bearer ${sessionStorage.token ?? ""}`};
  const response = await fetch(`api/${route}`, {method: body ? "POST" : "GET", headers, body: JSON.stringify(body)});
  byId("login").hidden = response.status !== 401;
  const reply = await response.json();
  if (!response.ok) {
    throw new Error(response.status === 401 ? (sessionStorage.token ? "That is not its token." : "") : reply.error);
  }
  return reply;
}

function table(titles, rows) {
  const cell = (tag, content, column) => element(titles[column].endsWith("#") ? `${tag}.number` : tag, content);
  return element("div.panel", element("table",
    element("tr", ...titles.map((title, column) => cell("th", title.replace("#", ""), column))),
    ...rows.map((row) => element("tr", ...row.map((content, column) => cell("td", content, column))))));
}

function coverageText(coverage) {
  return coverage ? `${coverage.exact ? "" : "≥ "}${(100 * coverage.covered / coverage.total).toFixed(1)}%` : "–";
}

function fleetView({campaigns}) {
  if (campaigns.length === 0) {
    return [element("p.panel", `No driver has reported yet. Run one with --dashboard ${location.origin}`)];
  }
  return [element("h1", "Fleet"), table(
    ["Campaign", "Started", "Mode", "State", "Drivers#", "Requests#", "p99#", "Coverage#", "Faults#"],
    campaigns.map((each) => [
      Object.assign(element("a", each.campaign), {href: `#/${each.key}`}), new Date(each.startedAt).toLocaleString(),
      each.mode, each.state, number(each.drivers.length), number(each.requests),
      each.latencyMs ? milliseconds(each.latencyMs.p99) : "–", coverageText(each.coverage), number(each.faultCount)]))];
}

function detailOf(campaign, fault) {
  const finding = campaign.findings.find((each) => each.id === fault.findings[0]);
  const explain = element("button", "Explain this finding…");
  explain.onclick = () => offerExplanation(`campaigns/${campaign.key}/findings/${finding.id}/explanation`);
  const facts = Object.entries(finding.facts).map(([label, text]) => `${label}: ${text}`);
  const lines = [...finding.recipe, ...(finding.minimised ?? []).map((request) => `minimised: ${request}`), ...facts,
    ...finding.sites.map((site) => `${Math.round(100 * site.share)}% at ${site.library || site.frame}`),
    ...finding.stack.map((frame) => `  at ${frame}`)];
  const detail = element("details", element("summary", finding.summary), element("pre", lines.join("\n")), explain);
  return keptOpen(detail, fault.id);
}

function keptOpen(details, key) {
  details.open = opened.has(key);
  details.ontoggle = () => (details.open ? opened.add(key) : opened.delete(key));
  return details;
}

function faultTable(campaign, faults) {
  return faults.length === 0 ? "" : table(["Kind", "Cause and routes", "Detail", "Count#"], faults.map((fault) => [
    element(fault.failsRun ? "b.bad" : "b.muted", fault.kind),
    element("div", element("b", fault.cause), ...fault.routes.map((route) => element("div", element("code", route)))),
    detailOf(campaign, fault), number(fault.count)]));
}

function campaignView(campaign) {
  const {coverage, latencyMs: latency, faults} = campaign;
  const malformed = faults.filter((fault) => fault.malformedOnly);
  const card = (name, value, note) =>
    element("div.panel", element("div.muted", name), element("b", value), element("div.muted", note));
  const cards = element("div.cards",
    card("Requests", number(campaign.requests), `${number(campaign.requestsPerSecond)} a second`),
    card("Latency, p99", latency ? milliseconds(latency.p99) : "–",
      latency ? `p50 ${milliseconds(latency.p50)} · max ${milliseconds(latency.max)}` : "not measured"),
    card("Coverage", coverageText(coverage),
      coverage ? `${number(coverage.covered)} of ${number(coverage.total)} instructions` : "not measured"),
    card("Faults", number(faults.length), `${number(faults.filter((each) => each.failsRun).length)} failing the run`));
  return [
    element("h1", campaign.campaign, element("span.muted", ` ${campaign.mode}, ${campaign.state}`)),
    campaign.doubts.length > 0 ? element("ul.doubts", ...campaign.doubts.map((doubt) => element("li", doubt))) : "",
    cards,
    coverage ? Object.assign(element("progress"), {max: coverage.total, value: coverage.covered, ariaLabel: "Coverage"}) : "",
    element("h2", "Faults"),
    faults.length === 0 ? element("p.panel", "None has been reported.")
      : faultTable(campaign, faults.filter((fault) => !fault.malformedOnly)),
    malformed.length === 0 ? "" : keptOpen(element("details",
      element("summary", `Errors only on malformed input: ${malformed.length}`), faultTable(campaign, malformed)), "malformed"),
    element("h2", "Drivers"),
    table(["Shard", "Target", "State", "Seed#", "Requests#"], campaign.drivers.map((each) =>
      [String(each.shard ?? "–"), each.target, each.state, String(each.seed), number(each.requests)]))];
}

async function offerExplanation(route) {
  const preview = await api(route);
  byId("destination").textContent = preview.available
    ? `Send gives this text, and nothing else, to ${preview.model} at ${preview.url}. It spends your credit.`
    : "This is off, since the dashboard was started without ANTHROPIC_API_KEY.";
  byId("prompt").textContent = preview.prompt;
  byId("answer").textContent = "";
  byId("send").disabled = !preview.available;
  byId("send").onclick = async () => {
    byId("send").disabled = true;
    byId("answer").textContent = "Waiting for the answer…";
    byId("answer").textContent = await api(route, {prompt: preview.prompt}).then(
      (reply) => `A model wrote this, and may be wrong.\n\n${reply.explanation}`, (error) => error.message);
  };
  byId("explain").showModal();
}

async function refresh() {
  const key = encodeURIComponent(location.hash.slice(2));
  try {
    const reply = await api(key ? `campaigns/${key}` : "campaigns");
    const text = JSON.stringify(reply);
    if (text !== shown && getSelection().isCollapsed) { // it holds still for someone who is copying
      byId("view").replaceChildren(...(key ? campaignView(reply) : fleetView(reply)));
      shown = text;
    }
    byId("problem").hidden = true;
  } catch (error) {
    byId("problem").textContent = error instanceof TypeError ? "The dashboard does not answer; these figures are old." : error.message;
    byId("problem").hidden = !error.message;
  }
}

byId("close").onclick = () => byId("explain").close();
byId("login").onsubmit = (event) => {
  event.preventDefault();
  sessionStorage.token = byId("token").value.trim();
  refresh();
};
window.onhashchange = () => {
  getSelection().removeAllRanges();
  refresh();
};
setInterval(refresh, 2000);
refresh();
