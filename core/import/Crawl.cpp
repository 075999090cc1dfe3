#include "import/Crawl.h"

#include "common/Files.h"
#include "grammar/Encoding.h"
#include "http/CookieJar.h"
#include "import/Dissect.h"
#include "import/Drafting.h"
#include "import/FormFilling.h"
#include "import/Words.h"

#include <algorithm>
#include <tuple>

namespace basquin {
namespace {

using namespace importing;
using namespace std::chrono_literals;

constexpr size_t maxPageBytes = 4 << 20;
constexpr size_t maxLinks = 20'000;
constexpr size_t maxFormsOnPage = 50;
constexpr int maxPagesOfShape = 30;
constexpr Duration pageTimeout = 15s;

// Pages that differ only in digits and in the values of their query are likely alike.
std::string shapeOf(std::string_view target)
{
    const auto [path, query] = splitOnce(target, '?');
    std::string shape(path);
    std::erase_if(shape, isDigit);
    for (const auto field : split(query, '&'))
        shape.append("&").append(splitOnce(field, '=').first);
    return shape;
}

// Only its words may give such a link away.
std::set<std::string> logoutLinksOf(const std::string& body)
{
    constexpr size_t longestAnchor = 1000;
    const std::string lower = lowered(body);
    std::set<std::string> links;
    for (size_t at = lower.find("<a"); at != std::string::npos; at = lower.find("<a", at + 1)) {
        const std::string anchor = body.substr(at, std::string_view(lower).substr(at, longestAnchor).find("</a>") + 1);
        if (!contains(" \t\r\n", lower.substr(at + 2, 1)) || !soundsLikeLogout(anchor))
            continue;
        const Html fragment(anchor);
        const auto link = std::ranges::find(fragment.elements(), "a", &Html::Element::tag);
        if (link != fragment.elements().end() && link->attribute("href"))
            links.insert(*link->attribute("href"));
    }
    return links;
}

std::optional<std::string> linkOf(const Html::Element& element)
{
    static const Regex refreshTarget(R"((?i)^\s*\d+\s*;\s*url\s*=\s*['"]?([^'"]+))");
    const char* name = isAmong(element.tag, "a area") ? "href" : isAmong(element.tag, "frame iframe") ? "src" : "";
    if (const std::string* content = element.tag == "meta" ? element.attribute("content") : nullptr)
        return refreshTarget.find(*content);
    return element.attribute(name) ? std::optional(*element.attribute(name)) : std::nullopt;
}

class Crawler {
public:
    Crawler(const std::shared_ptr<const Server>& server, const CrawlOptions& options)
        : m_origin(server->origin())
        , m_root((m_origin.tls ? "https://" : "http://") + m_origin.authority())
        , m_options(options)
        , m_client(server, [this] { return isOver(); })
    {
        m_client.limitBodies(maxPageBytes);
    }

    Result<Draft> run()
    {
        const std::string start = m_origin.basePath + (m_options.start.starts_with('/') ? "" : "/") + m_options.start;
        offer(m_origin.resolve(start, "/"), start, 0);
        while (!m_waiting.empty() && m_pages < m_options.maxPages && m_bytes < maxImportBytes && !isOver()) {
            const auto [rank, depth, order, target] = m_waiting.extract(m_waiting.begin()).value();
            if (rank >= maxPagesOfShape || depth > m_options.maxDepth)
                m_unvisited.push_back(target);
            else if (auto problem = visit(target, depth))
                return *problem;
        }
        if (m_pages == 0)
            return Problem{ExitCode::BadInput, "the crawl ended before it had fetched " + printable(start)};
        for (const auto& waiting : m_waiting)
            m_unvisited.push_back(std::get<std::string>(waiting));
        for (const std::string& target : m_unvisited)
            m_recording.calls.push_back(dissect("GET", m_root + target, {}, ""));

        m_recording.source = "a crawl of " + counted(m_pages, "page");
        if (!m_unvisited.empty())
            m_recording.notes.push_back("The crawl ended with " + counted(std::ssize(m_unvisited), "link")
                                        + " not followed. They are in the draft, but what they lead to is not.");
        if (m_sawPassword)
            m_recording.notes.emplace_back(
                "A form asks for a password. To get behind it, record a login as a HAR file.");
        return draftGrammar(std::move(m_recording), {m_root, m_origin.basePath});
    }

private:
    bool isOver() const { return Clock::now() >= m_deadline || m_options.stopped(); }

    void leaveOut(const std::string& link, const char* why)
    {
        if (m_seen.size() < maxLinks && m_seen.insert(link).second)
            ++m_recording.leftOut[why];
    }

    // The first page of each shape comes before the second of any.
    void offer(const std::optional<std::string>& target, const std::string& link, int depth)
    {
        if (!target) {
            if (contains(link, "//"))
                leaveOut(link, reason::otherOrigin);
            return;
        }
        const auto path = splitOnce(*target, '?').first;
        if (path != m_origin.basePath && !path.starts_with(m_origin.basePath + "/"))
            leaveOut(*target, reason::outsideContext);
        else if (soundsLikeLogout(percentDecoded(target->substr(m_origin.basePath.size()), true)))
            leaveOut(*target, reason::logout);
        else if (isAssetPath(path))
            leaveOut(*target, reason::asset);
        else if (m_seen.size() < maxLinks && m_seen.insert(*target).second)
            m_waiting.emplace(m_shapes[shapeOf(*target)]++, depth, m_seen.size(), *target);
    }

    std::optional<Problem> visit(const std::string& target, int depth)
    {
        m_options.onPage(++m_pages, target);
        Request request{"GET", target, {{"Accept", "text/html, */*"}}, ""};
        if (const std::string cookies = m_cookies.headerFor(target); !cookies.empty())
            request.headers.emplace_back("Cookie", cookies);
        Call call = dissect("GET", m_root + target, {}, "");
        call.response = m_client.send(request, "", pageTimeout);
        const Response& response = call.response;
        if (m_pages == 1 && response.failure)
            return Problem{ExitCode::Untrustworthy, "cannot fetch " + m_root + target + ": " + response.failureDetail};
        if (m_pages == 1 && response.status >= 400)
            return Problem{ExitCode::BadInput,
                           m_root + target + " answered " + std::to_string(response.status)
                               + "; name another page to start at"};
        if (response.failure || response.status == 404) {
            ++m_recording.leftOut[response.failure ? reason::unanswered : reason::notFound];
            return std::nullopt;
        }
        for (const auto& [name, value] : response.headers) {
            if (equalsIgnoringCase(name, "Set-Cookie"))
                m_cookies.store(value, target);
        }
        if (const std::string* location = response.location())
            offer(redirectOf(call), *location, depth);
        if (!isPage(call))
            call.response.body = {};
        m_bytes += call.response.body.size();
        m_recording.calls.push_back(call);
        if (isPage(call))
            readPage(call, depth);
        return std::nullopt;
    }

    void readPage(const Call& call, int depth)
    {
        const Page page(call);
        for (const std::string& link : logoutLinksOf(call.response.body)) {
            if (const auto target = page.resolve(link))
                leaveOut(*target, reason::logout);
        }
        size_t forms = 0;
        for (size_t i = 0; i < page.elements().size(); ++i) {
            const Html::Element& element = page.elements()[i];
            m_sawPassword |= element.inputType() == "password";
            if (const auto link = linkOf(element))
                offer(page.resolve(*link), *link, depth + 1);
            if (element.tag == "form" && ++forms <= maxFormsOnPage)
                addForm(fillForm(page, i, m_root));
        }
    }

    void addForm(std::vector<Call> submissions)
    {
        for (Call& call : submissions) {
            std::string identity = call.method + " ";
            for (const Field& field : call.fields) {
                // A field that is named after its row does not make another form.
                std::ranges::copy_if(field.before, std::back_inserter(identity), std::not_fn(isDigit));
                identity += looksRandom(field.value) ? "" : field.written;
            }
            if (m_seen.size() < maxLinks && m_seen.insert(identity).second)
                m_recording.calls.push_back(std::move(call));
        }
    }

    Origin m_origin;
    std::string m_root;
    const CrawlOptions& m_options;
    Instant m_deadline = Clock::now() + m_options.duration;
    Client m_client;
    CookieJar m_cookies;
    Recording m_recording{"", Recording::Kind::Crawl};

    std::set<std::tuple<int, int, size_t, std::string>> m_waiting; // rank within its shape, depth, order, target
    std::vector<std::string> m_unvisited;
    std::set<std::string> m_seen;
    std::map<std::string, int> m_shapes;
    int m_pages = 0;
    size_t m_bytes = 0;
    bool m_sawPassword = false;
};

} // namespace

Result<Draft> crawl(const TargetSettings& target, const CrawlOptions& options)
{
    std::unique_ptr<Tomcat> tomcat;
    if (target.url.empty()) {
        auto launched = Tomcat::launch(target.tomcat, randomWord(32), options.stopped);
        if (!launched)
            return launched.problem();
        tomcat = std::move(*launched);
    }
    const auto origin = parseOrigin(tomcat ? tomcat->url() : target.url);
    if (!origin)
        return origin.problem();
    if (!origin->isLoopback() && !target.allowRemote)
        return Problem{ExitCode::BadInput,
                       origin->host + " is not this machine; add --allow-remote if it is yours to crawl"};
    const auto server = Server::resolve(*origin, target.caFile);
    if (!server)
        return server.problem();
    return Crawler(*server, options).run();
}

} // namespace basquin
