#include "explore/Documents.h"

#include <array>

namespace basquin {
namespace {

constexpr std::string_view htmlSample = R"(<h1>One</h1><h2>Two</h2><h3>Three</h3><h4>Four</h4>
<p>A <b>b</b> <i>i</i> <u>u</u> <strong>s</strong> <em>e</em> <strike>k</strike> <sub>1</sub> <sup>2</sup> &amp;<br>
<span class="note" style="font-weight: bold; font-style: italic; font-family: monospace; color: red">s</span>
<a href="Main" title="t">link</a> <a href="#top" class="more">top</a> <a name="top">here</a>
<img src="a.png" alt="a" width="1" height="1"> <code>c</code></p><hr><!-- c -->
<div class="box" style="text-align: center">d</div><blockquote>q</blockquote><pre>x
y</pre><ul><li>a<ol><li>b</li></ol></li></ul><dl><dt>t</dt><dd>d</dd></dl>
<table><tr><th>h</th></tr><tr><td>c</td></tr></table>
<form name="f"><input type="text" name="i" value="v"><textarea name="t" rows="2" cols="9">t</textarea>
<select name="s"><option value="o" selected>o</option></select></form>)";

constexpr std::string_view markdownSample = R"(# One
A **b** *i* `c` [link](Main "t") ![a](a.png) [^1]

- a
  1. b

> q

| h | i |
|---|---|
| c | d |

```java
x
```

---
[^1]: n)";

constexpr std::string_view xmlSample =
    R"(<?xml version="1.0"?><a xmlns:n="urn:n" id="1"><n:b>t &amp; u</n:b><c/><![CDATA[<d>]]><!-- e --></a>)";
constexpr std::string_view jsonSample = R"({"id": 1, "name": "a", "on": true, "items": [1.5, null, {"b": []}]})";
constexpr std::string_view csvSample = "id,name\r\n1,\"a, \"\"b\"\"\"\r\n2,\r\n";

} // namespace

std::span<const std::string_view> sampleDocuments()
{
    static constexpr std::array all{csvSample, jsonSample, xmlSample, markdownSample, htmlSample};
    return all;
}

} // namespace basquin
