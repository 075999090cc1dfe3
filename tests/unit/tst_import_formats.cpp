#include "ImportSupport.h"
#include "grammar/Encoding.h"
#include "import/Readers.h"

#include <zlib.h>

using namespace basquin;
using namespace basquin::test;

namespace {

using Texts = std::vector<std::string>;

// What the draft sends: the request's line, its headers and its body, with " | " between them.
std::set<std::string> requestsOf(const Draft& draft)
{
    const Grammar grammar = grammarOf(qt(draft.text));
    std::set<std::string> requests;
    Sampler sampler(grammar, 1);
    for (int draws = 0; draws < 1500; ++draws) {
        const Recipe recipe = sampler.next();
        const Request request = render(*recipe.steps.back(), recipe, {}).value();
        Texts parts{request.method + " " + request.target};
        for (const auto& [name, value] : request.headers) {
            if (!contains(value, "x-www-form-urlencoded") && !contains(value, "boundary"))
                parts.push_back(name + ": " + value);
        }
        if (!request.body.empty())
            parts.push_back(request.body);
        requests.insert(joined(parts, " | "));
    }
    return requests;
}

// Fails unless the draft can send each of the requests, and its text holds each of the phrases.
void expect(const std::string& source, const Texts& requests, const Texts& phrases = {})
{
    const Draft draft = draftOf(source);
    const auto sent = requestsOf(draft);
    for (const std::string& request : requests)
        QVERIFY2(sent.contains(request), ("no " + request + " from\n" + draft.text).c_str());
    for (const std::string& phrase : phrases)
        CHECK_CONTAINS(draft.text + joined(draft.notes, " "), phrase);
}

std::string multipart(const Pairs& parts)
{
    std::string body;
    for (const auto& [head, contents] : parts)
        body += "--BasquinBoundary\r\nContent-Disposition: form-data; name=" + head + "\r\n\r\n" + contents + "\r\n";
    return body + "--BasquinBoundary--\r\n";
}

std::string posting(const std::string& media, const std::string& schemas = "")
{
    return "openapi: 3.1.0\npaths: {/a: {post: {requestBody: {content: {" + media + "}}}}}\ncomponents: {schemas: {"
        + schemas + "}}";
}

std::string postingJson(const std::string& schema, const std::string& schemas = "")
{
    return posting("application/json: {schema: " + schema + "}", schemas);
}

std::string asking(const std::string& parameter)
{
    return "openapi: 3.0.3\npaths: {/a: {get: {parameters: [{name: p, in: query, required: true, " + parameter
        + "}]}}}";
}

std::string gzipped(const std::string& text, int copies = 1)
{
    std::string path = scratchPath("access.log.gz");
    for (int i = 0; i < copies; ++i) {
        gzFile file = gzopen(path.c_str(), "ab");
        gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
        gzclose(file);
    }
    return path;
}

const std::string postsJson = "POST /a | Content-Type: application/json | ";
const std::string basicHeader = "Authorization: Basic ${env:APP_USER}:${env:APP_PASSWORD}";
const Response pageWithNoBody{200, {{"Content-Type", "text/html"}}};
const Response emptyList{200, {{"Content-Type", "application/json"}}, "[]"};

} // namespace

class TestImportFormats : public QObject {
    Q_OBJECT

private slots:
    void curlOptions();
    void curlForms();
    void curlUrlPatterns();
    void shellVariables();
    void basicCredentials();
    void aSanitizedHarGetsItsBearerToken();
    void aContainersLoginStartsAtAProtectedPage();
    void whatAHarLacksIsNoted();
    void parametersFollowTheirStyles();
    void jsonFollowsItsSchema();
    void numbersStayInTheirRanges();
    void discriminatorsNameTheirTypes();
    void otherBodiesFollowTheirSchemas();
    void swagger();
    void postman();
    void olderPostman();
    void logsInOtherPatterns();
    void gzippedFiles();
    void refusalsNameTheirCauses();
};

void TestImportFormats::curlOptions()
{
    expect("curl shop.test/a -d x=1 --next shop.test/b", {"POST /a | x=1", "GET /b"});
    expect("curl shop.test/a --json '{\"a\":' --json ' 1}'",
           {"POST /a | Accept: application/json | Content-Type: application/json | {\"a\":1}"});
    expect("curl shop.test/a -b jar.txt -r 0-99 -H 'X-Empty;' -H 'X-Gone:' -K more.cfg --max-filesize 9 -sS",
           {"GET /a | Range: bytes=0-99 | X-Empty: "}, {"in place of: jar.txt.", "options of curl: -K."});
    expect("curl shop.test/a -G --data-urlencode 'to=a@b c' --url-query '+n=%31'", {"GET /a?n=1&to=a%40b%20c"});
    CHECK_EQUAL(requestsOf(draftOf("curl shop.test/a -d 'name=Jos%E9'")), Json{"POST /a | name=Jos%E9"});
}

void TestImportFormats::curlForms()
{
    expect(R"(curl shop.test/a -F 'meta={"n":1};type=application/json' -F 'f=@x/a.JPG,"b;c.bin";type=a/b;filename=d' \
              -F 't="x; \"y\""')",
           {"POST /a | "
            + multipart({{"\"t\"", "x; \"y\""},
                         {"\"meta\"\r\nContent-Type: application/json", "{\"n\":1}"},
                         {"\"f\"; filename=\"a.JPG\"\r\nContent-Type: image/jpeg", "Sample contents"},
                         {"\"f\"; filename=\"d\"\r\nContent-Type: a/b", "Sample contents"}})},
           {"Sample text stands in for the files in: f."});
}

void TestImportFormats::curlUrlPatterns()
{
    expect("curl 'shop.test/{a,b}/[08-12:2]'", {"GET /a/08", "GET /a/10", "GET /b/12"});
    expect("curl -g 'shop.test/a?x=[1-3]'; curl 'shop.test/b?x[]=\\{1\\}'",
           {"GET /a?x=%5B1-3%5D", "GET /b?x%5B%5D=%7B1%7D"});
    expect("curl 'shop.test/a/[1-999999999999]'", {"GET /a/1"}, {"from 100 requests", "only the first 100 URLs"});
}

void TestImportFormats::shellVariables()
{
    expect("curl \"shop.test/a/$ID\" -H \"X-Tenant: t-${TENANT}\" -H 'X-Price: $5'",
           {"GET /a/${env:APP_ID} | X-Tenant: t-${env:APP_TENANT} | X-Price: $5"}, {"the environment: ID, TENANT."});
    expect("export BASE=http://shop.test/v1\nTOKEN=hunter22\ncurl $BASE/${PAGE:-a} -H \"X-Pass-On: $TOKEN\"",
           {"GET /v1/a | X-Pass-On: ${env:APP_TOKEN}"});
    expect("curl \"$URL/a\" -d \"$FORM\" -H \"X-At: $(date +%s; true)\"",
           {"POST /a | X-At: ${env:APP_OUTPUT} | ${raw:env:APP_FORM}"},
           {"url.example.invalid", "Commands are not run"});
    expect("curl shop.test/a -b \"$COOKIES\"", {"GET /a | Cookie: ${env:APP_COOKIES}"});
    expect("curl.exe \"http://shop.test/%ITEM%?q=%C3%A9\"", {"GET /${env:APP_ITEM}?q=%C3%A9"});
}

void TestImportFormats::basicCredentials()
{
    for (const char* command : {"curl shop.test/a -u bob:hunter22", "curl http://bob:hunter22@shop.test/a",
                                "curl shop.test/a -H 'Authorization: Basic Ym9iOmh1bnRlcjIy'"})
        expect(command, {"GET /a | " + basicHeader}, {"Set APP_PASSWORD, APP_USER"});
    expect("curl shop.test/a -u client:hunter22 -d password=another1",
           {"POST /a | Authorization: Basic ${env:APP_BASIC_USER}:${env:APP_BASIC_PASSWORD} | "
            "password=${env:APP_PASSWORD}"});
    expect("curl shop.test/a --digest -u bob:hunter22", {"GET /a"}, {"no credentials are sent for: --digest."});
}

void TestImportFormats::aSanitizedHarGetsItsBearerToken()
{
    const Json login = entryOf({"POST", "/login", {}, R"({"user":"bob","password":"hunter22"})"},
                               {200, emptyList.headers, R"({"data":{"accessToken":"q7Zk9fB2xW1mPa4Tt8Lc"}})"});
    expect(harOf({login, entryOf({"GET", "/orders"}, emptyList)}),
           {"GET /orders | Authorization: Bearer ${{accessToken}}"},
           {"<<accessToken=json:/data/accessToken", "is a guess"});
    expect(harOf({login, entryOf({"GET", "/orders", {{"X-Auth", "q7Zk9fB2xW1mPa4Tt8Lc"}}}, emptyList)}),
           {"GET /orders | X-Auth: ${{accessToken}}"});
    expect(harOf({entryOf({"GET", "/orders"}, emptyList)}, "WebInspector"), {"GET /orders"}, {"with sensitive data"});
}

void TestImportFormats::aContainersLoginStartsAtAProtectedPage()
{
    const Json page = entryOf({"GET", "/secure.jsp"}, pageWithNoBody);
    const Json login = entryOf({"POST", "/j_security_check", {}, "j_username=bob&j_password=hunter22"},
                               {303, {{"Location", "/secure.jsp"}}});
    for (const auto& entries : {std::vector<Json>{page, login, page}, std::vector<Json>{login, page}})
        expect(harOf(entries), {"GET /secure.jsp"}, {"@login\n  /secure.jsp\n  POST /j_security_check "});
}

void TestImportFormats::whatAHarLacksIsNoted()
{
    expect(harOf({entryOf({"POST", "/save", {{"Content-Length", "55"}}}, pageWithNoBody),
                  entryOf({"POST", "/ping", {{"Content-Length", "0"}}}, pageWithNoBody),
                  entryOf({"GET", "/events"}, {200, {{"Content-Type", "text/event-stream"}}}),
                  entryOf({"GET", "ws://shop.test/live"}, {101})}),
           {"POST /save"}, {"so add it to: POST http://shop.test/save.", "2 requests for event streams or WebSockets"});
}

void TestImportFormats::parametersFollowTheirStyles()
{
    const std::string object = "schema: {properties: {page: {const: 0}, size: {const: 5}}}";
    const std::string pair = "schema: {minItems: 2, items: {enum: [a, b]}}";
    expect(asking(object), {"GET /a?page=0&size=5"});
    expect(asking("style: deepObject, " + object), {"GET /a?p%5Bpage%5D=0&p%5Bsize%5D=5"});
    expect(asking("explode: false, " + object), {"GET /a?p=page%2C0%2Csize%2C5"});
    expect(asking("content: {application/json: {" + object + "}}"),
           {"GET /a?p=" + percentEncoded(R"({"page":0,"size":5})")});
    expect(asking(pair), {"GET /a?p=a&p=b"});
    expect(asking("style: spaceDelimited, " + pair), {"GET /a?p=a%20b"});
    expect(asking("explode: false, schema: {items: {enum: [a, b]}}"), {"GET /a?p=b", "GET /a?p=a%2Cb"});
    expect("---\n  openapi: 3.0.3\n  paths:\n    /a:\n      get: {parameters: [{name: X-Trace, in: header}]}",
           {"GET /a"}, {"optional headers and cookies: X-Trace."});
}

void TestImportFormats::jsonFollowsItsSchema()
{
    expect(
        postingJson("{properties: {pair: {minItems: 2, items: {const: 1}}, tuple: {prefixItems: [{const: a}, {const: "
                    "2}]}, count: {anyOf: [{type: 'null'}, {const: 3}]}, id: {$ref: '#/components/schemas/Id'}, "
                    "labels: {additionalProperties: {const: x}}, none: {type: array, maxItems: 0}}}",
                    "Id: {type: integer, readOnly: true}"),
        {postsJson + R"({"count":3,"labels":{"name":"x"},"none":[],"pair":[1,1],"tuple":["a",2]})"});
    for (const std::string& request : requestsOf(draftOf(asking("schema: {type: string, format: time}"))))
        QVERIFY2(Regex(R"(GET /a\?p=\d\d%3A\d\d%3A\d\dZ)").matchesWhole(request), request.c_str());
}

void TestImportFormats::numbersStayInTheirRanges()
{
    const std::vector<std::tuple<std::string, int64_t, int64_t, int64_t>> ranges{
        {"minimum: 18.0", 18, INT32_MAX, 1},         {"minimum: -5", -5, INT32_MAX, 1},
        {"exclusiveMinimum: 99", 100, INT32_MAX, 1}, {"maximum: 100", INT32_MIN, 100, 1},
        {"maximum: -20", INT32_MIN, -20, 1},         {"minimum: 12, multipleOf: 5", 15, INT32_MAX, 5}};
    for (const auto& [keywords, least, most, step] : ranges) {
        std::set<int64_t> values;
        for (const std::string& request : requestsOf(draftOf(asking("schema: {type: integer, " + keywords + "}"))))
            values.insert(parseInteger(splitOnce(request, '=').second).value());
        QVERIFY2(values.size() > 2 && *values.begin() >= least && *values.rbegin() <= most
                     && (values.contains(least) || values.contains(most)) && *values.rbegin() % step == 0,
                 keywords.c_str());
    }
}

void TestImportFormats::discriminatorsNameTheirTypes()
{
    const std::string pet = "{$ref: '#/components/schemas/Pet'}";
    const std::string options = "oneOf: [{$ref: '#/components/schemas/Cat'}, {$ref: '#/components/schemas/Dog'}]";
    const std::string subtypes =
        ", Cat: {allOf: [" + pet + ", {properties: {lives: {const: 9}}}]}, Dog: {allOf: [" + pet + "]}";
    const std::string cat = postsJson + R"({"kind":"Cat","lives":9})";
    const std::string dog = postsJson + R"({"kind":"Dog"})";
    const auto sent = [&](const std::string& body, const std::string& parent) {
        return requestsOf(
            draftOf(postingJson(body, "Pet: {properties: {kind: {type: string}}, " + parent + "}" + subtypes)));
    };
    CHECK_EQUAL(sent(pet, options + ", discriminator: {propertyName: kind, mapping: {hound: Dog}}"),
                Texts{cat, postsJson + R"({"kind":"hound"})"});
    CHECK_EQUAL(sent(pet, "discriminator: {propertyName: kind}"), Texts{cat, dog});
    CHECK_EQUAL(sent("{" + options + "}", "discriminator: {propertyName: kind}"), Texts{cat, dog});
    CHECK_EQUAL(sent("{$ref: '#/components/schemas/Dog'}", options + ", discriminator: {propertyName: kind}"),
                Texts{dog});
}

void TestImportFormats::otherBodiesFollowTheirSchemas()
{
    expect(posting("multipart/form-data: {schema: {properties: {files: {items: {format: binary}}, cover: "
                   "{contentMediaType: image/png}, meta: {properties: {n: {const: 1}, password: {type: string}}}}}}"),
           {"POST /a | "
            + multipart(
                {{"\"cover\"; filename=\"sample.png\"\r\nContent-Type: image/png", "Sample contents"},
                 {"\"files\"; filename=\"sample.txt\"\r\nContent-Type: application/octet-stream", "Sample contents"},
                 {"\"meta\"\r\nContent-Type: application/json", R"({"n":1,"password":"${env:APP_PASSWORD}"})"}})});
    expect(posting(
               "application/xml: {schema: {xml: {name: order, namespace: 'urn:shop'}, properties: {id: {const: 1, xml: "
               "{attribute: true}}, note: {const: 'a<b'}, tags: {xml: {wrapped: true}, items: {const: x, xml: {name: "
               "tag}}}}}}"),
           {"POST /a | Content-Type: application/xml | "
            R"(<order xmlns="urn:shop" id="1"><note>a&#60;b</note><tags><tag>x</tag></tags></order>)"});
    expect(posting("image/*: {}"), {"POST /a | Content-Type: image/png | sample"}, {"for the body of: POST /a."});
}

void TestImportFormats::swagger()
{
    const std::string text = contentsOf(inSource("tests/fuzz/seeds/openapi/swagger.yaml"));
    expect(text,
           {"GET /v2/pets?api_key=${env:APP_API_KEY}&kind=cat%2Cdog&size=s%7Cm&tag=a&tag=a",
            "POST /v2/pets | " + basicHeader + R"( | Content-Type: application/json | {"kind":"Cat","lives":9})",
            "POST /v2/pets/${{petId}}/name | name=Rex",
            "POST /v2/orders | Content-Type: application/xml | <Order><count>2</count></Order>"},
           {"in a Swagger 2 document", "relative to https://shop.test:8443.", "@file photo=sample.txt"});
    CHECK_EQUAL(importing::readOpenApi(text)->calls.at(2).answerNames, Json{"Location", "id"});
    const std::string json =
        R"({"swagger": "2.0", "paths": {"/a": {"get": {"parameters": [{"name": "q", "in": "Query"}]}}}})";
    expect("```json\n" + json + "\n```\n", {"GET /a"}, {"no known place: q."});
}

void TestImportFormats::postman()
{
    const std::string text = contentsOf(inSource("tests/fuzz/seeds/postman/shop.json"));
    const std::string bearer = "Authorization: Bearer ${env:APP_TOKEN}";
    const std::string json = " | " + bearer + " | Content-Type: application/json | ";
    expect(text,
           {"GET /api/pets/7?size=20 | X-On: 1 | " + bearer,
            "POST /api/pets" + json + R"({"order":"${env:APP_ORDER_ID}","mail":"sample@example.invalid"})",
            "POST /api/notes | " + basicHeader + " | tag=a%26b",
            "POST /api/photos | "
                + multipart({{"\"file\"; filename=\"cat.png\"\r\nContent-Type: image/png", "Sample contents"},
                             {"\"meta\"\r\nContent-Type: application/json", "{}"}}),
            "POST /api/graphql" + json + R"({"query":"{pet(id:$id){name}}","variables":{"id":3}})"},
           {R"({"order":${env:APP_ORDER_ID},)", "the environment: {{orderId}}.", "that they set, in: Add.",
            "{{$randomEmail}}", "\n#POST /api/pets/old\n"});
    QVERIFY(!contains(draftOf(text).text, "hunter"));
}

void TestImportFormats::olderPostman()
{
    const std::string text =
        R"({"variable": [{"id": "loop", "value": "{{loop}}"}], "item": [{"request": "{{baseUrl}}/a"},
        {"request": {"url": "{{baseUrl}}/b/{{loop}}", "header": "X-A: 1\n", "auth": {"type": "apikey", "apikey": {"key": "X-Key", "value": "k"}}}},
        {"request": {"url": "{{baseUrl}}/c", "auth": {"type": "hawk"}}}, {"request": {}}]})";
    expect(text, {"GET /a", "GET /b/${env:APP_LOOP} | X-A: 1 | X-Key: ${env:APP_X_KEY}", "GET /c"},
           {"relative to http://base-url.example.invalid.", "sent for: hawk.", "1 request with no URL"});
}

void TestImportFormats::logsInOtherPatterns()
{
    for (const std::string line :
         {R"(::1 - - [01/Jan/2026:00:00:00 +0000] exec-1 "GET /TARGET HTTP/1.1" STATUS 5 12)",
          "2026-01-01 00:00:00 GET /TARGET STATUS", R"({"request":"GET /TARGET HTTP/1.1","statusCode":"STATUS"})",
          R"({"method":"GET","path":"/TARGET","query":"-","status":STATUS})"}) {
        const auto filled = [&](const char* target, const char* status) {
            return qt(line).replace("TARGET", target).replace("STATUS", status).toStdString() + "\n";
        };
        expect(filled("a?x=1", "200") + filled("b", "404"), {"GET /a?x=1"},
               {"1 request for pages that were not found"});
        expect(filled("a", "200"), {"GET /a"});
    }
    expect(R"({"method":"GET","path":"/a","query":"?x=1"})", {"GET /a?x=1"}, {"no statuses"});
}

void TestImportFormats::gzippedFiles()
{
    const std::string path = gzipped("::1 - - [01/Jan/2026:00:00:00 +0000] \"GET /a HTTP/1.1\" 200 5\r\n", 2);
    CHECK_CONTAINS(importFile(path)->summary, "1 route from 2 requests");
    CHECK_CONTAINS(importFile(scratchFile("cut.gz", contentsOf(path).substr(0, 30))).problem().message, "cut short");
    CHECK_CONTAINS(importFile(scratchFile("logs.zip", "PK\3\4")).problem().message, "unpack it first");

    const std::string megabyte = contentsOf(gzipped(std::string(1 << 20, ' ')));
    const std::string huge = QByteArray::fromStdString(megabyte).repeated((maxImportBytes >> 20) + 1).toStdString();
    CHECK_CONTAINS(importFile(scratchFile("huge.gz", huge)).problem().message, "unpacked, it is larger than the limit");
}

void TestImportFormats::refusalsNameTheirCauses()
{
    const Pairs refusals{
        {"\ncurl shop.test --data-urlencode text@note.txt", "line 2: --data-urlencode takes what follows @ for a file"},
        {"curl shop.test -F 'text=<note.txt'", "line 1: -F takes a value that starts with < from a file"},
        {"curl shop.test -F a=1 -d b=2", "both --data and --form"},
        {"curl shop.test --next -d a=1", "has no URL"},
        {"{\"host\":\"::1\"}\n{\"host\":\"::1\"}", "line 1: this log of JSON lines names no request"},
        {R"({"values": [], "_postman_variable_scope": "environment"})", "a Postman environment"},
        {"// mine\n{\n\"item\": []}", "a comment stands before the JSON"},
        {R"({"order": [], "requests": []})", "export it as version 2.1"},
        {R"({"swagger": "2.0", "x": )" + std::string(300, '[') + std::string(300, ']') + "}", "nested more than"}};
    for (const auto& [text, cause] : refusals) {
        const auto draft = importText(text);
        QVERIFY2(!draft, text.c_str());
        CHECK_CONTAINS(draft.problem().message, cause);
    }
}

QTEST_GUILESS_MAIN(TestImportFormats)
#include "tst_import_formats.moc"
