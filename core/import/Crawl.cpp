#include "import/Crawl.h"

#include "grammar/Destructive.h"
#include "grammar/Encoding.h"
#include "http/Client.h"
#include "http/CookieJar.h"
#include "import/CallParser.h"
#include "import/Drafting.h"
#include "import/FormFilling.h"
#include "import/NameHeuristics.h"
#include "import/OpenSite.h"
#include "import/PageControls.h"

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

class Crawler {
public:
    Crawler(const std::shared_ptr<const Server>& server, CrawlOptions options)
        : m_origin(server->origin())
        , m_root((m_origin.tls ? "https://" : "http://") + m_origin.authority())
        , m_options(std::move(options))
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
            if (m_withheld.contains(target))
                continue;
            if (rank >= maxPagesOfShape || depth > m_options.maxDepth)
                m_unvisited.push_back(target);
            else if (auto problem = visit(target, depth))
                return *problem;
        }
        if (m_pages == 0)
            return Problem{ExitCode::BadInput, "the crawl ended before it had fetched " + printable(start)};
        for (const auto& waiting : m_waiting)
            m_unvisited.push_back(std::get<std::string>(waiting));
        std::erase_if(m_unvisited, [this](const std::string& target) { return m_withheld.contains(target); });
        for (const std::string& target : m_unvisited)
            m_recording.calls.push_back(parseCall("GET", m_root + target, {}, ""));
        withholdRedirectsToWithheld();

        m_recording.source = "a crawl of " + counted(m_pages, "page");
        if (!m_unvisited.empty())
            m_recording.notes.push_back("The crawl ended with " + counted(std::ssize(m_unvisited), "link")
                                        + " not followed. They are in the draft, but what they lead to is not.");
        if (m_options.onlyRead)
            m_recording.notes.emplace_back("The application is on another machine, so the draft only reads. Forms "
                                           "that post, and links that read as changes, are commented out.");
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

    std::string_view belowBase(std::string_view target) const
    {
        return target.substr(std::min(m_origin.basePath.size(), target.size()));
    }

    // Drafts the link as commented lines. A GET is then never followed, whatever other links to it say.
    void withhold(const std::string& method, const std::string& target)
    {
        if (m_visited.contains(target) && method == "GET")
            return; // such as a Cancel that leads back
        if (m_withheld.size() == maxLinks
            || !m_withheld.insert(method == "GET" ? target : method + " " + target).second)
            return;
        m_recording.calls.push_back(parseCall(method, m_root + target, {}, ""));
        m_recording.calls.back().withheld = true;
    }

    // A campaign follows redirects, so a page that leads to a withheld link is withheld too.
    void withholdRedirectsToWithheld()
    {
        for (bool changed = true; std::exchange(changed, false);) {
            for (Call& call : m_recording.calls) {
                if (const auto next = call.withheld ? std::nullopt : redirectOf(call);
                    next && m_withheld.contains(*next)) {
                    m_withheld.insert(call.target);
                    changed = call.withheld = true;
                }
            }
        }
    }

    // Queues a link. One page of every shape is fetched before a second of any.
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
        else if (m_pages > 0 && readsAsDestructive(belowBase(*target))) // the user chose the first
            withhold("GET", *target);
        else if (m_seen.size() < maxLinks && m_seen.insert(*target).second)
            m_waiting.emplace(m_shapes[shapeOf(*target)]++, depth, m_seen.size(), *target);
    }

    std::optional<Problem> visit(const std::string& target, int depth)
    {
        m_options.onPage(++m_pages, target);
        m_visited.insert(target);
        Request request{"GET", target, {{"Accept", "text/html, */*"}}, ""};
        if (const std::string cookies = m_cookies.headerFor(target); !cookies.empty())
            request.headers.emplace_back("Cookie", cookies);
        Call call = parseCall("GET", m_root + target, {}, "");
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

    // Whether the link's own words allow following it.
    bool screen(const Html::Element& link, const std::string& target)
    {
        const std::string method = scriptedMethodOf(link);
        if (soundsLikeLogout(labelOf(link)))
            leaveOut(target, reason::logout);
        else if (!method.empty())
            withhold(method, target);
        else if (looksDestructive(link)
                 || (m_options.onlyRead && (readsAsChange(labelOf(link)) || readsAsChange(belowBase(target)))))
            withhold("GET", target);
        else
            return true;
        return false;
    }

    void readPage(const Call& call, int depth)
    {
        const Page page(call);
        size_t forms = 0;
        Pairs allowed; // targets and links, offered once all the page's labels are known
        for (size_t i = 0; i < page.elements().size(); ++i) {
            const Html::Element& element = page.elements()[i];
            m_sawPassword |= element.inputType() == "password";
            if (const auto link = linkOf(element)) {
                if (const auto target = page.resolve(*link); !target)
                    offer(target, *link, depth + 1);
                else if (screen(element, *target))
                    allowed.emplace_back(*target, *link);
            }
            if (element.tag == "form" && ++forms <= maxFormsOnPage)
                addForm(fillForm(page, i, m_root));
        }
        for (const auto& [target, link] : allowed)
            offer(target, link, depth + 1);
    }

    void addForm(std::vector<Call> submissions)
    {
        for (Call& call : submissions) {
            call.withheld |= m_options.onlyRead && (call.isWrite() || readsAsChange(belowBase(call.target)));
            std::string identity = (call.withheld ? "#" : "") + call.method + " ";
            for (const Field& field : call.fields) {
                // Digits are ignored, so that the forms of a table's rows count as one.
                std::ranges::copy_if(field.before, std::back_inserter(identity), std::not_fn(isDigit));
                identity += looksRandom(field.value) ? "" : field.written;
            }
            if (m_seen.size() < maxLinks && m_seen.insert(identity).second)
                m_recording.calls.push_back(std::move(call));
        }
    }

    Origin m_origin;
    std::string m_root;
    CrawlOptions m_options;
    Instant m_deadline = Clock::now() + m_options.duration;
    Client m_client;
    CookieJar m_cookies;
    Recording m_recording{"", Recording::Kind::Crawl};

    std::set<std::tuple<int, int, size_t, std::string>> m_waiting; // rank within its shape, depth, order, target
    std::vector<std::string> m_unvisited;
    std::set<std::string> m_seen;
    std::set<std::string> m_visited;
    std::set<std::string> m_withheld;
    std::map<std::string, int> m_shapes;
    int m_pages = 0;
    size_t m_bytes = 0;
    bool m_sawPassword = false;
};

} // namespace

CrawlOptions optionsFor(const Origin& origin, CrawlOptions options)
{
    options.onlyRead |= !origin.isLoopback();
    return options;
}

Result<Draft> crawl(const TargetSettings& target, const CrawlOptions& options)
{
    const auto site = openSite(target, options.stopped, "crawl");
    if (!site)
        return site.problem();
    return Crawler(site->server, optionsFor(site->server->origin(), options)).run();
}

} // namespace basquin
