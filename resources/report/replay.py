# Takes values from responses, and encodes them for the place where they are sent back.
import codecs, html, json, os, re, sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import quote, unquote, urljoin

class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.elements, self.form, self.select, self.open, self.groups = [], None, None, None, []
        self.feed(text.replace("\r\n", "\n"))
    def handle_starttag(self, tag, pairs):
        element = {name: text or "" for name, text in reversed(pairs)}
        element.update({"<tag": tag, "<form": self.form, "<text": "", "<options": []})
        if any(self.groups): element["disabled"] = ""
        if tag in ("fieldset", "optgroup"): self.groups.append("disabled" in element)
        self.elements.append(element)
        self.open = element if tag in ("textarea", "option") else None
        if tag == "form": self.form = element
        if tag == "select": self.select = element
        if tag == "option" and self.select: self.select["<options"].append(element)
        if tag == "textarea": self.set_cdata_mode(tag)  # its text is no markup, and is unescaped later
    def handle_endtag(self, tag):
        self.open = None
        if tag == "form": self.form = None
        if tag in ("fieldset", "optgroup"): del self.groups[-1:]
    def handle_data(self, text):
        if self.open: self.open["<text"] += text

def values(field):
    tag, options = field["<tag"], field["<options"]
    if tag == "textarea": return [html.unescape(re.sub(r"^\n", "", field["<text"]))]
    if tag == "option": return [field.get("value", field["<text"].strip())]
    if tag != "select": return [field.get("value", "on" if is_box(field) else "")]
    chosen = [option for option in options if "selected" in option]
    if "multiple" not in field:
        chosen = chosen[-1:] or [o for o in options if "disabled" not in o and field.get("size", "1") in ("0", "1")][:1]
    return [values(option)[0] for option in chosen if "disabled" not in option]

def charset_of(head, body):
    named = re.search(r"(?im)^content-type:(?!.*json).*charset\s*=\s*\"?([\w:.-]+)", head) or re.search(
        r"(?i)<meta[^>]+charset\s*=\s*[\"']?([\w:.-]+)", body[:1024])
    return codec(named[1] if named else "")

def codec(name):
    if name.lower() in ("iso-8859-1", "latin1", "us-ascii"): return "cp1252"
    try: return "utf-8" if name.lower().startswith("utf") else codecs.lookup(name).name
    except LookupError: return "utf-8"

def submitted(text, charset):  # other bytes than UTF-8 are kept as surrogates
    text = re.sub(r"\r?\n", "\r\n", text)
    return text if charset == "utf-8" else text.encode(charset, "xmlcharrefreplace").decode("utf-8", "surrogateescape")

def is_box(field): return field.get("type", "").lower() in ("checkbox", "radio")

def is_sent(field, form):
    inside = field["form"] == form.get("id") if "form" in field else field["<form"] is form
    return (inside and "disabled" not in field and ("checked" in field or not is_box(field))
            and field.get("type", "").lower() not in ("submit", "button", "image", "reset", "file"))

def matches(element, tag, *tests):
    def passes(name, how, wanted):
        if name not in element or not how: return name in element
        value = element[name]
        return wanted in (value.split() if how == "~=" else [value, re.sub("(?i);jsessionid=[^/?;#]*", "", value)])
    return tag in ("", element["<tag"]) and all(passes(*re.match(r"(.*?)(~?=|$)(.*)", t).groups()) for t in tests)

def from_page(body, charset, kind, argument, selector):
    if charset != "utf-8": body = body.encode("utf-8", "surrogateescape").decode(charset, "replace")
    elements = Page(body).elements
    def sent(field, text):
        accepted = (field["<form"] or {}).get("accept-charset")
        own = codec(re.split("[ ,]", accepted.strip())[0]) if accepted else charset
        return submitted(field["name"], own), submitted(text, own)
    def link(text):
        bases = [e["href"] for e in elements if e["<tag"] == "base" and "href" in e]
        is_link = argument in ("href", "src") or (argument in ("action", "formaction") and text)
        return urljoin(bases[0], text) if bases and is_link else text
    fields = [e for e in elements if e["<tag"] in ("input", "select", "textarea") and "name" in e]
    pairs = [sent(field, (values(field) or [""])[-1]) for field in fields]
    if kind == "input": return [text for name, text in pairs if name == argument]
    if kind == "inputpair":
        return [[pair] for pair in pairs if all(map(re.fullmatch, argument.split("=", 1), pair))]
    chosen = [element for element in elements if matches(element, *selector)]
    if kind == "attr": return [link(element[argument]) for element in chosen if argument in element]
    return [[sent(field, text) for field in fields if is_sent(field, form) for text in values(field)]
            for form in chosen if form["<tag"] == "form"]

def from_json(body, pointer):
    try:
        found = json.loads(body)
        for key in pointer.split("/")[1:]:
            found = found[int(key) if isinstance(found, list) else key.replace("~1", "/").replace("~0", "~")]
    except (ValueError, LookupError, TypeError):
        return []
    return [] if isinstance(found, (dict, list, type(None))) else [found if isinstance(found, str) else json.dumps(found)]

def read(path): return path.read_bytes().decode("utf-8", "surrogateescape") if path.exists() else ""

def capture(name, kind, argument, *selector):
    file = work / ("capture." + name)
    file.unlink(missing_ok=True)
    for head in sorted(work.glob("hop*.head")):
        body, wanted = read(head.with_suffix(".body")), re.escape(argument)
        if kind == "header": found = re.findall(rf"(?im)^{wanted}:[ \t]*(.*?)\s*$", read(head))
        elif kind == "location":
            matches = [re.search(argument, url, re.A) for url in re.findall(r"(?im)^location:[ \t]*(.*?)\s*$", read(head))]
            found = [unquote(m.group(min(1, m.re.groups)) or "") for m in matches if m]
        elif kind == "cookie": found = re.findall(rf"(?m)^(?:[^\t\n]*\t){{5}}{wanted}\t(.*)", read(work / "jar"))
        elif kind == "json": found = from_json(body, argument)
        elif kind == "regex": found = [m.group(min(1, m.re.groups)) or "" for m in re.finditer(argument, body, re.A)]
        else: found = from_page(body, charset_of(read(head), body), kind, argument, selector)
        if found: file.write_text(json.dumps(found[0]))

def escape(pattern, text): return re.sub(pattern, lambda m: percent(m[0]), text)
def percent(text): return quote(text, "", errors="surrogateescape")
def in_target(text): return escape(r'[^!-~]|["#<>[\\\]^`{|}]', text)
def in_header(text): return escape(r"[\0-\x08\n-\x1f\x7f]", text)
def in_name(text): return in_header(re.sub(r'(["\\])', r"\\\1", text))
def in_json(text):
    return '"%s"' % re.sub(r"[\x00-\x1f]", lambda found: "\\u%04X" % ord(found[0]), re.sub(r'["\\]', r"\\\g<0>", text))
encoders = {
    "text": str, "percent": percent, "target": in_target, "header": in_header, "name": in_name,
    "form": lambda text: escape(r"[^!-~]", text),
    "path": lambda text: in_target(re.sub("^/", "", text)),
    "link": lambda text: in_target(text.split("#")[0].strip()),
    "xml": lambda text: re.sub("[<>&\"'\r\n\t]", lambda m: f"&#{ord(m[0])};", text),
    "json": lambda text: in_json(text)[1:-1],
    "scalar": lambda text: text if re.fullmatch(r"true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?", text, re.A)
                           else in_json(text),
}

def value(encoding, name, *replaced):
    found = os.environ[name[4:]] if name.startswith("env:") else json.loads(read(work / ("capture." + name)) or '""')
    if encoding in encoders: return encoders[encoding](found)
    fields = [field for field in found if field[0] not in replaced]
    if encoding == "fields": return "&".join(percent(key) + "=" + percent(text) for key, text in fields)
    return "".join(f'--{encoding[6:]}\r\nContent-Disposition: form-data; name="{in_name(key)}"\r\n\r\n{text}\r\n'
                   for key, text in fields) + "--"

work = Path(sys.argv[1])
result = {"capture": capture, "value": value, "resolve": urljoin}[sys.argv[2]](*sys.argv[3:])
sys.stdout.buffer.write((result or "").encode("utf-8", "surrogateescape"))
