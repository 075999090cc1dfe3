#include "../unit/GrammarSupport.h"
#include "http/Conversation.h"
#include "http/Html.h"
#include "report/FindingExport.h"
#include "support/Campaigns.h"
#include "support/Checks.h"
#include "support/Chromium.h"
#include "support/ScriptedServer.h"
#include "support/Tomcats.h"

#include <mutex>

using namespace basquin;
using namespace basquin::test;

// What leaves the program, in the programs that it is meant for.
class TestExports : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_tomcat = TestTomcat::serve("probe11"); }
    void cleanupTestCase() { m_tomcat.reset(); }

    void curlDeliversHostileValues();
    void curlDeliversBodiesThatNoArgumentCanHold();
    void scriptSendsWhatTheEngineSends();
    void scriptStaysOnTheOriginAndSaysWhatItSkipped();
    void scriptLandsAGuardedWrite();
    void hostileTextStaysTextInChromium();

private:
    std::unique_ptr<TestTomcat> m_tomcat;
};

namespace {

const std::string hostile = "@/etc/hostname '\"$(echo run)`echo run` !! \\ {a,b}[1-2] %s %41+&=;# é</a>";

Finding findingFor(const Grammar& grammar, size_t entry = 0, const std::string& value = hostile)
{
    Finding finding = makeFinding(Kind::Latency, "GET /x\necho run", 1);
    finding.recipe = {"", grammar.entries.at(entry).steps, grammar.login, {{"v", literal(value)}}};
    Random random(1);
    bindMissing(grammar, finding.recipe, random);
    return finding;
}

Ended runScript(const std::string& script, Pairs environment = {})
{
    environment.emplace_back("no_proxy", "*");
    return Process("bash", {scratchFile("copied.sh", script)}, environment).wait();
}

// Serves something for every kind of capture, and notes each request as it came.
class Recording {
public:
    const ScriptedServer server{[this](const auto& peer) { answer(peer); }};

    std::vector<std::string> take()
    {
        const std::lock_guard lock(m_mutex);
        return std::exchange(m_requests, {});
    }

private:
    void answer(const ScriptedServer::Peer& peer)
    {
        std::string request(splitOnce(peer.head, '\r').first);
        for (const char* name : {"X-Note", "X-All", "Cookie", "Content-Type"})
            request += "\n" + Regex("\n(" + std::string(name) + ":[^\r]*)").find(peer.head).value_or("");
        {
            const std::lock_guard lock(m_mutex);
            m_requests.push_back(request + "\n" + peer.body);
        }
        if (peer.target == "/app/login")
            return peer.respond(302, "Location: home\r\nSet-Cookie: sid=s1; Path=/\r\nX-Token: a b/\"c\r\n");
        if (peer.target == "/app/data")
            return peer.respond(200, "", R"({"a/b": [{"id": 42, "name": "x \"y\"\né"}]})");
        peer.respond(200, "",
                     R"html(<META name=_csrf content='m&amp;<1>'><a class="big next" href="../up?p=a b&#47;c#top">
            <form id=other><input name=stray value=1></form>
            <form id=edit action=save><INPUT value="t'$(x)" NAME=token><input name=abcdef value=-12>
            <input type=checkbox name=no><input type=checkbox name=yes checked><input type=submit name=go value=Go>
            <input name=off disabled><textarea name=area>
a <b> &amp;lt; c</textarea><input name=text value=old>
            <select name=one><option>first<option value=2 selected>second</select>
            <select name=many multiple><option selected>a</option><option>b</option><option selected>c</option></select>
            </form><input form=edit name=outside value=o> order=7781)html");
    }

    std::mutex m_mutex;
    std::vector<std::string> m_requests;
};

int countInjected(const std::string& dom)
{
    const Html html(dom);
    return static_cast<int>(std::ranges::count_if(html.elements(), [](const Html::Element& element) {
        return element.tag == "script" || element.tag == "img" || element.attribute("onerror");
    }));
}

} // namespace

void TestExports::curlDeliversHostileValues()
{
    const Grammar grammar = grammarOf("$v = x\nPOST /echo/a/../b?q=${v} f=${v}\n  @header X-Note: ${v}\n"
                                      "PUT /echo ${v}\n  @header Content-Type: text/plain\n"
                                      "POST /echo t=${v}\n  @file f=${v} text/plain ${v}\nHEAD /trivial");
    const auto echoed = [&](size_t entry, const std::string& value) {
        const std::string command = curlScript(findingFor(grammar, entry, value), m_tomcat->url + "/");
        const Ended ended = runScript(command);
        if (!command.starts_with("curl ") || ended.exitCode != 0 || !ended.out.starts_with("HTTP/1.1 200"))
            throw std::runtime_error(command + ended.text());
        return Json::parse(m_tomcat->get("/echoed").body)[0];
    };
    Json form = echoed(0, hostile);
    CHECK_EQUAL(form["params"], Json{{"q", {hostile}}, {"f", {hostile}}});
    CHECK_EQUAL(form["headers"]["x-note"], hostile);
    CHECK_EQUAL(echoed(1, hostile + "\r\n\t\x1b\n")["body"], hostile + "\r\n\t\x1b\n");
    CHECK_EQUAL(echoed(2, hostile)["parts"]["f"]["text"], hostile);
    CHECK_EQUAL(echoed(0, "")["headers"]["x-note"], "");
    CHECK_EQUAL(echoed(3, ""), nullptr);
}

void TestExports::curlDeliversBodiesThatNoArgumentCanHold()
{
    const Grammar grammar = grammarOf("$v = x\nPUT /echo ${v}\n  @header Content-Type: text/plain");
    for (const std::string& value : {std::string("\0a%s\0\0'b\n", 9), std::string(200'000, 'x')}) {
        CHECK_EXIT(runScript(curlScript(findingFor(grammar, 0, value), m_tomcat->url)), 0);
        CHECK_EQUAL(Json::parse(m_tomcat->get("/echoed").body)[0]["body"], value);
    }
}

void TestExports::scriptSendsWhatTheEngineSends()
{
    const Finding finding = findingFor(grammarOf(R"($v = x
@header X-All: ${{head}}
@login
  POST /login user=${env:COPY_USER} <<head=header:x-token <<sid=cookie:sid
@sequence all
  /data <<id=json:/a~1b/0/id <<name=json:/a~1b/0/name
  /a/../page <<token=input:token <<pair=inputpair:[a-z]{6}=-?[0-9]+ <<order=regex:order=(\d+)
  /deep/page <<meta=attr:meta[name=_csrf]@content <<next=attr:a.next@href <<fields=form:#edit
  ${{next}}
  POST /save?t=${{token}}&r=${{raw:head}}&${{pair}} ${{fields}}&text=${v}&sid=${{sid}}&raw=${{raw:name}}
    @header X-Note: ${{name}} ${env:COPY_USER}
  PUT /json {"id": ${{id}}, "name": ${{name}}, "both": "${{id}}/${{name}}", "text": "${{order}}", "v": ${v}}
    @json
  POST /xml <a b="${{meta}}">${env:COPY_USER}</a>
    @header Content-Type: text/xml
  POST /upload ${{fields}}&text=${{token}}
    @file f=${{head}}.txt text/plain ${{name}} and ${v}
  DELETE ${env:COPY_PATH}
)"));
    const Pairs environment{{"COPY_USER", hostile}, {"COPY_PATH", "/gone/a b"}};
    Recording recording;
    const std::string base = recording.server.url() + "/app";
    SecretMasker secrets;
    Conversation conversation(*parseOrigin(base), {environment.begin(), environment.end()},
                              Conversation::Redirects::Follow, secrets);
    conversation.start(finding.recipe);
    while (const Request* request = conversation.next())
        conversation.receive(fetch(base, *request));
    const auto expected = recording.take();
    CHECK_EQUAL(expected.size(), 11);

    const std::string script = curlScript(finding, base);
    CHECK_EXIT(runScript(script, environment), 0);
    const auto sent = recording.take();
    for (size_t i = 0; i < expected.size(); ++i)
        CHECK_EQUAL(sent.at(i), expected[i]);

    const Ended unset = runScript(script);
    CHECK_EXIT(unset, 2);
    CHECK_CONTAINS(unset.err, "Set COPY_PATH first.");
    QVERIFY(recording.take().empty());
}

void TestExports::scriptStaysOnTheOriginAndSaysWhatItSkipped()
{
    const ScriptedServer other([](const auto& peer) { peer.respond(200); });
    const ScriptedServer server([&](const auto& peer) { peer.respond(302, "Location: " + other.url() + "/x\r\n"); });
    const Finding finding = findingFor(
        grammarOf("@sequence s\n  /a <<to=header:Location <<t=input:t\n  ${{to}}\n  POST /b t=${{t}}\n  /c"));
    const Ended ended = runScript(curlScript(finding, server.url()));
    CHECK_EXIT(ended, 1);
    CHECK_CONTAINS(ended.err, "Skipped a link that leaves " + server.url());
    CHECK_CONTAINS(ended.err, "nothing was captured as t");
    CHECK_EQUAL(server.requests(), 2);
    CHECK_EQUAL(other.requests(), 0);
}

void TestExports::scriptLandsAGuardedWrite()
{
    const auto shop = TestTomcat::serve(inBuild("share/basquin/demo/shop"));
    const Grammar grammar = parseGrammarFile(inSource("grammars/demo/shop.grammar"))->grammar;
    const auto review = std::ranges::find(grammar.entries, "review", &Entry::name) - grammar.entries.begin();
    Finding finding = findingFor(grammar, static_cast<size_t>(review));
    const Template opinion{{Part::Kind::Literal, "Copied "}, {Part::Kind::Nonce, "stamp"}};
    std::ranges::find(finding.recipe.bindings, "opinion", &Binding::rule)->value = opinion;
    const std::string item = "/item?id=" + sourceOf(*finding.recipe.valueOf("sku"));

    const std::string script = curlScript(finding, shop->url);
    for (const int reviews : {1, 2}) { // the shop refuses a text that it has seen, so the nonce must be new
        const Ended ended = runScript(script);
        CHECK_EXIT(ended, 0);
        CHECK_CONTAINS(ended.err, "302 POST " + shop->url + "/review\n200 GET " + shop->url + "/item\n");
        CHECK_EQUAL(qt(shop->get(item).body).count("Copied n"), reviews);
    }
}

void TestExports::hostileTextStaysTextInChromium()
{
    const auto attack = [](const std::string& place) {
        return "\"'></code></pre><script>document.title=" + place + "</script><img/src=x/onerror=" + place + ">";
    };
    const Results results =
        runCampaign(Arguments{"explore", "--url", m_tomcat->url, "--iterations", "4", "--triage", "0s", "--no-feedback"}
                    + grammarOption("$message = " + attack("message") + "\n$header = /" + attack("header")
                                    + "\n/fail?why=${message}&" + attack("route")
                                    + "\n/away?to=//${header}\n  @accept /elsewhere"));
    CHECK_EXIT(results, 1);
    const Ended report = runBasquin({"report", results.folder, "--format", "html"});
    CHECK_EXIT(report, 0);

    const Ended browser = inChromium("file://" + scratchFile("report.html", report.out));
    CHECK_EXIT(browser, 0);
    CHECK_EQUAL(countInjected(browser.out), 0);
    for (const auto& [before, place] :
         Pairs{{"&amp;", "route"}, {"planted ", "message"}, {"Location: ///", "header"}}) {
        std::string asText = attack(place); // as Chromium writes a text node out
        replaceAll(asText, "<", "&lt;");
        replaceAll(asText, ">", "&gt;");
        CHECK_CONTAINS(browser.out, before + asText);
    }
    CHECK_CONTAINS(browser.out, "<b>" + withThousands(results.count("/requests")) + "</b>");
    QVERIFY2(!contains(browser.err, "Content Security Policy"), browser.err.c_str()); // it allows the page's own style

    // Were the escaping to fail, this test would see it, and the policy would still stop the script.
    std::string broken = report.out;
    replaceAll(broken, "<footer", "<script>document.title='ran'</script><footer");
    const Ended control = inChromium("file://" + scratchFile("broken.html", broken));
    CHECK_EQUAL(countInjected(control.out), 1);
    CHECK_CONTAINS(control.err, "Content Security Policy");
    QVERIFY(!contains(control.out, "<title>ran"));
}

QTEST_GUILESS_MAIN(TestExports)
#include "tst_exports.moc"
